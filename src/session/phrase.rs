//! A phrase in the prose shows one state, whatever the reader did before pressing it.

use super::Session;
use super::glide::Glide;
use super::lesson_player::Phase;
use crate::controls::State;
use crate::open_chapter::OpenChapter;

/// The keys of a phrase, after those of every phrase that comes before it and is about the same figure.
#[derive(Debug, Clone, Default)]
pub struct Trail {
    pub phrases: Vec<String>,
    /// How many of them come before the step's question, if the last comes after it.
    pub before_question: Option<usize>,
}

impl Session {
    /// Starts the move to a phrase's state, which [`glide_to`](Self::glide_to) then carries on.
    /// Returns how many seconds it should take.
    pub fn start_glide(&mut self, trail: &Trail) -> f64 {
        let end = self.end_of(trail);
        self.glide.insert(Glide::between(&self.chapter, &end)).seconds()
    }

    /// As [`start_glide`](Self::start_glide), to one of the chapter's presets.
    pub fn start_preset(&mut self, place: usize) -> f64 {
        let mut end = self.chapter.fork();
        end.move_to(self.chapter.preset(place));
        self.glide.insert(Glide::between(&self.chapter, &end)).seconds()
    }

    pub fn glide_to(&mut self, share: f64) {
        if let Some(state) = self.glide.as_ref().map(|glide| glide.at(share)) {
            self.edit(|chapter| chapter.set_state(state));
        }
    }

    fn end_of(&self, Trail { phrases, before_question }: &Trail) -> OpenChapter {
        let (start, passed) = match (self.content.player(), *before_question) {
            // A reveal starts from the step's own state, and so undoes the phrases before it.
            (Some(player), Some(passed)) if player.phase != Phase::Asking => {
                (player.ends[1].clone(), passed)
            }
            (Some(player), _) => (player.ends[0].clone(), 0),
            (None, _) => (self.chapter.entrance(), 0),
        };
        let mut end = self.chapter.fork();
        end.set_state(start);
        for keys in phrases.iter().skip(passed) {
            end.overlay(&State::parse(keys));
        }
        end
    }
}
