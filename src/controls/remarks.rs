//! Notes and refusals about a table, each with the control that gives the other reading.

use serde::{Deserialize, Serialize};
use sparse_bayes::{Error, Note, NoteKind, Remedy};

use super::reading::{DATES, DECIMAL, HEADER, MISSING, NOT_MISSING, SHEET};
use super::{ROLES, TARGET, advice};

/// Holds the remedy's place in a sentence. The crate's own words follow it, and never a user's.
const GAP: char = '\0';

/// A sentence or two, with a remedy that may stand between `before` and `after`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remark {
    pub before: String,
    pub offer: Option<Offer>,
    pub after: String,
    /// Whether it only describes the file, and leaves nothing to check.
    pub is_routine: bool,
}

/// Words that can be pressed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Offer {
    pub words: String,
    /// Of the control that it is about.
    pub key: String,
    /// What it sets that to. Without one, it leads the reader to the control.
    pub value: Option<String>,
    /// The column whose role it is about.
    pub column: Option<String>,
}

impl Offer {
    pub fn of(remedy: &Remedy) -> Option<Self> {
        let (key, value, column) = match remedy {
            Remedy::ChooseTarget => (TARGET, None, None),
            Remedy::SetRole { column, .. } => (ROLES, None, Some(column.clone())),
            Remedy::ChooseSheet => (SHEET, None, None),
            Remedy::SetHeader(has_one) => (HEADER, Some(if *has_one { "1" } else { "0" }), None),
            Remedy::SetDecimalMark => (DECIMAL, None, None),
            Remedy::SetDateOrder => (DATES, None, None),
            Remedy::CountAsMissing(cell) => (MISSING, Some(&**cell), None),
            Remedy::CountAsValue(cell) => (NOT_MISSING, Some(&**cell), None),
            Remedy::UseColumns => ("basis", Some("columns"), None),
            Remedy::UsePlainRvm => ("model", Some("rvm"), None),
            _ => return None,
        };
        Some(Self { words: advice(remedy), key: key.into(), value: value.map(Into::into), column })
    }
}

impl Remark {
    pub fn plain(words: impl Into<String>) -> Self {
        Self { before: words.into(), ..Self::default() }
    }

    pub fn of_notes(notes: &[Note]) -> Vec<Self> {
        let of = |note: &Note| Self {
            is_routine: matches!(note.kind, NoteKind::Layout | NoteKind::Spelling)
                && note.remedy.is_none(),
            ..Self::around(|advice| note.worded(advice))
        };
        notes.iter().map(of).collect()
    }

    /// It has no capital and no stop.
    pub fn of_refusal(refusal: &Error) -> Self {
        Self::around(|advice| refusal.worded(advice))
    }

    fn around(worded: impl FnOnce(&mut dyn FnMut(&Remedy) -> String) -> String) -> Self {
        let mut offer = None;
        let text = worded(&mut |remedy| {
            offer = Offer::of(remedy);
            if offer.is_some() { GAP.into() } else { advice(remedy) }
        });
        match text.rsplit_once(GAP).filter(|_| offer.is_some()) {
            Some((before, after)) => Self { offer, after: after.into(), ..Self::plain(before) },
            None => Self::plain(text),
        }
    }

    pub fn sentence(&self) -> String {
        let remedy = self.offer.as_ref().map_or("", |offer| &offer.words);
        format!("{}{remedy}{}", self.before, self.after)
    }
}
