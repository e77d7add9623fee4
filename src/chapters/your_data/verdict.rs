//! How a fit to any table compares with guessing.

use crate::chapters::Verdict;
use crate::notation::{count, number, quote};
use crate::numerics::mean_and_sd;
use crate::{Basis, Dataset, FittedModel, Stop, Task};

pub fn verdict(train: &Dataset, test: &Dataset, model: &FittedModel, test_error: f64) -> Verdict {
    if train.task() == Task::Regression
        && train.targets().iter().chain(test.targets()).all(|&t| t == train.targets()[0])
    {
        return Verdict::new(
            "There is nothing to predict",
            format!(": {} has the same value in every row.", quote(train.target_name())),
        );
    }
    let (noun, total) = if model.basis() == Basis::Kernel {
        ("row", train.rows())
    } else {
        ("column", train.dimension())
    };
    // What a model that ignores the inputs would score.
    let comparison = if train.task() == Task::Regression {
        let (mean, _) = mean_and_sd(train.targets().iter().copied());
        let plain =
            test.targets().iter().map(|t| (t - mean).powi(2)).sum::<f64>() / test.rows() as f64;
        format!(
            "is off by {} rms, where guessing the mean is off by {}",
            number(test_error.sqrt()),
            number(plain.sqrt())
        )
    } else {
        let commonest = (0..test.classes().len())
            .map(|class| test.labels().iter().filter(|&&label| label == class).count())
            .max();
        let plain = 100.0 * (1.0 - commonest.unwrap_or(0) as f64 / test.rows() as f64);
        format!(
            "gets {}% wrong, where guessing one class gets {}%",
            number(test_error),
            number(plain)
        )
    };
    let dropped = match train.dropped_rows() {
        0 => String::new(),
        rows => format!("; {} with missing cells left out", count(rows, "row")),
    };
    let leak = row_counter(train).map_or(String::new(), |name| {
        format!("; beware that {} only counts the rows", quote(name))
    });
    let unfinished =
        if model.stop() == Stop::StepLimit { "; it stopped at its step limit" } else { "" };
    let rest = format!(
        ", and on {} it {comparison}{dropped}{unfinished}{leak}.",
        count(test.rows(), "unseen row")
    );
    Verdict::new(format!("It keeps {} of {}", model.kept().len(), count(total, noun)), rest)
}

/// One of several inputs that merely numbers the rows. In a sorted table it gives the answer away.
fn row_counter(data: &Dataset) -> Option<&str> {
    let offset =
        |row: usize, column: usize| data.input(row)[column] - data.source_rows()[row] as f64;
    let counts =
        |&column: &usize| (1..data.rows()).all(|row| offset(row, column) == offset(0, column));
    let column = (0..data.dimension()).find(counts).filter(|_| data.dimension() > 1)?;
    Some(&data.input_names()[column])
}
