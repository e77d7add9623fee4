//! A figure's SVG in the format that a file's name asks for.

use std::error::Error;
use std::path::Path;

use resvg::{tiny_skia, usvg};

/// As in the page: 300 dots an inch for one panel on a full page.
const PNG_SCALE: f32 = 4.0;
/// The page's own font, so that a figure has its words on a machine with no fonts.
const FONTS: [&[u8]; 2] = [
    include_bytes!("../../../fonts/inter-400.ttf"),
    include_bytes!("../../../fonts/inter-600.ttf"),
];
/// Names that promise a picture or a document that cannot be written. Any other name gets SVG.
const UNWRITABLE: [&str; 23] = [
    "ai", "apng", "avif", "bmp", "docx", "emf", "eps", "gif", "heic", "heif", "ico", "jp2", "jpeg",
    "jpg", "jxl", "ppm", "pptx", "ps", "svgz", "tif", "tiff", "webp", "wmf",
];

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match &*extension {
            "png" => Ok(Self::Png),
            "pdf" => Ok(Self::Pdf),
            other if UNWRITABLE.contains(&other) => {
                Err(format!("cannot write .{other}; name the file .svg, .png or .pdf"))
            }
            _ => Ok(Self::Svg),
        }
    }

    pub fn convert(self, svg: String) -> Result<Vec<u8>, Box<dyn Error>> {
        match self {
            Self::Svg => Ok(svg.into_bytes()),
            Self::Png => {
                let tree = tree(&svg)?;
                let [width, height] = [tree.size().width(), tree.size().height()]
                    .map(|side| (side * PNG_SCALE) as u32);
                let mut pixels =
                    tiny_skia::Pixmap::new(width, height).ok_or("the image is too large")?;
                let scale = tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE);
                resvg::render(&tree, scale, &mut pixels.as_mut());
                Ok(pixels.encode_png()?)
            }
            Self::Pdf => svg2pdf::to_pdf(&tree(&svg)?, Default::default(), Default::default())
                .map_err(|cause| format!("cannot make the PDF: {cause}").into()),
        }
    }
}

fn tree(svg: &str) -> Result<usvg::Tree, usvg::Error> {
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    FONTS.into_iter().for_each(|font| fonts.load_font_data(font.to_vec()));
    // For the characters that ours lacks.
    fonts.load_system_fonts();
    usvg::Tree::from_str(svg, &options)
}
