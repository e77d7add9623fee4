//! The data sets in `data/`, which keep their own terms. Each is read on first use.

use std::sync::LazyLock;

use sparse_bayes::{Choices, ColumnRole, Dataset, Error, Table, Task};

pub type Bundled = LazyLock<Result<Dataset, Error>>;

pub const MOTORCYCLE_CSV: &str = include_str!("../../data/mcycle.csv");

pub static MOTORCYCLE: Bundled = LazyLock::new(|| read(MOTORCYCLE_CSV, Task::Regression));
pub static BOSTON: Bundled =
    LazyLock::new(|| read(include_str!("../../data/boston.csv"), Task::Regression));
/// Weeks of pregnancy and 1 for a boy; the target is the weight in pounds.
pub static BIRTHS: Bundled =
    LazyLock::new(|| read(include_str!("../../data/births14.csv"), Task::Regression));
pub static RIPLEY_TRAIN: Bundled =
    LazyLock::new(|| classes(include_str!("../../data/ripley_train.csv")));
pub static RIPLEY_TEST: Bundled =
    LazyLock::new(|| classes(include_str!("../../data/ripley_test.csv")));
pub static PIMA_TRAIN: Bundled =
    LazyLock::new(|| classes(include_str!("../../data/pima_train.csv")));
pub static PIMA_TEST: Bundled = LazyLock::new(|| classes(include_str!("../../data/pima_test.csv")));
pub static DIGITS: Bundled = LazyLock::new(|| classes(include_str!("../../data/digits8x8.csv")));

fn classes(text: &str) -> Result<Dataset, Error> {
    read(text, Task::Classification)
}

fn read(text: &str, task: Task) -> Result<Dataset, Error> {
    let table = Table::read(text.as_bytes())?;
    // Said outright, so that no change in the reader's guesses can move a lecture's numbers.
    let last = table.names().len() - 1;
    let choices = (0..last).fold(Choices::default(), |said, j| said.role(j, ColumnRole::Number));
    table.dataset_with(&choices.target(last).task(task))
}
