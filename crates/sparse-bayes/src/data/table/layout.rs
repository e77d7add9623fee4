//! Finding the separator, the header and the first row of data.

use super::number::{any_number, is_missing};
use super::records::{Record, Records};
use crate::error::Error;

/// In order of trust: commas and spaces also occur inside the cells of other formats.
const SEPARATORS: [(char, &str); 5] =
    [('\t', "tabs"), (';', "semicolons"), ('|', "bars"), (',', "commas"), (' ', "spaces")];
/// Enough rows to outnumber any title block.
const SAMPLE_ROWS: usize = 200;
/// Fewer rising numbers than this may well be a row of data rather than years or wavelengths.
const NUMERIC_NAMES: usize = 3;

pub struct Layout {
    pub separator: char,
    pub separator_name: &'static str,
    /// The header's line, and one name, perhaps empty, for each column.
    pub header: Option<(usize, Vec<String>)>,
    pub columns: usize,
    /// The first line of data.
    pub first_line: usize,
}

impl Layout {
    pub fn find(text: &str) -> Result<Self, Error> {
        let (separator, separator_name) = separator(text);
        let sample: Vec<Record> =
            Records::new(text, separator).take(SAMPLE_ROWS).collect::<Result<_, _>>()?;
        let Some(body) = Body::of(&sample) else {
            return Err(Error::Table(match sample.as_slice() {
                [] => "the file is empty".to_owned(),
                [_] => "the table has no rows below its header".to_owned(),
                _ => "the file has no rows with two or more columns and a number among them; separate the columns by commas, semicolons or tabs".to_owned(),
            }));
        };
        let first_clean =
            sample.iter().position(|record| body.is_clean(record)).unwrap_or(sample.len());
        let mut layout =
            Self { separator, separator_name, header: None, columns: body.columns, first_line: 0 };
        let (header, first) = body.split(&sample, first_clean);
        let first = sample
            .get(first)
            .ok_or_else(|| Error::Table("the table has no rows below its header".into()))?;
        layout.first_line = first.line;
        if let Some(header) = header {
            let names = names(header, first, body.columns, separator)?;
            layout.columns = names.len();
            layout.header = Some((header.line, names));
        }
        Ok(layout)
    }
}

fn has_numbers(record: &Record) -> bool {
    record.cells.len() >= 2 && record.cells.iter().any(|cell| any_number(cell).is_some())
}

fn separator(text: &str) -> (char, &'static str) {
    let rows = SEPARATORS.map(|(separator, _)| {
        let sample = Records::new(text, separator).take(SAMPLE_ROWS).flatten();
        // "1, 2" split at spaces has a number too, but a cell that ends in the true separator.
        sample.filter(|record| has_numbers(record) && !record.cell(0).ends_with([',', ';'])).count()
    });
    let most = rows.into_iter().max().unwrap_or(0);
    let trusted = SEPARATORS.into_iter().zip(rows).find(|&(_, rows)| 2 * rows > most);
    trusted.map_or((',', "commas"), |(separator, _)| separator)
}

/// What most rows look like.
struct Body {
    columns: usize,
    numeric: Vec<usize>,
}

impl Body {
    fn of(sample: &[Record]) -> Option<Self> {
        let rows: Vec<&Record> =
            sample.iter().filter(|row| has_numbers(row) && !row.is_remark()).collect();
        let widths: Vec<usize> = rows.iter().map(|row| row.filled()).collect();
        let count = |width: usize| widths.iter().filter(|&&other| other == width).count();
        let columns = widths.iter().copied().max_by_key(|&width| (count(width), width))?;
        let is_numeric = |&column: &usize| {
            let cells = rows.iter().map(|row| row.cell(column)).filter(|cell| !is_missing(cell));
            let numbers = cells.clone().filter(|cell| any_number(cell).is_some()).count();
            numbers > 0 && 2 * numbers >= cells.count()
        };
        Some(Self { columns, numeric: (0..columns).filter(is_numeric).collect() })
    }

    /// How many cells are numbers, and how many are words, where most rows have numbers.
    fn tally(&self, record: &Record) -> (usize, usize) {
        let cells =
            self.numeric.iter().map(|&column| record.cell(column)).filter(|cell| !is_missing(cell));
        let numbers = cells.clone().filter(|cell| any_number(cell).is_some()).count();
        (numbers, cells.count() - numbers)
    }

    fn is_clean(&self, record: &Record) -> bool {
        let (numbers, words) = self.tally(record);
        record.cells.len() >= self.columns && numbers > 0 && words == 0 && !record.is_remark()
    }

    fn is_wordy(&self, record: &Record) -> bool {
        let (numbers, words) = self.tally(record);
        let is_wide = record.cells.iter().filter(|cell| !cell.is_empty()).count() >= 2;
        let is_dashes = record.cells.iter().all(|cell| cell == "-" || cell.is_empty());
        is_wide && numbers == 0 && (words > 0 || is_dashes)
    }

    /// The header, and the index of the first row of data. A faulty row just below the header is
    /// data, to be refused later, and must not pass for a header or a title.
    fn split<'a, 'b>(
        &self,
        sample: &'a [Record<'b>],
        first_clean: usize,
    ) -> (Option<&'a Record<'b>>, usize) {
        let (above, below) = sample.split_at(first_clean);
        let shares_a_label = |record: &Record| {
            let mut cells = record.cells.iter().enumerate().filter(|(_, cell)| !is_missing(cell));
            cells.any(|(column, cell)| below.iter().any(|row| row.cell(column) == cell))
        };
        let mut wordy: Vec<usize> =
            (0..above.len()).filter(|&i| self.is_wordy(&above[i])).collect();
        while wordy.len() > 1
            && wordy.last().is_some_and(|&i| shares_a_label(&above[i]) || is_faulty(&above[i]))
        {
            wordy.pop();
        }
        if let Some(&last) = wordy.last() {
            let is_under_names =
                last > 0 && wordy.contains(&(last - 1)) && above[last - 1].filled() >= self.columns;
            let header = if is_under_names && is_units(&above[last]) { last - 1 } else { last };
            let is_stray = above[header].filled() + 1 < self.columns
                && sample.get(last + 1).is_some_and(|next| next.line > above[last].line + 1);
            if !is_stray {
                return (Some(&above[header]), last + 1);
            }
        }
        let is_row = |record: &Record| {
            record.cells.len() >= self.columns && record.filled() >= 2 || self.tally(record).0 > 0
        };
        let first = above.iter().rposition(|record| !is_row(record)).map_or(0, |title| title + 1);
        match sample.get(first..) {
            Some([top, rest @ ..]) if self.has_numeric_names(top, rest) => (Some(top), first + 1),
            _ => (None, first),
        }
    }

    /// Headers such as `x,2020,y` and `400,410,420,y`, and the `0,1,2` that pandas makes up.
    fn has_numeric_names(&self, top: &Record, rest: &[Record]) -> bool {
        let Some(next) = rest.first() else { return false };
        let (numbers, words) = self.tally(top);
        let values: Vec<f64> = top.cells.iter().filter_map(|cell| any_number(cell)).collect();
        let rises = values.len() >= NUMERIC_NAMES && values.is_sorted_by(|a, b| a < b);
        let indexed = top.cell(0).is_empty();
        let mut names = top.cells.iter().skip(usize::from(indexed)).enumerate();
        let counts = names.all(|(i, name)| *name == i.to_string());
        let has_fractions = next.cells.iter().any(|cell| cell.contains(['.', ',']));
        let last = self.columns - 1;
        // Classes repeat, but the name above them does not.
        let names_classes = !self.numeric.contains(&last)
            && values.iter().all(|value| value.fract() == 0.0)
            && rest.iter().all(|row| row.cell(last) != top.cell(last));
        words > numbers
            || (counts && indexed)
            || (rises && (words > 0 || has_fractions && (counts || names_classes)))
    }
}

/// A spreadsheet's error values, or infinities.
fn is_faulty(record: &Record) -> bool {
    record.cells.iter().all(|cell| cell.starts_with('#') || cell.parse::<f64>().is_ok())
}

/// Names are distinct and present. Units repeat, have gaps, or come in brackets.
fn is_units(record: &Record) -> bool {
    let mut cells: Vec<&str> =
        record.cells.iter().take(record.filled()).map(|cell| &**cell).collect();
    let marked =
        cells.iter().skip(1).any(|cell| is_missing(cell) || cell.starts_with(['(', '[', '-', ':']));
    cells.sort_unstable();
    marked || cells.windows(2).any(|pair| pair[0] == pair[1])
}

fn names(
    header: &Record,
    first: &Record,
    columns: usize,
    separator: char,
) -> Result<Vec<String>, Error> {
    let mut names: Vec<String> = header.cells.iter().map(|cell| cell.to_string()).collect();
    // NumPy writes its header as a comment.
    if separator == ' ' && header.cell(0) == "#" && header.filled() > columns {
        names.remove(0);
    } else if let (Some(name), Some(first)) = (header.cell(0).strip_prefix("# "), names.first_mut())
    {
        *first = name.trim().to_owned();
    }
    // R's write.table leaves out the cell above its row names. Unquoted decimal commas look the same.
    if names.len() + 1 == columns && (header.starts_quoted || separator != ',') {
        names.insert(0, String::new());
    }
    if names.len() < columns {
        return Err(Error::Table(format!(
            "line {} has {} cells, but the header on line {} has {}{}",
            first.line,
            first.filled(),
            header.line,
            names.len(),
            if separator == ',' {
                "; with decimal commas, separate the columns by semicolons"
            } else {
                ""
            }
        )));
    }
    while names.len() > columns && names.last().is_some_and(String::is_empty) {
        names.pop();
    }
    Ok(names)
}
