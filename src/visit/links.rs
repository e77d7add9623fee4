//! The links of a visit: its own, and those that lead on from it.

use super::framing::Framing;
use super::guide::{GUESS, Phase};
use super::{Visit, pin};
use crate::form::State;
use crate::lab::{Link, Menu, split_link};
use crate::lessons::DECKS;

impl Visit {
    pub fn link(&self) -> String {
        let (id, state) = match &self.guide {
            Some(guide) => (guide.deck.id, guide.keys(&self.lab)),
            None => (self.lab.id(), self.lab.state().clone()),
        };
        self.framed(id, state)
    }

    /// A link that keeps the mode, for another chapter or beat.
    pub(super) fn address(&self, id: &str, mut state: State) -> String {
        self.framing.write_mode(&mut state);
        format!("#/{id}{state}")
    }

    /// A link that keeps the chosen parts and the pin as well, for another state of this chapter.
    pub(super) fn framed(&self, id: &str, mut state: State) -> String {
        self.framing.write(&mut state);
        if let Some(pin) = &self.pin {
            state.set(pin::KEY, pin.text());
        }
        format!("#/{id}{state}")
    }

    /// Where a step back leads: from an answer to its question, and from there to the last answer.
    pub fn link_before(&self) -> Option<String> {
        let guide = self.guide.as_ref()?;
        let is_asking = guide.phase == Phase::Asking;
        let mut keys = guide.keys_of(guide.index.checked_sub(usize::from(is_asking))?);
        if !is_asking {
            keys.copy_from(&guide.keys(&self.lab), &[GUESS]);
        } else if !guide.deck.is_homework {
            keys.set("reveal", "1");
        }
        Some(self.address(guide.deck.id, keys))
    }

    pub fn menu(&self) -> Menu {
        let mut menu = self.lab.menu();
        let current = self.guide.as_ref().map(|guide| guide.deck.id);
        let chapters = menu.courses.iter_mut().flat_map(|course| &mut course.chapters);
        for link in chapters.map(|(link, _)| link).chain([&mut menu.home]) {
            let (id, state) = split_link(&link.href);
            link.href = self.address(id, state);
            link.current &= current.is_none();
        }
        for deck in &DECKS {
            let mut state = State::default();
            if let Some(variant) = self.variant.filter(|&variant| deck.is_homework && variant != 1)
            {
                state.set("variant", variant.to_string());
            }
            let (label, href) = (deck.title, self.address(deck.id, state));
            menu.courses[deck.course].decks.push(Link {
                label,
                href,
                current: current == Some(deck.id),
            });
        }
        menu
    }

    /// The same state for someone else: the whole page, in the reading layout.
    pub fn shared_link(&self) -> String {
        self.reframed(&Framing::default())
    }

    /// The link for a frame that shows only these controls and figures.
    pub fn embedding(&self, controls: Vec<String>, figures: Vec<String>) -> String {
        let (controls, figures) = (Some(controls), Some(figures).filter(|names| !names.is_empty()));
        self.reframed(&Framing { present: false, embed: true, controls, figures })
    }

    fn reframed(&self, framing: &Framing) -> String {
        let link = self.link();
        let (id, mut state) = split_link(&link);
        Framing::take(&mut state, &mut Vec::new());
        framing.write(&mut state);
        format!("#/{id}{state}")
    }
}
