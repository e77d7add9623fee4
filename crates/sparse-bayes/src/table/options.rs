//! What a user can say about a file, in place of the reader's guesses.

use serde::{Deserialize, Serialize};

use crate::spelling::{DateOrder, DecimalMark, Missing};

/// How to read a file. Whatever is not said here is found from its contents.
///
/// ```
/// use sparse_bayes::{DecimalMark, ReadOptions, Table};
///
/// let options = ReadOptions::default().decimal_mark(DecimalMark::Comma).missing("n.d.");
/// let table = Table::read_with(b"area;rent\n1.250;900\n2.500;n.d.\n", &options)?;
/// let data = table.dataset(Some("rent"), None)?;
/// assert_eq!((data.inputs(), data.dropped_rows()), (&[1250.0][..], 1));
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct ReadOptions {
    pub(crate) sheet: Option<String>,
    pub(crate) header: Option<bool>,
    pub(crate) decimal_mark: Option<DecimalMark>,
    pub(crate) date_order: Option<DateOrder>,
    pub(crate) missing: Missing,
}

impl ReadOptions {
    /// A workbook's sheet, by its name or its number from 1. Other files ignore it.
    pub fn sheet(self, sheet: impl Into<String>) -> Self {
        Self { sheet: Some(sheet.into()), ..self }
    }

    /// Whether the first row of the table names its columns.
    pub fn header(self, has_header: impl Into<Option<bool>>) -> Self {
        Self { header: has_header.into(), ..self }
    }

    /// The decimal mark of every number that is written as text.
    pub fn decimal_mark(self, mark: impl Into<Option<DecimalMark>>) -> Self {
        Self { decimal_mark: mark.into(), ..self }
    }

    /// The order in any column whose dates all read both ways.
    pub fn date_order(self, order: impl Into<Option<DateOrder>>) -> Self {
        Self { date_order: order.into(), ..self }
    }

    /// Adds a spelling that means a missing cell, such as `n.d.` or `-1`.
    pub fn missing(mut self, spelling: impl Into<String>) -> Self {
        self.missing.also.push(spelling.into());
        self
    }

    /// Adds a spelling that is a value, though it usually means a missing cell, such as `NA` or `-999`.
    pub fn not_missing(mut self, spelling: impl Into<String>) -> Self {
        self.missing.except.push(spelling.into());
        self
    }
}
