//! The command's input and output.

use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use sparse_bayes::Table;

/// A table's bytes. `-` is standard input.
pub fn read_table(path: &Path) -> Result<Vec<u8>, String> {
    let read = || -> Result<Vec<u8>, Box<dyn Error>> {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(std::io::stdin())
        } else {
            let file = File::open(path)?;
            Table::check_size(file.metadata()?.len())?;
            Box::new(file)
        };
        // A pipe has no size to check, so it is read just far enough to be refused.
        let mut bytes = Vec::new();
        source.take(Table::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    std::fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

/// Puts the file's name before a refusal.
pub fn about<T>(path: &Path, result: Result<T, impl Display>) -> Result<T, String> {
    result.map_err(|cause| format!("{}: {cause}", path.display()))
}

/// A write that fails leaves any earlier file whole.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Box<dyn Error>> {
    let write = || {
        // A device or a pipe cannot be replaced, and a link should go on pointing to its file.
        if path.exists() && !path.is_file() {
            return std::fs::write(path, content);
        }
        if path.metadata().is_ok_and(|it| it.permissions().readonly()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let mut file = AtomicWriteFile::open(path.canonicalize().unwrap_or_else(|_| path.into()))?;
        file.write_all(content.as_ref())?;
        file.commit()
    };
    write().map_err(|cause| format!("cannot write {}: {cause}", path.display()).into())
}

/// Before any work is done, so that a slip costs neither the work nor an input.
pub fn check_output(output: &Path, inputs: &[&Path]) -> Result<(), String> {
    let name = output.display();
    // Opening a pipe would wait for its other end.
    let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input =
        |&path: &&Path| if path == Path::new("-") { Handle::stdin().ok() } else { file(path) };
    if file(output).is_some_and(|output| inputs.iter().filter_map(input).any(|it| it == output)) {
        return Err(format!("{name} is an input, and would be overwritten; name another file"));
    }
    if output.is_dir() {
        return Err(format!("cannot write {name}: it is a folder"));
    }
    match output.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) if !folder.is_dir() => {
            Err(format!("cannot write {name}: there is no folder {}", folder.display()))
        }
        _ => Ok(()),
    }
}

/// A reader that has seen enough, as `head` does, is no failure.
pub fn print(text: &impl Display) -> Result<(), Box<dyn Error>> {
    let mut output = BufWriter::new(std::io::stdout().lock());
    match write!(output, "{text}").and_then(|()| output.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic if nobody is listening.
pub fn remark(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
