//! The open chapter, its state, and the edits that the page reports.

mod jobs;
mod notice;
mod page;
mod sight;
mod table_reading;
#[cfg(test)]
mod tests;
mod waiting;

pub use notice::Notice;
pub use page::{Link, Menu, Page};
pub use waiting::{JobMessages, Waiting, job_kind};

use self::table_reading::TableReading;
use crate::chapters::{AnyChapter, CHAPTERS, Reading, Verdict, View};
use crate::controls::{Control, Form, Group, Memory, Repair, ShownIn, State, WINDOW};
use crate::figure::Point;
use crate::jobs::Request;
use crate::notation::quote;

/// A link with more faults than this is not worth listing in full.
const MOST_NOTICES: usize = 8;
const PANEL: &str = "panel";

pub struct OpenChapter {
    chapter: &'static dyn AnyChapter,
    state: State,
    /// The latest values of the keys that chapters share.
    carried: State,
    /// The chapter's parameters and controls for that state.
    reading: Box<dyn Reading>,
    groups: Vec<Group>,
    memory: Memory,
    requests: Vec<Request>,
    stale: Vec<ShownIn>,
    /// The chapter's keys that have no control.
    hidden: Vec<&'static str>,
    /// The last time that this chapter waited for nothing, which a cancel goes back to.
    last_ready: Option<(State, Memory)>,
    /// The same from before a table that has yet to be fitted. It outlasts a visit to another chapter.
    before_table: Option<(State, Memory)>,
    is_cancelled: bool,
    /// A file that is being read. Nothing changes until it is accepted.
    incoming_table: Option<TableReading>,
}

impl Default for OpenChapter {
    fn default() -> Self {
        Self::at(CHAPTERS[0], State::default(), Memory::default())
    }
}

/// The id and the state in a whole address, its fragment, or `chapter?query`.
pub fn split_link(link: &str) -> (&str, State) {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
    let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
    (path.trim_matches('/'), State::parse(query))
}

/// The keys of the chapter `id` that describe the reader's table.
pub fn table_keys_of(id: &str) -> &'static [&'static str] {
    CHAPTERS.iter().find(|chapter| chapter.about().id == id).map_or(&[], |it| it.table_keys())
}

impl OpenChapter {
    fn at(chapter: &'static dyn AnyChapter, mut state: State, memory: Memory) -> Self {
        let mut form = Form::new(&mut state, &memory);
        let (reading, Form { groups, requests, stale, hidden, .. }) =
            (chapter.read(&mut form), form);
        let (carried, last_ready) = (State::default(), None);
        Self {
            chapter,
            state,
            carried,
            reading,
            groups,
            memory,
            requests,
            stale,
            hidden,
            last_ready,
            before_table: None,
            is_cancelled: false,
            incoming_table: None,
        }
    }

    #[cfg(test)]
    pub fn open(&mut self, link: &str) -> Vec<Notice> {
        let (id, state) = split_link(link);
        self.open_state(id, state)
    }

    /// Whatever is wrong is repaired, and the repairs are returned in words.
    pub fn open_state(&mut self, id: &str, state: State) -> Vec<Notice> {
        let found = CHAPTERS.iter().find(|chapter| {
            chapter.about().id == id || (id == "home" && chapter.about().id.is_empty())
        });
        let mut notices = Vec::new();
        if found.is_none() {
            notices.push(Notice::new(
                format!("There is no chapter {}", quote(id)),
                "showing the overview",
            ));
        }
        self.chapter = *found.unwrap_or(&CHAPTERS[0]);
        (self.state, self.last_ready) = (state, None);

        // Keys that stand for others act as edits, once the rest is in place.
        let mut defaults = State::default();
        let mut form = Form::new(&mut defaults, &self.memory);
        self.chapter.read(&mut form);
        let Form { groups, hidden, .. } = form;
        let controls: Vec<&Control> = groups.iter().flat_map(|group| &group.controls).collect();
        let derived = controls.iter().filter(|control| control.derived);
        let edits: Vec<_> = derived
            .filter_map(|control| Some((control.key, self.state.remove(control.key)?)))
            .collect();

        let known =
            |key: &str| hidden.contains(&key) || controls.iter().any(|control| control.key == key);
        for key in
            self.state.keys().filter(|key| !known(key)).map(str::to_owned).collect::<Vec<_>>()
        {
            self.state.remove(&key);
            notices.push(Notice::new(
                format!("This chapter has no key {}", quote(&key)),
                "ignoring it",
            ));
        }
        self.hidden = hidden;
        notices.extend(self.settle());
        for (key, text) in edits {
            notices.extend(
                self.set(key, &text).err().map(|problem| Notice::new(problem, "ignoring it")),
            );
        }
        // The repairs of values come last, and matter more than a crowd of unknown keys.
        notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
        notices
    }

    /// Sets these keys as a link would, and leaves the others. An empty value takes a key out.
    pub fn overlay(&mut self, keys: &State) -> Vec<Notice> {
        let mut state = self.state.clone();
        for key in keys.keys() {
            match keys.get(key) {
                Some("") | None => drop(state.remove(key)),
                Some(text) => state.set(key, text),
            }
        }
        self.move_to(state)
    }

    /// Opens another state of this chapter, from which a cancel can still go back.
    pub fn move_to(&mut self, state: State) -> Vec<Notice> {
        let last_ready = self.last_ready.take();
        let notices = self.open_state(self.id(), state);
        self.last_ready = self.last_ready.take().or(last_ready);
        notices
    }

    /// For a state that this chapter has given out, and so needs no repair.
    pub fn set_state(&mut self, state: State) {
        self.state = state;
        self.settle();
    }

    /// Asks for figures and controls that the chapter does not usually show, from the next link on.
    pub fn name_parts(&mut self, names: Vec<String>) {
        (self.memory.named, self.memory.subject) = (names.into(), None);
    }

    pub fn known_keys(&self) -> Vec<&'static str> {
        let mut defaults = State::default();
        let mut form = Form::new(&mut defaults, &self.memory);
        self.chapter.read(&mut form);
        form.groups
            .iter()
            .flat_map(|group| &group.controls)
            .map(|control| control.key)
            .chain(form.hidden)
            .collect()
    }

    /// Sets a control from text, or says why not and changes nothing.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.control(key).ok_or_else(|| format!("This chapter has no control {}", quote(key)))?;
        let mut next = self.state.clone();
        next.set(key, text);
        self.reading
            .edit(key, &mut next, &self.memory)
            .map_err(|problem| format!("{key} {problem}"))?;
        self.state = next;
        self.settle();
        Ok(())
    }

    /// As [`set`](Self::set), for what a note on the table offers.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn accept(&mut self, key: &str, value: &str) -> Result<(), String> {
        let text = self.control(key).map(|it| it.text_for_offer(value));
        self.set(key, &text.unwrap_or_default())
    }

    /// As [`set`](Self::set), for a scripted drag, whose values may fall between whole numbers.
    pub fn set_nearest(&mut self, key: &str, text: &str) {
        if self.set(key, text).is_err() {
            self.state.set(key, text);
            self.settle();
        }
    }

    pub fn unset(&mut self, key: &str) {
        self.state.remove(key);
        self.settle();
    }

    pub fn slide(&mut self, key: &str, position: u32) -> Result<(), String> {
        let track = self.control(key).and_then(|control| control.track.as_ref());
        let track = track.ok_or_else(|| format!("This chapter has no slider {}", quote(key)))?;
        self.set(key, &crate::notation::exact(track.value(position)))
    }

    pub fn drag(&mut self, handle: &str, to: Point) {
        self.reading.drag(handle, to, &mut self.state);
        self.settle();
    }

    /// Whether the state is `other`, but for what is selected and for the `free` keys.
    pub fn has_settings_of(&self, other: &State, free: &[&str]) -> bool {
        let selectors = self.controls().filter(|it| it.is_selector).map(|it| it.key);
        let ignored: Vec<&str> =
            selectors.chain([PANEL, WINDOW]).chain(free.iter().copied()).collect();
        let mut other = other.clone();
        other.copy_from(&self.state, &ignored);
        other == self.state
    }

    /// The job that makes the file of this download button.
    pub fn download(&self, key: &str) -> Option<Request> {
        self.reading.download(key)
    }

    /// A copy in the same state, which shares the finished jobs and the table.
    pub fn fork(&self) -> Self {
        Self::at(self.chapter, self.state.clone(), self.memory.clone())
    }

    /// The state that its prose starts from. How the reader's table is read stays as it is.
    pub fn entrance(&self) -> State {
        let mut state = self.chapter.about().entrance();
        state.copy_from(&self.state, self.chapter.table_keys());
        state
    }

    pub fn preset(&self, place: usize) -> State {
        State::parse(self.chapter.about().presets.get(place).map_or("", |(_, query)| query))
    }

    pub fn id(&self) -> &'static str {
        self.chapter.about().id
    }

    pub fn name(&self) -> &'static str {
        self.chapter.about().name
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Each control's value, in words.
    pub fn settings(&self) -> impl Iterator<Item = String> {
        self.controls().filter_map(Control::setting)
    }

    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.groups.iter().flat_map(|group| &group.controls)
    }

    pub fn link(&self) -> String {
        format!("#/{}{}", self.chapter.about().id, self.state)
    }

    pub fn view(&self) -> View {
        let mut view = self.reading.view();
        self.stale.iter().for_each(|&shown_in| view.mark_stale(shown_in));
        if self.is_cancelled {
            view.verdict =
                Verdict::new("Cancelled", ": change any control, or reset, to start again.");
        } else if let Some(TableReading { name, .. }) =
            self.incoming_table.as_ref().filter(|_| self.takes_table())
        {
            view.verdict = Verdict::new("Reading", format!(" {}…", quote(name)));
        }
        view
    }

    fn control(&self, key: &str) -> Option<&Control> {
        self.controls().find(|control| control.key == key)
    }

    /// Brings the state within its limits, and the controls up to date with it.
    fn settle(&mut self) -> Vec<Notice> {
        let mut form = Form::new(&mut self.state, &self.memory);
        self.reading = self.chapter.read(&mut form);
        let Form { groups, repairs, requests, stale, .. } = form;
        (self.groups, self.requests, self.stale) = (groups, requests, stale);
        self.is_cancelled = false;
        self.requests.splice(..0, self.incoming_table.iter().map(Request::of));
        if self.requests.is_empty() {
            self.last_ready = Some((self.state.clone(), self.memory.clone()));
            if self.takes_table() {
                self.before_table = None;
            }
        }
        self.carried.copy_from(&self.state, &self.chapter.about().carries.concat());
        let notice = |Repair { key, problem, replacement, is_fault }| Notice {
            is_fault,
            ..Notice::new(format!("{key} {problem}"), format!("using {replacement}"))
        };
        repairs.into_iter().map(notice).collect()
    }
}
