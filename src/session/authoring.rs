//! What a session offers to someone who is writing a lesson: its state as a step or a phrase, and its readouts.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Session;
use super::authored_table::columns_in_use;
use crate::controls::{Control, State, Upload, Widget};
use crate::lesson::{LessonFile, MOST_STEPS, Token};

/// Of a readout that is a list, so many are offered.
const MOST_ENTRIES: usize = 8;

/// A number that prose can quote, or a question ask for.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Quotable {
    /// As a lesson spells it: `best_gamma[2]`.
    pub name: String,
    pub label: &'static str,
    /// Its value now.
    pub text: String,
}

/// A draft with one more step.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Addition {
    pub text: String,
    /// The new step's, from 1.
    pub number: usize,
    /// Whether the step has brought a table into the lesson.
    pub has_new_table: bool,
}

impl Session {
    /// The lesson `draft`, with the present state as one more step.
    pub fn added_to(&self, draft: &str) -> Result<Addition, String> {
        let page = self.show_stage(false).0.page;
        let before = LessonFile::read(draft)?.lesson;
        if !self.has_figure() {
            return Err("there is no figure here to add".into());
        } else if before.steps.len() == MOST_STEPS {
            return Err(format!("a lesson may have at most {MOST_STEPS} steps"));
        }
        let carried = before.steps.last().and_then(|step| step.table.as_ref());
        // Without a table of its own, the step would show the one before in place of the example.
        let example = (self.chapter.takes_table() && carried.is_some()).then(Upload::example);
        let table = match self.chapter.table().or(example.as_ref()) {
            Some(upload) => Some((&upload.name, columns_in_use(&self.chapter, upload)?)),
            None => None,
        };
        let mut text = format!(
            "{}\n\n## {}\n\n```figure\nlink = \"{}{}\"\nfigures = {:?}\ncontrols = {:?}\n```\n",
            draft.trim_end(),
            self.chapter.name(),
            self.chapter.id(),
            table.as_ref().map_or(self.chapter.state(), |(_, (_, state))| state),
            Vec::from_iter(page.panels.iter().map(|panel| panel.name)),
            self.moved_controls(),
        );
        if let Some((name, (table, _))) = &table
            && !carried.is_some_and(|it| it.holds(table))
        {
            text += &data_block(name, table);
        }
        let after = LessonFile::read(text.trim_start())?;
        if after.lesson.steps.len() == before.steps.len() {
            return Err("your lesson ends inside a block; close that with ``` first".into());
        }
        let has_new_table = after.lesson.steps.last().is_some_and(|step| step.has_own_table);
        Ok(Addition { number: after.lesson.steps.len(), has_new_table, text: after.text })
    }

    /// Not those that only follow another, as a γ that is at its best does.
    fn moved_controls(&self) -> Vec<&'static str> {
        let (now, mut start) = (&self.chapter, self.chapter.fork());
        start.set_state(now.entrance());
        let is_moved = |it: &&Control| {
            let before = start.controls().find(|other| other.key == it.key);
            now.state().get(it.key) != start.state().get(it.key)
                && before.and_then(Control::setting) != it.setting()
        };
        // A table's menus say how it is read, which is the author's business.
        let is_wanted = |it: &&Control| {
            !it.disabled && (!now.takes_table() || matches!(it.widget, Widget::Slider { .. }))
        };
        now.controls().filter(is_moved).filter(is_wanted).map(|it| it.key).collect()
    }

    /// The keys of a phrase that moves the step's figure to where it is now. It undoes
    /// whatever another phrase sets, since it may come after that one.
    pub fn changes(&self) -> String {
        let Some(player) = self.content.player() else { return String::new() };
        let (start, now) = (&player.ends[0], self.chapter.state());
        if start == now {
            return String::new();
        }
        let so_far = player.place.lesson.steps.get(..=player.index()).unwrap_or_default();
        let phrases = so_far[so_far.iter().rposition(|it| it.has_own_stage).unwrap_or(0)..]
            .iter()
            .flat_map(|step| &step.prose)
            .filter_map(|token| match token {
                Token::Phrase { keys, .. } => Some(State::parse(keys)),
                _ => None,
            });
        let phrases = Vec::from_iter(phrases);
        let changed = now.keys().chain(start.keys()).filter(|key| start.get(key) != now.get(key));
        let keys = BTreeSet::from_iter(changed.chain(phrases.iter().flat_map(State::keys)));
        let pairs = keys.iter().map(|key| format!("{key}={}", now.get(key).unwrap_or_default()));
        pairs.collect::<Vec<_>>().join("&")
    }

    /// The listed readouts that have a value, whatever a question hides.
    pub fn quotables(&self) -> Vec<Quotable> {
        let readouts = if self.has_figure() { self.chapter.view().readouts } else { Vec::new() };
        let listed =
            readouts.into_iter().filter(|it| !it.label.is_empty() && !it.values.is_empty());
        let offers = listed.flat_map(|readout| {
            let offer = |name, text| Quotable { name, label: readout.label, text };
            match readout.entries {
                Some(entries) => (1..=MOST_ENTRIES)
                    .zip(entries)
                    .map(|(place, text)| offer(format!("{}[{place}]", readout.name), text))
                    .collect(),
                None => vec![offer(readout.name.into(), readout.text)],
            }
        });
        offers.collect()
    }
}

/// Its fence is longer than any in the table.
fn data_block(name: &str, table: &str) -> String {
    let longest = table.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    let name = name.replace(|c: char| c == '`' || c.is_control(), " ");
    format!("\n{fence}data {name}\n{}\n{fence}\n", table.trim_end_matches(['\r', '\n']))
}
