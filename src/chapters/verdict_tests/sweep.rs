//! The states that are visited.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use crate::chapters::CHAPTERS;
use crate::controls::{Control, Widget};
use crate::jobs::{Request, Runner};
use crate::open_chapter::{OpenChapter, Waiting, job_kind};

#[derive(Clone, Copy)]
pub struct Sweep {
    pub chapter: &'static str,
    /// How many places each slider visits, its ends included: from the defaults, and from a preset.
    pub stops: [u32; 2],
    /// Each visits every way to take one query from each of its lists.
    pub grids: &'static [&'static [&'static [&'static str]]],
    /// What a job ends with. `None` leaves the chapter waiting for it.
    pub outcome: fn(&OpenChapter, &Request) -> Option<Vec<u8>>,
}

impl Sweep {
    pub const fn of(chapter: &'static str, stops: [u32; 2]) -> Self {
        Self { chapter, stops, grids: &[], outcome: computed }
    }

    /// Each has run its jobs, but for the first: the defaults while they wait.
    pub fn states(&self) -> impl Iterator<Item = OpenChapter> {
        let mut links = BTreeSet::new();
        let about = CHAPTERS.iter().map(|it| it.about()).find(|it| it.id == self.chapter).unwrap();
        let presets = about.presets.iter().map(|preset| (preset.1, self.stops[1]));
        for (query, stops) in presets.chain([("", self.stops[0])]) {
            let start = self.finished(self.opened(query));
            links.insert(start.link());
            for control in start.controls().filter(|it| !it.disabled && !it.is_selector) {
                for text in settings(control, stops) {
                    let mut chapter = start.fork();
                    chapter.set(control.key, &text).unwrap();
                    links.insert(chapter.link());
                }
            }
        }
        let crossed = self.grids.iter().flat_map(|grid| queries(grid));
        links.extend(crossed.map(|query| self.opened(&query).link()));
        let finished = links
            .into_iter()
            .map(|link| self.finished(self.opened(link.split_once('?').unwrap_or_default().1)));
        [self.opened("")].into_iter().chain(finished)
    }

    pub fn opened(&self, query: &str) -> OpenChapter {
        let mut chapter = OpenChapter::default();
        chapter.name_parts(["tangents", "overlap", "wall"].map(String::from).into());
        let notices = chapter.open(&format!("{}?{query}", self.chapter));
        assert!(notices.iter().all(|notice| !notice.is_fault), "{notices:?} at {query}");
        chapter
    }

    pub fn finished(&self, mut chapter: OpenChapter) -> OpenChapter {
        while let Some(request) = chapter.request().cloned() {
            let Some(outcome) = (self.outcome)(&chapter, &request) else { break };
            chapter.finish(request.name, request.job, &outcome).unwrap();
        }
        chapter
    }
}

/// Runs each job once, since many controls leave it as it was.
pub fn computed(_: &OpenChapter, request: &Request) -> Option<Vec<u8>> {
    type Outcomes = HashMap<(&'static str, Vec<u8>), Vec<u8>>;
    thread_local!(static KNOWN: RefCell<Outcomes> = RefCell::default());
    let run = || Runner::default().run(job_kind(request.name).unwrap(), request).unwrap();
    let key = (request.name, request.job.clone());
    Some(KNOWN.with_borrow_mut(|known| known.entry(key).or_insert_with(run).clone()))
}

fn settings(control: &Control, stops: u32) -> Vec<String> {
    match (&control.widget, &control.track) {
        _ if stops == 0 => Vec::new(),
        (_, Some(track)) => (0..stops)
            .map(|stop| track.value(stop * track.last() / (stops - 1)).to_string())
            .collect(),
        (Widget::Choice { options, .. }, _) => options.iter().map(|it| it.id.into()).collect(),
        (Widget::Toggle { .. }, _) => vec!["0".into(), "1".into()],
        (Widget::Button, _) => vec!["1".into()],
        _ => Vec::new(),
    }
}

fn queries(grid: &[&[&str]]) -> Vec<String> {
    grid.iter().fold(vec![String::new()], |queries, list| {
        queries
            .iter()
            .flat_map(|query| list.iter().map(move |more| format!("{query}&{more}")))
            .collect()
    })
}
