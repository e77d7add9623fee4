//! What a session puts on the screen: the chapter's view, less what is veiled or not chosen.

use serde::Serialize;

use super::display_mode::DisplayMode;
use super::lesson_player::Phase;
use super::question_view::QuestionView;
use super::{Session, pin};
use crate::chapters::{Verdict, View};
use crate::figure::Figure;
use crate::lesson::{Ask, Staging, Veil};
use crate::session::{Page, split_link};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ScreenState {
    pub page: Page,
    pub question: Option<QuestionView>,
    pub mode: DisplayMode,
    pub is_pinned: bool,
}

impl Session {
    /// A drag is spared the folded controls, unless `with_folded`.
    pub fn show(&self, with_folded: bool) -> (ScreenState, View) {
        let mut view = self.chapter.view();
        let question = self.player.as_ref().map(|player| {
            let is_right = player.is_right(&self.chapter, &view);
            let is_solved = player.deck.is_homework && is_right == Some(true);
            let is_told = player.phase != Phase::Asking || is_solved;
            // A goal is reached by watching the verdict.
            if !is_told && !matches!(player.beat().ask, Ask::Goal(_)) {
                (view.verdict, view.sheet) = (Verdict::new("", ""), None);
                view.readouts.clear();
                view.is_stale = false;
            }
            self.question(player, is_right, is_told)
        });
        let beat = self.player.as_ref().map(|player| player.beat());
        let is_chosen = |name: &str, by_link: &Option<Vec<String>>, by_beat: Option<&[&str]>| {
            let by_link = by_link.as_ref().map(|names| names.iter().any(|other| other == name));
            by_link.or(by_beat.map(|names| names.contains(&name)))
        };

        let figures = beat.map(|beat| beat.figures);
        view.figures.retain(|it| is_chosen(it.name, &self.mode.figures, figures) != Some(false));
        let is_veiled = question.as_ref().is_some_and(|it| !it.is_revealed && it.answer.is_none());
        view.figures.iter_mut().for_each(|figure| self.stage(figure, is_veiled));

        let controls = beat.map(|beat| beat.controls);
        let has_choice = controls.is_some() || self.mode.controls.is_some();
        let mut page = self.chapter.page(&view, with_folded || has_choice);
        if has_choice {
            page.groups.retain_mut(|group| {
                group.folded = false;
                let chosen = |key| is_chosen(key, &self.mode.controls, controls) == Some(true);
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
        let (mode, is_pinned) = (self.mode.clone(), self.pin.is_some());
        (ScreenState { page, question, mode, is_pinned }, view)
    }

    fn stage(&self, figure: &mut Figure, is_veiled: bool) {
        let mut pinned = self.pin.as_ref().map(|pin| &pin.0);
        let (mut omitted, mut is_covered) = (Vec::new(), false);
        for (player, staging) in self
            .player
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
                Staging::KeepStart => pinned = pinned.or(player.backgrounds.first()),
                _ => {}
            }
        }
        if let Some(pinned) = pinned.filter(|_| !is_covered) {
            pin::draw(pinned, &self.chapter, &omitted, figure);
        }
        self.player.iter().for_each(|player| player.draw_marker(figure));
    }

    /// Every setting, in words: `a = 0.01, b = 0.01, …`.
    pub fn settings(&self) -> String {
        self.chapter.settings().collect::<Vec<_>>().join("; ")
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
