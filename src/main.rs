//! The `sbl` command. Results go to standard output and reasons to standard error.

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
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
            eprintln!("sbl: {reason}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command) -> Result<(), Box<dyn Error>> {
    let Command::Figure { link, output } = command;
    let svg = sparsity_lab::figure_svg(&link)?;
    match output {
        Some(path) => std::fs::write(&path, svg)
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()).into()),
        None => match std::io::stdout().write_all(svg.as_bytes()) {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause.into()),
            _ => Ok(()),
        },
    }
}
