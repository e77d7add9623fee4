//! What a long fit tells whoever is waiting for it.

use std::fmt::{Display, Formatter};

use super::options::{Basis, FitOptions, Model};
use crate::dataset::Task;
use crate::wording::count;

/// How a [`Fit`](crate::Fit) stands. As text, it says how much is held and what would be quicker.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct FitStatus {
    /// The rows or columns that it keeps at present, summed over the machines.
    pub held: usize,
    noun: &'static str,
    quicker: &'static str,
}

impl FitStatus {
    pub(super) fn new(held: usize, options: &FitOptions, task: Task) -> Self {
        let is_of_columns = options.basis == Basis::Columns && options.model != Model::Svm;
        let quicker = match (options.model, options.basis, task) {
            (Model::Svm, ..) => "Fewer rows",
            (Model::Variational, ..) => "The plain RVM",
            _ if options.forbids_zeros() => "Fewer columns, or b = 0,",
            (_, Basis::Columns, _) => "Fewer columns or rows",
            (.., Task::Regression) => "A wider kernel, a larger fixed noise or the SVM",
            (.., Task::Classification) => "A wider kernel or the SVM",
        };
        Self { held, noun: if is_of_columns { "column" } else { "vector" }, quicker }
    }
}

impl Display for FitStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        if self.held > 0 {
            write!(f, "It holds {} so far. ", count(self.held, self.noun))?;
        }
        write!(f, "{} would be quicker.", self.quicker)
    }
}
