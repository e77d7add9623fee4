//! Tables as people save them.

pub mod coding;
mod columns;
mod dates;
mod excerpt;
mod labels;
mod layout;
mod number;
mod records;
pub mod roles;
mod summary_row;
#[cfg(test)]
mod tests;
mod warnings;
mod workbook;
pub mod writer;

use serde::{Deserialize, Serialize};

use self::layout::Layout;
use self::number::Mark;
use self::records::Records;
use crate::error::Error;
use crate::wording::{count, cut};

/// What pandas and R call a column of row names, on writing it or on reading it back.
const INDEX_NAMES: [&str; 4] = ["", "Unnamed: 0", "...1", "rownames"];
/// These name an index only if the column counts the rows.
const COUNTER_NAMES: [&str; 2] = ["index", "id"];

/// Messages quote this many characters of a cell, and list this many lines or names.
const QUOTED_CHARACTERS: usize = 40;
const LISTED: usize = 8;

/// A table of text cells, with an account of how its file was read.
///
/// The encoding, the separator, the decimal mark, a title, the header and an index column are all
/// found from the contents.
///
/// Its serialised form is unchecked, and for passing it between threads or processes of one version.
///
/// ```
/// let table = sparse_bayes::Table::read(b"Trial 7\r\n\r\ndose;state\r\n0,5;ill\r\n1,5;well\r\n")?;
/// assert_eq!((table.names(), table.rows()), (vec!["dose", "state"], 2));
/// let data = table.dataset(Some("state"), None)?;
/// assert_eq!(data.input(1), [1.5]);
/// assert_eq!(data.classes(), ["ill", "well"]);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    columns: Vec<Column>,
    /// The columns in front that only number or name the rows.
    indices: Vec<Column>,
    lines: Vec<usize>,
    has_header: bool,
    account: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Column {
    name: String,
    /// The cells end to end, which takes a fraction of the memory of a string for each.
    text: String,
    ends: Vec<u32>,
    /// The mark that its own cells prove.
    own_mark: Option<Mark>,
    /// Failing that, the mark that the rest of the file suggests.
    mark: Option<Mark>,
}

impl Column {
    fn cell(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|row| self.cell(row))
    }

    fn is_index(&self) -> bool {
        let counts_from =
            |first: usize| self.cells().zip(first..).all(|(cell, i)| cell.parse() == Ok(i));
        let is_counter = COUNTER_NAMES.iter().any(|name| name.eq_ignore_ascii_case(&self.name));
        // An unnamed column of measurements is data.
        let has_fractions = || {
            self.cells().all(|cell| number::any_number(cell).is_some())
                && self.text.contains(['.', ','])
        };
        (INDEX_NAMES.contains(&&*self.name) && !has_fractions())
            || (is_counter && (counts_from(0) || counts_from(1)))
    }
}

impl Table {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 50_000_000;
    /// The most rows of data.
    pub const MAX_ROWS: usize = 100_000;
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
        let limit = Self::MAX_BYTES / 1_000_000;
        Err(Error::Table(format!("the file is larger than the limit of {limit} MB")))
    }

    /// Reads the contents of a file: text, or the first sheet of an `.xlsx` workbook that holds a table.
    ///
    /// # Errors
    /// If it is not a table with at least one row and two columns, a row has the wrong number of
    /// cells, or a limit is exceeded. Cells are checked later, by [`dataset`](Self::dataset).
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let table = Self::read_with(bytes, None)?;
        if table.columns.len() < 2 {
            return Err(Error::Table("the table needs two columns, an input and a target".into()));
        }
        Ok(table)
    }

    /// As [`read`](Self::read), for a table that should have these names, and may have one column.
    fn read_with(bytes: &[u8], known: Option<&[&str]>) -> Result<Self, Error> {
        Self::check_size(bytes.len() as u64)?;
        let (text, layout, source) = if workbook::is_archive(bytes) {
            let (text, source) = workbook::read(bytes)?;
            let layout = Layout::find(&text, Some(workbook::SEPARATOR), known)?;
            (text.into(), layout, source)
        } else {
            let (text, encoding) = crate::text::decode(bytes)?;
            let layout = Layout::find(&text, None, known)?;
            let source = format!("{encoding} text, separated by {}.", layout.separator_name);
            (text, layout, source)
        };
        let mut table = Self {
            columns: vec![Column::default(); layout.columns],
            indices: Vec::new(),
            lines: Vec::new(),
            has_header: layout.header.is_some(),
            account: vec![source],
        };
        table.account.push(match &layout.header {
            Some((line, _)) => format!("Line {line} names the columns."),
            None => "There is no header, so the columns are numbered.".to_owned(),
        });
        table.fill(&text, &layout)?;
        table.name_columns(layout.header.map(|(_, names)| names).unwrap_or_default());
        table.find_marks(layout.separator);
        table.drop_summary_row()?;
        Ok(table)
    }

    /// The columns' names, all different. An index column is not among them.
    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| &*column.name).collect()
    }

    /// The number of rows of data.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// A cell as it was written, without quotes or spaces around it.
    pub fn cell(&self, row: usize, column: usize) -> Option<&str> {
        self.columns.get(column).filter(|_| row < self.rows()).map(|column| column.cell(row))
    }

    /// How the file was read, in a few plain sentences.
    pub fn account(&self) -> &[String] {
        &self.account
    }

    fn fill(&mut self, text: &str, layout: &Layout) -> Result<(), Error> {
        let (width, mut skipped) = (layout.columns, Vec::new());
        let most_rows = Self::MAX_ROWS.min(Self::MAX_CELLS / width.max(1));
        for record in Records::new(text, layout.separator) {
            let record = record?;
            let line = record.line;
            let is_quoted_row = record.starts_quoted && record.cells.len() == width;
            if line < layout.first_line || (record.is_remark() && !is_quoted_row) {
                skipped.extend(
                    layout.header.as_ref().is_none_or(|header| header.0 != line).then_some(line),
                );
                continue;
            }
            if record.cells.len() < width || record.filled() > width {
                let cells = count(record.cells.len(), "cell");
                return Err(Error::Table(format!(
                    "line {line} has {cells}, but the table has {width} columns"
                )));
            }
            if self.rows() == most_rows {
                return Err(Error::Table(format!(
                    "the table has more than the limit of {most_rows} rows for {width} columns"
                )));
            }
            for (column, cell) in self.columns.iter_mut().zip(&record.cells) {
                column.text.push_str(cell);
                column.ends.push(column.text.len() as u32);
            }
            self.lines.push(line);
        }
        if !skipped.is_empty() {
            self.account
                .push(format!("Skipped as a title, units or a remark: {}.", list_lines(&skipped)));
        }
        if self.lines.is_empty() {
            return Err(Error::Table("the table has no rows below its header".into()));
        }
        Ok(())
    }

    fn name_columns(&mut self, names: Vec<String>) {
        self.columns.iter_mut().zip(names).for_each(|(column, name)| column.name = name);
        self.columns.retain(|column| !(column.name.is_empty() && column.text.is_empty()));
        while self.has_header && self.columns.len() > 2 && self.columns[0].is_index() {
            self.indices.push(self.columns.remove(0));
        }
        let indices = self.indices.len();
        match indices {
            0 => {}
            1 => {
                let name = &self.indices[0].name;
                let name =
                    if name.is_empty() { String::new() } else { format!(", {},", short(name)) };
                self.account.push(format!("The first column{name} is an index and is not used."));
            }
            _ => self
                .account
                .push(format!("The first {indices} columns are indices and are not used.")),
        }
        for j in 0..self.columns.len() {
            let (earlier, rest) = self.columns.split_at_mut(j);
            let name = &mut rest[0].name;
            if name.is_empty() {
                *name = (j + 1).to_string();
            }
            while earlier.iter().any(|column| column.name == *name) {
                *name = format!("{name} ({})", j + 1);
            }
        }
    }

    fn find_marks(&mut self, separator: char) {
        for column in &mut self.columns {
            column.own_mark = number::vote(column.cells());
        }
        let proves = |mark| self.columns.iter().any(|column| column.own_mark == Some(mark));
        let shared = match (proves(Mark::Point), proves(Mark::Comma)) {
            (true, false) => Some(Mark::Point),
            (false, true) => Some(Mark::Comma),
            _ => None,
        };
        for column in &mut self.columns {
            // Without proof, 1.234 is a fraction, as is 1,234 where semicolons make room for it.
            let by_custom = match column.text.contains(',') {
                true => (separator == ';').then_some(Mark::Comma),
                false => Some(Mark::Point),
            };
            column.mark = column.own_mark.or(shared).or(by_custom);
            let doubtful =
                column.cells().find(|cell| column.own_mark.is_none() && number::is_ambiguous(cell));
            if let Some(cell) = doubtful.filter(|cell| {
                cell.contains(',')
                    || column.mark == Some(Mark::Comma)
                    || (separator == ';' && shared.is_none())
            }) && let Some(value) = column.mark.and_then(|mark| mark.parse(cell))
            {
                self.account.push(format!(
                    "In column {}, {} is read as {value}.",
                    short(&column.name),
                    quote(cell)
                ));
            }
        }
        if self.columns.iter().any(|column| column.own_mark == Some(Mark::Comma)) {
            self.account.push("Numbers have decimal commas.".to_owned());
        }
    }
}

/// A table's file as text, which reads as the same table.
pub fn table_text(bytes: &[u8]) -> Result<String, Error> {
    Ok(if workbook::is_archive(bytes) {
        workbook::read(bytes)?.0
    } else {
        crate::text::decode(bytes)?.0.into_owned()
    })
}

/// Text from the file, cut short and without control characters, for a message.
fn short(text: &str) -> String {
    cut(text, QUOTED_CHARACTERS)
}

fn quote(text: &str) -> String {
    format!("“{}”", short(text))
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    let listed = items.take(LISTED).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}

fn list_lines(lines: &[usize]) -> String {
    format!(
        "line{} {}",
        if lines.len() == 1 { "" } else { "s" },
        list(lines.iter().map(usize::to_string))
    )
}
