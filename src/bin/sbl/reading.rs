//! The flags that say how to read a table, and the command's words for the reader's advice.

use std::path::Path;

use clap::{Args, ValueEnum};
use sparse_bayes::{DateOrder, DecimalMark, Error, Note, NoteKind, ReadOptions, Remedy};

use crate::files::remark;

#[derive(Args)]
#[command(next_help_heading = "Reading the table")]
pub struct Reading {
    /// A workbook's sheet, by name or by number from 1 [default: its main table]
    #[arg(long)]
    pub sheet: Option<String>,
    /// The first row names the columns [default: guessed]
    #[arg(long)]
    header: bool,
    /// The first row is data
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// The numbers' decimal mark [default: guessed]
    #[arg(long, value_name = "MARK")]
    decimal: Option<MarkName>,
    /// Whether the day or the month comes first, where every date reads both ways
    #[arg(long, value_name = "ORDER")]
    date_order: Option<OrderName>,
    /// A spelling that means a missing cell, such as n.d. or -1. May be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    missing: Vec<String>,
    /// A spelling that is a value, such as NA or -999. May be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    not_missing: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum MarkName {
    Point,
    Comma,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    Dmy,
    Mdy,
}

impl Reading {
    pub fn options(&self, sheet: Option<&str>) -> ReadOptions {
        let options = ReadOptions::default()
            .header((self.header || self.no_header).then_some(self.header))
            .decimal_mark(self.decimal.map(|mark| match mark {
                MarkName::Point => DecimalMark::Point,
                MarkName::Comma => DecimalMark::Comma,
            }))
            .date_order(self.date_order.map(|order| match order {
                OrderName::Dmy => DateOrder::DayFirst,
                OrderName::Mdy => DateOrder::MonthFirst,
            }));
        let options = sheet.into_iter().fold(options, ReadOptions::sheet);
        let options = self.missing.iter().fold(options, ReadOptions::missing);
        self.not_missing.iter().fold(options, ReadOptions::not_missing)
    }
}

/// A table's file, and the flag that chooses its sheet.
#[derive(Clone, Copy)]
pub struct TableFile<'a> {
    pub path: &'a Path,
    pub sheet_flag: &'static str,
}

impl<'a> TableFile<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, sheet_flag: "--sheet" }
    }

    /// Puts the file's name before a refusal, and a flag after it.
    pub fn about<T>(self, result: Result<T, Error>) -> Result<T, String> {
        result.map_err(|cause| {
            format!("{}: {}", self.path.display(), cause.worded(|it| self.advice(it)))
        })
    }

    /// Plain facts about the layout share a line.
    pub fn tell(self, notes: &[Note]) {
        let is_plain = |note: &Note| note.kind == NoteKind::Layout && note.remedy.is_none();
        for group in notes.chunk_by(|one, next| is_plain(one) && is_plain(next)) {
            let words = Vec::from_iter(group.iter().map(|note| note.worded(|it| self.advice(it))));
            remark(&format!("{}: {}", self.path.display(), words.join(" ")));
        }
    }

    fn advice(self, remedy: &Remedy) -> String {
        let flag = match remedy {
            Remedy::ChooseTarget => return "choose another column with --target".into(),
            Remedy::ChooseSheet => return format!("choose another with {}", self.sheet_flag),
            Remedy::SetRole { column, roles } => {
                let names = Vec::from_iter(roles.iter().map(|role| role.name())).join(" or ");
                format!("--role {}={names}", shell_word(column))
            }
            Remedy::SetHeader(true) => "--header".into(),
            Remedy::SetHeader(false) => "--no-header".into(),
            Remedy::SetDecimalMark => "--decimal point or comma".into(),
            Remedy::SetDateOrder => "--date-order dmy or mdy".into(),
            Remedy::CountAsMissing(cell) => format!("--missing {}", shell_word(cell)),
            Remedy::CountAsValue(cell) => format!("--not-missing {}", shell_word(cell)),
            Remedy::UseColumns => "--model rvm --basis columns".into(),
            Remedy::UsePlainRvm => "--model rvm".into(),
            other => return other.to_string(),
        };
        format!("use {flag}")
    }
}

/// A file's text, safe to show in a terminal and to paste into a shell.
fn shell_word(text: &str) -> String {
    let text = crate::report::printable(text);
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
