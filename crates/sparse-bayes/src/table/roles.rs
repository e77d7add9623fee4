//! What each column is for: guessed from its name and its cells, unless the user has said.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::columns::Contents;
use super::dates::{self, Order};
use super::number::{any_number, is_missing};
use super::{Column, Table, labels, list, quote, short};
use crate::dataset::Task;
use crate::error::Error;

/// Text with more values than this is seldom meant as a category, and each value costs an input.
const MOST_GUESSED_LEVELS: usize = 50;
/// An identifier differs in this share of its rows. Real ones repeat a little, where a case returned.
const DIFFERENT: f64 = 0.9;
/// Text in no larger a share of the rows is a column of remarks.
const NEARLY_EMPTY: f64 = 0.2;
/// The last word of an identifier's name. The first three may also come first.
const IDENTIFYING: [&str; 11] =
    ["id", "uid", "uuid", "guid", "no", "nr", "number", "key", "code", "index", "idx"];
/// So many cells show whether a column holds dates.
const DATES_TRIED: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Role {
    Target,
    Number,
    Category,
    /// Where its cells leave the order of day and month open, it has to be given.
    Date,
    DateDayFirst,
    DateMonthFirst,
    /// Left out of the fit, like an ignored column.
    Identifier,
    Ignored,
}

#[doc(hidden)]
impl Role {
    /// Each with its name, which is permanent: flags and links hold it.
    pub const ALL: [(Self, &str); 8] = [
        (Self::Target, "target"),
        (Self::Number, "number"),
        (Self::Category, "category"),
        (Self::Date, "date"),
        (Self::DateDayFirst, "date-dmy"),
        (Self::DateMonthFirst, "date-mdy"),
        (Self::Identifier, "identifier"),
        (Self::Ignored, "ignored"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(role, _)| *role == self).map_or("", |(_, name)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, other)| other.eq_ignore_ascii_case(name)).map(|&(role, _)| role)
    }

    pub fn is_input(self) -> bool {
        !matches!(self, Self::Target | Self::Identifier | Self::Ignored)
    }
}

/// Where the user is, so that a message can name their way out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Surface {
    #[default]
    Command,
    Page,
}

impl Surface {
    pub(super) fn to_choose_target(self) -> &'static str {
        match self {
            Self::Command => "choose another column with --target",
            Self::Page => "choose another column under Predict",
        }
    }

    pub(super) fn to_change(self, column: &str, roles: &[Role]) -> String {
        let names = Vec::from_iter(roles.iter().map(|role| role.name())).join(" or ");
        match self {
            Self::Command if column.contains(' ') => {
                format!("use --role '{}'={names}", short(column))
            }
            Self::Command => format!("use --role {}={names}", short(column)),
            Self::Page => format!("set its role to {names}"),
        }
    }
}

/// What the user has said. Columns count from 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Choices {
    /// A later one overrules an earlier one.
    pub roles: Vec<(usize, Role)>,
    pub task: Option<Task>,
    pub surface: Surface,
}

/// Every column's role.
#[derive(Debug, Clone, PartialEq)]
#[doc(hidden)]
pub struct Plan {
    pub roles: Vec<Role>,
    pub target: usize,
    pub task: Task,
    pub surface: Surface,
    /// What was guessed, in sentences.
    pub notes: Vec<String>,
}

/// Why a column is no input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Identifier,
    Empty,
    Constant,
    TooVaried,
    OpenOrder,
}

impl Column {
    pub(super) fn present(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !is_missing(cell))
    }

    fn is_nearly_empty(&self) -> bool {
        self.present().count() as f64 <= NEARLY_EMPTY * self.ends.len() as f64
    }

    fn is_named_as_identifier(&self) -> bool {
        let mut spaced = String::new();
        for c in self.name.replace('#', " no").chars() {
            if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(c);
        }
        let spaced = spaced.to_lowercase();
        let words: Vec<&str> =
            spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        words.last().is_some_and(|last| IDENTIFYING.contains(last))
            || words.first().is_some_and(|first| IDENTIFYING[..3].contains(first))
    }

    /// Digits with a fair share of other spellings, as ticket numbers or “3+” are, and not a stray word.
    fn holds_codes(&self) -> bool {
        let words: Vec<&str> = self.present().filter(|cell| any_number(cell).is_none()).collect();
        let are_whole = || {
            self.present().all(|cell| {
                any_number(cell).is_none() || cell.bytes().all(|byte| byte.is_ascii_digit())
            })
        };
        let is_varied = || {
            BTreeSet::from_iter(&words).len() >= 3
                || BTreeSet::from_iter(self.present()).len() <= 10
        };
        let is_code = |word: &&str| !word.starts_with(['#', '<', '>']);
        words.len() >= 3
            && 20 * words.len() >= self.present().count()
            && words.iter().all(is_code)
            && are_whole()
            && is_varied()
    }

    /// The orders under which most of its first cells are dates, less any that a cell rules out.
    pub(super) fn date_orders(&self) -> Vec<Option<Order>> {
        let sample = self.present().take(DATES_TRIED);
        let is_mostly = |&order: &Option<Order>| {
            2 * sample.clone().filter_map(|cell| dates::days(cell, order)).count()
                > sample.clone().count()
        };
        if is_mostly(&None) {
            return vec![None];
        }
        let orders = [Some(Order::DayFirst), Some(Order::MonthFirst)].into_iter().filter(is_mostly);
        let read: Vec<_> = orders
            .map(|order| {
                (self.present().filter_map(|cell| dates::days(cell, order)).count(), order)
            })
            .collect();
        let most = read.iter().map(|&(count, _)| count).max();
        read.into_iter().filter(|&(count, _)| Some(count) == most).map(|(_, order)| order).collect()
    }

    fn guess_role(&self) -> Result<Role, Reason> {
        let (contents, present) = (self.contents(), self.present().count());
        let is_different = |values: usize| values as f64 >= DIFFERENT * present as f64;
        match contents {
            Contents::Nothing => return Err(Reason::Empty),
            Contents::TruthValues if self.numbers().is_ok() => return Ok(Role::Number),
            Contents::Numbers if !self.holds_codes() => {
                let is_whole = |cell: &str| any_number(cell).is_none_or(|x| x.fract() == 0.0);
                let is_identifier = self.is_named_as_identifier()
                    && self.present().all(is_whole)
                    && is_different(BTreeSet::from_iter(self.present()).len());
                return if is_identifier { Err(Reason::Identifier) } else { Ok(Role::Number) };
            }
            _ => {}
        }
        match self.date_orders().len() {
            0 => {}
            1 => return Ok(Role::Date),
            _ => return Err(Reason::OpenOrder),
        }
        let values = BTreeSet::from_iter(self.present().map(labels::level)).len();
        let has_none = self.cells().any(|cell| cell.eq_ignore_ascii_case("none"));
        if self.is_nearly_empty() {
            Err(Reason::Empty)
        } else if values == 1 && !has_none {
            Err(Reason::Constant)
        } else if is_different(values) {
            Err(Reason::Identifier)
        } else if values > MOST_GUESSED_LEVELS || 2 * values > present {
            Err(Reason::TooVaried)
        } else {
            Ok(Role::Category)
        }
    }

    /// Why nobody would mean to predict it. A column that has a slip is still meant.
    fn is_no_target(&self, guess: Result<Role, Reason>) -> Option<&'static str> {
        let has_many = || BTreeSet::from_iter(self.present()).len() > MOST_GUESSED_LEVELS;
        match guess {
            Err(Reason::Identifier) if self.is_named_as_identifier() || has_many() => {
                Some("is an identifier")
            }
            Err(Reason::Empty) if self.present().next().is_some() => Some("is nearly empty"),
            Err(Reason::TooVaried) if has_many() => Some("is text with many values"),
            Ok(Role::Date) | Err(Reason::OpenOrder) => Some("holds dates"),
            _ => None,
        }
    }
}

impl Table {
    /// A column's place, from its name or its number from 1.
    #[doc(hidden)]
    pub fn column(&self, name: &str) -> Result<usize, Error> {
        let by_number =
            || name.parse::<usize>().ok()?.checked_sub(1).filter(|&j| j < self.columns.len());
        self.find(name).or_else(by_number).ok_or_else(|| self.no_column(name))
    }
}

impl Plan {
    /// Looks at what kind of cells a column has, and never at how they go with the target.
    pub fn new(table: &Table, choices: &Choices) -> Self {
        let (columns, surface) = (&table.columns, choices.surface);
        let guesses: Vec<_> = columns.iter().map(Column::guess_role).collect();
        let said = choices.roles.iter().rev().filter(|&&(column, _)| column < columns.len());
        let given = |column: usize| {
            said.clone()
                .find(|&&(other, role)| other == column && role != Role::Target)
                .map(|&(_, role)| role)
        };
        let mut notes = Vec::new();
        let target = said
            .clone()
            .find(|&&(_, role)| role == Role::Target)
            .map(|&(column, _)| column)
            .unwrap_or_else(|| {
                let free = Vec::from_iter((0..columns.len()).rev().filter(|&j| given(j).is_none()));
                let last = free.first().copied().unwrap_or(columns.len() - 1);
                let unfit = |j: usize| columns[j].is_no_target(guesses[j]);
                // Of two columns the first is seldom the target, unless the second is its date.
                let is_dated = matches!(guesses[last], Ok(Role::Date) | Err(Reason::OpenOrder));
                let may_stand_in = |j: usize| {
                    !columns[j].is_nearly_empty() && (j > 0 || columns.len() > 2 || is_dated)
                };
                let is_fit = |&j: &usize| unfit(j).is_none() && (j == last || may_stand_in(j));
                let chosen = free.iter().copied().find(is_fit).unwrap_or(last);
                if let Some(why) = unfit(last).filter(|_| chosen != last) {
                    let [last, chosen] = [last, chosen].map(|j| short(&columns[j].name));
                    notes.push(format!(
                        "The last column, {last}, {why}, so the target is {chosen}; or {}.",
                        surface.to_choose_target()
                    ));
                }
                chosen
            });

        let left_out =
            |reason| if reason == Reason::Identifier { Role::Identifier } else { Role::Ignored };
        let role = |j: usize| {
            if j == target {
                Role::Target
            } else {
                given(j).unwrap_or(guesses[j].unwrap_or_else(left_out))
            }
        };
        let mut roles: Vec<Role> = (0..columns.len()).map(role).collect();
        let guessed =
            Vec::from_iter((0..columns.len()).filter(|&j| j != target && given(j).is_none()));
        // A sole input always stays, even if it only numbers the rows.
        if !roles.iter().any(|role| role.is_input())
            && let Some(&sole) = guessed.iter().find(|&&j| {
                matches!(
                    guesses[j],
                    Err(Reason::Identifier | Reason::TooVaried | Reason::OpenOrder)
                )
            })
        {
            roles[sole] = match guesses[sole] {
                Err(Reason::OpenOrder) => Role::Date,
                _ if columns[sole].numbers().is_ok() => Role::Number,
                _ => Role::Category,
            };
        }
        let reasons = BTreeSet::from_iter(guesses.iter().filter_map(|guess| guess.err()));
        for reason in reasons {
            let names: Vec<&str> = guessed
                .iter()
                .filter(|&&j| guesses[j] == Err(reason) && !roles[j].is_input())
                .map(|&j| &*columns[j].name)
                .collect();
            let Some(&first) = names.first() else { continue };
            let why = match reason {
                Reason::Identifier => "as an identifier".into(),
                Reason::Empty => "as empty, or nearly".into(),
                Reason::Constant => "as text with one value".into(),
                Reason::TooVaried => "as text with too many values for a category".into(),
                Reason::OpenOrder => {
                    let example = columns
                        .iter()
                        .find(|it| it.name == first)
                        .and_then(|it| it.present().next())
                        .unwrap_or_default();
                    let way = surface.to_change(first, &[Role::DateDayFirst, Role::DateMonthFirst]);
                    format!(
                        "because {} could have the day or the month first ({way})",
                        quote(example)
                    )
                }
            };
            notes.push(format!("Left out {why}: {}.", list(names.into_iter().map(short))));
        }
        let task = choices.task.unwrap_or_else(|| columns[target].announce_task(&mut notes));
        Self { roles, target, task, surface, notes }
    }
}
