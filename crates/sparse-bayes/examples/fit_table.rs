//! Fits the RVM and the SVM to a table, and compares them on rows that neither has seen.
//!
//! `cargo run --release --example fit_table -- FILE [TARGET]`

use std::error::Error;

use sparse_bayes::{Fit, FitOptions, Model, Table, Task};

const TEST_SHARE: f64 = 0.25;
const SEED: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: fit_table FILE [TARGET]")?;
    let table = Table::read(&std::fs::read(path)?)?;
    let data = table.dataset(arguments.next().as_deref(), None)?;
    table.account().iter().chain(data.notes()).for_each(|note| eprintln!("{note}"));

    let (training, test) = data.split(TEST_SHARE, SEED)?;
    let unit =
        if data.task() == Task::Regression { "mean squared error" } else { "per cent wrong" };
    for (name, model) in [("RVM", Model::Rvm), ("SVM", Model::Svm)] {
        let options = FitOptions::default().model(model);
        let fitted = Fit::new(&training, options)?.run()?;
        let (kept, rows) = (fitted.kept().len(), training.rows());
        println!("{name}: keeps {kept} of {rows} rows, {unit} {:.4}", fitted.error(&test)?);
    }
    Ok(())
}
