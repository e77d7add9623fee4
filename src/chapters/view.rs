//! What a chapter shows for one state.

use serde::{Deserialize, Serialize};

use crate::controls::ShownIn;
use crate::figure::{Figure, Role};
use crate::notation;

#[derive(Debug, Clone)]
pub struct View {
    pub verdict: Verdict,
    pub figures: Vec<Figure>,
    pub readouts: Vec<Readout>,
    pub sheet: Option<Sheet>,
    /// Whether the verdict and the readouts are for earlier settings. Chapters leave it unset.
    pub is_stale: bool,
}

impl View {
    pub fn new(verdict: Verdict, figures: Vec<Figure>, readouts: Vec<Readout>) -> Self {
        Self { verdict, figures, readouts, sheet: None, is_stale: false }
    }

    pub fn mark_stale(&mut self, shown_in: ShownIn) {
        self.is_stale |= shown_in.has_words();
        self.figures
            .iter_mut()
            .for_each(|figure| figure.is_stale |= shown_in.has_figure(figure.name));
    }

    /// The full value of a readout, or NaN if it has none.
    pub fn value(&self, name: &str) -> f64 {
        self.entry(name, 0)
    }

    /// One of the values of a readout that has several.
    pub fn entry(&self, name: &str, index: usize) -> f64 {
        let readout = self.readouts.iter().find(|readout| readout.name == name);
        let text = readout.and_then(|readout| readout.json.split(',').nth(index));
        text.and_then(|text| text.trim_matches(['[', ']', '"']).parse().ok()).unwrap_or(f64::NAN)
    }
}

/// A table of text.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sheet {
    pub caption: String,
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// One sentence on what is happening now: `lead` stands out and `rest` completes it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Verdict {
    pub lead: String,
    pub rest: String,
}

impl Verdict {
    pub fn new(lead: impl Into<String>, rest: impl Into<String>) -> Self {
        Self { lead: lead.into(), rest: rest.into() }
    }

    pub fn sentence(&self) -> String {
        format!("{}{}", self.lead, self.rest)
    }
}

/// A number on show. The prose can also quote it inside an equation, by name.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Readout {
    /// Permanent, if it is listed: it is the `data-readout` hook.
    pub name: &'static str,
    /// Empty for one that appears only in equations.
    pub label: &'static str,
    pub role: Role,
    /// Rounded for people.
    pub text: String,
    /// Why it is infinite or undefined.
    pub reason: &'static str,
    /// The full value.
    pub json: String,
}

impl Readout {
    pub fn number(name: &'static str, label: &'static str, role: Role, value: f64) -> Self {
        Self { name, label, role, text: notation::number(value), reason: "", json: json(value) }
    }

    pub fn log(name: &'static str, label: &'static str, role: Role, value: f64) -> Self {
        Self { text: notation::nats(value), ..Self::number(name, label, role, value) }
    }

    pub fn pair(
        name: &'static str,
        label: &'static str,
        role: Role,
        value: Option<[f64; 2]>,
    ) -> Self {
        let (text, json) = match value {
            Some(pair @ [x, y]) => (notation::pair(pair), format!("[{},{}]", json(x), json(y))),
            None => ("no single value".into(), "null".into()),
        };
        Self { name, label, role, text, reason: "", json }
    }

    /// A value that only equations show.
    pub fn term(name: &'static str, text: String) -> Self {
        Self { name, label: "", role: Role::Prior, text, reason: "", json: "null".into() }
    }

    /// Shown only while the value is infinite or undefined.
    pub fn because(self, reason: &'static str) -> Self {
        let is_special = self.json.contains("inf") || self.json == "null";
        Self { reason: if is_special { reason } else { "" }, ..self }
    }
}

fn json(value: f64) -> String {
    match value {
        f64::INFINITY => "\"inf\"".into(),
        f64::NEG_INFINITY => "\"-inf\"".into(),
        _ if value.is_nan() => "null".into(),
        _ => notation::exact(value),
    }
}
