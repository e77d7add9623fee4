//! What one reader has open in one figure: a chapter, and the lesson, display mode, pin and table that go with it.

mod article;
mod background_state;
mod display_mode;
mod glide;
mod guess;
mod lesson_player;
mod links;
mod notice;
mod open_chapter;
mod pin;
mod question_view;
mod screen_state;
mod table;
#[cfg(test)]
mod tests;
mod waiting;

pub use article::Article;
pub use notice::Notice;
pub use open_chapter::{Link, Menu, OpenChapter, Page, split_link};
pub use waiting::{Aftermath, Waiting, job_kind};

use self::background_state::BackgroundState;
use self::display_mode::DisplayMode;
use self::glide::Glide;
use self::lesson_player::{GUESS, LessonPlayer, Place};
use self::pin::Pin;
use crate::Error;
use crate::controls::State;
use crate::figure::Point;
use crate::jobs::Request;
use crate::lesson::{BuiltIn, Prose};

#[derive(Default)]
pub struct Session {
    chapter: OpenChapter,
    player: Option<LessonPlayer>,
    /// A lesson that is being read, with the link that opened it. The session then shows no figure itself.
    article: Option<(Place, String)>,
    /// The move that a phrase has started.
    glide: Option<Glide>,
    /// Whether it fills the page, and so may show a whole lesson.
    pub is_page: bool,
    mode: DisplayMode,
    pin: Option<Pin>,
    /// The state that a frame was given, which Reset goes back to.
    embedded: Option<State>,
    /// That of the latest exercises, which the menu keeps for the reader.
    variant: Option<u64>,
}

impl Session {
    /// Opens a whole address, its fragment, or `chapter?query`. Whatever is wrong with it is
    /// repaired, and the repairs are returned in words.
    pub fn open(&mut self, link: &str) -> Vec<Notice> {
        let notices = self.restore(link);
        self.embedded = self.mode.embed.then(|| self.chapter.state().clone());
        notices
    }

    /// As [`open`](Self::open), for a link that the reader has been at before.
    pub fn restore(&mut self, link: &str) -> Vec<Notice> {
        let place = |session: &Self| {
            (session.chapter.id(), session.player.as_ref().map(|it| (it.index(), it.phase)))
        };
        let left = place(self);
        let (id, mut state) = split_link(link);
        let mut notices = Vec::new();
        self.mode = DisplayMode::take(&mut state, &mut notices);
        let pinned = state.remove(pin::KEY);
        let may_be_read = !self.mode.present && !self.mode.embed;
        let lesson = BuiltIn::find(id)
            .map(|entry| Place::take(entry, &mut state, may_be_read, &mut notices));
        let stage = lesson.as_ref().and_then(|place| place.step()?.stage.as_ref());
        let by_link = self.mode.figures.iter().chain(&self.mode.controls).flatten();
        self.chapter.name_parts(
            by_link.chain(stage.into_iter().flat_map(|it| it.names())).cloned().collect(),
        );
        self.variant = lesson
            .as_ref()
            .filter(|it| it.lesson.is_homework)
            .map(|it| it.variant)
            .or(self.variant);
        (self.player, self.article, self.glide, self.pin) = Default::default();
        match lesson {
            // The step's own figure reads the rest of the link.
            Some(place) if place.is_read && self.is_page => {
                self.article = Some((place, link.into()));
                return notices;
            }
            Some(place) => {
                self.player =
                    Some(LessonPlayer::open(place, state, &mut self.chapter, &mut notices))
            }
            None => notices.extend(self.chapter.open_state(id, state)),
        }
        if place(self) != left {
            self.embedded = None;
        }
        self.mode.fit_to(&self.chapter, &mut notices);
        self.pin = pinned.map(|text| Pin::open(&text, &self.chapter, &mut notices));
        notices
    }

    /// Neither an article nor a step that comes before any figure does.
    fn has_figure(&self) -> bool {
        self.article.is_none() && self.player.as_ref().is_none_or(|player| player.stage().is_some())
    }

    pub fn article(&self) -> Option<Article> {
        self.article.as_ref().map(|(place, _)| Article::of(&place.lesson))
    }

    /// For a step that is shown alone. The first has the lesson's opening too.
    pub fn step_prose(&self) -> Prose {
        let Some(player) = &self.player else { return Prose::new() };
        let opening = player
            .place
            .lesson
            .opening
            .iter()
            .filter(|_| player.index() == 0 && !player.place.entry.is_essay);
        opening
            .chain(player.place.step().into_iter().flat_map(|step| &step.prose))
            .cloned()
            .collect()
    }

    /// The reader has scrolled to another step: from 1, or 0 for the top of an article.
    pub fn move_to_step(&mut self, number: usize) {
        if let Some((place, link)) = &mut self.article {
            place.move_to(number);
            *link = place.link();
        }
        self.player.iter_mut().for_each(|player| player.place.move_to(number));
    }

    /// Starts the move to a phrase's keys, which [`glide_to`](Self::glide_to) then carries on.
    /// Returns how many seconds it should take.
    pub fn start_glide(&mut self, keys: &str) -> f64 {
        let mut end = self.chapter.fork();
        end.overlay(&State::parse(keys));
        self.glide.insert(Glide::between(&self.chapter, &end)).seconds()
    }

    pub fn glide_to(&mut self, share: f64) {
        if let Some(state) = self.glide.as_ref().map(|glide| glide.at(share)) {
            self.edit(|chapter| chapter.set_state(state));
        }
    }

    pub fn chapter(&self) -> &OpenChapter {
        &self.chapter
    }

    /// Changes the chapter, which ends any reveal where it is.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut OpenChapter) -> T) -> T {
        let Some(player) = &mut self.player else { return change(&mut self.chapter) };
        let before = self.chapter.state().clone();
        let result = change(&mut self.chapter);
        player.interrupt(&self.chapter, &before);
        result
    }

    /// A reveal plays on.
    pub fn choose_panel(&mut self, name: &str) {
        self.chapter.choose_panel(name);
    }

    /// Sets one of the chapter's controls, or the guess.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match &mut self.player {
            Some(player) if key == GUESS => player.set_guess(text),
            _ => {
                let result = self.edit(|chapter| chapter.set(key, text));
                // Where the controls are the answer, its mark must not stand beside a refusal.
                if let Some(player) =
                    self.player.as_mut().filter(|it| it.has_goal() && result.is_err())
                {
                    player.guess = None;
                }
                result
            }
        }
    }

    pub fn drag(&mut self, handle: &str, to: Point) {
        match &mut self.player {
            Some(player) if handle == GUESS => player.drag_marker(to),
            _ => self.edit(|chapter| chapter.drag(handle, to)),
        }
    }

    /// Goes back to what was embedded, to the beat, or to the chapter's defaults.
    pub fn reset(&mut self) {
        let state = self.embedded.as_ref().or(self.player.as_ref().map(LessonPlayer::saved));
        let state = state.cloned().unwrap_or_default();
        self.edit(|chapter| chapter.open_state(chapter.id(), state));
    }

    /// Starts the reveal, which [`play_to`](Self::play_to) then carries on. Returns its length in seconds.
    pub fn reveal(&mut self) -> f64 {
        self.embedded = None;
        self.player.as_mut().map_or(0.0, |player| player.start_reveal(&mut self.chapter))
    }

    pub fn play_to(&mut self, share: f64) {
        self.player.iter_mut().for_each(|player| player.play_to(share, &mut self.chapter));
    }

    pub fn toggle_pin(&mut self) {
        self.pin = self.pin.is_none().then(|| Pin(BackgroundState::new(self.chapter.fork())));
    }

    fn backgrounds(&mut self) -> impl Iterator<Item = &mut BackgroundState> {
        let of_player = self.player.iter_mut().flat_map(|player| &mut player.backgrounds);
        of_player.chain(self.pin.iter_mut().map(|pin| &mut pin.0))
    }

    /// Gives up on every outstanding job.
    pub fn cancel(&mut self) {
        self.pin.take_if(|pin| pin.0.request().is_some());
        if let Some(player) = &mut self.player {
            player.backgrounds.retain(|background| background.request().is_none());
        }
        self.edit(OpenChapter::cancel);
    }
}

impl Waiting for Session {
    /// First for what is on show, then for what is compared with it.
    fn request(&self) -> Option<&Request> {
        let of_player = self.player.iter().flat_map(|player| &player.backgrounds);
        let mut backgrounds = of_player.chain(self.pin.iter().map(|pin| &pin.0));
        self.chapter
            .request()
            .filter(|_| self.has_figure())
            .or_else(|| backgrounds.find_map(BackgroundState::request))
    }

    fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<Aftermath, Error> {
        let mut was_background = false;
        for background in self.backgrounds() {
            was_background |= background.finish(name, &job, outcome)?;
        }
        if was_background && !self.chapter.waits_for(name, &job) {
            return Ok(Aftermath::default());
        }
        let aftermath = self.chapter.finish(name, job, outcome)?;
        self.pin.take_if(|pin| self.chapter.has_other_table(pin.0.chapter()));
        Ok(aftermath)
    }
}
