//! One reader's visit: a chapter, and whatever lecture, framing or pinned state lies over it.

mod aside;
mod card;
mod framing;
mod guide;
mod links;
mod pin;
mod showing;
#[cfg(test)]
mod tests;

use self::aside::Aside;
use self::framing::Framing;
use self::guide::{GUESS, Guide};
use self::pin::Pin;
use crate::Error;
use crate::chapters::job_kind;
use crate::figure::Point;
use crate::form::State;
use crate::jobs::Request;
use crate::lab::{Aftermath, Lab, Notice, split_link};
use crate::lessons::DECKS;

#[derive(Default)]
pub struct Visit {
    lab: Lab,
    guide: Option<Guide>,
    framing: Framing,
    pin: Option<Pin>,
    /// The state that a frame was given, which Reset goes back to.
    embedded: Option<State>,
    /// That of the latest exercises, which the menu keeps for the reader.
    variant: Option<u64>,
}

impl Visit {
    /// As [`Lab::open`], for any link of the page.
    pub fn open(&mut self, link: &str) -> Vec<Notice> {
        let notices = self.restore(link);
        self.embedded = self.framing.embed.then(|| self.lab.state().clone());
        notices
    }

    /// As [`open`](Self::open), for a link that the reader has been at before.
    pub fn restore(&mut self, link: &str) -> Vec<Notice> {
        let place =
            |visit: &Self| (visit.lab.id(), visit.guide.as_ref().map(|it| (it.index, it.phase)));
        let left = place(self);
        let (id, mut state) = split_link(link);
        let mut notices = Vec::new();
        self.framing = Framing::take(&mut state, &mut notices);
        let pinned = state.remove(pin::KEY);
        self.guide = match DECKS.iter().find(|deck| deck.id == id) {
            Some(deck) => Some(Guide::open(deck, state, &mut self.lab, &mut notices)),
            None => {
                notices.extend(self.lab.open_state(id, state));
                None
            }
        };
        if place(self) != left {
            self.embedded = None;
        }
        let homework = self.guide.as_ref().filter(|guide| guide.deck.is_homework);
        self.variant = homework.map(|guide| guide.variant).or(self.variant);
        self.framing.fit_to(&self.lab, &mut notices);
        self.pin = pinned.map(|text| Pin::open(&text, &self.lab, &mut notices));
        notices
    }

    pub fn lab(&self) -> &Lab {
        &self.lab
    }

    /// Changes the chapter, which ends any reveal where it is.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Lab) -> T) -> T {
        let Some(guide) = &mut self.guide else { return change(&mut self.lab) };
        let before = self.lab.state().clone();
        let result = change(&mut self.lab);
        guide.interrupt(&self.lab, &before);
        result
    }

    /// A reveal plays on.
    pub fn choose_panel(&mut self, name: &str) {
        self.lab.choose_panel(name);
    }

    /// Sets one of the chapter's controls, or the guess.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match &mut self.guide {
            Some(guide) if key == GUESS => guide.set_guess(text),
            _ => self.edit(|lab| lab.set(key, text)),
        }
    }

    pub fn drag(&mut self, handle: &str, to: Point) {
        match &mut self.guide {
            Some(guide) if handle == GUESS => guide.drag_marker(to),
            _ => self.edit(|lab| lab.drag(handle, to)),
        }
    }

    /// Goes back to what was embedded, to the beat, or to the chapter's defaults.
    pub fn reset(&mut self) {
        let state = self.embedded.as_ref().or(self.guide.as_ref().map(Guide::saved));
        let state = state.cloned().unwrap_or_default();
        self.edit(|lab| lab.open_state(lab.id(), state));
    }

    /// Starts the reveal, which [`play_to`](Self::play_to) then carries on.
    pub fn reveal(&mut self) {
        self.embedded = None;
        self.guide.iter_mut().for_each(|guide| guide.start_reveal(&mut self.lab));
    }

    pub fn play_to(&mut self, share: f64) {
        self.guide.iter_mut().for_each(|guide| guide.play_to(share, &mut self.lab));
    }

    pub fn set_presenting(&mut self, present: bool) {
        self.framing.present = present;
    }

    pub fn toggle_pin(&mut self) {
        self.pin = self.pin.is_none().then(|| Pin(Aside::new(self.lab.fork())));
    }

    fn asides(&mut self) -> impl Iterator<Item = &mut Aside> {
        let of_guide = self.guide.iter_mut().flat_map(|guide| &mut guide.asides);
        of_guide.chain(self.pin.iter_mut().map(|pin| &mut pin.0))
    }

    /// The job to run next: first for what is on show, then for what is compared with it.
    pub fn request(&self) -> Option<&Request> {
        let of_guide = self.guide.iter().flat_map(|guide| &guide.asides);
        let mut asides = of_guide.chain(self.pin.iter().map(|pin| &pin.0));
        self.lab.request().or_else(|| asides.find_map(Aside::request))
    }

    /// As [`Lab::finish`], for whichever state asked.
    pub fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<Aftermath, Error> {
        let mut was_aside = false;
        for aside in self.asides() {
            was_aside |= aside.finish(name, &job, outcome)?;
        }
        if was_aside && !self.lab.waits_for(name, &job) {
            return Ok(Aftermath::default());
        }
        let aftermath = self.lab.finish(name, job, outcome)?;
        self.pin.take_if(|pin| self.lab.has_other_table(pin.0.lab()));
        Ok(aftermath)
    }

    /// Gives up on every outstanding job.
    pub fn cancel(&mut self) {
        self.pin.take_if(|pin| pin.0.request().is_some());
        if let Some(guide) = &mut self.guide {
            guide.asides.retain(|aside| aside.request().is_none());
        }
        self.edit(Lab::cancel);
    }

    /// Runs the outstanding jobs on this thread.
    pub fn run_jobs(&mut self) -> Result<(), Error> {
        while let Some(request) = self.request().cloned() {
            let outcome = job_kind(request.name)?.run(&request)?;
            self.finish(request.name, request.job, &outcome)?;
        }
        Ok(())
    }
}
