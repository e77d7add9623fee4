//! The command's input and output.

use std::error::Error;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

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
pub fn about<T>(path: &Path, result: Result<T, impl std::fmt::Display>) -> Result<T, String> {
    result.map_err(|cause| format!("{}: {cause}", path.display()))
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Box<dyn Error>> {
    std::fs::write(path, content)
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()).into())
}

/// Before any work is done, so that a slip costs neither the work nor an input.
pub fn check_output(output: &Path, inputs: &[&Path]) -> Result<(), String> {
    let name = output.display();
    let is_input =
        |whole| inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == whole));
    if output.canonicalize().is_ok_and(is_input) {
        return Err(format!("{name} is an input, and would be overwritten; name another file"));
    }
    match output.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) if !folder.is_dir() => {
            Err(format!("cannot write {name}: there is no folder {}", folder.display()))
        }
        _ => Ok(()),
    }
}

/// A reader that has seen enough, as `head` does, is no failure.
pub fn print(text: &str) -> Result<(), Box<dyn Error>> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic if nobody is listening.
pub fn remark(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

pub fn remark_on(path: &Path, notes: &[String]) {
    notes.iter().for_each(|note| remark(&format!("{}: {note}", path.display())));
}
