//! A chapter as it is read: each part of its prose puts a few panels and controls on the stage.

use serde::Serialize;

use super::Session;
use super::screen_state::ScreenState;
use crate::chapters::View;
use crate::controls::State;
use crate::lesson::{Stage, chapter_prose};
use crate::open_chapter::{Notice, OpenChapter};

pub struct Tour {
    chapter: &'static str,
    /// Each with its heading.
    parts: Vec<(String, Stage)>,
    /// The keys that the link set, whose controls stay in sight in every part.
    asked: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TourView {
    /// From 0.
    pub part: usize,
    pub count: usize,
    pub name: String,
    /// Whether every panel and control is on show, in place of the part's.
    pub is_bench: bool,
}

impl Tour {
    fn of(chapter: &OpenChapter, link: &State) -> Option<Self> {
        let steps = chapter_prose(chapter.id()).steps.into_iter().filter(|it| it.has_own_stage);
        let parts = Vec::from_iter(steps.filter_map(|step| Some((step.name, step.stage?))));
        let entrance = chapter.entrance();
        let asked = link.keys().filter(|key| link.get(key) != entrance.get(key));
        let asked = asked.map(str::to_owned).collect();
        (!parts.is_empty()).then_some(Self { chapter: chapter.id(), parts, asked })
    }
}

impl Session {
    /// For a chapter that has just been opened. Undo keeps the controls that `earlier` showed.
    pub(super) fn start_tour(
        &mut self,
        earlier: Option<Tour>,
        link: &State,
        notices: &mut Vec<Notice>,
    ) {
        let is_whole = self.is_page && !self.mode.embed && !self.mode.chooses_parts();
        if is_whole && self.content.player().is_none() {
            let same = earlier.filter(|tour| tour.chapter == self.chapter.id());
            self.tour = same.or_else(|| Tour::of(&self.chapter, link));
        }
        if let Some(count) = self.tour.as_ref().map(|tour| tour.parts.len())
            && self.mode.part >= count
        {
            let problem = format!("part must be at most {count} in this chapter");
            notices.push(Notice::new(problem, format!("using {count}")));
        }
        self.set_stage(self.mode.part);
    }

    /// The reader has come to another part of the prose, which changes no setting.
    pub fn turn_to_part(&mut self, part: usize) {
        if part != self.mode.part {
            self.chapter.forget_panel();
            self.set_stage(part);
        }
    }

    pub fn set_bench(&mut self, is_bench: bool) {
        self.mode.bench = is_bench;
        self.set_stage(self.mode.part);
    }

    fn set_stage(&mut self, part: usize) {
        let Some(Tour { parts, .. }) = &self.tour else {
            (self.mode.part, self.mode.bench) = (0, false);
            return;
        };
        self.mode.part = part.min(parts.len() - 1);
        let on_show = if self.mode.bench { &parts[..] } else { &parts[self.mode.part..][..1] };
        let figures = on_show.iter().flat_map(|(_, stage)| stage.figures.iter().flatten());
        let figures = Vec::from_iter(figures.cloned());
        let subject = figures.last().filter(|_| !self.mode.bench).cloned();
        self.chapter.attend_to(figures, subject);
    }

    /// As [`show`](Self::show), less what the part in sight is not about.
    pub fn show_stage(&self, with_folded: bool) -> (ScreenState, View) {
        let Some(Tour { parts, asked, .. }) = &self.tour else { return self.show(with_folded) };
        let (part, is_bench) = (self.mode.part, self.mode.bench);
        let (name, stage) = &parts[part];
        let (mut state, view) = self.show(with_folded || !is_bench);
        state.tour = Some(TourView { part, count: parts.len(), name: name.clone(), is_bench });
        if is_bench {
            return (state, view);
        }
        let page = &mut state.page;
        // The home page's switches bring panels of their own.
        if let Some(named) = stage.figures.as_ref().filter(|_| parts.len() > 1) {
            let mut names = Vec::from_iter(named.iter().map(String::as_str));
            if let Some(chosen) = self.chapter.panel().filter(|name| !names.contains(name)) {
                names.pop();
                names.push(chosen);
            }
            if page.panels.iter().any(|panel| names.contains(&panel.name)) {
                page.panels.retain(|panel| names.contains(&panel.name));
            }
        }
        let named = stage.controls.as_deref().unwrap_or_default();
        page.groups.retain_mut(|group| {
            let asked = if group.folded { &[][..] } else { asked };
            group.controls.retain(|it| named.iter().chain(asked).any(|key| key == it.key));
            group.folded = false;
            !group.controls.is_empty()
        });
        (state, view)
    }
}
