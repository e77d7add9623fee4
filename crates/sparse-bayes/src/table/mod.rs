//! From a file's bytes to cells, for tables as people save them.

mod body;
pub mod column;
pub mod dates;
mod excerpt;
mod foreign;
mod layout;
pub mod number;
mod options;
mod reading;
mod records;
mod summary_row;
#[cfg(test)]
mod tests;
pub mod workbook;
pub mod writer;

use self::column::Column;
pub use self::options::ReadOptions;
pub use self::reading::Expected;
use crate::error::Error;
use crate::notes::{Note, Refusal, TableErrorKind};
use crate::wording::{list, quote, short};

/// A table of text cells, with an account of how its file was read.
///
/// The encoding, the separator, the decimal mark, a title, the header and an index column are all
/// found from the contents. [`ReadOptions`] overrule those guesses.
///
/// ```
/// let table = sparse_bayes::Table::read(b"Trial 7\r\n\r\ndose;state\r\n0,5;ill\r\n1,5;well\r\n")?;
/// assert_eq!((table.names(), table.rows()), (vec!["dose", "state"], 2));
/// let data = table.dataset(Some("state"), None)?;
/// assert_eq!(data.input(1), [1.5]);
/// assert_eq!(data.classes(), ["ill", "well"]);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    /// The columns in front that only number or name the rows.
    indices: Vec<Column>,
    pub(crate) lines: Vec<usize>,
    has_header: bool,
    pub(crate) format: Format,
    pub(crate) options: std::sync::Arc<ReadOptions>,
    account: Vec<Note>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Format {
    /// Without a `separator` it has one column. It is `marked` unless it is UTF-8 without a byte-order mark.
    Text {
        separator: Option<char>,
        is_marked: bool,
    },
    Workbook {
        sheets: Vec<String>,
        chosen: usize,
    },
}

impl Table {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 50_000_000;
    /// The most rows of data.
    pub const MAX_ROWS: usize = crate::dataset::MAX_ROWS;
    /// The most columns.
    pub const MAX_COLUMNS: usize = 5_000;
    /// The most rows times columns.
    pub const MAX_CELLS: usize = 10_000_000;

    /// Refuses a file by its size, so that it need not be loaded first.
    ///
    /// # Errors
    /// If `bytes` exceeds [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn check_size(bytes: u64) -> Result<(), Error> {
        if bytes <= Self::MAX_BYTES as u64 {
            return Ok(());
        }
        let limit = format!("{} MB", Self::MAX_BYTES / 1_000_000);
        Err(too_large(Self::MAX_BYTES, "the file is larger", &limit).into())
    }

    /// Reads the contents of a file: delimited text, or an `.xlsx` workbook.
    ///
    /// # Errors
    /// If it is not a table with at least one row and two columns, a row has the wrong number of
    /// cells, or a limit is exceeded. Cells are checked later, by [`dataset`](Self::dataset).
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Self::read_with(bytes, &ReadOptions::default())
    }

    /// As [`read`](Self::read), with a choice of the sheet, the header or a spelling.
    ///
    /// # Errors
    /// As for `read`, and if there is no such sheet.
    pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        let table = reading::read(bytes, options.clone(), None)?;
        if table.columns.len() < 2 {
            let why = "the table needs two columns, an input and a target";
            return Err(TableErrorKind::Shape.saying(why).into());
        }
        Ok(table)
    }

    /// Rows for a model to predict. They may have one column, and none is taken for a summary.
    pub(crate) fn read_new_rows(
        bytes: &[u8],
        options: ReadOptions,
        expected: &Expected,
    ) -> Result<Self, Error> {
        reading::read(bytes, options, Some(expected))
    }

    /// The columns' names, all different. An index column is not among them.
    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| &*column.name).collect()
    }

    /// The number of rows of data.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// A cell as it was written, without quotes or spaces around it. Both places count from 0.
    pub fn cell(&self, row: usize, column: usize) -> Option<&str> {
        self.columns.get(column).filter(|_| row < self.rows()).map(|column| column.cell(row))
    }

    /// Whether a row of the file names the columns. If not, they are named `1`, `2`, ….
    pub fn has_header(&self) -> bool {
        self.has_header
    }

    /// A workbook's visible sheets. Empty for text.
    pub fn sheets(&self) -> &[String] {
        if let Format::Workbook { sheets, .. } = &self.format { sheets } else { &[] }
    }

    /// The place of the one that was read, among [`sheets`](Self::sheets).
    pub fn sheet(&self) -> Option<usize> {
        if let Format::Workbook { chosen, .. } = self.format { Some(chosen) } else { None }
    }

    /// How the file was read. [`Dataset::notes`](crate::Dataset::notes) go on to what its cells mean.
    pub fn account(&self) -> &[Note] {
        &self.account
    }

    /// An index too, in the file's order.
    pub(crate) fn all_columns(&self) -> impl Iterator<Item = &Column> + Clone {
        self.indices.iter().chain(&self.columns)
    }

    pub(crate) fn separator(&self) -> Option<char> {
        if let Format::Text { separator, .. } = self.format { separator } else { None }
    }

    /// For one name or more. Columns with a like name are listed first.
    pub(crate) fn no_columns(&self, wanted: &[&str]) -> Refusal {
        let is_like = |name: &str, other: &str| name.to_lowercase().contains(&other.to_lowercase());
        let mut names = self.names();
        names.sort_by_key(|name| !wanted.iter().any(|it| is_like(name, it) || is_like(it, name)));
        let [absent, names] =
            [list(wanted.iter().map(|it| quote(it))), list(names.into_iter().map(short))];
        let noun = if wanted.len() == 1 { "is no column" } else { "are no columns" };
        let why = format!("there {noun} {absent}; the columns are {names}");
        TableErrorKind::NotFound.saying(why).about(wanted.first().copied().unwrap_or_default())
    }
}

/// The place of a name: spelt exactly, or else but for case and spaces around it.
pub fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    let exact = |name: &str| names.clone().position(|other| other == name);
    let loose = || {
        let name = name.trim().to_lowercase();
        names.clone().position(|other| other.to_lowercase() == name)
    };
    exact(name).or_else(|| exact(name.trim())).or_else(loose)
}

/// The same, or else the place of that number from 1.
pub fn find_or_count<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    name: &str,
) -> Option<usize> {
    let counted = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    find(names.clone(), name).or(counted.filter(|&place| place < names.count()))
}

fn too_large(limit: usize, subject: &str, in_words: &str) -> Refusal {
    TableErrorKind::TooLarge(limit).saying(format!(
        "{subject} than the limit of {in_words}; split it, or keep only the rows and columns that you need"
    ))
}

fn no_rows() -> Error {
    TableErrorKind::Empty.saying("the table has no rows below its header").into()
}
