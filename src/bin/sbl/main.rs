//! The `sbl` command. Results go to standard output and reasons to standard error.

mod fit;
mod report;

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

/// Sparsity Lab from the shell.
#[derive(Parser)]
#[command(name = "sbl", version)]
enum Command {
    /// Write a chapter's figures as SVG
    Figure {
        /// The chapter and its state, as in a link: 'two-weights?a=0&b=0' ('/' is the overview)
        link: String,
        /// Where to write, instead of standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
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
        Command::Figure { link, output: None } => print(&sparsity_lab::figure_svg(&link)?),
        Command::Figure { link, output: Some(path) } => {
            write(&path, &sparsity_lab::figure_svg(&link)?)
        }
        Command::Fit(arguments) => print(&fit::run(&arguments)?),
        Command::Check { file } => check(&file),
    }
}

fn check(file: &Path) -> Result<(), Box<dyn Error>> {
    let name = file.display();
    let bytes = std::fs::read(file).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged {
        return Err(format!("{name} is not UTF-8 or UTF-16 text; save it as UTF-8").into());
    }
    let faults = sparsity_lab::unstable::check_lesson(&text);
    for fault in &faults {
        print(&format!("{name}:{}: {}\n", fault.line, fault.problem))?;
    }
    match faults.len() {
        0 => Ok(()),
        1 => Err(format!("{name} has 1 fault").into()),
        count => Err(format!("{name} has {count} faults").into()),
    }
}

fn write(path: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    std::fs::write(path, text)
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
