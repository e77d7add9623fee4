//! Some of a table's columns, as the text of a table of their own.

use super::column::Column;
use super::writer::quoted_cell;
use super::{Format, ReadOptions, Table};
use crate::notes::NoteKind;

/// The separator decides how `1,234` is read, so each is tried.
const SEPARATORS: [&str; 3] = [",", ";", "\t"];

impl Column {
    fn reads_as(&self, other: &Self, rows: &[usize]) -> bool {
        let value = |column: &Self, cell: &str| column.mark.and_then(|mark| mark.parse(cell));
        let is_same = |cell: &str| {
            !super::number::is_ambiguous(cell) || value(self, cell) == value(other, cell)
        };
        self.cells().eq(rows.iter().map(|&row| other.cell(row))) && self.cells().all(is_same)
    }
}

impl Table {
    /// Whether its file is text that holds these cells and their names, and nothing else.
    pub fn is_whole_file(&self) -> bool {
        matches!(self.format, Format::Text { .. })
            && self.account.iter().all(|note| note.kind != NoteKind::SetAside)
    }

    /// Some of the columns, counted from 0, as delimited text that reads as they do under the same [`ReadOptions`].
    ///
    /// `None` if it would be read otherwise, for want of the other columns.
    pub fn excerpt(&self, columns: &[usize]) -> Option<String> {
        let options = ReadOptions { sheet: None, ..ReadOptions::clone(&self.options) };
        let kept = Vec::from_iter(columns.iter().filter_map(|&place| self.columns.get(place)));
        // A row with nothing in these columns would be read as no row at all.
        let is_filled = |row: usize| kept.iter().any(|it| !it.cell(row).is_empty());
        let rows = Vec::from_iter((0..self.rows()).filter(|&row| is_filled(row)));
        let written = |separator: &str| {
            let line = |row: Option<usize>| {
                let cells = kept.iter().map(|it| row.map_or(&*it.name, |row| it.cell(row)));
                Vec::from_iter(cells.map(|cell| quoted_cell(cell.into()))).join(separator) + "\n"
            };
            let header = self.has_header.then_some(None);
            String::from_iter(header.into_iter().chain(rows.iter().copied().map(Some)).map(line))
        };
        SEPARATORS.into_iter().map(written).find(|text| {
            Self::read_with(text.as_bytes(), &options).is_ok_and(|again| {
                again.columns.len() == kept.len()
                    && again
                        .columns
                        .iter()
                        .zip(&kept)
                        .all(|(one, other)| one.reads_as(other, &rows))
            })
        })
    }
}
