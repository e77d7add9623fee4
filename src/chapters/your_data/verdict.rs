//! How a fit to any table compares with guessing.

use sparse_bayes::{Basis, Dataset, FittedModel, NoteKind, Stop, Task};

use super::study::Work;
use crate::chapters::Verdict;
use crate::notation::{count, number, quote};
use crate::numerics::mean_and_sd;

pub fn verdict(work: &Work, model: &FittedModel, test_error: f64) -> Verdict {
    let Work { train, test, .. } = work;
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
            "gets {}% wrong, where guessing one class gets {}% wrong",
            number(test_error),
            number(plain)
        )
    };
    let dropped = match train.dropped_rows() {
        0 => String::new(),
        rows => format!("; {} with missing cells left out", count(rows, "row")),
    };
    let counter = train
        .notes()
        .iter()
        .find(|note| note.kind == NoteKind::RowCounter)
        .and_then(|note| note.columns.first());
    let leak = counter.map_or(String::new(), |name| {
        format!("; beware that {} rises with every row", quote(name))
    });
    let unfinished = match model.stop() {
        Stop::StepLimit => "; it stopped at its step limit",
        Stop::Unbounded => "; with b = 0 and a above 0, every γ = 0 scores ∞ whatever the data",
        _ => "",
    };
    let units = if model.chose_scale() && !model.is_standardized() {
        "; the inputs did clearly better in their own units than standardised"
    } else {
        ""
    };
    let why = if work.options.forbids_zeros() { ", as b > 0 allows no exact zero" } else { "" };
    let rest = format!(
        "{why}, and on {} it {comparison}{dropped}{units}{unfinished}{leak}.",
        count(test.rows(), "unseen row")
    );
    let it = if model.stop() == Stop::Interrupted { "Stopped early, it" } else { "It" };
    Verdict::new(format!("{it} keeps {} of {}", model.kept().len(), count(total, noun)), rest)
}

pub fn when_pinned(train: &Dataset, model: &FittedModel, test_error: f64) -> String {
    let (noun, target) =
        (if model.basis() == Basis::Kernel { "row" } else { "column" }, quote(train.target_name()));
    let error = match train.task() {
        Task::Regression => format!("is off by {} rms", number(test_error.sqrt())),
        _ => format!("gets {}% wrong", number(test_error)),
    };
    let early = if model.stop() == Stop::Interrupted { ", stopped early," } else { "" };
    format!(
        "The pinned fit of {target}{early} keeps {} and {error}.",
        count(model.kept().len(), noun)
    )
}
