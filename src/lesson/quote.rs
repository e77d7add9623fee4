//! A readout as a lesson names it: `best_gamma`, or `best_gamma[2]` for one entry of a list.

use serde::Serialize;

use crate::chapters::{Readout, View};
use crate::notation::number;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Quote {
    pub name: String,
    /// From 0.
    pub entry: Option<usize>,
}

impl Quote {
    pub fn parse(text: &str) -> Option<Self> {
        let (name, entry) = match text.trim().split_once('[') {
            Some((name, rest)) => {
                (name, Some(rest.strip_suffix(']')?.parse::<u8>().ok()?.checked_sub(1)?.into()))
            }
            None => (text.trim(), None),
        };
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_name.then(|| Self { name: name.into(), entry })
    }

    pub fn readout<'a>(&self, view: &'a View) -> Option<&'a Readout> {
        view.readouts.iter().find(|readout| readout.name == self.name)
    }

    /// NaN if it has none.
    pub fn value(&self, view: &View) -> f64 {
        view.entry(&self.name, self.entry.unwrap_or(0))
    }

    pub fn text(&self, view: &View) -> String {
        match (self.readout(view), self.entry) {
            (Some(readout), None) => readout.text.clone(),
            _ => number(self.value(view)),
        }
    }
}
