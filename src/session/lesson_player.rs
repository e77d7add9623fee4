//! The reader's place in a lesson: the step, the guess, and how far the reveal has got.

use std::sync::Arc;

use super::background_state::BackgroundState;
use super::display_mode::{take_flag, take_number};
use super::glide::Glide;
use super::{Notice, OpenChapter};
use crate::controls::{Domain, LARGEST, State};
use crate::lesson::{Answer, Ask, BuiltIn, Lesson, Outcome, Question, Reveal, Stage, Step};
use crate::notation::quote;

/// The link's key, and the id of the marker's handle.
pub const GUESS: &str = "guess";
pub const MOST_VARIANTS: f64 = 1e9;
/// For a reveal: long enough to follow, short enough to replay.
const REVEAL_SECONDS: f64 = 3.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    Asking,
    /// With the share of the drag that has been played.
    Playing(f64),
    Revealed,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Paper {
    Questions,
    Answers,
}

/// A lesson as a link names it, before any chapter has been opened.
#[derive(Clone)]
pub struct Place {
    pub entry: &'static BuiltIn,
    pub lesson: Arc<Lesson>,
    /// The seed of the homework's numbers.
    pub variant: u64,
    /// None at the very top of an essay.
    pub index: Option<usize>,
    /// Whether it is a page to scroll through, and not shown step by step.
    pub is_read: bool,
}

impl Place {
    /// Takes its keys out of a link's state. A lesson is never read on a projector or in a frame.
    pub fn take(
        entry: &'static BuiltIn,
        state: &mut State,
        may_be_read: bool,
        notices: &mut Vec<Notice>,
    ) -> Self {
        let variant =
            take_number(state, "variant", Domain::WholeBetween(0.0, MOST_VARIANTS), notices);
        let variant = variant.filter(|_| entry.is_homework()).unwrap_or(1.0) as u64;
        let lesson = entry.lesson(variant);
        let places = Domain::WholeBetween(1.0, lesson.steps.len().max(1) as f64);
        let index = take_number(state, "beat", places, notices).map(|place| place as usize - 1);
        let is_read = (take_flag(state, "read", notices) || entry.is_essay) && may_be_read;
        Self { entry, lesson, variant, index, is_read }
    }

    /// The keys that name a step, before anything has happened in it.
    pub fn keys_of(&self, index: Option<usize>) -> State {
        let mut state = State::default();
        if let Some(index) = index.filter(|&index| index > 0 || self.is_read) {
            state.set_number("beat", index as f64 + 1.0);
        }
        if self.variant != 1 {
            state.set("variant", self.variant.to_string());
        }
        if self.is_read && !self.entry.is_essay {
            state.set("read", "1");
        }
        state
    }

    pub fn link(&self) -> String {
        format!("#/{}{}", self.entry.id, self.keys_of(self.index))
    }

    pub fn move_to(&mut self, number: usize) {
        self.index = number.min(self.lesson.steps.len()).checked_sub(1);
    }

    pub fn step(&self) -> Option<&Step> {
        self.lesson.steps.get(self.index.unwrap_or(0))
    }
}

pub struct LessonPlayer {
    pub place: Place,
    /// The worksheet that is shown in place of the step.
    pub paper: Option<Paper>,
    /// A choice counts from 1. For a goal, any value means that a check was asked for.
    pub guess: Option<f64>,
    pub phase: Phase,
    /// The chapter's state before the reveal, and after.
    pub ends: [State; 2],
    glide: Glide,
    /// The same two, for an answer that is read from them.
    pub backgrounds: Vec<BackgroundState>,
}

impl LessonPlayer {
    /// Opens a step in `chapter`: as saved, or as the link's own keys have it.
    pub fn open(
        place: Place,
        mut state: State,
        chapter: &mut OpenChapter,
        notices: &mut Vec<Notice>,
    ) -> Self {
        let is_homework = place.lesson.is_homework;
        let question = place.step().and_then(|step| step.question.as_ref());
        let guess = take_number(&mut state, GUESS, guesses(question), notices);
        let paper = state.remove("sheet").and_then(|text| match text.as_str() {
            "questions" if is_homework => Some(Paper::Questions),
            "answers" if is_homework => Some(Paper::Answers),
            _ => {
                notices.push(Notice::new(
                    format!("There is no sheet {}", quote(&text)),
                    "ignoring it",
                ));
                None
            }
        });
        let [is_revealed, is_own] =
            ["reveal", "own"].map(|key| take_flag(&mut state, key, notices));

        let stage = place.step().and_then(|step| step.stage.as_ref());
        let (id, start) = stage.map(|stage| stage.start(place.variant)).unwrap_or_default();
        chapter.open_state(id, start);
        let after =
            question.map_or_else(|| chapter.fork(), |question| question.reveal.end(chapter));
        let mut player = Self {
            paper,
            guess: guess.filter(|_| question.is_some()),
            phase: Phase::Asking,
            ends: [chapter.state().clone(), after.state().clone()],
            glide: Glide::between(chapter, &after),
            backgrounds: Vec::new(),
            place,
        };
        if is_revealed {
            player.start_reveal(chapter);
            player.play_to(1.0, chapter);
        }
        if !is_own {
            // Typed keys adjust the saved state.
            player.saved().keys().for_each(|key| state.fill_from(player.saved(), key));
        }
        notices.extend(chapter.open_state(chapter.id(), state));
        player
    }

    pub fn index(&self) -> usize {
        self.place.index.unwrap_or(0)
    }

    pub fn stage(&self) -> Option<&Stage> {
        self.place.step()?.stage.as_ref()
    }

    pub fn question(&self) -> Option<&Question> {
        self.place.step()?.question.as_ref()
    }

    pub fn has_goal(&self) -> bool {
        self.question().is_some_and(|question| matches!(question.ask, Ask::Goal(_)))
    }

    /// The state that the step shows now, unless the reader has moved something.
    pub fn saved(&self) -> &State {
        &self.ends[usize::from(self.phase != Phase::Asking)]
    }

    pub fn has_moved(&self, chapter: &OpenChapter) -> bool {
        !matches!(self.phase, Phase::Playing(_)) && !chapter.has_settings_of(self.saved(), &[])
    }

    pub fn keys(&self, chapter: &OpenChapter) -> State {
        let mut state = self.place.keys_of(Some(self.index()));
        if let Some(paper) = self.paper {
            state.set("sheet", if paper == Paper::Answers { "answers" } else { "questions" });
        }
        if let Some(guess) = self.guess {
            state.set_number(GUESS, guess);
        }
        if self.phase != Phase::Asking {
            state.set("reveal", "1");
        }
        if !matches!(self.phase, Phase::Playing(_)) && chapter.state() != self.saved() {
            state.set("own", "1");
            chapter.state().keys().for_each(|key| state.fill_from(chapter.state(), key));
        }
        state
    }

    pub fn set_guess(&mut self, text: &str) -> Result<(), String> {
        if self.phase != Phase::Asking {
            return Err("The answer is out, so the guess stays as it was".into());
        }
        // The last answer's mark must not stand beside the refusal of this one.
        self.guess = None;
        if !text.trim().is_empty() && self.question().is_some() {
            let guess = guesses(self.question()).read(text);
            self.guess = Some(guess.map_err(|fault| format!("Your answer {}", fault.problem))?);
        }
        Ok(())
    }

    /// Returns how many seconds the reveal should take.
    pub fn start_reveal(&mut self, chapter: &mut OpenChapter) -> f64 {
        let Some(question) = self.question() else { return 0.0 };
        let is_still = matches!(question.reveal, Reveal::To(_)) && self.glide.is_still();
        if matches!(question.answer, Answer::Read { .. }) {
            self.compute_ends(chapter);
        }
        self.phase = Phase::Playing(0.0);
        self.guess = self.guess.filter(|_| !self.has_goal());
        chapter.set_state(self.ends[0].clone());
        if is_still { 0.0 } else { REVEAL_SECONDS }
    }

    pub fn compute_ends(&mut self, chapter: &OpenChapter) {
        self.backgrounds = Vec::from(self.ends.clone().map(|state| {
            let mut end = chapter.fork();
            end.set_state(state);
            BackgroundState::new(end)
        }));
    }

    pub fn play_to(&mut self, share: f64, chapter: &mut OpenChapter) {
        let (Phase::Playing(played), Some(question)) = (self.phase, self.question()) else {
            return;
        };
        match &question.reveal {
            _ if share >= 1.0 => chapter.set_state(self.ends[1].clone()),
            Reveal::Along(moves) => moves.play(chapter, played, share),
            Reveal::To(_) => chapter.set_state(self.glide.at(share)),
        }
        self.phase = if share < 1.0 { Phase::Playing(share.max(played)) } else { Phase::Revealed };
    }

    /// The reader has taken hold of the chapter, which was in the state `before`.
    pub fn interrupt(&mut self, chapter: &OpenChapter, before: &State) {
        if let Phase::Playing(_) = self.phase {
            self.phase = Phase::Revealed;
        }
        if self.has_goal() && !chapter.has_settings_of(before, &[]) {
            self.guess = None;
        }
    }

    /// Once it has been computed. The caller decides whether it may be shown.
    pub fn outcome(&self) -> Option<Outcome> {
        let ends = match &self.backgrounds[..] {
            [before, after] => before.view().zip(after.view()).map(Into::into),
            _ => None,
        };
        self.question()?.answer.outcome(ends)
    }
}

fn guesses(question: Option<&Question>) -> Domain {
    match question.map(|question| &question.ask) {
        Some(Ask::Choice(choices)) => Domain::WholeBetween(1.0, choices.len() as f64),
        Some(Ask::Number { unit, .. }) if unit == Ask::PER_CENT => {
            Domain::PerCentBetween(-LARGEST, LARGEST)
        }
        _ => Domain::Real,
    }
}
