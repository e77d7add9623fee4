//! Keeps the reader's choices with their table. A link names the table that its column numbers are for.

use super::Session;
use super::content::Content;
use crate::controls::{State, Upload};
use crate::open_chapter::{Notice, table_keys_of};

const KEY: &str = "table";
const MOST_REMEMBERED: usize = 20;

/// The chapter's last state with each table, by the table's stamp. The latest comes last.
#[derive(Default)]
pub struct TableChoices(Vec<(String, State)>);

impl TableChoices {
    fn of(&self, stamp: &str) -> Option<&State> {
        self.0.iter().find(|(other, _)| other == stamp).map(|(_, state)| state)
    }

    fn keep(&mut self, stamp: &str, state: &State) {
        self.0.retain(|(other, _)| other != stamp);
        self.0.push((stamp.into(), state.clone()));
        self.0.drain(..self.0.len().saturating_sub(MOST_REMEMBERED));
    }
}

impl Session {
    /// Whether the chapter is open by itself, on the reader's table or the example.
    pub(super) fn is_at_table(&self) -> bool {
        matches!(self.content, Content::Chapter) && self.chapter.takes_table()
    }

    pub(super) fn remember_choices(&mut self) {
        if self.is_at_table() {
            self.table_choices.keep(self.chapter.table_stamp(), self.chapter.state());
        }
    }

    /// For a table that has just been taken in. It may have been here before, or the link was for it.
    pub(super) fn recall_choices(&mut self) {
        if let Some(earlier) = self.table_choices.of(self.chapter.table_stamp())
            && self.is_at_table()
        {
            let mut state = self.chapter.state().clone();
            state.copy_from(earlier, table_keys_of(self.chapter.id()));
            self.chapter.set_state(state);
        }
    }

    /// The example's links name it only if they say something about it.
    pub(super) fn write_stamp(&self, state: &mut State) {
        if !self.is_at_table() {
            return;
        }
        let pinned = self.pin.as_ref().map(|pin| pin.0.chapter().state());
        let mut states = pinned.into_iter().chain([self.chapter.state()]);
        if self.chapter.table().is_some() || states.any(|it| has_choices(self.chapter.id(), it)) {
            state.set(KEY, self.chapter.table_stamp());
        }
    }

    /// Makes a link to the chapter `id` fit the table at hand. Returns whether it was for another.
    pub(super) fn match_table(
        &mut self,
        id: &str,
        state: &mut State,
        is_arriving: bool,
        notices: &mut Vec<Notice>,
    ) -> bool {
        let keys = table_keys_of(id);
        if keys.is_empty() {
            return false;
        }
        let stamp = self.chapter.table_stamp();
        let is_own = stamp != Upload::EXAMPLE_STAMP;
        let remembered = self.table_choices.of(stamp).cloned().unwrap_or_default();
        match state.remove(KEY) {
            Some(named) if named == stamp => {}
            Some(named) => {
                if self.table_choices.of(&named).is_none() {
                    self.table_choices.keep(&named, state);
                }
                if has_choices(id, state) && !self.mode.embed {
                    let problem = "Some of its settings are for another table".into();
                    let notice = Notice::new(problem, "leaving those out");
                    notices.push(Notice { is_fault: false, ..notice });
                }
                state.copy_from(&remembered, keys);
                return true;
            }
            // Someone wrote this link, for whichever table is open.
            None if has_choices(id, state) => {}
            None if is_own && *state == State::default() => *state = remembered,
            None if is_own || is_arriving => state.copy_from(&remembered, keys),
            None => {}
        }
        false
    }
}

fn has_choices(id: &str, state: &State) -> bool {
    table_keys_of(id).iter().any(|key| state.has(key))
}
