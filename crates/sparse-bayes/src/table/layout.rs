//! Finding the separator, the header and the first row of data.

use super::body::{Body, commonest, has_numbers, is_units};
use super::foreign::refuse_other_formats;
use super::number::any_number;
use super::records::{Record, Records};
use super::{Expected, find, no_rows};
use crate::error::Error;
use crate::notes::TableErrorKind;
use crate::spelling::{DecimalMark, is_usually_missing};

/// In order of trust: commas and spaces also occur inside the cells of other formats.
const SEPARATORS: [(char, &str); 5] =
    [('\t', "tabs"), (';', "semicolons"), ('|', "bars"), (',', "commas"), (' ', "spaces")];
/// Enough rows to outnumber any title block.
pub const SAMPLE_ROWS: usize = 200;

pub struct Layout {
    pub separator: char,
    pub header: Option<Header>,
    pub columns: usize,
    /// The first line of data.
    pub first_line: usize,
    /// Whether there were no numbers to tell the header by.
    pub is_of_words: bool,
}

pub struct Header {
    pub line: usize,
    /// One for each column, perhaps empty.
    pub names: Vec<String>,
    /// With any that pad it beyond the names.
    cells: usize,
}

impl Layout {
    /// `given` is the separator, if that is known. Rows for a model to predict have its names, or no header.
    pub fn find(
        text: &str,
        given: Option<char>,
        expected: Option<&Expected>,
    ) -> Result<Self, Error> {
        let blank = |byte: u8| byte.is_ascii_whitespace() || b",;|".contains(&byte);
        if text.bytes().all(blank) {
            return Err(empty());
        }
        refuse_other_formats(text)?;
        if let Some(layout) = expected.and_then(|it| Self::under_names(text, given, &it.names)) {
            return layout;
        }
        let is_a_list = expected.is_some_and(|it| it.is_one_column_with_commas)
            && text.lines().all(|line| {
                is_usually_missing(line.trim()) || DecimalMark::Comma.parse(line.trim()).is_some()
            });
        let separator = given.unwrap_or_else(|| if is_a_list { ';' } else { separator(text) });
        let sample: Vec<Record> =
            Records::new(text, separator).take(SAMPLE_ROWS).collect::<Result<_, _>>()?;
        if let Some(first) = sample.first().filter(|_| is_a_list) {
            return Self::new(separator, None, first, 1);
        }
        // Above a table of words, a title such as “Trial 7” is the only row that has a number.
        if separator == ' '
            && 4 * sample.iter().filter(|row| has_numbers(row)).count() < sample.len()
            && let Some(layout) = Self::without_numbers(text, given)
        {
            return Ok(layout);
        }
        let Some(body) = Body::of(&sample) else {
            return match (Self::without_numbers(text, given), &sample[..]) {
                (Some(layout), _) => Ok(layout),
                (_, []) => Err(empty()),
                (_, [first, ..]) if expected.is_some() && first.filled() == 1 => {
                    Self::new(separator, None, first, 1)
                }
                (_, [_]) => Err(no_rows()),
                _ => Err(TableErrorKind::Shape.saying("the file has no rows with two or more columns; separate the columns by commas, semicolons or tabs").into()),
            };
        };
        let (header, first) = body.split(&sample);
        Self::new(separator, header, sample.get(first).ok_or_else(no_rows)?, body.columns)
    }

    fn new(
        separator: char,
        header: Option<&Record>,
        first: &Record,
        columns: usize,
    ) -> Result<Self, Error> {
        let header = header.map(|it| Header::new(it, first, columns, separator)).transpose()?;
        let columns = header.as_ref().map_or(columns, |header| header.names.len());
        Ok(Self { separator, header, columns, first_line: first.line, is_of_words: false })
    }

    /// With a header or without one, if the user has said.
    pub fn obeying(self, has_header: Option<bool>, text: &str) -> Result<Self, Error> {
        match (has_header, &self.header) {
            (Some(false), Some(header)) => {
                Ok(Self { first_line: header.line, header: None, ..self })
            }
            (Some(true), None) => {
                let records = Records::new(text, self.separator).map_while(Result::ok);
                let mut records = records.skip_while(|record| record.line < self.first_line);
                let (header, first) = records.next().zip(records.next()).ok_or_else(no_rows)?;
                Self::new(self.separator, Some(&header), &first, self.columns)
            }
            _ => Ok(self),
        }
    }

    pub fn separator_name(&self) -> &'static str {
        SEPARATORS.iter().find(|it| it.0 == self.separator).map_or("", |it| it.1)
    }

    /// Whether the cells beyond the last column are set apart from it, or lie where a spreadsheet has padded the header.
    /// Otherwise a stray separator has shifted the row.
    pub fn has_remark_beside(&self, record: &Record) -> bool {
        record.cell(self.columns).is_empty()
            || self.header.as_ref().is_some_and(|header| record.cells.len() <= header.cells)
                && any_number(record.cell(self.columns)).is_none()
    }

    /// Rows for a model to predict, which may be few, and have one column or no number.
    fn under_names(text: &str, given: Option<char>, known: &[&str]) -> Option<Result<Self, Error>> {
        let is_header = |record: &Record| {
            let has = |name: &&str| find(record.cells.iter().map(|cell| &**cell), name).is_some();
            !known.is_empty() && known.iter().all(has)
        };
        candidates(given).find_map(|separator| {
            let mut records = Records::new(text, separator).take(SAMPLE_ROWS).map_while(Result::ok);
            let header = records.find(is_header)?;
            let first = records.find(|row| !row.is_remark_among(header.cells.len(), true))?;
            // Above numbers, a row of units and the like are told from data in the usual way.
            let is_a_row = has_numbers(&first)
                || !is_units(&first)
                || first.cells[1..].iter().all(|cell| cell.is_empty())
                || first.cells.iter().any(|cell| cell.len() > 1 && is_usually_missing(cell));
            if header.filled() > 1 && !is_a_row && records.any(|row| has_numbers(&row)) {
                return None;
            }
            Some(Self::new(separator, Some(&header), &first, header.filled().max(first.filled())))
        })
    }

    /// Only words and dates: the first row that is as wide as most is the header, unless it looks like the rest.
    fn without_numbers(text: &str, given: Option<char>) -> Option<Self> {
        candidates(given).filter(|&separator| separator != ' ').find_map(|separator| {
            let records = Records::new(text, separator).take(SAMPLE_ROWS).map_while(Result::ok);
            let sample: Vec<Record> = records.filter(|row| !row.is_remark()).collect();
            let columns = commonest(&Vec::from_iter(sample.iter().map(Record::filled)))
                .filter(|&width| width > 1)?;
            let (top, rest) =
                sample[sample.iter().position(|row| row.filled() >= columns)?..].split_first()?;
            // A header recurs too where files were joined, but only as a whole.
            let others = rest.iter().filter(|row| row.cells != top.cells);
            let recurs = |&j: &usize| others.clone().any(|row| row.cell(j) == top.cell(j));
            let layout = if 2 * (0..columns).filter(recurs).count() > columns {
                Self::new(separator, None, top, columns)
            } else {
                Self::new(separator, Some(top), rest.first()?, columns)
            };
            Some(Self { is_of_words: true, ..layout.ok()? })
        })
    }
}

impl Header {
    fn new(
        header: &Record,
        first: &Record,
        columns: usize,
        separator: char,
    ) -> Result<Self, Error> {
        let mut names: Vec<String> = header.cells.iter().map(|cell| cell.to_string()).collect();
        // NumPy writes its header as a comment.
        if separator == ' ' && header.cell(0) == "#" && header.filled() > columns {
            names.remove(0);
        } else if let Some(name) = header.cell(0).strip_prefix("# ") {
            names[0] = name.trim().to_owned();
        }
        // R's write.table leaves out the cell above its row names. Unquoted decimal commas look the same.
        if names.len() + 1 == columns && (header.starts_quoted || separator != ',') {
            names.insert(0, String::new());
        }
        let (line, cells) = (header.line, names.len());
        if cells < columns {
            let advice = match separator {
                ',' => "; with decimal commas, separate the columns by semicolons",
                _ => "",
            };
            let why = format!(
                "line {} has {} cells, but the header on line {line} has {cells}{advice}",
                first.line,
                first.filled(),
            );
            return Err(TableErrorKind::Shape.saying(why).at(first.line).into());
        }
        // Beyond the columns that most rows fill, whatever follows a gap is a remark.
        names.truncate((columns..cells).find(|&j| names[j].is_empty()).unwrap_or(cells));
        Ok(Self { line, names, cells })
    }
}

fn empty() -> Error {
    TableErrorKind::Empty.saying("the file is empty").into()
}

fn candidates(given: Option<char>) -> impl Iterator<Item = char> {
    let all = SEPARATORS.into_iter().map(|(separator, _)| separator);
    all.filter(move |&separator| given.is_none_or(|given| given == separator))
}

/// Numbers lined up by spaces, where other cells are set off by tabs.
fn is_aligned(cell: &str) -> bool {
    let is_run = cell.contains("  ") || cell.matches('.').count() > 1;
    is_run && cell.contains(' ') && cell.split_whitespace().all(|word| word.parse::<f64>().is_ok())
}

fn separator(text: &str) -> char {
    let rows = SEPARATORS.map(|(separator, _)| {
        let sample = Records::new(text, separator).take(SAMPLE_ROWS).flatten();
        // "1, 2" split at spaces has a number too, but a cell that ends in the true separator.
        let is_split = |record: &Record| {
            !record.cell(0).ends_with([',', ';'])
                && (separator != '\t' || !record.cells.iter().any(|cell| is_aligned(cell)))
        };
        sample.filter(|record| has_numbers(record) && is_split(record)).count()
    });
    let most = rows.into_iter().max().unwrap_or(0);
    let trusted = SEPARATORS.into_iter().zip(rows).find(|&(_, rows)| 2 * rows > most);
    trusted.map_or(',', |((separator, _), _)| separator)
}
