//! A column's role, from its name and its kind of cells. Never from how they go with the target.

use std::collections::HashSet;

use super::cells::Reader;
use super::days::Dating;
use super::names::{Identifies, identifies, is_for_postcodes, is_for_remarks};
use super::words::{NEARLY_EMPTY, Words, is_tick};
use crate::dataset::{ColumnRole, MAX_CLASSES, Task};
use crate::table::Table;
use crate::table::column::{Column, Contents};
use crate::table::number::{any_number, truth_value};
use crate::table::workbook::NO_RESULT;

/// Text with up to so many values is a category if each is in two rows on average.
pub const FEW_LEVELS: usize = 50;
/// So is text with up to so many, if each is in three, and few are in only one.
const MOST_LEVELS: usize = 1000;
/// An identifier differs in this share of its rows. Real ones repeat a little, where a case returned.
const DIFFERENT: f64 = 0.9;
/// An id with no more values than this names groups, such as sites, and not cases.
const GROUPS: usize = 10;
/// Whole numbers are guessed to be classes if they take at most this many values, as digits do,
const MOST_GUESSED_CLASSES: usize = 10;
/// and each value has this many rows on average.
const ROWS_PER_GUESSED_CLASS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Guess {
    Number,
    /// With so many values.
    Category(usize),
    Date,
    LeftOut(Reason),
}

/// Why a column is no input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Identifier,
    Counter,
    Hidden,
    Remarks,
    Empty,
    Constant,
    TooVaried,
    OpenOrder,
}

impl Guess {
    pub fn role(self) -> ColumnRole {
        match self {
            Self::Number => ColumnRole::Number,
            Self::Category(_) => ColumnRole::Category,
            Self::Date => ColumnRole::Date,
            Self::LeftOut(Reason::Identifier | Reason::Counter) => ColumnRole::Identifier,
            Self::LeftOut(_) => ColumnRole::Ignored,
        }
    }

    pub fn is_of_dates(self) -> bool {
        matches!(self, Self::Date | Self::LeftOut(Reason::OpenOrder))
    }
}

impl Column {
    pub(super) fn guess(&self) -> Guess {
        let is_ticked = || {
            let mut cells = self.cells().filter(|cell| !cell.is_empty());
            cells.next().is_some_and(|first| {
                is_tick(first) && cells.all(|it| it.eq_ignore_ascii_case(first))
            }) && self.present().count() > 1
                && self.cells().any(str::is_empty)
        };
        match self.contents {
            _ if self.is_hidden => Guess::LeftOut(Reason::Hidden),
            // It is then refused by name.
            _ if self.may_hold(NO_RESULT) => Guess::Number,
            Contents::Nothing => Guess::LeftOut(Reason::Empty),
            _ if is_ticked() => Guess::Category(2),
            Contents::Times => Guess::Number,
            Contents::Numbers if is_for_postcodes(&self.name) => self.guess_for_words(),
            Contents::TruthValues if self.present().all(|cell| truth_value(cell).is_some()) => {
                Guess::Number
            }
            Contents::Numbers if !self.holds_codes() => self.guess_for_numbers(),
            _ => match self.dating() {
                Dating::NoDates => self.guess_for_words(),
                Dating::Settled(_) => Guess::Date,
                Dating::Open => Guess::LeftOut(Reason::OpenOrder),
            },
        }
    }

    fn guess_for_numbers(&self) -> Guess {
        let named = identifies(&self.name);
        let is_whole = |cell: &str| any_number(cell).is_none_or(|x| x.fract() == 0.0);
        if named == Identifies::No || !self.present().all(is_whole) {
            return Guess::Number;
        }
        match (self.values(), named) {
            (values, _) if is_different(values, self.present().count()) => {
                Guess::LeftOut(Reason::Identifier)
            }
            (values, Identifies::Surely) if values > GROUPS => Guess::LeftOut(Reason::Identifier),
            (values, Identifies::Surely) => Guess::Category(values),
            _ => Guess::Number,
        }
    }

    fn guess_for_words(&self) -> Guess {
        let counts = Words::read(self, &self.options.missing, None).counts(0..self.rows());
        let (values, present) = (counts.len(), counts.iter().sum::<usize>());
        let singles = counts.iter().filter(|&&rows| rows == 1).count();
        let all_recur = match values {
            ..=FEW_LEVELS => 2 * values <= present,
            _ => values <= MOST_LEVELS && 3 * values <= present && 10 * singles <= present,
        };
        if is_for_remarks(&self.name) && !all_recur {
            Guess::LeftOut(Reason::Remarks)
        } else if present as f64 <= NEARLY_EMPTY * self.rows() as f64 {
            Guess::LeftOut(Reason::Empty)
        } else if values == 1 {
            Guess::LeftOut(Reason::Constant)
        } else if is_different(values, present)
            || values > GROUPS && identifies(&self.name) == Identifies::Surely
        {
            Guess::LeftOut(Reason::Identifier)
        } else if all_recur {
            Guess::Category(values)
        } else {
            Guess::LeftOut(Reason::TooVaried)
        }
    }

    fn values(&self) -> usize {
        HashSet::<&str>::from_iter(self.present()).len()
    }

    pub(super) fn is_nearly_empty(&self) -> bool {
        self.present().count() as f64 <= NEARLY_EMPTY * self.rows() as f64
    }

    /// Digits with a fair share of other spellings, as ticket numbers or “3+” are, and not a stray word.
    fn holds_codes(&self) -> bool {
        let words: Vec<&str> = self.present().filter(|cell| any_number(cell).is_none()).collect();
        let are_whole = || {
            self.present().all(|cell| {
                any_number(cell).is_none() || cell.bytes().all(|byte| byte.is_ascii_digit())
            })
        };
        let is_varied = || HashSet::<&&str>::from_iter(&words).len() >= 3 || self.values() <= 10;
        let is_code = |word: &&str| !word.starts_with(['#', '<', '>']);
        words.len() >= 3
            && 20 * words.len() >= self.present().count()
            && words.iter().all(is_code)
            && are_whole()
            && is_varied()
    }

    /// Why nobody would mean to predict it. One that has a slip, or too many classes, is still meant.
    pub(super) fn is_no_target(&self, guess: Guess) -> Option<&'static str> {
        let is_free_text = || self.values() > MAX_CLASSES.max(self.present().count() / 2);
        match guess {
            Guess::LeftOut(Reason::Identifier)
                if identifies(&self.name) != Identifies::No || is_free_text() =>
            {
                Some("is an identifier")
            }
            _ if is_for_remarks(&self.name)
                && matches!(self.contents, Contents::Text | Contents::Nothing) =>
            {
                Some("holds remarks")
            }
            Guess::LeftOut(Reason::Hidden) => Some("is hidden"),
            Guess::LeftOut(Reason::Empty) if self.present().next().is_some() => {
                Some("is nearly empty")
            }
            Guess::LeftOut(Reason::TooVaried) if is_free_text() => Some("is text with many values"),
            _ if guess.is_of_dates() => Some("holds dates"),
            _ => None,
        }
    }

    pub(super) fn guess_task(&self, table: &Table) -> Task {
        match self.contents {
            Contents::Numbers => {}
            Contents::Times => return Task::Regression,
            _ => return Task::Classification,
        }
        let numbers =
            Reader::new(table).numbers(self, None).map(|it| it.values).unwrap_or_default();
        let mut values = Vec::from_iter(numbers.into_iter().flatten());
        if !values.iter().all(|value| value.fract() == 0.0) {
            return Task::Regression;
        }
        let most = MOST_GUESSED_CLASSES.min(values.len() / ROWS_PER_GUESSED_CLASS);
        values.sort_by(f64::total_cmp);
        values.dedup();
        let is_ticked = values == [1.0] && self.cells().any(str::is_empty);
        if is_ticked || (2..=most).contains(&values.len()) {
            Task::Classification
        } else {
            Task::Regression
        }
    }
}

fn is_different(values: usize, present: usize) -> bool {
    values as f64 >= DIFFERENT * present as f64
}
