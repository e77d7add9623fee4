//! Delimited text that is safe to open in a spreadsheet.

use super::number::any_number;
use super::{Format, Table};
use crate::spelling::{DecimalMark, is_usually_missing};

/// What makes a spreadsheet evaluate a cell.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Where a spreadsheet might start a new cell, whatever its locale makes of the quotes.
const CELL_BREAKS: [char; 5] = [',', ';', '\t', '\n', '\r'];
/// Outside this range plain notation is mostly zeros.
const PLAIN_MAGNITUDES: std::ops::Range<f64> = 1e-5..1e16;

/// A cell that is never a formula: an apostrophe goes before whatever could start one.
pub fn text_cell(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) || text == "+" || text == "-" {
        return text.to_owned();
    }
    let (mut cell, mut at_start) = (String::new(), true);
    for c in text.chars() {
        if at_start && FORMULA_STARTS.contains(&c) {
            cell.push('\'');
        }
        at_start = CELL_BREAKS.contains(&c)
            || (at_start && (c.is_whitespace() || c.is_control() || c == '"'));
        cell.push(c);
    }
    quoted_cell(cell)
}

/// In quotes, if it needs them.
pub fn quoted_cell(cell: String) -> String {
    if cell.contains(CELL_BREAKS) || cell.contains(['"', '|']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// The shortest spelling that reads back as the same number.
pub fn number_cell(value: f64) -> String {
    if value == 0.0 {
        "0".into()
    } else if PLAIN_MAGNITUDES.contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// A way to write a table that opens wherever another table did.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dialect {
    pub separator: char,
    mark: DecimalMark,
    /// Whether text beyond ASCII needs a byte-order mark, without which Excel garbles it.
    pub is_marked: bool,
}

impl Dialect {
    pub fn of(table: &Table, mark: DecimalMark) -> Self {
        match table.format {
            Format::Workbook { .. } => {
                Self { separator: ',', mark: DecimalMark::Point, is_marked: true }
            }
            Format::Text { separator, is_marked } => {
                // Spaces cannot hold an empty cell.
                let usual = if mark == DecimalMark::Comma { ';' } else { ',' };
                Self {
                    separator: separator.filter(|&it| it != ' ').unwrap_or(usual),
                    mark,
                    is_marked,
                }
            }
        }
    }

    /// Adds a cell of the user's. A number is no formula, and so keeps its sign.
    pub fn push_cell(self, line: &mut String, cell: &str) {
        let is_plain = cell
            .strip_prefix('-')
            .unwrap_or(cell)
            .bytes()
            .all(|it| it.is_ascii_digit() || it == b'.');
        if !is_plain && any_number(cell).is_none() && !is_usually_missing(cell) {
            line.push_str(&text_cell(cell));
        } else if cell.contains(self.separator) {
            line.push_str(&quoted_cell(cell.into()));
        } else {
            line.push_str(cell);
        }
    }

    pub fn push_number(self, line: &mut String, value: f64) {
        match self.mark {
            DecimalMark::Point => line.push_str(&number_cell(value)),
            DecimalMark::Comma => self.push_cell(line, &number_cell(value).replace('.', ",")),
        }
    }
}
