//! Guided lectures and exercises, as data. Both are decks of beats: a saved state, a question and
//! a reveal. [`crate::session`] walks through them.

mod bayes_exercises;
mod bayes_lecture;
mod beat;
mod moves;
mod sparsity_exercises;
mod sparsity_lecture;
mod staging;
mod variation;

pub use beat::{Alternative, Answer, Ask, Beat, Outcome, Seen};
pub use moves::Moves;
pub use staging::{Staging, Veil};

/// How far an answer to homework may be off, as a share of it: three digits are enough.
const SLACK: f64 = 0.01;
/// For the ranges of [`Alternative`]s.
const ABOVE_ZERO: f64 = f64::MIN_POSITIVE;
const MAX: f64 = f64::MAX;

pub struct Deck {
    /// Permanent: links hold it.
    pub id: &'static str,
    pub title: &'static str,
    /// Its place in [`COURSES`](crate::chapters::COURSES).
    pub course: usize,
    /// Homework varies with a seed, allows another try, and has a worksheet.
    pub is_homework: bool,
    pub beats: fn(seed: u64) -> Vec<Beat>,
}

pub static DECKS: [Deck; 4] = [
    Deck {
        id: "lecture-1",
        title: "Lecture 1",
        course: 0,
        is_homework: false,
        beats: |_| sparsity_lecture::beats(),
    },
    Deck {
        id: "exercises-1",
        title: "Exercises 1",
        course: 0,
        is_homework: true,
        beats: sparsity_exercises::beats,
    },
    Deck {
        id: "lecture-2",
        title: "Lecture 2",
        course: 1,
        is_homework: false,
        beats: |_| bayes_lecture::beats(),
    },
    Deck {
        id: "exercises-2",
        title: "Exercises 2",
        course: 1,
        is_homework: true,
        beats: bayes_exercises::beats,
    },
];
