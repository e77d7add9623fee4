//! One sheet of an Excel workbook, as the text of a table. Its lines are the sheet's rows.

mod lines;
mod markup;
mod shown;

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use self::lines::Lines;
use self::markup::Markup;
pub use self::shown::NO_RESULT;
use super::{Format, Table, find_or_count};
use crate::error::Error;
use crate::notes::{Note, NoteKind, Remedy, TableErrorKind};
use crate::wording::{count, cut, list, list_lines, quote};

pub const SEPARATOR: char = '\t';
/// A table with fewer rows than this is taken for a summary, if a later one has so many times as many.
const SUMMARY_ROWS: usize = 30;
const MUCH_LARGER: usize = 3;

pub struct Sheet {
    pub text: String,
    /// The visible ones, and the place of this among them.
    names: Vec<String>,
    chosen: usize,
    /// The sheet's column that the text begins with.
    first_column: usize,
    /// The sheet's columns that hold a number with a fraction.
    fractional: BTreeSet<usize>,
    rows: usize,
    /// Whether it has several columns and numbers, which a cover sheet has not.
    is_table: bool,
    markup: Markup,
}

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    let why = format!(
        "the file is an archive, or a workbook that cannot be read ({}); save the table as .xlsx or CSV",
        cut(&cause.to_string(), 80)
    );
    TableErrorKind::Format.saying(why).into()
}

fn too_large(limit: usize, in_words: String) -> Error {
    super::too_large(limit, "the workbook has more", &in_words).into()
}

/// The sheet that is `wanted`, or else the first that has the `known` names, or else the main table.
pub fn read(bytes: &[u8], wanted: Option<&str>, known: Option<&[&str]>) -> Result<Sheet, Error> {
    let mut markup = markup::by_sheet(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = book.sheets_metadata().iter();
    let sheets =
        sheets.filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    let mut open = |chosen: usize| {
        let markup = markup.remove(&names[chosen]).unwrap_or_default();
        Lines::read(&mut book, &names[chosen], &markup)?.into_sheet(names.clone(), chosen, markup)
    };
    if let Some(wanted) = wanted {
        return open(find_or_count(names.iter().map(String::as_str), wanted).ok_or_else(|| {
            let names = list(names.iter().map(|name| quote(name)));
            TableErrorKind::NotFound
                .saying(format!("there is no sheet {}; the sheets are {names}", quote(wanted)))
        })?);
    }
    let mut best: Option<Sheet> = None;
    for place in 0..names.len() {
        let sheet = open(place)?;
        if known.is_some_and(|known| sheet.has_names(known)) {
            return Ok(sheet);
        }
        let is_better = best.as_ref().map_or(sheet.rows > 0, |best| {
            sheet.is_table
                && (!best.is_table || known.is_none() && sheet.rows >= MUCH_LARGER * best.rows)
        });
        best = if is_better { Some(sheet) } else { best };
        if known.is_none() && best.as_ref().is_some_and(|it| it.is_table && it.rows >= SUMMARY_ROWS)
        {
            break;
        }
    }
    best.ok_or_else(|| TableErrorKind::Empty.saying("the workbook is empty").into())
}

impl Sheet {
    fn has_names(&self, names: &[&str]) -> bool {
        let top = self.text.lines().take(super::layout::SAMPLE_ROWS).map(str::to_lowercase);
        let names = Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
        let is_header = |line: String| {
            names
                .iter()
                .all(|name| line.split(SEPARATOR).any(|cell| cell.trim_matches('"') == name))
        };
        !names.is_empty() && top.into_iter().any(is_header)
    }

    pub fn format(&self) -> Format {
        Format::Workbook { sheets: self.names.clone(), chosen: self.chosen }
    }

    pub fn note(&self) -> Note {
        let mut others = Vec::from_iter(self.names.iter().map(|name| quote(name)));
        let words = format!("The sheet {} of a workbook.", others.remove(self.chosen));
        if others.is_empty() {
            return Note::new(NoteKind::Layout, words);
        }
        let words = format!("{words} Not read: {}.", list(others.into_iter()));
        Note::new(NoteKind::Layout, words).if_wrong(Remedy::ChooseSheet)
    }

    /// Whether a column of the text holds the sheet's own numbers, which are written with a point.
    pub fn has_fractions(&self, column: usize) -> bool {
        self.fractional.contains(&(self.first_column + column))
    }

    /// For a table whose columns are still those of the text.
    pub fn mark_hidden(&self, table: &mut Table) {
        for (column, place) in table.columns.iter_mut().zip(self.first_column..) {
            column.is_hidden = self.markup.hidden_columns.iter().any(|span| span.contains(&place));
        }
        let hidden = table.lines.iter().filter(|&line| self.markup.hidden_lines.contains(line));
        let hidden = Vec::from_iter(hidden.copied());
        if let Some(&first) = hidden.first() {
            let (rows, lines) = (count(hidden.len(), "row"), list_lines(&hidden));
            let words = format!("Read like the others: {rows} that the sheet hides, on {lines}.");
            table.account.push(Note::new(NoteKind::Layout, words).at(first));
        }
    }
}
