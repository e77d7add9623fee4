//! The `sbl` command. Results go to standard output and reasons to standard error.

mod files;
mod fit;
mod image;
mod predict;
mod reading;
mod report;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use sparsity_lab::unstable::{check_lesson, figure_document, lesson_text};

use crate::files::{about, print, read, remark, write};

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
    Fit(Box<fit::Arguments>),
    /// Predict the rows of a table, and write them all back with their predictions
    Predict(predict::Arguments),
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
            print(&figure_document(&link, !no_caption)?)
        }
        Command::Figure { link, output: Some(path), no_caption } => {
            let format = image::Format::of(&path)?;
            write(&path, format.convert(figure_document(&link, !no_caption)?)?)
        }
        Command::Fit(arguments) => print(&fit::run(&arguments)?),
        Command::Predict(arguments) => predict::run(&arguments),
        Command::Check { file } => check(&file),
    }
}

fn check(file: &Path) -> Result<(), Box<dyn Error>> {
    let name = file.display();
    let faults = check_lesson(&about(file, lesson_text(&read(file)?))?);
    for fault in &faults {
        print(&format!("{name}:{}: {}\n", fault.line, fault.problem))?;
    }
    match faults.len() {
        0 => Ok(()),
        1 => Err(format!("{name} has 1 fault").into()),
        count => Err(format!("{name} has {count} faults").into()),
    }
}
