//! From text to rows of cells, each row with the line it starts on.

use std::borrow::Cow;

use super::number::any_number;
use super::{Table, too_large};
use crate::error::Error;
use crate::notes::TableErrorKind;

/// A row of trimmed cells.
pub struct Record<'a> {
    pub line: usize,
    pub cells: Vec<Cow<'a, str>>,
    pub starts_quoted: bool,
}

impl Record<'_> {
    /// The number of cells, not counting empty ones at the end.
    pub fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// A comment, or the fence around a table copied from Markdown.
    pub fn is_remark(&self) -> bool {
        let first = self.cell(0);
        first.starts_with("```")
            || first.starts_with("# ")
            || first == "#"
            || (first.starts_with('#') && self.cells.len() == 1)
    }

    /// The same among rows so wide. No row `is_to_predict` may be lost, so one with a number counts as data.
    pub fn is_remark_among(&self, width: usize, is_to_predict: bool) -> bool {
        let has_number = || self.cells.iter().any(|cell| any_number(cell).is_some());
        self.is_remark()
            && !(self.cells.len() == width && (self.starts_quoted || is_to_predict && has_number()))
    }
}

/// Quotes are as in RFC 4180, lines end in LF, CRLF or CR, and a run of spaces and tabs is one separator.
pub struct Records<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
    skips_blanks: bool,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, line: 1, skips_blanks: true }
    }

    pub fn with_blank_lines(self) -> Self {
        Self { skips_blanks: false, ..self }
    }

    fn separators(&self) -> [char; 2] {
        [self.separator, if self.separator == ' ' { '\t' } else { self.separator }]
    }

    /// Passes over the lines that hold nothing, without splitting them.
    fn skip_empty_lines(&mut self) {
        let (bytes, mut start) = (self.rest.as_bytes(), 0);
        for (at, &byte) in bytes.iter().enumerate() {
            match byte {
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
                b'\n' | b'\r' => (start, self.line) = (at + 1, self.line + 1),
                _ if byte == b' ' || char::from(byte) == self.separator => {}
                _ => break,
            }
        }
        self.rest = &self.rest[start..];
    }

    fn record(&mut self) -> Result<Record<'a>, Error> {
        if self.skips_blanks {
            self.skip_empty_lines();
        }
        let starts_quoted = self.rest.starts_with('"');
        let mut record = Record { line: self.line, cells: Vec::new(), starts_quoted };
        loop {
            record.cells.push(self.cell(record.cells.len() + 1)?);
            let Some(rest) = self.rest.strip_prefix(self.separators()) else { break };
            self.rest = rest;
            if record.cells.len() >= Table::MAX_COLUMNS {
                let (line, limit) = (record.line, Table::MAX_COLUMNS);
                let [subject, most] = [format!("line {line} has more"), format!("{limit} columns")];
                return Err(too_large(limit, &subject, &most).at(line).into());
            }
        }
        let line_end = self.rest.strip_prefix("\r\n").or_else(|| self.rest.get(1..));
        self.rest = line_end.unwrap_or("");
        self.line += 1;
        Ok(record)
    }

    fn cell(&mut self, column: usize) -> Result<Cow<'a, str>, Error> {
        self.rest =
            self.rest.trim_start_matches([' ', if self.separator == ' ' { '\t' } else { ' ' }]);
        let [one, other] = self.separators();
        let quoted = self.rest.starts_with('"').then(|| self.quoted(column)).transpose()?;
        let end = self.rest.find([one, other, '\n', '\r']).unwrap_or(self.rest.len());
        let (plain, rest) = self.rest.split_at(end);
        self.rest = rest;
        Ok(match quoted {
            Some(quoted) => trim(&(quoted.replace("\"\"", "\"") + plain)).to_owned().into(),
            None => trim(plain).into(),
        })
    }

    /// What lies between the opening quote and its partner.
    fn quoted(&mut self, column: usize) -> Result<&'a str, Error> {
        let unclosed = || {
            let refusal = TableErrorKind::Format.saying("a quote is not closed");
            Error::from(refusal.in_cell(self.line, &column.to_string()))
        };
        let (text, mut end) = (&self.rest[1..], 0);
        loop {
            end += text[end..].find('"').ok_or_else(unclosed)?;
            if !text[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        let inside = &text[..end];
        let breaks = inside.matches(['\n', '\r']).count() - inside.matches("\r\n").count();
        // A stray quote pairs up with one on a later line, and would swallow the rows between.
        let last_line = inside.rsplit(['\n', '\r']).next().unwrap_or("");
        let is_row =
            last_line.contains(self.separator) && last_line.contains(|c: char| c.is_ascii_digit());
        if breaks > 0 && is_row {
            return Err(unclosed());
        }
        self.line += breaks;
        self.rest = &text[end + 1..];
        Ok(inside)
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.record() {
                Ok(record) if self.skips_blanks && record.filled() == 0 => {}
                Ok(record) => return Some(Ok(record)),
                Err(error) => {
                    self.rest = "";
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

/// Besides spaces, exports pad with NUL, end with Ctrl-Z, and leave invisible marks behind.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}')
    })
}
