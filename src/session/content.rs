//! What a session has open.

use super::lesson_player::LessonPlayer;
use super::place::Place;
use crate::contents::Tool;

#[derive(Default)]
pub enum Content {
    /// The chapter by itself.
    #[default]
    Chapter,
    /// One step of a lesson, whose figure is the chapter.
    Step(Box<LessonPlayer>),
    /// A lesson that is being read. Its figures have sessions of their own.
    Article {
        place: Place,
        /// That which opened it.
        link: String,
    },
    Tool(Tool),
}

impl Content {
    pub fn player(&self) -> Option<&LessonPlayer> {
        if let Self::Step(player) = self { Some(player) } else { None }
    }

    pub fn player_mut(&mut self) -> Option<&mut LessonPlayer> {
        if let Self::Step(player) = self { Some(player) } else { None }
    }

    pub fn article(&self) -> Option<&Place> {
        if let Self::Article { place, .. } = self { Some(place) } else { None }
    }

    pub fn tool(&self) -> Option<Tool> {
        if let Self::Tool(tool) = self { Some(*tool) } else { None }
    }

    /// In a lesson, however that is shown.
    pub fn place(&self) -> Option<&Place> {
        self.player().map(|player| &player.place).or(self.article())
    }
}
