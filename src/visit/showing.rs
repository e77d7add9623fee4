//! What a visit puts on the screen: the chapter's view, less what is veiled or not chosen.

use serde::Serialize;

use super::card::Card;
use super::framing::Framing;
use super::guide::Phase;
use super::{Visit, pin};
use crate::chapters::{Verdict, View};
use crate::figure::Figure;
use crate::lab::{Page, split_link};
use crate::lessons::{Ask, Staging, Veil};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Showing {
    pub page: Page,
    pub card: Option<Card>,
    pub framing: Framing,
    pub is_pinned: bool,
}

impl Visit {
    /// A drag is spared the folded controls, unless `with_folded`.
    pub fn show(&self, with_folded: bool) -> (Showing, View) {
        let mut view = self.lab.view();
        let card = self.guide.as_ref().map(|guide| {
            let is_right = guide.is_right(&self.lab, &view);
            let is_solved = guide.deck.is_homework && is_right == Some(true);
            let is_told = guide.phase != Phase::Asking || is_solved;
            // A goal is reached by watching the verdict.
            if !is_told && !matches!(guide.beat().ask, Ask::Goal(_)) {
                (view.verdict, view.sheet) = (Verdict::new("", ""), None);
                view.readouts.clear();
                view.is_stale = false;
            }
            self.card(guide, is_right, is_told)
        });
        let beat = self.guide.as_ref().map(|guide| guide.beat());
        let is_chosen = |name: &str, by_link: &Option<Vec<String>>, by_beat: Option<&[&str]>| {
            let by_link = by_link.as_ref().map(|names| names.iter().any(|other| other == name));
            by_link.or(by_beat.map(|names| names.contains(&name)))
        };

        let figures = beat.map(|beat| beat.figures);
        view.figures.retain(|it| is_chosen(it.name, &self.framing.figures, figures) != Some(false));
        let is_veiled = card.as_ref().is_some_and(|it| !it.is_revealed && it.answer.is_none());
        view.figures.iter_mut().for_each(|figure| self.stage(figure, is_veiled));

        let controls = beat.map(|beat| beat.controls);
        let has_choice = controls.is_some() || self.framing.controls.is_some();
        let mut page = self.lab.page(&view, with_folded || has_choice);
        if has_choice {
            page.groups.retain_mut(|group| {
                group.folded = false;
                let chosen = |key| is_chosen(key, &self.framing.controls, controls) == Some(true);
                group.controls.retain(|control| chosen(control.key));
                !group.controls.is_empty()
            });
        }
        if let Some(beat) = beat {
            stage_page(beat.staging, is_veiled, &mut page);
        }
        page.link = self.link();
        for preset in &mut page.presets {
            let (id, state) = split_link(&preset.href);
            preset.href = self.framed(id, state);
        }
        let (framing, is_pinned) = (self.framing.clone(), self.pin.is_some());
        (Showing { page, card, framing, is_pinned }, view)
    }

    fn stage(&self, figure: &mut Figure, is_veiled: bool) {
        let mut pinned = self.pin.as_ref().map(|pin| &pin.0);
        let (mut omitted, mut is_covered) = (Vec::new(), false);
        for (guide, staging) in self
            .guide
            .iter()
            .flat_map(|it| it.beat().staging.iter().map(move |staging| (it, staging)))
        {
            match *staging {
                Staging::Hide(name, veil) if is_veiled && name == figure.name => {
                    veil.cover(figure);
                    is_covered = true;
                }
                Staging::Omit(role) => {
                    figure.remove(role);
                    omitted.push(role);
                }
                Staging::Retitle(title) => figure.title = title.into(),
                Staging::KeepStart => pinned = pinned.or(guide.asides.first()),
                _ => {}
            }
        }
        if let Some(pinned) = pinned.filter(|_| !is_covered) {
            pin::draw(pinned, &self.lab, &omitted, figure);
        }
        self.guide.iter().for_each(|guide| guide.draw_marker(figure));
    }

    /// Every setting, in words: `a = 0.01, b = 0.01, …`.
    pub fn settings(&self) -> String {
        self.lab.settings().collect::<Vec<_>>().join("; ")
    }
}

fn stage_page(staging: &[Staging], is_veiled: bool, page: &mut Page) {
    for staging in staging {
        match *staging {
            Staging::Rename(key, label, hint) => {
                let controls = page.groups.iter_mut().flat_map(|group| &mut group.controls);
                controls
                    .filter(|it| it.key == key)
                    .for_each(|it| (it.label, it.hint) = (label, hint));
            }
            Staging::Withhold(key) if is_veiled => page.groups.retain_mut(|group| {
                group.controls.retain(|control| control.key != key);
                !group.controls.is_empty()
            }),
            Staging::Lead(name) => page.panels.iter_mut().for_each(|it| it.leads = it.name == name),
            Staging::Retitle(_) => page.verdict = Verdict::new("", ""),
            // A phone shows one figure: first the one that can be seen, and then the one revealed.
            Staging::Hide(name, Veil::Everything) => {
                page.panels.iter_mut().for_each(|it| it.leads = (it.name == name) != is_veiled);
            }
            _ => {}
        }
    }
}
