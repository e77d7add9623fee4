//! How a chapter is shown: to a reader, on a projector, or inside someone else's page.

use serde::Serialize;

use crate::controls::{Domain, State};
use crate::notation::quote;
use crate::open_chapter::{Notice, OpenChapter};

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DisplayMode {
    pub present: bool,
    pub embed: bool,
    /// Whether a chapter shows all its panels and controls at once.
    #[serde(skip)]
    pub bench: bool,
    /// The part of a chapter's prose that the reader is at, from 0.
    #[serde(skip)]
    pub part: usize,
    /// The keys of the only controls to show.
    #[serde(skip)]
    pub controls: Option<Vec<String>>,
    #[serde(skip)]
    pub figures: Option<Vec<String>>,
}

impl DisplayMode {
    /// Takes its keys out of a link's state.
    pub fn take(state: &mut State, notices: &mut Vec<Notice>) -> Self {
        let mut list = |key| {
            let text = state.remove(key)?;
            Some(text.split(',').filter(|name| !name.is_empty()).map(str::to_owned).collect())
        };
        let (controls, figures) = (list("controls"), list("figures"));
        let [present, embed, bench] =
            ["present", "embed", "bench"].map(|key| take_flag(state, key, notices));
        let part = take_number(state, "part", Domain::WholeBetween(1.0, 99.0), notices);
        Self { present, embed, bench, part: part.map_or(0, |n| n as usize - 1), controls, figures }
    }

    /// The same place in the reading layout.
    pub fn for_a_reader(&self) -> Self {
        Self { bench: self.bench, part: self.part, ..Self::default() }
    }

    pub fn chooses_parts(&self) -> bool {
        self.controls.is_some() || self.figures.is_some()
    }

    /// Drops the names that this chapter lacks.
    pub fn fit_to(&mut self, chapter: &OpenChapter, notices: &mut Vec<Notice>) {
        let mut keep = |names: &mut Vec<String>, kind: &str, known: Vec<&str>| {
            if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
                let problem = format!("This chapter has no {kind} {}", quote(name));
                notices.push(Notice::new(problem, format!("it has {}", known.join(", "))));
            }
            names.retain(|name| known.contains(&name.as_str()));
        };
        if let Some(names) = &mut self.controls {
            keep(names, "control", chapter.controls().map(|control| control.key).collect());
        }
        if let Some(names) = &mut self.figures {
            keep(
                names,
                "figure",
                chapter.view().figures.iter().map(|figure| figure.name).collect(),
            );
        }
        self.figures.take_if(|names| names.is_empty());
    }

    /// Writes the keys that follow the reader to other chapters.
    pub fn write_mode(&self, state: &mut State) {
        for (key, on) in [("present", self.present), ("embed", self.embed)] {
            if on {
                state.set(key, "1");
            }
        }
    }

    pub fn write(&self, state: &mut State) {
        self.write_mode(state);
        if self.bench {
            state.set("bench", "1");
        }
        if self.part > 0 {
            state.set("part", (self.part + 1).to_string());
        }
        for (key, names) in [("controls", &self.controls), ("figures", &self.figures)] {
            if let Some(names) = names {
                state.set(key, names.join(","));
            }
        }
    }
}

pub fn take_flag(state: &mut State, key: &str, notices: &mut Vec<Notice>) -> bool {
    take_number(state, key, Domain::WholeBetween(0.0, 1.0), notices) == Some(1.0)
}

/// A bad value becomes the nearest good one, or none.
pub fn take_number(
    state: &mut State,
    key: &str,
    domain: Domain,
    notices: &mut Vec<Notice>,
) -> Option<f64> {
    domain.read(&state.remove(key)?).map_or_else(
        |fault| {
            let remedy = fault.nearest.map_or("ignoring it".into(), |x| format!("using {x}"));
            notices.push(Notice::new(format!("{key} {}", fault.problem), remedy));
            fault.nearest
        },
        Some,
    )
}
