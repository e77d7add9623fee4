//! What a table's column is for.

use serde::{Deserialize, Serialize};

/// What a table's column is for. Whichever is not given is guessed from the column's name and its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ColumnRole {
    /// What is predicted.
    Target,
    /// One input. True or yes is 1 and false or no is 0, and a time such as `9:30` is counted in days.
    Number,
    /// A 0-or-1 input for each value, named `COLUMN = VALUE`; one in all for two values. Beside a bias one
    /// of them is spare, so an RVM on columns prunes it, and the others' weights are relative to that one.
    Category,
    /// One input, in days from 1970. Its cells must settle the order of day and month.
    Date,
    /// A date in which `03/04/2021` is in April.
    DateDayFirst,
    /// A date in which `03/04/2021` is in March.
    DateMonthFirst,
    /// It names the rows, and is left out of the fit.
    Identifier,
    /// Left out of the fit.
    Ignored,
}

impl ColumnRole {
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

    /// As in [`ALL`](Self::ALL).
    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(role, _)| *role == self).map_or("", |(_, name)| name)
    }

    /// The role of that name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, other)| other.eq_ignore_ascii_case(name)).map(|&(role, _)| role)
    }

    /// Whether the fit predicts from such a column.
    pub fn is_input(self) -> bool {
        !matches!(self, Self::Target | Self::Identifier | Self::Ignored)
    }
}
