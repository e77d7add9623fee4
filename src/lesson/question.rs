//! One question, and how the engine answers it.

use std::ops::RangeInclusive;

use super::{Moves, Part, Piece, Quote, Source, Step, pieces};
use crate::chapters::View;
use crate::controls::State;
use crate::figure::Motion;
use crate::notation::{number, significant};

pub struct Question {
    pub text: String,
    /// Its `ask` and its choices as the file has them, before any formula is prepared. Hand-ins hold their digest.
    pub wording: Vec<String>,
    pub ask: Ask,
    pub reveal: Reveal,
    pub answer: Answer,
    /// Kept back until the reveal, as the verdict and the readouts always are.
    pub hide: Vec<Part>,
    /// Controls that would play the reveal by themselves.
    pub withhold: Vec<String>,
    /// Whether the curves from before the reveal stay, as if pinned.
    pub keeps_start: bool,
    pub source: Source,
}

/// The kind of prediction.
pub enum Ask {
    Choice(Vec<Alternative>),
    Number {
        /// Names the box.
        unit: String,
        tolerance: Tolerance,
    },
    /// A line to drag along one axis of a figure.
    Marker {
        figure: String,
        motion: Motion,
        /// As a share of that axis.
        within: f64,
    },
    /// A state to reach with the step's controls alone.
    Goal(Box<Goal>),
}

impl Ask {
    /// The unit of a box in which `12` and `12%` are the same.
    pub const PER_CENT: &str = "per cent";
}

pub type Goal = dyn Fn(&View, &State) -> bool + Send + Sync;

/// Either is enough.
#[derive(Debug, Clone, Copy)]
pub struct Tolerance {
    /// As a share of the answer.
    pub within: f64,
    pub margin: f64,
}

impl Tolerance {
    /// Three digits are enough.
    pub const USUAL: Self = Self { within: 0.01, margin: 0.0 };

    pub fn accepts(self, guess: f64, value: f64) -> bool {
        // An answer of 1 within 0.1 must take 1.1, which binary fractions put a hair outside.
        let reach = (self.within * value.abs()).max(self.margin) * (1.0 + 1e-12);
        value.is_finite() && (guess - value).abs() <= reach
    }
}

/// None is marked as right: the first whose range holds the computed value is.
pub struct Alternative {
    pub text: String,
    pub holds: RangeInclusive<f64>,
    /// What is wrong with it, or right.
    pub why: String,
}

/// How the figure moves when the answer is revealed.
pub enum Reveal {
    /// Straight to these keys, written as a query.
    To(String),
    Along(Moves),
}

pub enum Answer {
    /// Read from the chapter, once its jobs have run.
    Read {
        quote: Quote,
        comparison: Option<Comparison>,
        /// A sentence with readouts in braces.
        says: Option<String>,
    },
    /// That of the figure's [`Problem`](super::problems::Problem), so that a worksheet need not wait for anything.
    Worked(Outcome),
}

/// Of the value after the reveal with the one before.
#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    Ratio,
    Difference,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub value: f64,
    pub text: String,
}

/// A number in braces: `{answer}`, `{kept}` or `{before.error:2}`, to two digits.
pub struct Blank {
    /// None for the answer itself.
    pub quote: Option<Quote>,
    is_before: bool,
    pub digits: Option<usize>,
}

impl Blank {
    fn parse(text: &str) -> Option<Self> {
        let (name, digits) = match text.split_once(':') {
            Some((name, digits)) => {
                (name, Some(digits.parse().ok().filter(|digits| (1..=15).contains(digits))?))
            }
            None => (text, None),
        };
        let before = name.strip_prefix("before.");
        let quote = Quote::parse(before.unwrap_or(name))?;
        Some(Self {
            quote: (name != "answer").then_some(quote),
            is_before: before.is_some(),
            digits,
        })
    }

    /// Replaces each blank of a sentence. Braces inside a formula are TeX's.
    pub fn fill(sentence: &str, mut text_of: impl FnMut(Self) -> String) -> String {
        let mut fill_plain = |plain: &str| {
            let plain = plain.replace("`{", "{").replace("}`", "}");
            let mut pieces = plain.split('{');
            let start = pieces.next().unwrap_or_default().to_owned();
            pieces.fold(start, |filled, piece| {
                match piece
                    .split_once('}')
                    .and_then(|(name, rest)| Some((Self::parse(name)?, rest)))
                {
                    Some((blank, rest)) => filled + &text_of(blank) + rest,
                    None => filled + "{" + piece,
                }
            })
        };
        let parts = pieces(sentence).into_iter().map(|piece| match piece {
            Piece::Text(plain) => fill_plain(plain),
            Piece::Formula { written, .. } => written.into(),
        });
        parts.collect()
    }
}

impl Step {
    /// Its question for one student, in which `{key}` has become that key's value in their figure.
    pub fn asked(&self, variant: u64) -> String {
        let (Some(question), Some(stage)) = (&self.question, &self.stage) else {
            return String::new();
        };
        Blank::fill(&question.text, |blank| {
            let key = blank.quote.map_or("answer".into(), |quote| quote.name);
            let value = stage.start(variant).1.remove(&key);
            value.map_or(format!("{{{key}}}"), |text| text.replace(',', ", ").replace('-', "−"))
        })
    }
}

impl Answer {
    /// From the chapter at both ends of the reveal, which a worked answer does not wait for.
    pub fn outcome(&self, ends: Option<[&View; 2]>) -> Option<Outcome> {
        let (quote, comparison, says) = match self {
            Self::Worked(outcome) => return Some(outcome.clone()),
            Self::Read { quote, comparison, says } => (quote, comparison, says),
        };
        let [before, after] = ends?;
        let value = match comparison {
            None => quote.value(after),
            Some(Comparison::Ratio) => quote.value(after) / quote.value(before),
            Some(Comparison::Difference) => quote.value(after) - quote.value(before),
        };
        let text = Blank::fill(says.as_deref().unwrap_or("The answer is {answer}."), |blank| {
            let view = if blank.is_before { before } else { after };
            match (blank.quote, blank.digits) {
                (None, None) if comparison.is_none() => quote.text(after),
                (None, None) => number(value),
                (None, Some(digits)) => significant(value, digits),
                (Some(quote), None) => quote.text(view),
                (Some(quote), Some(digits)) => significant(quote.value(view), digits),
            }
        });
        Some(Outcome { value, text })
    }
}
