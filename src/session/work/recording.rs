//! A student's work as it goes. It is stored as a hand-in without a name, one for each lesson and variant.
//!
//! Only the student's own actions write it. Opening a link only reads it.

use serde::Serialize;

use super::hand_in::{Attempt, HandIn, LONGEST_NAME};
use crate::controls::State;
use crate::session::Session;
use crate::session::lesson_player::{LessonPlayer, Phase, Worksheet};
use crate::session::place::Place;

/// One question, as the student sees it before handing in.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Progress {
    pub name: String,
    pub is_answered: bool,
    pub was_shown: bool,
}

/// Permanent: browsers hold it.
pub(super) fn stored_as(edition: &str, variant: u64) -> String {
    format!("{}{variant}", start_of_names(edition))
}

pub(super) fn start_of_names(edition: &str) -> String {
    format!("work-{edition}-")
}

impl Session {
    pub(super) fn homework_place(&self) -> Option<&Place> {
        self.content.place().filter(|it| it.lesson.is_homework)
    }

    fn homework_player(&self) -> Option<&LessonPlayer> {
        self.content.player().filter(|it| it.place.lesson.is_homework)
    }

    /// What the open homework's work is stored as.
    pub fn work_name(&self) -> Option<String> {
        self.homework_place().map(|place| stored_as(place.origin.edition(), place.variant))
    }

    /// Read afresh each time, since another figure or another tab may have added to it.
    pub(in crate::session) fn work(&self, place: &Place) -> HandIn {
        let stored = self.shared.store.recall(&stored_as(place.origin.edition(), place.variant));
        let work = stored.and_then(|text| HandIn::read(text.as_bytes()).ok());
        work.map_or_else(|| HandIn::blank(place), |work| work.taken_over(place))
    }

    /// What is stored for the question on show.
    pub(in crate::session) fn attempt(&self) -> Option<Attempt> {
        let place = &self.homework_player()?.place;
        self.work(place).attempt(place.question_number()?).cloned()
    }

    /// Puts the stored answer in place of any that the link brought.
    pub(in crate::session) fn resume_work(&mut self) {
        self.known_attempt = self.attempt();
        let (Some(player), Some(attempt)) = (self.content.player_mut(), &self.known_attempt) else {
            return;
        };
        if player.has_goal() {
            // A revealed goal shows the solution, and no answer of the student's.
            if player.phase != Phase::Asking {
                return;
            }
            let state = attempt.state.as_deref().map(State::parse);
            self.chapter.move_to(state.unwrap_or_else(|| player.saved().clone()));
        }
        player.guess = attempt.guess.and_then(|guess| player.accepted(guess));
        player.prepare_ruling(&self.chapter);
    }

    /// Whether what is on show came with the link, and is no part of the student's work.
    pub(in crate::session) fn is_borrowed(&self) -> bool {
        let Some(player) = self.homework_player() else { return false };
        if player.phase != Phase::Asking {
            return !self.known_attempt.as_ref().is_some_and(|it| it.shown);
        }
        let is_moved = player.has_goal() && player.has_moved(&self.chapter);
        self.known_attempt.is_none() && (player.guess.is_some() || is_moved)
    }

    /// Opens the step again, with nothing but the stored answer.
    pub fn show_own_work(&mut self) {
        let Some(player) = self.homework_player().filter(|it| it.worksheet.is_none()) else {
            return;
        };
        let place = &player.place;
        self.open(&self.framed(place.origin.id(), place.keys_of(Some(player.index()))));
    }

    /// Follows a change to the stored answer that was made elsewhere. Says whether there was one.
    pub fn catch_up(&mut self) -> bool {
        let is_behind = self.attempt() != self.known_attempt;
        if is_behind {
            self.show_own_work();
        }
        is_behind
    }

    /// To be called before the figure moves.
    pub(in crate::session) fn note_reached_goal(&mut self) {
        let checked = self.homework_player().filter(|it| it.has_goal() && it.guess.is_some());
        if let Some(player) = checked.filter(|_| self.known_attempt.is_some()) {
            let is_reached = player.is_right(&self.chapter, &self.chapter.view()) == Some(true);
            self.reached_goal = is_reached.then(|| player.place.link());
        }
    }

    /// Stores the answer on show, unless the right one is out. `is_try` if it has just been checked.
    pub(in crate::session) fn record_answer(&mut self, is_try: bool) {
        let asking = self.homework_player().filter(|it| it.phase == Phase::Asking);
        let Some(player) = asking.filter(|it| it.worksheet.is_none()) else { return };
        let Some(number) = player.place.question_number() else { return };
        let is_kept =
            self.known_attempt.is_some() && self.reached_goal == Some(player.place.link());
        if is_kept && player.guess.is_none() {
            return;
        }
        let is_moved = player.has_goal() && player.has_moved(&self.chapter);
        let state = is_moved.then(|| self.chapter.state().to_string().replace('?', ""));
        let guess = player.guess;
        self.change_work(|work| {
            let attempt = work.attempt_mut(number);
            if !attempt.shown {
                (attempt.guess, attempt.state, attempt.engine) = (guess, state, None);
                attempt.tries = attempt.tries.saturating_add(is_try.into());
            }
        });
    }

    /// The student has asked to see what is on show: one answer, or the sheet of them all.
    pub fn record_shown(&mut self) {
        let Some(player) = self.homework_player() else { return };
        let numbers = match player.worksheet {
            Some(Worksheet::Answers) => Vec::from_iter(1..=player.place.lesson.questions().count()),
            None if player.phase != Phase::Asking => Vec::from_iter(player.place.question_number()),
            _ => return,
        };
        self.change_work(|work| {
            numbers.into_iter().for_each(|number| work.attempt_mut(number).shown = true);
        });
    }

    fn change_work(&mut self, change: impl FnOnce(&mut HandIn)) {
        let Some(place) = self.homework_place() else { return };
        let (before, edition) = (self.work(place), place.origin.edition());
        let mut work = before.clone();
        change(&mut work);
        work.answers.retain(|it| it.is_answered() || it.shown || it.tries > 0);
        if work != before {
            // A try on a classmate's numbers must not lead the lesson's own link away from the work.
            let usual = stored_as(edition, self.shared.usual_variant(&place.origin));
            if place.origin.file().is_none() || self.shared.store.recall(&usual).is_none() {
                self.shared.come_back_to(place);
            }
            self.shared.store.remember(&stored_as(edition, place.variant), &work.text());
        }
        self.known_attempt = self.attempt();
    }

    /// Empty unless the lesson is homework.
    pub fn progress(&self) -> Vec<Progress> {
        let Some(place) = self.homework_place() else { return Vec::new() };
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
        let mut work = self.work(self.homework_place().ok_or("This is not homework")?);
        work.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        match work.name.chars().count() {
            0 => Err("Type your name first".into()),
            1..=LONGEST_NAME => Ok(work.text()),
            _ => Err(format!("A name may have at most {LONGEST_NAME} characters")),
        }
    }
}
