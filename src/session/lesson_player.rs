//! The reader's place in a lesson: the step, the guess, and how far the reveal has got.

use super::background_state::BackgroundState;
use super::display_mode::{take_flag, take_number};
use super::glide::Glide;
use super::place::Place;
use crate::controls::{Domain, LARGEST, State};
use crate::lesson::{Answer, Ask, Outcome, Question, Reveal, Stage};
use crate::notation::{exact, quote};
use crate::open_chapter::{Notice, OpenChapter};

/// The link's key, and the id of the marker's handle.
pub const GUESS: &str = "guess";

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
pub enum Worksheet {
    Questions,
    Answers,
}

pub struct LessonPlayer {
    pub place: Place,
    /// The worksheet that is shown in place of the step.
    pub worksheet: Option<Worksheet>,
    /// A choice counts from 1. For a goal, any value means that a check was asked for.
    pub guess: Option<f64>,
    /// Whether homework's marker has been dragged to the guess, which has yet to be checked.
    pub is_tentative: bool,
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
        let has_worksheets = place.lesson.is_homework && place.origin.file().is_none();
        let question = place.step().and_then(|step| step.question.as_ref());
        let guess = take_number(&mut state, GUESS, guesses(question), notices);
        let worksheet = state.remove("sheet").and_then(|text| match text.as_str() {
            "questions" if has_worksheets => Some(Worksheet::Questions),
            "answers" if has_worksheets => Some(Worksheet::Answers),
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
            worksheet,
            guess: guess.filter(|_| question.is_some()),
            is_tentative: false,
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
        player.prepare_ruling(chapter);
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
        if let Some(worksheet) = self.worksheet {
            state.set(
                "sheet",
                if worksheet == Worksheet::Answers { "answers" } else { "questions" },
            );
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
        (self.guess, self.is_tentative) = (None, false);
        if !text.trim().is_empty() && self.question().is_some() {
            let unit = match self.question().map(|question| &question.ask) {
                Some(Ask::Number { unit, .. }) if unit.starts_with(char::is_alphabetic) => unit,
                _ => "",
            };
            let bare = text.trim().strip_suffix(unit).filter(|it| !it.is_empty());
            let guess = guesses(self.question()).read(bare.unwrap_or(text));
            self.guess = Some(guess.map_err(|fault| format!("Your answer {}", fault.problem))?);
        }
        Ok(())
    }

    /// A file or the storage may hold what no box would have taken, such as a choice that does not exist.
    pub fn accepted(&self, guess: f64) -> Option<f64> {
        guesses(self.question()).read(&exact(guess)).ok()
    }

    /// Homework is ruled on before any reveal, so its answer is computed once there is a guess.
    pub fn prepare_ruling(&mut self, chapter: &OpenChapter) {
        let is_read = self.question().is_some_and(|it| matches!(it.answer, Answer::Read { .. }));
        if self.place.lesson.is_homework
            && is_read
            && self.guess.is_some()
            && self.backgrounds.is_empty()
        {
            self.compute_ends(chapter);
        }
    }

    /// Returns how many seconds the reveal should take.
    pub fn start_reveal(&mut self, chapter: &mut OpenChapter) -> f64 {
        let Some(question) = self.question() else { return 0.0 };
        let is_still = matches!(question.reveal, Reveal::To(_)) && self.glide.is_still();
        if matches!(question.answer, Answer::Read { .. }) {
            self.compute_ends(chapter);
        }
        (self.phase, self.is_tentative) = (Phase::Playing(0.0), false);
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
