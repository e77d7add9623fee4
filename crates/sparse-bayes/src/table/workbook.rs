//! An Excel workbook's first sheet, as the text of a table. Its lines are the sheet's rows.

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{Table, list, quote};
use crate::error::Error;

pub const SEPARATOR: char = '\t';
/// A sheet's XML is several times as long as its cells' text.
const MOST_UNPACKED: u64 = 4 * Table::MAX_BYTES as u64;
/// Excel's own limit.
const MOST_LINES: usize = 1 << 20;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    let cause = crate::wording::cut(&cause.to_string(), 80);
    Error::Table(format!(
        "the file is an archive, or a workbook that cannot be read ({cause}); save the table as .xlsx or CSV"
    ))
}

fn too_large(what: String) -> Error {
    Error::Table(format!("the workbook has more than the limit of {what}"))
}

/// The text, and a sentence on where it is from.
pub fn read(bytes: &[u8]) -> Result<(String, String), Error> {
    check_unpacked_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = book
        .sheets_metadata()
        .iter()
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    let mut first_words = None;
    for name in &names {
        let (text, is_table) = sheet_text(&mut book, name)?;
        let others: Vec<String> =
            names.iter().filter(|other| *other != name).map(|other| quote(other)).collect();
        let rest = if others.is_empty() {
            String::new()
        } else {
            format!(" Not read: {}.", list(others.into_iter()))
        };
        let found = (text, format!("The sheet {} of a workbook.{rest}", quote(name)));
        if is_table {
            return Ok(found);
        }
        first_words = first_words.or(Some(found).filter(|(text, _)| !text.is_empty()));
    }
    first_words.ok_or_else(|| Error::Table("the workbook is empty".into()))
}

/// The sizes that an archive states may be false, so the bytes are counted as they come.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut left = MOST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = if part.size() > left {
            part.size()
        } else {
            std::io::copy(&mut part.take(left + 1), &mut std::io::sink()).map_err(unreadable)?
        };
        left = left
            .checked_sub(size)
            .ok_or_else(|| too_large(format!("{} MB, once unpacked", MOST_UNPACKED / 1_000_000)))?;
    }
    Ok(())
}

/// Also says whether it has several columns and a number, which a cover sheet has not.
fn sheet_text(book: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<(String, bool), Error> {
    let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
    // Each line's text, and the column of its last cell.
    let mut lines: Vec<(String, usize)> = Vec::new();
    let (mut size, mut numbers, mut columns) = (0, 0, [usize::MAX, 0]);
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let (text, (row, column)) = (cell_text(cell.get_value()), cell.get_position());
        let (row, column) = (row as usize, column as usize);
        if text.is_empty() {
            continue;
        } else if column >= Table::MAX_COLUMNS || row >= MOST_LINES {
            return Err(too_large(format!(
                "{} columns or {} rows",
                Table::MAX_COLUMNS,
                Table::MAX_ROWS
            )));
        }
        lines.resize_with(lines.len().max(row + 1), Default::default);
        let (line, last) = &mut lines[row];
        let gap = column.checked_sub(*last).filter(|&gap| gap > 0 || line.is_empty());
        let gap = gap.ok_or_else(|| unreadable("its cells are out of order"))?;
        line.extend(std::iter::repeat_n(SEPARATOR, gap));
        line.push_str(&text);
        (*last, size, columns) =
            (column, size + gap + text.len(), [columns[0].min(column), columns[1].max(column)]);
        numbers += usize::from(matches!(cell.get_value(), DataRef::Float(_) | DataRef::Int(_)));
        if size > Table::MAX_BYTES {
            return Err(too_large(format!("{} MB of text", Table::MAX_BYTES / 1_000_000)));
        }
    }
    let [first, last] = columns;
    if lines.iter().filter(|(line, _)| !line.is_empty()).count() * last > 2 * Table::MAX_CELLS {
        return Err(too_large(format!("{} cells", Table::MAX_CELLS)));
    }
    let mut text = String::with_capacity(size);
    for (line, own_last) in lines {
        if !line.is_empty() {
            text.push_str(&line[first..]);
            text.extend(std::iter::repeat_n(SEPARATOR, last - own_last));
        }
        text.push('\n');
    }
    Ok((text, first < last && numbers > 1))
}

fn cell_text(value: &DataRef) -> String {
    let words = |text: &str| match text.trim() {
        "" => String::new(),
        text => format!("\"{}\"", text.replace('"', "\"\"").replace(['\r', '\n'], " ")),
    };
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => super::writer::number_cell(*number),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => words(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            words(text)
        }
        // A time of day or a duration is its number of days. So is what lies beyond the year 9999.
        DataRef::DateTime(time) if time.is_duration() || !(1.0..2.9e6).contains(&time.as_f64()) => {
            time.as_f64().to_string()
        }
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, 0) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
