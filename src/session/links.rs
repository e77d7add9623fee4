//! The links of a session: its own, and those that lead on from it.

use super::content::Content;
use super::display_mode::DisplayMode;
use super::lesson_player::{GUESS, Phase};
use super::place::Origin;
use super::{Session, pin};
use crate::contents::Tool;
use crate::controls::State;
use crate::lesson::BUILT_IN;
use crate::open_chapter::{Link, Menu, split_link};

impl Session {
    pub fn link(&self) -> String {
        let (id, state) = match &self.content {
            Content::Chapter => (self.chapter.id(), self.chapter.state().clone()),
            Content::Step(player) => (player.place.origin.id(), player.keys(&self.chapter)),
            Content::Article { link, .. } => return link.clone(),
            Content::Tool(tool) => (tool.id(), State::default()),
        };
        self.framed(id, state)
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.content.place().map(|place| &place.origin)
    }

    /// A link that keeps the mode, for another chapter or step.
    pub(super) fn address(&self, id: &str, mut state: State) -> String {
        self.mode.write_mode(&mut state);
        format!("#/{id}{state}")
    }

    /// A link that keeps the chosen parts and the pin as well, for another state of this chapter.
    pub(super) fn framed(&self, id: &str, mut state: State) -> String {
        self.mode.write(&mut state);
        self.write_stamp(&mut state);
        if let Some(pin) = &self.pin {
            state.set(pin::KEY, pin.text());
        }
        format!("#/{id}{state}")
    }

    /// Where a step back leads: from an answer to its question, and from there to the last answer.
    pub fn link_before(&self) -> Option<String> {
        let player = self.content.player()?;
        let (place, is_asking) = (&player.place, player.phase == Phase::Asking);
        let index = player.index().checked_sub(usize::from(is_asking))?;
        let mut keys = place.keys_of(Some(index));
        if !is_asking {
            keys.copy_from(&player.keys(&self.chapter), &[GUESS]);
        } else if !place.lesson.is_homework && place.lesson.steps[index].question.is_some() {
            keys.set("reveal", "1");
        }
        Some(self.address(place.origin.id(), keys))
    }

    pub fn menu(&self) -> Menu {
        let mut menu = self.chapter.menu();
        let current = self
            .content
            .place()
            .map(|place| place.origin.id())
            .or(self.content.tool().map(Tool::id));
        let chapters = menu.courses.iter_mut().flat_map(|course| &mut course.chapters);
        for link in chapters.map(|(link, _)| link).chain([&mut menu.home]) {
            let (id, state) = split_link(&link.href);
            link.href = self.address(id, state);
            link.current &= current.is_none();
        }
        for entry in &BUILT_IN {
            let mut state = State::default();
            let variant = entry.is_homework.then(|| self.menu_variant(entry)).flatten();
            if let Some(variant) = variant.filter(|&variant| variant != 1) {
                state.set("variant", variant.to_string());
            }
            let link = Link {
                label: entry.name.into(),
                href: self.address(entry.id, state),
                current: current == Some(entry.id),
            };
            match entry.course {
                Some(course) => menu.courses[course].decks.push(link),
                None => menu.essays.push(link),
            }
        }
        let link_to = |tool: Tool, href| Link {
            label: tool.name().into(),
            href,
            current: self.content.tool() == Some(tool),
        };
        let lists =
            Tool::FOR_FINDING.map(|it| link_to(it, self.address(it.id(), State::default())));
        menu.lists.extend(lists);
        let tools =
            Tool::FOR_TEACHERS.map(|it| (link_to(it, format!("#/{}", it.id())), it.purpose()));
        menu.tools.extend(tools);
        if let Some(player) = self.content.player() {
            let place = &player.place;
            menu.steps.extend(place.lesson.steps.iter().enumerate().map(|(index, step)| Link {
                label: step.name.clone().into(),
                href: self.address(place.origin.id(), place.keys_of(Some(index))),
                current: index == player.index() && player.worksheet.is_none(),
            }));
        }
        menu
    }

    /// The same state, on a projector or not.
    pub fn link_presenting(&self, present: bool) -> String {
        let (id, mut state) = self.unframed();
        DisplayMode { present, ..self.mode.clone() }.write(&mut state);
        format!("#/{id}{state}")
    }

    /// The id and the keys of its link, without those of the display mode.
    pub(super) fn unframed(&self) -> (String, State) {
        let link = self.link();
        let (id, mut state) = split_link(&link);
        DisplayMode::take(&mut state, &mut Vec::new());
        (id.into(), state)
    }
}
