//! The file that a student hands in. It holds what they answered, and never a mark.

use serde::{Deserialize, Serialize};
use sparse_bayes::unstable::text_of;

use crate::lesson::{Lesson, MOST_STEPS, Stage, Step};
use crate::session::place::{MOST_VARIANTS, Place};

const FORMAT: &str = "sparsity-lab-hand-in";
const VERSION: u64 = 1;
const ENGINE: &str = env!("CARGO_PKG_VERSION");
/// The only release that recorded none.
const UNRECORDED_ENGINE: &str = "0.1.0";
/// Two hundred answers take a tenth of this.
const MOST_BYTES: usize = 250_000;
pub const LONGEST_NAME: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    format: String,
    /// Of the format.
    version: u64,
    /// The version of the engine that wrote it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
    pub name: String,
    /// See [`Origin::edition`](crate::session::Origin::edition).
    pub lesson: String,
    /// For people, and for saying which lesson is missing.
    pub title: String,
    pub variant: u64,
    pub answers: Vec<Attempt>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// Among the lesson's questions, from 1.
    pub question: usize,
    /// A choice counts from 1.
    pub guess: Option<f64>,
    /// The chapter's keys, where a state is the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// How many answers were checked.
    pub tries: u32,
    /// Whether the answer was shown. The rest is then as it was at that moment.
    pub shown: bool,
    /// The version of the engine that it was given in, where that matters and is not the hand-in's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
}

impl Attempt {
    pub fn is_answered(&self) -> bool {
        self.guess.is_some() || self.state.is_some()
    }
}

impl HandIn {
    pub fn blank(place: &Place) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            engine: Some(ENGINE.into()),
            name: String::new(),
            lesson: place.origin.edition().into(),
            title: crate::notation::cut(place.origin.name(), LONGEST_NAME),
            variant: place.variant,
            answers: Vec::new(),
        }
    }

    /// The same work, for this engine to go on with. An answer that only another can mark names that one.
    pub fn taken_over(&self, place: &Place) -> Self {
        let answers = self.answers.iter().map(|it| {
            let engine = self.other_engine(&place.lesson, it.question).filter(|_| it.is_answered());
            Attempt { engine: engine.map(Into::into), ..it.clone() }
        });
        let mut answers = Vec::from_iter(answers);
        answers.sort_by_key(|it| it.question);
        Self { answers, ..Self::blank(place) }
    }

    /// The version that a question was answered in, if this engine may compute another answer to it.
    pub fn other_engine(&self, lesson: &Lesson, question: usize) -> Option<&str> {
        let (_, step) = lesson.questions().nth(question.checked_sub(1)?)?;
        let own = self.attempt(question).and_then(|it| it.engine.as_deref());
        let engine = own.or(self.engine.as_deref());
        (depends_on_engine(step) && engine != Some(ENGINE))
            .then(|| engine.unwrap_or(UNRECORDED_ENGINE))
    }

    /// Fails with the rest of a sentence that begins with the file's name.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        /// What every version has.
        #[derive(Deserialize)]
        struct Head {
            format: Option<String>,
            version: Option<u64>,
        }
        let (text, _) = text_of(bytes.get(..MOST_BYTES).unwrap_or(bytes))
            .map_err(|what| format!("is {what}"))?;
        if !text.contains(FORMAT) || bytes.len() > MOST_BYTES {
            return Err(if text.trim().is_empty() { "is empty" } else { "is not a hand-in" }.into());
        }
        let damaged = |why: &str| format!("is damaged: {why}");
        let unreadable = |why: serde_json::Error| {
            if why.is_eof() {
                damaged("its end is missing")
            } else {
                damaged(&format!("something was changed or lost, at line {} or before", why.line()))
            }
        };
        let head: Head = serde_json::from_str(&text).map_err(unreadable)?;
        match (head.format.as_deref(), head.version) {
            (Some(FORMAT), Some(later)) if later > VERSION => {
                return Err(format!("has version {later}, and needs a newer Sparsity Lab"));
            }
            (Some(FORMAT), Some(VERSION)) => {}
            (Some(FORMAT), _) => return Err(damaged("it has no version")),
            _ => return Err("is not a hand-in".into()),
        }
        let read: Self = serde_json::from_str(&text).map_err(unreadable)?;
        let mut numbers = Vec::from_iter(read.answers.iter().map(|it| it.question));
        numbers.sort_unstable();
        if read.variant as f64 > MOST_VARIANTS {
            Err(damaged("there is no such variant"))
        } else if numbers.iter().any(|number| !(1..=MOST_STEPS).contains(number)) {
            Err(damaged("it answers a question that no lesson has"))
        } else if numbers.windows(2).any(|pair| pair[0] == pair[1]) {
            Err(damaged("it answers a question twice"))
        } else {
            Ok(read)
        }
    }

    /// Fails as [`read`](Self::read) does, if a lesson with so many questions is too short for it.
    pub fn check_length(&self, questions: usize) -> Result<(), String> {
        if self.answers.iter().any(|it| it.question > questions) {
            return Err("is damaged: it answers a question that the lesson does not have".into());
        }
        Ok(())
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    pub fn attempt(&self, question: usize) -> Option<&Attempt> {
        self.answers.iter().find(|attempt| attempt.question == question)
    }

    pub fn attempt_mut(&mut self, question: usize) -> &mut Attempt {
        let place =
            self.answers.iter().position(|it| it.question == question).unwrap_or_else(|| {
                let place = self.answers.partition_point(|it| it.question < question);
                self.answers.insert(place, Attempt { question, ..Attempt::default() });
                place
            });
        &mut self.answers[place]
    }
}

/// Any release may read or fit a table better. The other chapters keep their numbers.
fn depends_on_engine(step: &Step) -> bool {
    step.stage.as_ref().is_some_and(Stage::takes_table)
}
