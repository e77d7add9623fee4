//! Usage: `pack FILE`, which writes `FILE.xz`

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: pack FILE")?;
    let mut options = XzOptions::with_preset(9);
    // A checksum would delay the first figure, and the browser validates the module anyway.
    options.check_type = CheckType::None;
    // The page allocates the whole dictionary, and WebAssembly has no alignment for `pb` to find.
    options.lzma_options.dict_size = 1 << 21;
    options.lzma_options.pb = 0;
    options.lzma_options.nice_len = 273;
    let mut writer = XzWriter::new(File::create(format!("{path}.xz"))?, options)?;
    writer.write_all(&fs::read(&path)?)?;
    writer.finish()?;
    Ok(())
}
