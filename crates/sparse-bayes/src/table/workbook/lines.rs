//! A sheet's cells, gathered into lines of text.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use calamine::{DataRef, Xlsx};

use super::markup::Markup;
use super::shown::{NO_RESULT, NumberFormat, shown};
use super::{SEPARATOR, Sheet, too_large, unreadable};
use crate::error::Error;
use crate::table::Table;

/// Excel's own limit.
const MOST_LINES: usize = 1 << 20;

/// A row and a column, from 0.
pub type Place = (usize, usize);

#[derive(Default)]
pub struct Lines {
    /// Each line's text, and the column of its last cell.
    lines: Vec<(String, usize)>,
    size: usize,
    numbers: usize,
    /// The first and the last that hold anything.
    columns: Option<[usize; 2]>,
    fractional: BTreeSet<usize>,
    /// For each merge that is under way, its next cell, with its value and its first and last place.
    merged: BTreeMap<Place, (String, [Place; 2])>,
}

impl Lines {
    pub fn read(
        book: &mut Xlsx<Cursor<&[u8]>>,
        name: &str,
        markup: &Markup,
    ) -> Result<Self, Error> {
        let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
        let formats = Vec::from_iter(cells.styles().iter().map(|style| {
            NumberFormat::of(style.number_format.as_ref().map_or("", |it| &it.format_code))
        }));
        let (mut lines, mut last_row) = (Self::default(), 0);
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let (value, (row, column)) = (cell.get_value(), cell.get_position());
            let place = (row as usize, column as usize);
            let text = match markup.without_results.contains(&place) {
                true => NO_RESULT.into(),
                false => shown(value, formats.get(style).copied().unwrap_or_default()),
            };
            if text.is_empty() {
                continue;
            }
            lines.fill_merged_before(place)?;
            lines.push(place, &text)?;
            last_row = place.0;
            let is_number = matches!(value, DataRef::Float(_) | DataRef::Int(_));
            lines.numbers += usize::from(is_number);
            if is_number && text.contains('.') {
                lines.fractional.insert(place.1);
            }
            if let Some(&(bottom, right)) = markup.merges.get(&place) {
                // Words across several columns are a title or a heading, and would pass for names.
                let last = (bottom, if is_number { right } else { place.1 });
                lines.continue_merge(place, text, [place, last]);
            }
        }
        lines.fill_merged_before((last_row + 1, 0))?;
        Ok(lines)
    }

    fn continue_merge(&mut self, (row, column): Place, text: String, [first, last]: [Place; 2]) {
        let next = if column < last.1 { (row, column + 1) } else { (row + 1, first.1) };
        if next.0 <= last.0 {
            self.merged.insert(next, (text, [first, last]));
        }
    }

    /// A cell at `end` that holds something of its own keeps it.
    fn fill_merged_before(&mut self, end: Place) -> Result<(), Error> {
        while let Some(next) = self.merged.first_entry().filter(|next| *next.key() <= end) {
            let (place, (text, span)) = next.remove_entry();
            if place < end {
                self.push(place, &text)?;
            }
            self.continue_merge(place, text, span);
        }
        Ok(())
    }

    fn push(&mut self, (row, column): Place, text: &str) -> Result<(), Error> {
        if column >= Table::MAX_COLUMNS || row >= MOST_LINES {
            let limit = format!("{} columns or {} rows", Table::MAX_COLUMNS, Table::MAX_ROWS);
            return Err(too_large(Table::MAX_COLUMNS, limit));
        }
        self.lines.resize_with(self.lines.len().max(row + 1), Default::default);
        let (line, last) = &mut self.lines[row];
        let gap = column.checked_sub(*last).filter(|&gap| gap > 0 || line.is_empty());
        let gap = gap.ok_or_else(|| unreadable("its cells are out of order"))?;
        line.extend(std::iter::repeat_n(SEPARATOR, gap));
        line.push_str(text);
        *last = column;
        let [least, most] = self.columns.unwrap_or([column; 2]);
        self.columns = Some([least.min(column), most.max(column)]);
        self.size += gap + text.len();
        if self.size > Table::MAX_BYTES {
            let limit = format!("{} MB of text", Table::MAX_BYTES / 1_000_000);
            return Err(too_large(Table::MAX_BYTES, limit));
        }
        Ok(())
    }

    pub fn into_sheet(
        self,
        names: Vec<String>,
        chosen: usize,
        markup: Markup,
    ) -> Result<Sheet, Error> {
        let [first_column, last] = self.columns.unwrap_or_default();
        let rows = self.lines.iter().filter(|(line, _)| !line.is_empty()).count();
        if rows * last > 2 * Table::MAX_CELLS {
            return Err(too_large(Table::MAX_CELLS, format!("{} cells", Table::MAX_CELLS)));
        }
        let mut text = String::with_capacity(self.size);
        for (line, own_last) in self.lines {
            if !line.is_empty() {
                text.push_str(&line[first_column..]);
                text.extend(std::iter::repeat_n(SEPARATOR, last - own_last));
            }
            text.push('\n');
        }
        let (is_table, fractional) = (first_column < last && self.numbers > 1, self.fractional);
        Ok(Sheet { text, names, chosen, first_column, fractional, rows, is_table, markup })
    }
}
