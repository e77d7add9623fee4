//! One question, and how the engine answers it.

use std::ops::RangeInclusive;

use super::{Moves, Staging};
use crate::chapters::View;
use crate::controls::State;
use crate::figure::Motion;

pub struct Beat {
    /// For the list of steps.
    pub name: &'static str,
    pub question: String,
    /// The saved state, as `chapter?query`.
    pub link: String,
    /// At most two, so that they fill a projector.
    pub figures: &'static [&'static str],
    pub controls: &'static [&'static str],
    pub staging: &'static [Staging],
    pub ask: Ask,
    /// The drag that the reveal plays.
    pub moves: Moves,
    pub answer: Answer,
}

/// The kind of prediction.
pub enum Ask {
    Choice([Alternative; 3]),
    Number {
        /// Names the box.
        label: &'static str,
        within: f64,
    },
    /// A line to drag along one axis of a figure.
    Marker {
        figure: &'static str,
        motion: Motion,
        /// As a share of that axis.
        within: f64,
    },
    /// A state to reach with the beat's controls alone.
    Goal(Box<Goal>),
}

impl Ask {
    /// The label of a box in which `12` and `12%` are the same.
    pub const PER_CENT: &str = "per cent";
}

type Goal = dyn Fn(&View, &State) -> bool;

/// None is marked as right: the one whose range holds the computed value is.
pub struct Alternative {
    pub label: &'static str,
    pub holds: RangeInclusive<f64>,
    /// What is wrong with it, or right.
    pub why: &'static str,
}

impl Alternative {
    pub const fn new(label: &'static str, holds: RangeInclusive<f64>, why: &'static str) -> Self {
        Self { label, holds, why }
    }
}

pub enum Answer {
    /// Read from the chapter, once its jobs have run.
    Read(fn(&Seen) -> Outcome),
    /// Computed from the models, so that a worksheet need not wait for anything.
    Worked(Outcome),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub value: f64,
    pub text: String,
}

/// The chapter at both ends of the reveal.
pub struct Seen<'a> {
    pub before: &'a View,
    pub after: &'a View,
}
