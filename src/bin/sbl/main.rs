//! The `sbl` command. Results go to standard output and reasons to standard error.

mod fit;
mod image;
mod report;

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use sparsity_lab::unstable::{check_lesson, figure_sheet, lesson_text};

/// Sparsity Lab from the shell.
#[derive(Parser)]
#[command(name = "sbl", version)]
enum Command {
    /// Write a chapter's figures as SVG, PNG or PDF
    Figure {
        /// The chapter and its state, as in a link: 'two-weights?a=0&b=0' ('/' is the overview)
        link: String,
        /// Where to write, instead of standard output. Its extension gives the format
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Leave out the verdict, the settings and the link
        #[arg(long)]
        no_caption: bool,
    },
    /// Fit a relevance or support vector machine to a table
    Fit(fit::Arguments),
    /// List the faults of a lesson, each as FILE:LINE: what is wrong
    Check {
        /// The lesson, in Markdown
        file: PathBuf,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(command) => run(command),
        // Clap would exit with 2, but every refusal of this command exits with 1.
        Err(usage) => {
            return ExitCode::from(u8::from(usage.print().is_err() || usage.use_stderr()));
        }
    };
    outcome.map_or_else(
        |reason| {
            remark(&format!("sbl: {reason}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command) -> Result<(), Box<dyn Error>> {
    match command {
        Command::Figure { link, output: None, no_caption } => {
            print(&figure_sheet(&link, !no_caption)?)
        }
        Command::Figure { link, output: Some(path), no_caption } => {
            let format = image::Format::of(&path)?;
            write(&path, format.convert(figure_sheet(&link, !no_caption)?)?)
        }
        Command::Fit(arguments) => print(&fit::run(&arguments)?),
        Command::Check { file } => check(&file),
    }
}

fn check(file: &Path) -> Result<(), Box<dyn Error>> {
    let name = file.display();
    let bytes = std::fs::read(file).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let faults = check_lesson(&lesson_text(&bytes).map_err(|why| format!("{name}: {why}"))?);
    for fault in &faults {
        print(&format!("{name}:{}: {}\n", fault.line, fault.problem))?;
    }
    match faults.len() {
        0 => Ok(()),
        1 => Err(format!("{name} has 1 fault").into()),
        count => Err(format!("{name} has {count} faults").into()),
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Box<dyn Error>> {
    std::fs::write(path, content)
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()).into())
}

/// A reader that has seen enough, as `head` does, is no failure.
fn print(text: &str) -> Result<(), Box<dyn Error>> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, this does not panic if nobody is listening.
fn remark(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
