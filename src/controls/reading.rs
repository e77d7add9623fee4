//! The controls that overrule how a file is read: its sheet, its header and its spellings.

use serde::{Deserialize, Serialize};
use sparse_bayes::{DateOrder, DecimalMark, Error, ReadOptions, Table, TableErrorKind};

use super::{Control, Form, Widget};
use crate::figure::Role;
use crate::notation::quote;

/// `sheet` is a lesson's key.
pub const SHEET: &str = "sheet_number";
pub const HEADER: &str = "header";
pub const DECIMAL: &str = "decimal";
pub const DATES: &str = "dates";
pub const MISSING: &str = "missing";
pub const NOT_MISSING: &str = "not_missing";
pub const GUESS: &str = "guess";

/// So that a link stays short.
const MOST_SPELT_BYTES: usize = 400;
/// So many sheets are tried, in search of one that can be read.
const MOST_TRIED: usize = 50;

/// A workbook's sheets. Other files have none.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sheets {
    pub names: Vec<String>,
    /// The one that is read unless another is named, if that is known.
    pub usual: Option<usize>,
}

impl Sheets {
    /// For a file that has given no table. Only a table knows their names, so without one they are numbered.
    pub fn search(bytes: &[u8]) -> Self {
        let mut names = Vec::new();
        let is_zip = bytes.starts_with(b"PK\x03\x04");
        for number in (1..=MOST_TRIED).filter(|_| is_zip) {
            match Table::read_with(bytes, &ReadOptions::default().sheet(number.to_string())) {
                Ok(table) => return Self { names: table.sheets().into(), usual: None },
                Err(Error::Table(why))
                    if !matches!(why.kind, TableErrorKind::NotFound | TableErrorKind::Format) =>
                {
                    names.push(format!("Sheet {number}"))
                }
                Err(_) => break,
            }
        }
        Self { names, usual: None }
    }
}

impl Form<'_> {
    /// The sheet's menu joins the current group, and the rest make a folded one.
    pub fn reading(&mut self, sheets: &Sheets) -> ReadOptions {
        let mut options = ReadOptions::default();
        if let Some(name) = self.sheet(sheets) {
            options = options.sheet(name);
        }
        self.folded("Read as", Role::Data);
        let headers = [("1", "first row", true), ("0", "none", false)];
        let marks = [
            ("point", "point: 1,234.5", DecimalMark::Point),
            ("comma", "comma: 1.234,5", DecimalMark::Comma),
        ];
        let orders = [
            ("dmy", "day first", DateOrder::DayFirst),
            ("mdy", "month first", DateOrder::MonthFirst),
        ];
        let options = options
            .header(self.overruling(HEADER, "Header", headers))
            .decimal_mark(self.overruling(DECIMAL, "Decimal mark", marks))
            .date_order(self.overruling(DATES, "Date order", orders));
        let missing = self.spellings(MISSING, "Missing", "such as n.d., -1");
        let values = self.spellings(NOT_MISSING, "Not missing", "such as NA, -999");
        let options = missing.into_iter().fold(options, ReadOptions::missing);
        values.into_iter().fold(options, ReadOptions::not_missing)
    }

    /// As the crate takes it, unless it is the usual one.
    fn sheet(&mut self, Sheets { names, usual }: &Sheets) -> Option<String> {
        let mut options = Vec::from_iter(
            (1..).zip(names).map(|(number, name): (usize, _)| [number.to_string(), name.clone()]),
        );
        if usual.is_none() {
            options.insert(0, guess());
        }
        let default = usual.unwrap_or(0);
        let chosen = self.menu(SHEET, "Sheet", options, default);
        self.disable_last(names.len() < 2);
        let place = Some(chosen).filter(|&it| it != default)? - usize::from(usual.is_none());
        // The crate looks for a name before a number, and a sheet may be named "2".
        let number = (place + 1).to_string();
        Some(if names.contains(&number) { names[place].clone() } else { number })
    }

    fn overruling<T: Copy>(
        &mut self,
        key: &'static str,
        label: &'static str,
        ways: [(&str, &str, T); 2],
    ) -> Option<T> {
        let named = ways.iter().map(|&(id, label, _)| [id.into(), label.into()]);
        let chosen = self.menu(key, label, [guess()].into_iter().chain(named).collect(), 0);
        Some(ways[chosen.checked_sub(1)?].2)
    }

    fn menu(
        &mut self,
        key: &'static str,
        label: &'static str,
        options: Vec<[String; 2]>,
        default: usize,
    ) -> usize {
        let given = self.state.get(key);
        let found = given.and_then(|text| options.iter().position(|[id, _]| id == text));
        if let (Some(text), None) = (given, found) {
            let ids = Vec::from_iter(options.iter().map(|[id, _]| id.as_str())).join(", ");
            let problem = format!("must be one of {ids}, not {}", quote(text));
            self.drop_value(key, problem, &options[default][0]);
        }
        let chosen = found.unwrap_or(default);
        self.push(Control::new(key, label, Widget::Menu { options, chosen }));
        chosen
    }

    fn spellings(
        &mut self,
        key: &'static str,
        label: &'static str,
        hint: &'static str,
    ) -> Vec<String> {
        let text = self.state.remove(key).unwrap_or_default();
        let items: Vec<String> = match self.typed == Some(key) {
            true => {
                text.split(if text.contains(';') { ';' } else { ',' }).map(Into::into).collect()
            }
            false => text.split(',').map(unescaped).collect(),
        };
        let mut items =
            Vec::from_iter(items.iter().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()));
        if items.concat().len() > MOST_SPELT_BYTES {
            self.drop_value(key, "is too long".into(), "the usual spellings");
            items.clear();
        } else if !items.is_empty() {
            self.state.set(key, Vec::from_iter(items.iter().map(|it| escaped(it))).join(","));
        }
        let widget = Widget::Spellings { text: as_typed(&items) };
        self.push(Control { hint: hint.into(), ..Control::new(key, label, widget) });
        items
    }
}

fn guess() -> [String; 2] {
    [GUESS.into(), "as it looks".into()]
}

/// Commas part the spellings in a box, unless one of them has a comma. Then semicolons do.
fn as_typed(items: &[String]) -> String {
    if items.iter().any(|it| it.contains(',')) { items.join("; ") + ";" } else { items.join(", ") }
}

/// What to type into a box of spellings that shows `text`, to add one.
#[cfg(any(test, target_arch = "wasm32"))]
pub fn with_spelling(text: &str, spelling: &str) -> String {
    let parted = if text.contains(';') { text.into() } else { text.replace(',', ";") };
    format!("{parted};{spelling}")
}

/// A state's text needs no escaping in a link, a pin or a lesson. So `n/a` is held as `n~2Fa`.
fn escaped(spelling: &str) -> String {
    let of = |byte: u8| match byte.is_ascii_alphanumeric() || b".-_".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("~{byte:02X}"),
    };
    spelling.bytes().map(of).collect()
}

fn unescaped(text: &str) -> String {
    let mut pieces = text.split('~');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let coded = piece.split_at_checked(2);
        let coded = coded.and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest)));
        let (byte, rest) = coded.unwrap_or((b'~', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into()
}
