//! What one reader has open in one figure: a chapter, and the lesson, display mode, pin and table that go with it.

mod background_state;
mod display_mode;
mod lesson_player;
mod links;
mod notice;
mod open_chapter;
mod pin;
mod question_view;
mod screen_state;
mod table;
#[cfg(test)]
mod tests;
mod waiting;

pub use notice::Notice;
pub use open_chapter::{Link, Menu, OpenChapter, Page, split_link};
pub use waiting::{Aftermath, Waiting, job_kind};

use self::background_state::BackgroundState;
use self::display_mode::DisplayMode;
use self::lesson_player::{GUESS, LessonPlayer};
use self::pin::Pin;
use crate::Error;
use crate::controls::State;
use crate::figure::Point;
use crate::jobs::Request;
use crate::lesson::{DECKS, Moves};

#[derive(Default)]
pub struct Session {
    chapter: OpenChapter,
    player: Option<LessonPlayer>,
    mode: DisplayMode,
    pin: Option<Pin>,
    /// The state that a frame was given, which Reset goes back to.
    embedded: Option<State>,
    /// That of the latest exercises, which the menu keeps for the reader.
    variant: Option<u64>,
}

impl Session {
    /// As [`OpenChapter::open`], for any link of the page.
    pub fn open(&mut self, link: &str) -> Vec<Notice> {
        let notices = self.restore(link);
        self.embedded = self.mode.embed.then(|| self.chapter.state().clone());
        notices
    }

    /// As [`open`](Self::open), for a link that the reader has been at before.
    pub fn restore(&mut self, link: &str) -> Vec<Notice> {
        let place = |session: &Self| {
            (session.chapter.id(), session.player.as_ref().map(|it| (it.index, it.phase)))
        };
        let left = place(self);
        let (id, mut state) = split_link(link);
        let mut notices = Vec::new();
        self.mode = DisplayMode::take(&mut state, &mut notices);
        let pinned = state.remove(pin::KEY);
        self.player = match DECKS.iter().find(|deck| deck.id == id) {
            Some(deck) => Some(LessonPlayer::open(deck, state, &mut self.chapter, &mut notices)),
            None => {
                notices.extend(self.chapter.open_state(id, state));
                None
            }
        };
        if place(self) != left {
            self.embedded = None;
        }
        let homework = self.player.as_ref().filter(|player| player.deck.is_homework);
        self.variant = homework.map(|player| player.variant).or(self.variant);
        self.mode.fit_to(&self.chapter, &mut notices);
        self.pin = pinned.map(|text| Pin::open(&text, &self.chapter, &mut notices));
        notices
    }

    pub fn chapter(&self) -> &OpenChapter {
        &self.chapter
    }

    /// Changes the chapter, which ends any reveal where it is.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut OpenChapter) -> T) -> T {
        let Some(player) = &mut self.player else { return change(&mut self.chapter) };
        let before = self.chapter.state().clone();
        let result = change(&mut self.chapter);
        player.interrupt(&self.chapter, &before);
        result
    }

    /// A reveal plays on.
    pub fn choose_panel(&mut self, name: &str) {
        self.chapter.choose_panel(name);
    }

    /// Sets one of the chapter's controls, or the guess.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match &mut self.player {
            Some(player) if key == GUESS => player.set_guess(text),
            _ => self.edit(|chapter| chapter.set(key, text)),
        }
    }

    pub fn drag(&mut self, handle: &str, to: Point) {
        match &mut self.player {
            Some(player) if handle == GUESS => player.drag_marker(to),
            _ => self.edit(|chapter| chapter.drag(handle, to)),
        }
    }

    /// Goes back to what was embedded, to the beat, or to the chapter's defaults.
    pub fn reset(&mut self) {
        let state = self.embedded.as_ref().or(self.player.as_ref().map(LessonPlayer::saved));
        let state = state.cloned().unwrap_or_default();
        self.edit(|chapter| chapter.open_state(chapter.id(), state));
    }

    /// Starts the reveal, which [`play_to`](Self::play_to) then carries on. Returns its length in seconds.
    pub fn reveal(&mut self) -> f64 {
        self.embedded = None;
        self.player.iter_mut().for_each(|player| player.start_reveal(&mut self.chapter));
        Moves::SECONDS
    }

    pub fn play_to(&mut self, share: f64) {
        self.player.iter_mut().for_each(|player| player.play_to(share, &mut self.chapter));
    }

    pub fn set_presenting(&mut self, present: bool) {
        self.mode.present = present;
    }

    pub fn toggle_pin(&mut self) {
        self.pin = self.pin.is_none().then(|| Pin(BackgroundState::new(self.chapter.fork())));
    }

    fn backgrounds(&mut self) -> impl Iterator<Item = &mut BackgroundState> {
        let of_player = self.player.iter_mut().flat_map(|player| &mut player.backgrounds);
        of_player.chain(self.pin.iter_mut().map(|pin| &mut pin.0))
    }

    /// Gives up on every outstanding job.
    pub fn cancel(&mut self) {
        self.pin.take_if(|pin| pin.0.request().is_some());
        if let Some(player) = &mut self.player {
            player.backgrounds.retain(|background| background.request().is_none());
        }
        self.edit(OpenChapter::cancel);
    }
}

impl Waiting for Session {
    /// First for what is on show, then for what is compared with it.
    fn request(&self) -> Option<&Request> {
        let of_player = self.player.iter().flat_map(|player| &player.backgrounds);
        let mut backgrounds = of_player.chain(self.pin.iter().map(|pin| &pin.0));
        self.chapter.request().or_else(|| backgrounds.find_map(BackgroundState::request))
    }

    fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<Aftermath, Error> {
        let mut was_background = false;
        for background in self.backgrounds() {
            was_background |= background.finish(name, &job, outcome)?;
        }
        if was_background && !self.chapter.waits_for(name, &job) {
            return Ok(Aftermath::default());
        }
        let aftermath = self.chapter.finish(name, job, outcome)?;
        self.pin.take_if(|pin| self.chapter.has_other_table(pin.0.chapter()));
        Ok(aftermath)
    }
}
