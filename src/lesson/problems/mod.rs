//! The numbers and the answers of the exercises, which come from the models. Their words and their
//! figures are in a lesson's file, where a `figure` block names its `problem`.

mod bayes;
mod sparsity;
mod variation;

use self::variation::Variation;
use super::question::{Blank, Goal};
use super::{Tolerance, unknown};
use crate::notation::{number, significant};

/// The problems of one set of exercises, by names that lesson files hold. They draw in turn from
/// one [`Variation`], so a new one goes last.
type Set = [(&'static str, fn(&mut Variation) -> Problem)];

const SETS: [&Set; 2] = [sparsity::SET, bayes::SET];

/// One problem, for one student.
pub struct Problem {
    /// The text of each blank but `{answer}`.
    blanks: Vec<(&'static str, String)>,
    pub answer: f64,
    /// Unless the question gives its own.
    pub tolerance: Tolerance,
    /// If a state is asked for, and no number.
    pub goal: Option<Box<Goal>>,
}

impl Problem {
    pub fn draw(name: &str, variant: u64) -> Result<Self, String> {
        let found = SETS.iter().find_map(|set| {
            let place = set.iter().position(|(other, _)| *other == name)?;
            let mut variation = Variation::new(variant);
            set[..=place].iter().fold(None, |_, (_, draw)| Some(draw(&mut variation)))
        });
        let names = SETS.into_iter().flatten().map(|&(name, _)| name);
        found.ok_or_else(|| unknown("problem", name, names))
    }

    /// Fails at a blank that it does not have.
    pub fn fill(&self, text: &str) -> Result<String, String> {
        let mut fault = None;
        let filled = Blank::fill(text, |blank| {
            let Some(quote) = blank.quote else {
                return blank.digits.map_or(number(self.answer), |it| significant(self.answer, it));
            };
            let Some((_, text)) = self.blanks.iter().find(|(name, _)| *name == quote.name) else {
                let names = self.blanks.iter().map(|&(name, _)| name);
                fault = Some(unknown("blank", &quote.name, names));
                return String::new();
            };
            let rounded = text.parse().ok().zip(blank.digits);
            rounded.map_or(text.clone(), |(value, digits)| significant(value, digits))
        });
        fault.map_or(Ok(filled), Err)
    }

    fn new(answer: f64, numbers: &[(&'static str, f64)]) -> Self {
        let blanks = numbers.iter().map(|&(name, value)| (name, value.to_string())).collect();
        Self { blanks, answer, tolerance: Tolerance::USUAL, goal: None }
    }

    fn with_text(mut self, name: &'static str, text: impl Into<String>) -> Self {
        self.blanks.push((name, text.into()));
        self
    }
}
