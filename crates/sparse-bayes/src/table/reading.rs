//! From a file to columns, with an account of whatever was guessed on the way.

use std::borrow::Cow;
use std::sync::Arc;

use super::column::Column;
use super::layout::Layout;
use super::records::{Record, Records};
use super::workbook::{self, Sheet};
use super::{Format, ReadOptions, Table, no_rows, number, too_large};
use crate::error::Error;
use crate::notes::{Note, NoteKind, Remedy, TableErrorKind};
use crate::spelling::DecimalMark;
use crate::text::text_of;
use crate::wording::{count, list_lines, short};

/// What a model knows about a file of rows to predict.
pub struct Expected<'a> {
    /// Of its inputs. None if its own table had no header.
    pub names: Vec<&'a str>,
    /// Whether its one input has decimal commas, so that `2,5` is one cell.
    pub is_one_column_with_commas: bool,
}

pub fn read(
    bytes: &[u8],
    options: ReadOptions,
    expected: Option<&Expected>,
) -> Result<Table, Error> {
    Table::check_size(bytes.len() as u64)?;
    let names = expected.map(|it| &it.names[..]);
    let mut sheet = workbook::is_archive(bytes)
        .then(|| workbook::read(bytes, options.sheet.as_deref(), names))
        .transpose()?;
    let (text, encoding) = match &mut sheet {
        Some(sheet) => (Cow::from(std::mem::take(&mut sheet.text)), ""),
        None => text_of(bytes).map_err(|what| {
            TableErrorKind::Format
                .saying(format!("the file is {what}; save the table as CSV or .xlsx"))
        })?,
    };
    let separator = sheet.as_ref().map(|_| workbook::SEPARATOR);
    let layout = Layout::find(&text, separator, expected)?.obeying(options.header, &text)?;
    let (format, source) = match &sheet {
        Some(sheet) => (sheet.format(), sheet.note()),
        None => {
            let is_marked = encoding != "UTF-8" || bytes.starts_with("\u{feff}".as_bytes());
            let separator = (layout.columns > 1).then_some(layout.separator);
            let parted = separator.map(|_| format!(", separated by {}", layout.separator_name()));
            let words = format!("{encoding} text{}.", parted.unwrap_or_default());
            (Format::Text { separator, is_marked }, Note::new(NoteKind::Layout, words))
        }
    };
    let options = Arc::new(options);
    let mut column = Column::default();
    column.options = options.clone();
    let mut table = Table {
        columns: vec![column; layout.columns],
        indices: Vec::new(),
        lines: Vec::new(),
        has_header: layout.header.is_some(),
        format,
        options,
        account: vec![source, layout.note()],
    };
    let is_to_predict = expected.is_some();
    if is_to_predict && layout.columns == 1 {
        table.fill_one_column(&text, &layout)?;
    } else {
        table.fill(&text, &layout, is_to_predict)?;
    }
    table.find_marks(layout.separator, sheet.as_ref());
    if let Some(sheet) = &sheet {
        sheet.mark_hidden(&mut table);
    }
    table.name_columns(layout.header.map(|header| header.names).unwrap_or_default());
    if !is_to_predict {
        table.account_for_indices();
        table.drop_summary_row()?;
    }
    for column in table.indices.iter_mut().chain(&mut table.columns) {
        column.contents = column.find_contents();
    }
    Ok(table)
}

impl Table {
    fn fill(&mut self, text: &str, layout: &Layout, is_to_predict: bool) -> Result<(), Error> {
        let (width, mut skipped, mut annotated) = (layout.columns, Vec::new(), Vec::new());
        for record in Records::new(text, layout.separator) {
            let record = record?;
            let line = record.line;
            if line < layout.first_line || record.is_remark_among(width, is_to_predict) {
                skipped.extend(
                    layout.header.as_ref().is_none_or(|it| it.line != line).then_some(line),
                );
                continue;
            }
            if record.filled() > width && layout.has_remark_beside(&record) {
                annotated.push(line);
                if record.cells[..width].iter().all(|cell| cell.is_empty()) {
                    continue;
                }
            } else {
                check_width(&record, width)?;
            }
            self.push(&record)?;
        }
        for (lines, what) in [
            (skipped, "Skipped as a title, units or a remark:"),
            (annotated, "Not read: the remarks beside the table, on"),
        ] {
            if let Some(&first) = lines.first() {
                let words = format!("{what} {}.", list_lines(&lines));
                self.account.push(Note::new(NoteKind::SetAside, words).at(first));
            }
        }
        if self.lines.is_empty() { Err(no_rows()) } else { Ok(()) }
    }

    /// A row whose only cell is missing is a blank line, unless the whole file is double-spaced.
    fn fill_one_column(&mut self, text: &str, layout: &Layout) -> Result<(), Error> {
        let start = layout.header.as_ref().map_or(layout.first_line, |header| header.line + 1);
        let lines = || Records::new(text, layout.separator).with_blank_lines();
        let is_blank = |record: &Record| record.filled() == 0 && !record.starts_quoted;
        let filled = || lines().flatten().filter(|it| !is_blank(it)).map(|it| it.line);
        let is_spaced = filled().zip(filled().skip(1)).all(|(line, next)| next == line + 2);
        let end = filled().last().unwrap_or(0);
        for record in lines() {
            let record = record?;
            let is_row = !(record.is_remark_among(1, true) || is_spaced && is_blank(&record));
            if is_row && (start..=end).contains(&record.line) {
                check_width(&record, 1)?;
                self.push(&record)?;
            }
        }
        if self.lines.is_empty() { Err(no_rows()) } else { Ok(()) }
    }

    fn push(&mut self, record: &Record) -> Result<(), Error> {
        let width = self.columns.len();
        let most = Self::MAX_ROWS.min(Self::MAX_CELLS / width.max(1));
        if self.rows() == most {
            let limit = format!("{most} rows for {}", count(width, "column"));
            return Err(too_large(most, "the table has more", &limit).at(record.line).into());
        }
        self.columns.iter_mut().zip(&record.cells).for_each(|(column, cell)| column.push(cell));
        self.lines.push(record.line);
        Ok(())
    }

    fn name_columns(&mut self, names: Vec<String>) {
        self.columns.iter_mut().zip(names).for_each(|(column, name)| column.name = name);
        self.columns.retain(|column| !(column.name.is_empty() && column.text.is_empty()));
        while self.has_header && self.columns.len() > 2 && self.columns[0].is_index() {
            self.indices.push(self.columns.remove(0));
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

    fn account_for_indices(&mut self) {
        let words = match &self.indices[..] {
            [] => return,
            [only] if only.name.is_empty() => {
                "The first column is an index and is not used.".into()
            }
            [only] => {
                format!("The first column, {}, is an index and is not used.", short(&only.name))
            }
            several => format!("The first {} columns are indices and are not used.", several.len()),
        };
        let names = self.indices.iter().map(|index| &*index.name);
        self.account.push(Note::new(NoteKind::SetAside, words).about(names));
    }

    fn find_marks(&mut self, separator: char, sheet: Option<&Sheet>) {
        let given = self.options.decimal_mark;
        let is_typed = |j: usize| sheet.is_some_and(|sheet| sheet.has_fractions(j));
        for (j, column) in self.columns.iter_mut().enumerate() {
            let known = is_typed(j).then_some(DecimalMark::Point).or(given);
            column.own_mark = known.or_else(|| number::vote(column.cells()));
        }
        // A workbook's own numbers say nothing of how its texts are spelt.
        let proofs = self.columns.iter().enumerate().filter(|&(j, _)| !is_typed(j));
        let mut proofs = proofs.filter_map(|(_, column)| column.own_mark);
        let file_mark = proofs.next().filter(|&first| proofs.all(|mark| mark == first));
        for column in &mut self.columns {
            // Without proof, 1.234 is a fraction, as is 1,234 where semicolons make room for it.
            let by_custom = match column.text.contains(',') {
                true => (separator == ';').then_some(DecimalMark::Comma),
                false => Some(DecimalMark::Point),
            };
            (column.file_mark, column.mark) =
                (file_mark, column.own_mark.or(file_mark).or(by_custom));
        }
        if given.is_none() && self.columns.iter().any(|it| it.own_mark == Some(DecimalMark::Comma))
        {
            self.account.push(Note::new(NoteKind::Spelling, "Numbers have decimal commas."));
        }
    }
}

fn check_width(record: &Record, width: usize) -> Result<(), Error> {
    if record.cells.len() >= width && record.filled() <= width {
        return Ok(());
    }
    let (line, cells) = (record.line, count(record.cells.len(), "cell"));
    let why = format!("line {line} has {cells}, but the table has {}", count(width, "column"));
    Err(TableErrorKind::Shape.saying(why).at(line).into())
}

impl Layout {
    /// The other reading is offered where the header is least sure: names that are numbers, or rows that are words.
    fn note(&self) -> Note {
        let Some(header) = &self.header else {
            let note =
                Note::new(NoteKind::Layout, "There is no header, so the columns are numbered.");
            return note.if_wrong(Remedy::SetHeader(true));
        };
        let line = header.line;
        let note = Note::new(NoteKind::Layout, format!("Line {line} names the columns.")).at(line);
        let has_numbers = header.names.iter().any(|name| number::any_number(name).is_some());
        if has_numbers || self.is_of_words { note.if_wrong(Remedy::SetHeader(false)) } else { note }
    }
}
