//! A column as the values of a category.

use std::collections::HashMap;

use super::labels::level;
use crate::spelling::{Missing, is_usually_missing};
use crate::table::column::Column;
use crate::table::number::{any_number, truth_value};

/// Besides true, yes and any one character, what people write in the rows that have a property.
const TICKS: [&str; 5] = ["ok", "ja", "oui", "checked", "✔\u{fe0f}"];
/// A word beside blanks in a smaller share of the rows is a remark.
pub const NEARLY_EMPTY: f64 = 0.2;

#[derive(Debug, PartialEq)]
pub struct Words {
    /// Each cell's place among the spellings, or `None` if it is missing.
    pub places: Vec<Option<u32>>,
    /// No two are alike.
    pub spellings: Vec<String>,
}

impl Words {
    /// `known` are the values that training saw, if these are new rows.
    pub fn read(column: &Column, missing: &Missing, known: Option<&[&str]>) -> Self {
        let (mut ids, mut distinct) = (HashMap::new(), Vec::new());
        let cells = Vec::from_iter(column.cells().map(|cell| {
            let id = *ids.entry(cell).or_insert(distinct.len());
            distinct.extend((id == distinct.len()).then_some((cell, 0)));
            distinct[id].1 += 1;
            id
        }));
        let is_value = |cell: &str| match known {
            Some(known) => is_none(cell) || known.iter().any(|it| it.eq_ignore_ascii_case(cell)),
            None => is_value_among(cell, &distinct),
        };
        let (mut by_level, mut spellings) = (HashMap::new(), Vec::new());
        let place = |&(cell, _): &(&str, usize)| {
            if missing.said_of(cell).unwrap_or_else(|| is_usually_missing(cell) && !is_value(cell))
            {
                return None;
            }
            let says_no = cell == "0" || truth_value(cell) == Some(0.0);
            let is_unticked = says_no && known.is_some_and(|it| it.len() == 2 && it.contains(&""));
            let cell = if is_unticked && known.is_some_and(|it| it.iter().any(|it| is_tick(it))) {
                ""
            } else {
                cell
            };
            Some(*by_level.entry(level(cell)).or_insert_with(|| {
                spellings.push(cell.to_owned());
                spellings.len() as u32 - 1
            }))
        };
        let places = Vec::from_iter(distinct.iter().map(place));
        Self { places: cells.into_iter().map(|id| places[id]).collect(), spellings }
    }

    /// How many of these rows hold each spelling.
    pub fn counts(&self, rows: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut counts = vec![0; self.spellings.len()];
        rows.filter_map(|row| self.places[row]).for_each(|place| counts[place as usize] += 1);
        counts
    }

    /// The spellings that usually mean a missing cell, and are values here.
    pub fn unusual(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(String::as_str).filter(|it| is_usually_missing(it))
    }
}

fn is_none(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("none")
}

pub fn is_tick(cell: &str) -> bool {
    match (truth_value(cell), any_number(cell)) {
        (Some(value), _) | (_, Some(value)) => value == 1.0,
        _ => cell.chars().count() == 1 || TICKS.iter().any(|tick| tick.eq_ignore_ascii_case(cell)),
    }
}

/// Whether a usual spelling of a missing cell belongs with the column's other spellings, given with their rows.
fn is_value_among(cell: &str, distinct: &[(&str, usize)]) -> bool {
    let mut others = distinct.iter().filter(|(other, _)| !is_usually_missing(other)).peekable();
    let Some(&&(first, _)) = others.peek() else { return false };
    let is_code = |word: &str, longest: usize, rest: fn(&u8) -> bool| {
        let bytes = word.as_bytes();
        (1..=longest).contains(&bytes.len())
            && bytes[0].is_ascii_uppercase()
            && bytes[1..].iter().all(rest)
    };
    match cell {
        _ if is_none(cell) => others.any(|(other, _)| any_number(other).is_none()),
        "-" => others.any(|(other, _)| {
            other.contains('+') && other.trim_matches(['+', '-', '/']).is_empty()
        }),
        // North America or Namibia, among regions or countries.
        "NA" => others.all(|(it, _)| {
            it.len() > 1 && is_code(it, 5, u8::is_ascii_uppercase) && truth_value(it).is_none()
        }),
        // Sodium.
        "Na" => others.all(|(other, _)| is_code(other, 2, u8::is_ascii_lowercase)),
        "" => {
            let [ticked, all] = [
                others.clone().map(|it| it.1).sum::<usize>(),
                distinct.iter().map(|it| it.1).sum(),
            ];
            let is_common = ticked as f64 > NEARLY_EMPTY * all as f64 && 2 * ticked < all;
            others.all(|(other, _)| other.eq_ignore_ascii_case(first))
                && ticked > 1
                && (is_tick(first) || is_common && any_number(first).is_none())
        }
        _ => false,
    }
}
