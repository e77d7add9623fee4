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
use crate::jobs::Request;
use crate::lab::{Lab, Notice, split_link};
use crate::lessons::DECKS;

#[derive(Default)]
pub struct Visit {
    lab: Lab,
    guide: Option<Guide>,
    framing: Framing,
    pin: Option<Pin>,
}

impl Visit {
    /// As [`Lab::open`], for any link of the page.
    pub fn open(&mut self, link: &str) -> Vec<Notice> {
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
        self.framing.fit_to(&self.lab, &mut notices);
        self.pin = pinned.map(|text| Pin::open(&text, &self.lab, &mut notices));
        notices
    }

    /// The chapter, to be edited. That ends any reveal where it is.
    pub fn lab(&mut self) -> &mut Lab {
        self.guide.iter_mut().for_each(Guide::interrupt);
        &mut self.lab
    }

    /// Sets one of the chapter's controls, or the guess.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match &mut self.guide {
            Some(guide) if key == GUESS => guide.set_guess(text),
            _ => self.lab().set(key, text),
        }
    }

    pub fn drag(&mut self, handle: &str, to: Point) {
        match &mut self.guide {
            Some(guide) if handle == GUESS => guide.drag_marker(to),
            _ => self.lab().drag(handle, to),
        }
    }

    /// Goes back to the beat, or to the chapter's defaults.
    pub fn reset(&mut self) {
        let state = self.guide.as_ref().map(|guide| guide.saved().clone()).unwrap_or_default();
        let id = self.lab.id();
        self.lab().open_state(id, state);
    }

    /// Starts the reveal, which [`play_to`](Self::play_to) then carries on.
    pub fn reveal(&mut self) {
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
    pub fn finish(
        &mut self,
        name: &str,
        job: Vec<u8>,
        outcome: &[u8],
    ) -> Result<Option<String>, Error> {
        let mut was_aside = false;
        for aside in self.asides() {
            was_aside |= aside.finish(name, &job, outcome)?;
        }
        if was_aside && !self.lab.waits_for(name, &job) {
            return Ok(None);
        }
        let refusal = self.lab.finish(name, job, outcome)?;
        self.pin.take_if(|pin| self.lab.has_other_table(pin.0.lab()));
        Ok(refusal)
    }

    /// Gives up on every outstanding job.
    pub fn cancel(&mut self) {
        self.pin.take_if(|pin| pin.0.request().is_some());
        if let Some(guide) = &mut self.guide {
            guide.asides.retain(|aside| aside.request().is_none());
        }
        self.lab().cancel();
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
