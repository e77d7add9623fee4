//! Curves that stay put, for comparison with the live ones.

use std::borrow::Cow;

use super::background_state::BackgroundState;
use crate::controls::State;
use crate::figure::{Dash, Figure, Label, Line, Mark, Role};
use crate::lesson::Part;
use crate::open_chapter::{Notice, OpenChapter};

pub const KEY: &str = "pin";

pub struct Pin(pub BackgroundState);

impl Pin {
    /// `text` is a query, with `:` and `;` in place of `=` and `&`.
    pub fn open(
        text: &str,
        beside: &OpenChapter,
        earlier: Option<&Self>,
        notices: &mut Vec<Notice>,
    ) -> Self {
        let mut chapter = beside.fork();
        let state = State::parse(&text.replace(':', "=").replace(';', "&"));
        let repairs = chapter.open_state(beside.id(), state).into_iter();
        notices.extend(repairs.map(|notice| Notice {
            problem: format!("In the pinned state, {}", notice.problem),
            ..notice
        }));
        earlier.inspect(|pin| pin.lend_to(&mut chapter));
        Self(BackgroundState::new(chapter))
    }

    pub fn lend_to(&self, chapter: &mut OpenChapter) {
        chapter.borrow_outcomes(self.0.chapter());
    }

    pub fn text(&self) -> String {
        self.0.chapter().state().to_string().replace('?', "").replace('=', ":").replace('&', ";")
    }
}

/// Lays the main curves of the same figure in `pinned` under this one's, unless they measure other things.
pub fn draw(pinned: &BackgroundState, live: &OpenChapter, omitted: &[Part], figure: &mut Figure) {
    let is_same = |old: &&Figure| {
        old.name == figure.name && old.x.measures_as(&figure.x) && old.y.measures_as(&figure.y)
    };
    let Some(old) = pinned.view().and_then(|view| view.figures.iter().find(is_same)) else {
        return;
    };
    let mut old = Cow::Borrowed(old);
    omitted.iter().for_each(|part| part.remove_from(old.to_mut()));
    let is_main =
        |line: &Line| !line.points.is_empty() && line.role != Role::Compare && line.opacity >= 0.5;
    let is_live = |line: &Line| {
        figure.marks.iter().any(|mark| matches!(mark, Mark::Line(now) if now.looks_like(line)))
    };
    let lines: Vec<Line> = old
        .marks
        .iter()
        .filter_map(|mark| match mark {
            Mark::Line(line) if is_main(line) && !is_live(line) => Some(ghost(line)),
            _ => None,
        })
        .collect();
    let Some(longest) = lines.iter().max_by_key(|line| line.points.len()) else { return };
    let inside: Vec<_> = longest.points.iter().copied().filter(|&p| figure.contains(p)).collect();
    let anchors = [4, 6, 3, 7, 2, 8].map(|tenths| inside.get(inside.len() * tenths / 10).copied());
    figure.add(Label::new(
        Role::Compare,
        name(pinned.chapter(), live),
        anchors.into_iter().flatten(),
    ));
    figure.marks.splice(0..0, lines.into_iter().map(Mark::from));
    figure.description += " Dotted curves show the pinned state.";
}

fn ghost(line: &Line) -> Line {
    let ghost = Line::new(Role::Compare, line.points.clone()).dash(Dash::Dotted).width(2.5);
    if line.name.is_empty() { ghost } else { ghost.named(format!("pinned: {}", line.name)) }
}

/// By the settings in which it differs, if they are few.
fn name(pinned: &OpenChapter, live: &OpenChapter) -> String {
    let now: Vec<String> = live.settings().collect();
    let others: Vec<String> = pinned.settings().filter(|setting| !now.contains(setting)).collect();
    match others.join(", ") {
        text if (1..=24).contains(&text.chars().count()) => format!("pinned at {text}"),
        _ => "pinned".into(),
    }
}
