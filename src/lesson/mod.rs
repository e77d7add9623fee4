//! Lessons: the story, the lectures, the exercises and the chapters' prose are all of this one kind.
//! [`crate::session`] plays them.

mod catalogue;
mod check;
mod exercises;
mod markdown;
mod moves;
mod prose;
mod question;
mod quote;
mod stage;
#[cfg(test)]
mod tests;

#[cfg(target_arch = "wasm32")]
pub use catalogue::chapter_prose;
pub use catalogue::{BUILT_IN, BuiltIn, glossary};
pub use check::check_lesson;
pub use moves::Moves;
pub use prose::{Prose, Token};
pub use question::{Alternative, Answer, Ask, Comparison, Outcome, Question, Reveal, Tolerance};
pub use quote::Quote;
pub use stage::{Marks, Part, Source, Stage};

use crate::figure::Role;

#[derive(Default)]
pub struct Lesson {
    pub title: String,
    /// What comes before the first step.
    pub opening: Prose,
    pub steps: Vec<Step>,
    /// Homework varies with a seed, allows another try, and has a worksheet.
    pub is_homework: bool,
}

#[derive(Default)]
pub struct Step {
    pub name: String,

    /// A glossary's entry takes the colour of what it names.
    pub role: Option<Role>,
    pub prose: Prose,
    /// Its figure: its own, or else the one before. None until the lesson has shown one.
    pub stage: Option<Stage>,
    pub has_own_stage: bool,
    pub question: Option<Question>,
}

/// Something wrong with a lesson's file.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fault {
    /// From 1.
    pub line: usize,
    /// With the nearest right name, if a name is wrong.
    pub problem: String,
}

/// `there is no figure “fti”; the nearest is “fit”`
fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    use crate::notation::{cut, quote};
    let short = cut(name, 40);
    let nearest = known.into_iter().min_by_key(|other| strsim::damerau_levenshtein(&short, other));
    let hint = nearest.map_or(String::new(), |other| format!("; the nearest is “{other}”"));
    format!("there is no {kind} {}{hint}", quote(name))
}
