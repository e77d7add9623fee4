//! From a table's cells to numbers: the one route that the command, the page and the library share.

mod cells;
mod choices;
mod days;
mod guess;
mod labels;
mod names;
mod new_rows;
mod numbers;
mod odd_values;
mod plan;
mod source;
#[cfg(test)]
mod tests;
mod words;

pub use self::choices::{Choices, ColumnRef};
pub use self::new_rows::NewRows;
use self::plan::Plan;
pub use self::source::Source;
use super::{ColumnRole, Dataset, Task};
use crate::error::Error;
use crate::table::Table;

impl Table {
    /// The data set that predicts `target` from the other columns.
    ///
    /// The target is a column's name or its number from 1, and defaults to the last column. Without
    /// a `task`, text or a few repeated whole numbers mean classification. Categories and dates are
    /// coded, and identifiers are left out. So are rows with a missing input, while that loses at most a
    /// tenth of them; beyond that every gap is filled with its column's mean, so it is best to ignore a
    /// column that is both gappy and useless. [`Dataset::notes`] tells of all this. To set a column's role, use [`dataset_with`](Self::dataset_with).
    ///
    /// # Errors
    /// If there is no such column, no input or no usable row, or a cell is bad or ambiguous. The
    /// [`TableError`](crate::TableError) has the first such line, and the column.
    pub fn dataset(&self, target: Option<&str>, task: Option<Task>) -> Result<Dataset, Error> {
        self.dataset_with(&target.into_iter().fold(Choices::default().task(task), Choices::target))
    }

    /// As [`dataset`](Self::dataset), with roles for any of the columns. See [`Choices`] for an example.
    ///
    /// # Errors
    /// As for `dataset`.
    pub fn dataset_with(&self, choices: &Choices) -> Result<Dataset, Error> {
        Source::to_learn_from(self, Plan::new(self, choices)?)
    }

    /// The role that each column would have in [`dataset_with`](Self::dataset_with), even if a cell would be refused.
    ///
    /// # Errors
    /// If the choices name a column that is not there.
    pub fn roles(&self, choices: &Choices) -> Result<Vec<ColumnRole>, Error> {
        Ok(Plan::new(self, choices)?.roles)
    }

    /// The data set with the same inputs, target and task as `training`, coded in its way, to test a model on.
    ///
    /// Columns are matched by name, or by position if either file has no header.
    ///
    /// # Errors
    /// If a column is absent, or they must match by position and their numbers differ, and as for [`dataset`](Self::dataset).
    pub fn dataset_like(&self, training: &Dataset) -> Result<Dataset, Error> {
        Source::to_test_on(self, training)
    }
}
