//! One column's cells, and what can be told from their spelling alone.

use std::sync::Arc;

use super::ReadOptions;
use super::dates::clock;
use super::number::{any_number, truth_value};
use crate::spelling::DecimalMark;

/// What pandas and R call a column of row names, on writing it or on reading it back.
const INDEX_NAMES: [&str; 4] = ["", "Unnamed: 0", "...1", "rownames"];
/// These name an index only if the column counts the rows.
const COUNTER_NAMES: [&str; 2] = ["index", "id"];
/// Ratios such as 1:20 look like times too, so nearly every cell has to be one.
const TIMES: f64 = 0.9;

/// What most of a column's cells are.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Contents {
    #[default]
    Nothing,
    Numbers,
    TruthValues,
    /// Times of day, or durations.
    Times,
    Text,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Column {
    pub name: String,
    /// The cells end to end, which takes a fraction of the memory of a string for each.
    pub(super) text: String,
    ends: Vec<u32>,
    pub contents: Contents,
    /// The mark that the user gave, or that its own cells prove.
    pub own_mark: Option<DecimalMark>,
    /// The mark that all the file's columns with a proof agree on.
    pub file_mark: Option<DecimalMark>,
    /// Failing both, the customary one, if there is any.
    pub mark: Option<DecimalMark>,
    /// In its workbook.
    pub is_hidden: bool,
    pub options: Arc<ReadOptions>,
}

impl Column {
    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    pub fn cell(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.rows()).map(|row| self.cell(row))
    }

    /// The cells that are not missing.
    pub fn present(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !self.options.missing.holds(cell))
    }

    /// A quick way to rule out that any cell holds this.
    pub fn may_hold(&self, part: &str) -> bool {
        self.text.contains(part)
    }

    pub(super) fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub(super) fn pop(&mut self) {
        self.ends.pop();
        self.text.truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    pub(super) fn find_contents(&self) -> Contents {
        let all = self.present().count();
        let has = |share: f64, read: fn(&str) -> Option<f64>| {
            let needed = (share * all as f64).ceil() as usize;
            self.present().filter_map(read).take(needed).count() == needed
        };
        match all {
            0 => Contents::Nothing,
            _ if has(0.5, any_number) => Contents::Numbers,
            _ if has(0.5, truth_value) => Contents::TruthValues,
            _ if has(TIMES, clock) => Contents::Times,
            _ => Contents::Text,
        }
    }

    pub(super) fn is_index(&self) -> bool {
        let counts_from =
            |first: usize| self.cells().zip(first..).all(|(cell, i)| cell.parse() == Ok(i));
        let is_counter = COUNTER_NAMES.iter().any(|name| name.eq_ignore_ascii_case(&self.name));
        // An unnamed column of measurements is data.
        let has_fractions = || {
            self.cells().all(|cell| any_number(cell).is_some()) && self.text.contains(['.', ','])
        };
        (INDEX_NAMES.contains(&&*self.name) && !has_fractions())
            || (is_counter && (counts_from(0) || counts_from(1)))
    }
}
