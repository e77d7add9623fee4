//! `sbl predict`.

use std::error::Error;
use std::path::{Path, PathBuf};

use clap::Args;
use sparse_bayes::FittedModel;

use crate::files::{about, check_output, print, read, read_table, write};
use crate::reading::{Reading, TableFile};

/// A spreadsheet refuses text under these names.
const WORKBOOK_EXTENSIONS: [&str; 6] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"];

#[derive(Args)]
pub struct Arguments {
    /// A model from `sbl fit --save` or from the page
    model: PathBuf,
    /// A table with the model's input columns ('-' is standard input)
    file: PathBuf,
    /// Where to write, instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(Arguments { model, file, output, reading }: &Arguments) -> Result<(), Box<dyn Error>> {
    if let Some(output) = output {
        check_output(output, &[model, file])?;
        check_extension(output)?;
    }
    let (model, table) =
        (about(model, FittedModel::from_json(read(model)?))?, TableFile::new(file));
    let options = reading.options(reading.sheet.as_deref());
    let predictions = table.about(model.predict_table_with(read_table(file)?, &options))?;
    table.tell(predictions.notes());
    output.as_ref().map_or_else(|| print(&predictions), |it| write(it, predictions.to_string()))
}

fn check_extension(output: &Path) -> Result<(), String> {
    let extension = output.extension().unwrap_or_default();
    if !WORKBOOK_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
        return Ok(());
    }
    let other = output.with_extension("csv");
    Err(format!(
        "predictions are written as text, not as a workbook; name the file {}",
        other.display()
    ))
}
