//! Telling a header, a title and a row of units from the rows of a table that has numbers.

use super::dates;
use super::number::any_number;
use super::records::Record;
use crate::spelling::{DateOrder, is_usually_missing};

/// Fewer rising numbers than this may well be a row of data rather than years or wavelengths.
const NUMERIC_NAMES: usize = 3;
/// A number that names a column is at least this, and so many of the column's ranges outside it.
const SMALLEST_NAME: f64 = 100.0;
const FAR: f64 = 2.0;
const ROWS_TO_JUDGE: usize = 5;

pub fn has_numbers(record: &Record) -> bool {
    record.cells.len() >= 2 && record.cells.iter().any(|cell| any_number(cell).is_some())
}

/// The larger, in a tie.
pub fn commonest(widths: &[usize]) -> Option<usize> {
    let count = |width: usize| widths.iter().filter(|&&other| other == width).count();
    widths.iter().copied().max_by_key(|&width| (count(width), width))
}

/// What most rows look like.
pub struct Body {
    pub columns: usize,
    numeric: Vec<usize>,
}

impl Body {
    pub fn of(sample: &[Record]) -> Option<Self> {
        let rows: Vec<&Record> =
            sample.iter().filter(|row| has_numbers(row) && !row.is_remark()).collect();
        let columns = commonest(&Vec::from_iter(rows.iter().map(|row| row.filled())))?;
        let is_numeric = |&column: &usize| {
            let cells =
                rows.iter().map(|row| row.cell(column)).filter(|cell| !is_usually_missing(cell));
            let numbers = cells.clone().filter(|cell| any_number(cell).is_some()).count();
            numbers > 0 && 2 * numbers >= cells.count()
        };
        Some(Self { columns, numeric: (0..columns).filter(is_numeric).collect() })
    }

    /// How many cells are numbers, and how many are words, where most rows have numbers.
    fn tally(&self, record: &Record) -> (usize, usize) {
        let cells = self
            .numeric
            .iter()
            .map(|&column| record.cell(column))
            .filter(|cell| !is_usually_missing(cell));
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
    pub fn split<'a, 'b>(&self, sample: &'a [Record<'b>]) -> (Option<&'a Record<'b>>, usize) {
        let first_clean = sample.iter().position(|record| self.is_clean(record));
        let (above, below) = sample.split_at(first_clean.unwrap_or(sample.len()));
        let shares_a_label = |record: &Record| {
            let mut cells =
                record.cells.iter().enumerate().filter(|(_, cell)| !is_usually_missing(cell));
            cells.any(|(column, cell)| below.iter().any(|row| row.cell(column) == cell))
        };
        let is_date = |cell: &str| {
            let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
            orders.iter().any(|&order| dates::read(cell, Some(order)).is_some())
        };
        let is_dated_alike = |record: &Record| {
            let next = below.first().map_or(&[][..], |row| &row.cells);
            record.cells.iter().zip(next).any(|(own, next)| is_date(own) && is_date(next))
        };
        let is_data =
            |record| shares_a_label(record) || is_dated_alike(record) || is_faulty(record);
        let mut wordy: Vec<usize> =
            (0..above.len()).filter(|&i| self.is_wordy(&above[i])).collect();
        while wordy.len() > 1 && wordy.last().is_some_and(|&i| is_data(&above[i])) {
            wordy.pop();
        }
        if wordy == [0] && self.is_row_with_a_slip(&above[0], below) {
            return (None, 0);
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

    /// One word where a number belongs, beside labels that all recur below.
    fn is_row_with_a_slip(&self, top: &Record, rest: &[Record]) -> bool {
        let mut labels =
            (0..self.columns).filter(|column| !self.numeric.contains(column)).peekable();
        // A column named y may hold y and n.
        let recurs = |column: usize| {
            let cell = top.cell(column);
            cell.len() > 1 && rest.iter().filter(|row| row.cell(column) == cell).count() > 1
        };
        self.tally(top).1 == 1 && labels.peek().is_some() && labels.all(recurs)
    }

    /// Headers such as `x,2020,y` and `400,410,420,y`, and the `0,1,2` that pandas makes up.
    fn has_numeric_names(&self, top: &Record, rest: &[Record]) -> bool {
        let Some(next) = rest.first() else { return false };
        let (numbers, words) = self.tally(top);
        let values: Vec<f64> = top.cells.iter().filter_map(|cell| any_number(cell)).collect();
        let rises = values.len() >= NUMERIC_NAMES
            && values.is_sorted_by(|a, b| a < b)
            && (is_evenly_spaced(&values) || !self.lies_among(top, rest));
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
            || self.lies_outside(top, rest, words > 0)
            || (counts && indexed)
            || (rises && (words > 0 || has_fractions && (counts || names_classes)))
    }

    /// Whether each of a row's numbers could be one of its column's own.
    fn lies_among(&self, top: &Record, rest: &[Record]) -> bool {
        let is_near = |&column: &usize| {
            let [lo, hi] = range_in(column, rest);
            any_number(top.cell(column)).is_none_or(|x| (lo - x).max(x - hi) <= hi - lo)
        };
        rest.len() >= ROWS_TO_JUDGE && self.numeric.iter().all(is_near)
    }

    /// Whether a row's numbers are all whole and far from their columns' own, as years or wavelengths are.
    fn lies_outside(&self, top: &Record, rest: &[Record], has_words: bool) -> bool {
        let named =
            self.numeric.iter().filter_map(|&column| Some((column, any_number(top.cell(column))?)));
        let is_far = |(column, name): (usize, f64)| {
            let [lo, hi] = range_in(column, rest);
            // Among numbers alone it takes more to outweigh the chance of an odd first row.
            let gap = if has_words { 0.0 } else { FAR * (hi - lo) };
            name.fract() == 0.0 && name >= SMALLEST_NAME && (name < lo - gap || name > hi + gap)
        };
        let count = named.clone().count();
        rest.len() >= ROWS_TO_JUDGE
            && count + usize::from(has_words) >= 2
            && named.into_iter().all(is_far)
    }
}

fn range_in(column: usize, rows: &[Record]) -> [f64; 2] {
    crate::numerics::range(rows.iter().filter_map(|row| any_number(row.cell(column))))
}

fn is_evenly_spaced(values: &[f64]) -> bool {
    values.windows(3).all(|run| (run[0] + run[2] - 2.0 * run[1]).abs() <= 1e-9 * run[1].abs())
}

/// A spreadsheet's error values, or infinities.
fn is_faulty(record: &Record) -> bool {
    record.cells.iter().all(|cell| cell.starts_with('#') || cell.parse::<f64>().is_ok())
}

/// Names are distinct and present. Units repeat, have gaps, or come in brackets.
pub fn is_units(record: &Record) -> bool {
    let mut cells: Vec<&str> =
        record.cells.iter().take(record.filled()).map(|cell| &**cell).collect();
    let marked = cells
        .iter()
        .skip(1)
        .any(|cell| is_usually_missing(cell) || cell.starts_with(['(', '[', '-', ':']));
    cells.sort_unstable();
    marked || cells.windows(2).any(|pair| pair[0] == pair[1])
}
