//! What calamine's cells do not tell: what a sheet hides or merges, and which formulas have no result.

use std::collections::{BTreeSet, HashMap};
use std::io::{Cursor, Read};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::lines::Place;
use super::{too_large, unreadable};
use crate::error::Error;
use crate::table::Table;

/// A sheet's XML is several times as long as its cells' text.
const MOST_UNPACKED: usize = 4 * Table::MAX_BYTES;
/// A sheet with none of these needs no second look.
const SIGNS: [&str; 4] = ["hidden=\"1", "hidden=\"t", "mergeCell ", "f>"];

#[derive(Default)]
pub struct Markup {
    /// From 0.
    pub hidden_columns: Vec<Range<usize>>,
    /// From 1.
    pub hidden_lines: BTreeSet<usize>,
    /// The last cell of each, by its first.
    pub merges: HashMap<Place, Place>,
    pub without_results: BTreeSet<Place>,
    formulas: usize,
    zero_results: Vec<Place>,
}

/// By the sheets' names. The sizes that an archive states may be false, so this also counts the bytes as they come.
pub fn by_sheet(bytes: &[u8]) -> Result<HashMap<String, Markup>, Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let refusal =
        || too_large(MOST_UNPACKED, format!("{} MB, once unpacked", MOST_UNPACKED / 1_000_000));
    let (mut left, mut book, mut by_file) = (MOST_UNPACKED, Book::default(), HashMap::new());
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let path = part.name().map_err(unreadable)?.to_lowercase();
        let mut content = Vec::new();
        if part.size() > left as u64 {
            return Err(refusal());
        }
        part.take(left as u64 + 1).read_to_end(&mut content).map_err(unreadable)?;
        left = left.checked_sub(content.len()).ok_or_else(refusal)?;
        let Ok(xml) = str::from_utf8(&content) else { continue };
        if file_name(&path).starts_with("workbook.xml") {
            book.read(xml);
        } else if path.contains("worksheets/") && SIGNS.iter().any(|sign| xml.contains(sign)) {
            by_file.insert(file_name(&path).to_owned(), Markup::read(xml));
        }
    }
    let named = book.sheets.into_iter().filter_map(|(name, id)| {
        let mut markup = by_file.remove(book.files.get(&id)?)?;
        // Programs that cannot calculate store 0 for every formula, and ask the spreadsheet to do it.
        if book.asks_to_calculate && markup.zero_results.len() == markup.formulas {
            markup.without_results.extend(markup.zero_results.drain(..));
        }
        Some((name, markup))
    });
    Ok(named.collect())
}

#[derive(Default)]
struct Book {
    /// Each one's name and the id of its file.
    sheets: Vec<(String, String)>,
    files: HashMap<String, String>,
    asks_to_calculate: bool,
}

impl Book {
    fn read(&mut self, xml: &str) {
        for event in events(xml) {
            let (Event::Start(tag) | Event::Empty(tag)) = event else { continue };
            let pair = |one, other| attribute(&tag, one).zip(attribute(&tag, other));
            match tag.local_name().as_ref() {
                "sheet" => self.sheets.extend(pair("name", "id")),
                "Relationship" => self.files.extend(
                    pair("Id", "Target").map(|(id, path)| (id, file_name(&path).to_lowercase())),
                ),
                "calcPr" => self.asks_to_calculate = is_set(&tag, "fullCalcOnLoad"),
                _ => {}
            }
        }
    }
}

impl Markup {
    fn read(xml: &str) -> Self {
        let mut markup = Self::default();
        // The open cell, whether it has a formula, whether its value is open, and whether that is 0.
        let (mut cell, mut has_formula, mut is_in_value, mut is_zero) = (None, false, false, None);
        for event in events(xml) {
            match event {
                Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                    "c" => {
                        (cell, has_formula, is_in_value, is_zero) = (Some(tag), false, false, None)
                    }
                    "f" => has_formula = true,
                    "v" => is_in_value = true,
                    _ => markup.note_layout(&tag).unwrap_or_default(),
                },
                Event::Text(text) if is_in_value && !text.trim().is_empty() => {
                    is_zero = Some(text.trim() == "0")
                }
                Event::End(tag) if has_formula && tag.local_name().as_ref() == "c" => {
                    cell.take()
                        .and_then(|cell| markup.note_formula(&cell, is_zero))
                        .unwrap_or_default();
                }
                _ => {}
            }
        }
        markup
    }

    fn note_layout(&mut self, tag: &BytesStart) -> Option<()> {
        let number = |name| attribute(tag, name)?.parse::<usize>().ok();
        match tag.local_name().as_ref() {
            "col" if is_set(tag, "hidden") => {
                self.hidden_columns.push(number("min")?.checked_sub(1)?..number("max")?);
            }
            "row" if is_set(tag, "hidden") => drop(self.hidden_lines.insert(number("r")?)),
            "mergeCell" => {
                let span = attribute(tag, "ref")?;
                let (first, last) = span.split_once(':')?;
                self.merges.insert(place(first)?, place(last)?);
            }
            _ => {}
        }
        Some(())
    }

    fn note_formula(&mut self, cell: &BytesStart, is_zero: Option<bool>) -> Option<()> {
        self.formulas += 1;
        let here = || place(&attribute(cell, "r")?);
        match is_zero {
            Some(true) => self.zero_results.push(here()?),
            // An empty text is a result.
            None if attribute(cell, "t").is_none_or(|kind| kind == "n") => {
                self.without_results.insert(here()?);
            }
            _ => {}
        }
        Some(())
    }
}

/// Up to any fault, which calamine then names.
fn events(xml: &str) -> impl Iterator<Item = Event<'_>> {
    let mut reader = Reader::from_str(xml);
    std::iter::from_fn(move || reader.read_event().ok().filter(|event| *event != Event::Eof))
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    attribute(tag, name).is_some_and(|value| value == "1" || value == "true")
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Of a name such as `AB12`.
fn place(name: &str) -> Option<Place> {
    let (letters, row) =
        name.split_at(name.find(|c: char| !c.is_ascii_uppercase()).filter(|&at| at <= 3)?);
    let column =
        letters.bytes().fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1);
    Some((row.parse::<usize>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}
