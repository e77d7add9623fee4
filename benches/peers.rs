//! Fits the RVM and the SVM to fixed problems, to compare with other libraries.
//!
//! `cargo bench --bench peers -- FOLDER`. The folder's `settings.csv` has the columns `problem`,
//! `task` (`reg` or `cls`), `width_r`, `svm_c` and `svm_epsilon`. A problem's data are in
//! `PROBLEM_train.csv` and `PROBLEM_test.csv`; `sinc100` and `sinc200` may share `sinc_test.csv`.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use sparsity_lab::{Fit, FitOptions, Model, Table, Task};

fn main() -> Result<(), Box<dyn Error>> {
    let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        eprintln!("usage: cargo bench --bench peers -- FOLDER");
        return Ok(());
    };
    let read = |name: &str| -> Result<Table, Box<dyn Error>> {
        let path = Path::new(&folder).join(name);
        let bytes = std::fs::read(&path).map_err(|cause| format!("{}: {cause}", path.display()))?;
        Ok(Table::read(&bytes)?)
    };
    let settings = read("settings.csv")?;
    println!("problem     model  vectors   test error  log evidence  seconds");
    for row in 0..settings.rows() {
        let cell = |column| settings.cell(row, column).ok_or("settings.csv needs five columns");
        let problem = cell(0)?;
        let task = if cell(1)? == "cls" { Task::Classification } else { Task::Regression };
        let training = read(&format!("{problem}_train.csv"))?.dataset(None, Some(task))?;
        let family = problem.trim_end_matches(char::is_numeric);
        let test = read(&format!("{problem}_test.csv"))
            .or_else(|_| read(&format!("{family}_test.csv")))?;
        let test = test.dataset_like(&training)?;
        let options = FitOptions::default()
            .width(cell(2)?.parse::<f64>()?)
            .cost(cell(3)?.parse::<f64>()?)
            .epsilon(cell(4)?.parse::<f64>()?);
        for (name, model) in [("RVM", Model::Rvm), ("SVM", Model::Svm)] {
            let start = Instant::now();
            let fitted = Fit::new(&training, options.model(model))?.run()?;
            let seconds = start.elapsed().as_secs_f64();
            let evidence =
                fitted.log_evidence().map(|value| format!("{value:.2}")).unwrap_or_default();
            let (vectors, error) = (fitted.vectors(), fitted.error(&test)?);
            println!(
                "{problem:<11} {name:<5} {vectors:>8} {error:>12.4e} {evidence:>13} {seconds:>8.4}"
            );
        }
    }
    Ok(())
}
