//! What the reader of tables tells its user: notes on its guesses, refusals, and ways out of both.

use std::fmt::{Display, Formatter};

use crate::dataset::ColumnRole;
use crate::error::Error;
use crate::wording::{quote, short};

/// What a user can do about a note or a refusal.
///
/// As text it names no flag or control. An application words its own, through
/// [`Note::worded`] and [`Error::worded`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Remedy {
    /// Name another column as the target.
    ChooseTarget,
    /// Give a column one of these roles.
    SetRole {
        /// Its name.
        column: String,
        /// Those that would help.
        roles: Vec<ColumnRole>,
    },
    /// Name a workbook's sheet.
    ChooseSheet,
    /// Say that the first row is a header, or that it is not.
    SetHeader(bool),
    /// Say which decimal mark the numbers have.
    SetDecimalMark,
    /// Say whether a date's day or its month comes first.
    SetDateOrder,
    /// Say that this spelling means a missing cell.
    CountAsMissing(String),
    /// Say that this spelling is a value.
    CountAsValue(String),
    /// Fit the RVM on the columns themselves, which takes more rows.
    UseColumns,
    /// Fit the plain RVM, which takes more than the variational one.
    UsePlainRvm,
}

impl Remedy {
    pub(crate) fn role(column: &str, roles: &[ColumnRole]) -> Self {
        Self::SetRole { column: column.into(), roles: roles.into() }
    }
}

impl Display for Remedy {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::ChooseTarget => f.write_str("choose another column as the target"),
            Self::SetRole { column, roles } => {
                let names = Vec::from_iter(roles.iter().map(|role| role.name())).join(" or ");
                write!(f, "set the role of {} to {names}", short(column))
            }
            Self::ChooseSheet => f.write_str("choose another sheet"),
            Self::SetHeader(true) => f.write_str("say that the first row is a header"),
            Self::SetHeader(false) => f.write_str("say that there is no header"),
            Self::SetDecimalMark => f.write_str("set the decimal mark"),
            Self::SetDateOrder => f.write_str("set the order of day and month"),
            Self::CountAsMissing(cell) => write!(f, "count {} as missing", quote(cell)),
            Self::CountAsValue(cell) => write!(f, "count {} as a value", quote(cell)),
            Self::UseColumns => f.write_str("fit the RVM on the columns themselves"),
            Self::UsePlainRvm => f.write_str("fit the plain RVM"),
        }
    }
}

/// What a [`Note`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// The file's format, its sheet or its header.
    Layout,
    /// Lines or cells that are no part of the table, such as a title or a row of sums.
    SetAside,
    /// How numbers, dates or words were read.
    Spelling,
    /// The choice of the target or the task, or a doubt about a class.
    Target,
    /// Columns that are no inputs.
    ColumnsLeftOut,
    /// Rows that are not used, for a missing cell.
    RowsLeftOut,
    /// Missing cells that the training rows' mean stands in for.
    Filled,
    /// Categories or classes that training did not see.
    Unseen,
    /// Rows to predict that lie outside what the model saw.
    Outside,
    /// An input that rises with every row, and so may give the answer away.
    RowCounter,
    /// A value far from the others of its column.
    OddValue,
}

/// Something that was guessed or left out, which the user should see. As text it is a sentence or two.
///
/// ```
/// use sparse_bayes::{NoteKind, Table};
///
/// let data = Table::read(b"x,y\n1,2.5\n2,\n3,4.5\n")?.dataset(None, None)?;
/// let note = &data.notes()[0];
/// assert_eq!((note.kind, note.line), (NoteKind::RowsLeftOut, Some(3)));
/// assert_eq!(note.to_string(), "Left out 1 row with a missing cell: line 3, column y.");
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// The first line of the file that it is about, from 1.
    pub line: Option<usize>,
    /// The columns that it is about.
    pub columns: Vec<String>,
    /// How to get the other reading.
    pub remedy: Option<Remedy>,
    message: String,
    condition: &'static str,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, line: None, columns: Vec::new(), remedy: None, message, condition: "" }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn about<'a>(self, columns: impl IntoIterator<Item = &'a str>) -> Self {
        Self { columns: columns.into_iter().map(str::to_owned).collect(), ..self }
    }

    pub(crate) fn if_wrong(self, remedy: Remedy) -> Self {
        self.offering("If that is wrong", remedy)
    }

    pub(crate) fn offering(self, condition: &'static str, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), condition, ..self }
    }

    /// The note without its remedy.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The note, with its remedy in the application's own words: an imperative, without a capital or a stop.
    pub fn worded(&self, advice: impl FnOnce(&Remedy) -> String) -> String {
        match &self.remedy {
            Some(remedy) => format!("{} {}, {}.", self.message, self.condition, advice(remedy)),
            None => self.message.clone(),
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.worded(Remedy::to_string))
    }
}

/// What a [`TableError`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableErrorKind {
    /// The file is damaged, or in a format that is not read.
    Format,
    /// It has no rows, or no usable ones.
    Empty,
    /// A row has the wrong number of cells, or the table the wrong number of columns.
    Shape,
    /// It has more bytes, rows, columns, cells or classes than this limit.
    TooLarge(usize),
    /// A column or a sheet was asked for that it does not have.
    NotFound,
    /// A cell does not hold what its column does.
    BadCell,
    /// A cell or a row can be read in two ways.
    Ambiguous,
    /// The target cannot be learnt, or there is no input to learn it from.
    Roles,
}

/// Why a file cannot be read as a table, or a table as data.
///
/// ```
/// use sparse_bayes::{Error, Table, TableErrorKind};
///
/// let table = Table::read(b"x,y\n1,2.5\noops,3.5\n3,4.5\n")?;
/// let Err(Error::Table(refusal)) = table.dataset(None, None) else { unreachable!() };
/// assert_eq!(refusal.kind, TableErrorKind::BadCell);
/// assert_eq!((refusal.line, refusal.column.as_deref()), (Some(3), Some("x")));
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct TableError {
    /// What it is about.
    pub kind: TableErrorKind,
    /// The line of the file, or the row of the sheet, from 1.
    pub line: Option<usize>,
    /// The column's name, or its number from 1 if it has none.
    pub column: Option<String>,
    /// A way out that needs no change to the file.
    pub remedy: Option<Remedy>,
    message: String,
    /// What leads from the message to the remedy.
    joint: &'static str,
}

/// Boxed, since every cell's result has room for one.
pub(crate) type Refusal = Box<TableError>;

impl TableErrorKind {
    pub(crate) fn saying(self, message: impl Into<String>) -> Refusal {
        let message = message.into();
        TableError { kind: self, line: None, column: None, remedy: None, message, joint: "" }.into()
    }
}

impl TableError {
    pub(crate) fn at(mut self: Refusal, line: usize) -> Refusal {
        self.line = Some(line);
        self
    }

    pub(crate) fn about(mut self: Refusal, column: &str) -> Refusal {
        self.column = Some(column.into());
        self
    }

    /// Also puts the place before the message.
    pub(crate) fn in_cell(mut self: Refusal, line: usize, column: &str) -> Refusal {
        self.message = format!("line {line}, column {}: {}", short(column), self.message);
        self.at(line).about(column)
    }

    pub(crate) fn offering(mut self: Refusal, joint: &'static str, remedy: Remedy) -> Refusal {
        (self.remedy, self.joint) = (Some(remedy), joint);
        self
    }

    pub(crate) fn worded(&self, advice: impl FnOnce(&Remedy) -> String) -> String {
        let remedy = self.remedy.as_ref().map(advice).unwrap_or_default();
        format!("{}{}{remedy}", self.message, self.joint)
    }
}

impl Display for TableError {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.worded(Remedy::to_string))
    }
}

impl std::error::Error for TableError {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Table(refusal)
    }
}
