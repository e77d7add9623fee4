//! A student's work as it goes. It is stored as a hand-in without a name, one for each lesson and variant.

use serde::Serialize;

use super::hand_in::{Attempt, HandIn, LONGEST_NAME};
use crate::controls::State;
use crate::session::Session;
use crate::session::lesson_player::{GUESS, Paper, Phase};
use crate::session::place::Place;

/// One question, as the student sees it before handing in.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Progress {
    pub name: String,
    pub is_answered: bool,
    pub was_shown: bool,
}

fn stored_as(place: &Place) -> String {
    format!("work-{}-{}", place.origin.paper(), place.variant)
}

impl Session {
    /// Read afresh each time, since another figure or another tab may have added to it.
    fn work(&self, place: &Place) -> HandIn {
        let stored = self.desk.store.recall(&stored_as(place));
        let answers =
            stored.and_then(|text| HandIn::read(text.as_bytes()).ok()).map(|it| it.answers);
        let mut work = HandIn::blank(place);
        work.answers = answers.unwrap_or_default();
        work
    }

    pub(in crate::session) fn attempt(&self, place: &Place) -> Option<Attempt> {
        let question = place.question_number().filter(|_| place.lesson.is_homework)?;
        self.work(place).attempt(question).cloned()
    }

    /// Adds the stored answer to the keys of a link that has none of its own.
    pub(in crate::session) fn resume_work(&self, place: &Place, keys: &mut State) {
        let Some(attempt) = self.attempt(place).filter(|_| !keys.has(GUESS)) else { return };
        match attempt.state {
            Some(_) if *keys != State::default() => return,
            Some(state) => *keys = State::parse(&format!("{state}&own=1")),
            None => {}
        }
        attempt.guess.into_iter().for_each(|guess| keys.set_number(GUESS, guess));
    }

    /// Stores the answer on show. `is_try` if it has just been checked.
    pub(in crate::session) fn keep_work(&self, is_try: bool) {
        let Some(player) = self.player.as_ref().filter(|it| it.place.lesson.is_homework) else {
            return;
        };
        let (place, before) = (&player.place, self.work(&player.place));
        let mut work = before.clone();
        match (player.paper, place.question_number()) {
            (Some(Paper::Answers), _) => {
                (1..=place.lesson.questions().count())
                    .for_each(|number| work.attempt_mut(number).shown = true);
            }
            (None, Some(number)) => {
                let attempt = work.attempt_mut(number);
                attempt.shown |= player.phase != Phase::Asking;
                if !attempt.shown {
                    let is_moved = player.has_goal() && player.has_moved(&self.chapter);
                    attempt.state =
                        is_moved.then(|| self.chapter.state().to_string().replace('?', ""));
                    attempt.guess = player.guess;
                    attempt.tries = attempt.tries.saturating_add(is_try.into());
                }
            }
            _ => {}
        }
        work.answers.retain(|it| it.is_answered() || it.shown || it.tries > 0);
        if work != before {
            self.desk.store.remember(&stored_as(place), &work.text());
        }
    }

    /// Empty unless the lesson is homework.
    pub fn progress(&self) -> Vec<Progress> {
        let Some(place) = self.place().filter(|it| it.lesson.is_homework) else {
            return Vec::new();
        };
        let work = self.work(place);
        let rows = place.lesson.questions().zip(1..).map(|((_, step), number)| {
            let attempt = work.attempt(number);
            Progress {
                name: step.name.clone(),
                is_answered: attempt.is_some_and(Attempt::is_answered),
                was_shown: attempt.is_some_and(|it| it.shown),
            }
        });
        rows.collect()
    }

    /// The file's text.
    pub fn hand_in(&self, name: &str) -> Result<String, String> {
        let place =
            self.place().filter(|it| it.lesson.is_homework).ok_or("This is not homework")?;
        let mut work = self.work(place);
        work.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        match work.name.chars().count() {
            0 => Err("Type your name first".into()),
            1..=LONGEST_NAME => Ok(work.text()),
            _ => Err(format!("A name may have at most {LONGEST_NAME} characters")),
        }
    }
}
