//! The ways in which tables differ in spelling one value. A saved model holds these.

use serde::{Deserialize, Serialize};

const USUALLY_MISSING: &[&str] =
    &["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "."];

/// What parts a number from its fraction. The other of the two may separate thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// What `03/04/2021` means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    /// The third of April.
    DayFirst,
    /// The fourth of March.
    MonthFirst,
}

/// Where the user departs from the usual spellings of a missing cell.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub also: Vec<String>,
    pub except: Vec<String>,
}

impl Missing {
    pub fn holds(&self, cell: &str) -> bool {
        self.said_of(cell).unwrap_or_else(|| is_usually_missing(cell))
    }

    /// Whether the cell is missing, if the user has said.
    pub fn said_of(&self, cell: &str) -> Option<bool> {
        self.said(|spelling| spelling.eq_ignore_ascii_case(cell))
    }

    pub fn said(&self, matches: impl Fn(&str) -> bool) -> Option<bool> {
        let has = |spellings: &[String]| spellings.iter().any(|spelling| matches(spelling));
        has(&self.except).then_some(false).or_else(|| has(&self.also).then_some(true))
    }

    pub fn with(&self, more: &Self) -> Self {
        Self {
            also: [&self.also[..], &more.also].concat(),
            except: [&self.except[..], &more.except].concat(),
        }
    }
}

pub fn is_usually_missing(cell: &str) -> bool {
    USUALLY_MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
