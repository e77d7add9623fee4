//! The links of a session: its own, and those that lead on from it.

use super::display_mode::DisplayMode;
use super::lesson_player::{GUESS, Phase};
use super::{Session, pin};
use crate::controls::State;
use crate::lesson::DECKS;
use crate::session::{Link, Menu, split_link};

impl Session {
    pub fn link(&self) -> String {
        let (id, state) = match &self.player {
            Some(player) => (player.deck.id, player.keys(&self.chapter)),
            None => (self.chapter.id(), self.chapter.state().clone()),
        };
        self.framed(id, state)
    }

    /// A link that keeps the mode, for another chapter or beat.
    pub(super) fn address(&self, id: &str, mut state: State) -> String {
        self.mode.write_mode(&mut state);
        format!("#/{id}{state}")
    }

    /// A link that keeps the chosen parts and the pin as well, for another state of this chapter.
    pub(super) fn framed(&self, id: &str, mut state: State) -> String {
        self.mode.write(&mut state);
        if let Some(pin) = &self.pin {
            state.set(pin::KEY, pin.text());
        }
        format!("#/{id}{state}")
    }

    /// Where a step back leads: from an answer to its question, and from there to the last answer.
    pub fn link_before(&self) -> Option<String> {
        let player = self.player.as_ref()?;
        let is_asking = player.phase == Phase::Asking;
        let mut keys = player.keys_of(player.index.checked_sub(usize::from(is_asking))?);
        if !is_asking {
            keys.copy_from(&player.keys(&self.chapter), &[GUESS]);
        } else if !player.deck.is_homework {
            keys.set("reveal", "1");
        }
        Some(self.address(player.deck.id, keys))
    }

    pub fn menu(&self) -> Menu {
        let mut menu = self.chapter.menu();
        let current = self.player.as_ref().map(|player| player.deck.id);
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
        self.reframed(&DisplayMode::default())
    }

    /// The link for a frame that shows only these controls and figures.
    pub fn embedding(&self, controls: Vec<String>, figures: Vec<String>) -> String {
        let (controls, figures) = (Some(controls), Some(figures).filter(|names| !names.is_empty()));
        self.reframed(&DisplayMode { present: false, embed: true, controls, figures })
    }

    fn reframed(&self, mode: &DisplayMode) -> String {
        let link = self.link();
        let (id, mut state) = split_link(&link);
        DisplayMode::take(&mut state, &mut Vec::new());
        mode.write(&mut state);
        format!("#/{id}{state}")
    }
}
