//! The reader's place in a deck: the beat, the guess, and how far the reveal has got.

use super::background_state::BackgroundState;
use super::display_mode::{take_flag, take_number};
use crate::chapters::View;
use crate::controls::{Domain, LARGEST, State};
use crate::figure::{Dash, Figure, Handle, Label, Line, Motion, Point, Role};
use crate::lesson::{Answer, Ask, Beat, Deck, Moves, Outcome, Seen};
use crate::notation::{number, quote, round};
use crate::session::Waiting;
use crate::session::{Notice, OpenChapter};

/// The link's key, and the id of the marker's handle.
pub const GUESS: &str = "guess";
pub const MOST_VARIANTS: f64 = 1e9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    Asking,
    /// With the share of the drag that has been played.
    Playing(f64),
    Revealed,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Paper {
    Questions,
    Answers,
}

pub struct LessonPlayer {
    pub deck: &'static Deck,
    pub beats: Vec<Beat>,
    pub index: usize,
    /// The seed of the homework's numbers.
    pub variant: u64,
    /// The worksheet that is shown in place of the beat.
    pub paper: Option<Paper>,
    /// A choice counts from 1. For a goal, any value means that a check was asked for.
    pub guess: Option<f64>,
    pub phase: Phase,
    /// The chapter's state before the reveal, and after.
    ends: [State; 2],
    /// The same two, for an answer that is read from them.
    pub backgrounds: Vec<BackgroundState>,
}

impl LessonPlayer {
    /// Opens the beat that `state` names in `chapter`: as saved, or as the link's own keys have it.
    pub fn open(
        deck: &'static Deck,
        mut state: State,
        chapter: &mut OpenChapter,
        notices: &mut Vec<Notice>,
    ) -> Self {
        let variant =
            take_number(&mut state, "variant", Domain::WholeBetween(0.0, MOST_VARIANTS), notices);
        let variant = variant.filter(|_| deck.is_homework).unwrap_or(1.0) as u64;
        let beats = (deck.beats)(variant);
        let place =
            take_number(&mut state, "beat", Domain::WholeBetween(1.0, beats.len() as f64), notices);
        let index = place.unwrap_or(1.0) as usize - 1;
        let guess = take_number(&mut state, GUESS, guesses(&beats[index]), notices);
        let paper = state.remove("sheet").and_then(|text| match text.as_str() {
            "questions" if deck.is_homework => Some(Paper::Questions),
            "answers" if deck.is_homework => Some(Paper::Answers),
            _ => {
                notices.push(Notice::new(
                    format!("There is no sheet {}", quote(&text)),
                    "ignoring it",
                ));
                None
            }
        });
        let [is_revealed, is_own] =
            ["reveal", "own"].map(|key| take_flag(&mut state, key, notices));

        chapter.open(&beats[index].link);
        let mut after = chapter.fork();
        play(&beats[index].moves, &mut after, 0.0, 1.0);
        let ends = [chapter.state().clone(), after.state().clone()];
        let (phase, backgrounds) = (Phase::Asking, Vec::new());
        let mut player =
            Self { deck, beats, index, variant, paper, guess, phase, ends, backgrounds };
        if is_revealed {
            player.start_reveal(chapter);
            player.play_to(1.0, chapter);
        }
        if !is_own {
            // Typed keys adjust the saved state.
            player.saved().keys().for_each(|key| state.fill_from(player.saved(), key));
        }
        notices.extend(chapter.open_state(chapter.id(), state));
        player
    }

    pub fn beat(&self) -> &Beat {
        &self.beats[self.index]
    }

    /// The state that the beat shows now, unless the reader has moved something.
    pub fn saved(&self) -> &State {
        &self.ends[usize::from(self.phase != Phase::Asking)]
    }

    pub fn has_moved(&self, chapter: &OpenChapter) -> bool {
        !matches!(self.phase, Phase::Playing(_)) && !chapter.has_settings_of(self.saved(), &[])
    }

    /// The keys that name a beat of this deck, before anything has happened in it.
    pub fn keys_of(&self, index: usize) -> State {
        let mut state = State::default();
        if index > 0 {
            state.set_number("beat", index as f64 + 1.0);
        }
        if self.variant != 1 {
            state.set("variant", self.variant.to_string());
        }
        state
    }

    pub fn keys(&self, chapter: &OpenChapter) -> State {
        let mut state = self.keys_of(self.index);
        if let Some(paper) = self.paper {
            state.set("sheet", if paper == Paper::Answers { "answers" } else { "questions" });
        }
        if let Some(guess) = self.guess {
            state.set_number(GUESS, guess);
        }
        if self.phase != Phase::Asking {
            state.set("reveal", "1");
        }
        if !matches!(self.phase, Phase::Playing(_)) && chapter.state() != self.saved() {
            state.set("own", "1");
            chapter.state().keys().for_each(|key| state.fill_from(chapter.state(), key));
        }
        state
    }

    pub fn set_guess(&mut self, text: &str) -> Result<(), String> {
        if self.phase != Phase::Asking {
            return Err("The answer is out, so the guess stays as it was".into());
        }
        // The last answer's mark must not stand beside the refusal of this one.
        self.guess = None;
        if !text.trim().is_empty() {
            let guess = guesses(self.beat()).read(text);
            self.guess = Some(guess.map_err(|fault| format!("Your answer {}", fault.problem))?);
        }
        Ok(())
    }

    pub fn drag_marker(&mut self, to: Point) {
        if let (Ask::Marker { motion, .. }, Phase::Asking) = (&self.beat().ask, self.phase) {
            self.guess = Some(round(to[usize::from(*motion == Motion::Vertical)], 3));
        }
    }

    pub fn start_reveal(&mut self, chapter: &mut OpenChapter) {
        self.phase = Phase::Playing(0.0);
        if matches!(self.beat().answer, Answer::Read(_)) {
            self.backgrounds = Vec::from(self.ends.clone().map(|state| {
                let mut end = chapter.fork();
                end.open_state(chapter.id(), state);
                BackgroundState::new(end)
            }));
        }
        if matches!(self.beat().ask, Ask::Goal(_)) {
            self.guess = None;
        }
        chapter.open_state(chapter.id(), self.ends[0].clone());
    }

    pub fn play_to(&mut self, share: f64, chapter: &mut OpenChapter) {
        let Phase::Playing(played) = self.phase else { return };
        if share < 1.0 {
            play(&self.beat().moves, chapter, played, share);
            self.phase = Phase::Playing(share.max(played));
        } else {
            chapter.open_state(chapter.id(), self.ends[1].clone());
            self.phase = Phase::Revealed;
        }
    }

    /// The reader has taken hold of the chapter, which was in the state `before`.
    pub fn interrupt(&mut self, chapter: &OpenChapter, before: &State) {
        if let Phase::Playing(_) = self.phase {
            self.phase = Phase::Revealed;
        }
        if matches!(self.beat().ask, Ask::Goal(_)) && !chapter.has_settings_of(before, &[]) {
            self.guess = None;
        }
    }

    /// Once it has been computed. The caller decides whether it may be shown.
    pub fn outcome(&self) -> Option<Outcome> {
        match (&self.beat().answer, &self.backgrounds[..]) {
            (Answer::Worked(outcome), _) => Some(outcome.clone()),
            (Answer::Read(read), [before, after]) => {
                Some(read(&Seen { before: before.view()?, after: after.view()? }))
            }
            _ => None,
        }
    }

    /// `view` is the chapter's own, with nothing hidden.
    pub fn is_right(&self, chapter: &OpenChapter, view: &View) -> Option<bool> {
        let (guess, value) = (self.guess?, self.outcome()?.value);
        Some(match &self.beat().ask {
            Ask::Choice(choices) => choices[guess as usize - 1].holds.contains(&value),
            Ask::Number { within, .. } => (guess - value).abs() <= *within,
            Ask::Marker { figure, motion, within } => {
                let figure = view.figures.iter().find(|other| other.name == *figure)?;
                let axis = if *motion == Motion::Vertical { &figure.y } else { &figure.x };
                (axis.fraction(guess) - axis.fraction(value)).abs() <= *within
            }
            // Until its fit has ended, the view is that of another attempt.
            Ask::Goal(_) if view.is_stale || chapter.request().is_some() => return None,
            Ask::Goal(is_reached) => {
                chapter.has_settings_of(&self.ends[0], self.beat().controls)
                    && is_reached(view, chapter.state())
            }
        })
    }

    /// The guess as a line across the figure, which can be dragged until the reveal.
    pub fn draw_marker(&self, on: &mut Figure) {
        let Ask::Marker { figure, motion, .. } = self.beat().ask else { return };
        let is_open = self.phase == Phase::Asking;
        if figure != on.name || !(is_open || self.guess.is_some()) {
            return;
        }
        let along = usize::from(motion == Motion::Vertical);
        let at = |across: f64| {
            let mut fractions = [across; 2];
            fractions[along] = 0.15;
            let mut point = on.at(fractions);
            point[along] = self.guess.unwrap_or(point[along]);
            point
        };
        let (ends, grip) = ([at(0.0), at(1.0)], at(0.3));
        let words =
            self.guess.map_or("drag to guess".into(), |x| format!("your guess, {}", number(x)));
        on.add(Line::new(Role::Prior, ends).dash(Dash::Dashed).width(1.25).named("your guess"));
        on.marks.insert(0, Label::new(Role::Prior, &words, [grip]).into());
        if is_open {
            on.add(Handle::new(GUESS, Role::Prior, motion, grip).named("Marker", words));
        }
    }
}

fn guesses(beat: &Beat) -> Domain {
    match &beat.ask {
        Ask::Choice(choices) => Domain::WholeBetween(1.0, choices.len() as f64),
        Ask::Number { label: Ask::PER_CENT, .. } => Domain::PerCentBetween(-LARGEST, LARGEST),
        _ => Domain::Real,
    }
}

fn play(moves: &Moves, chapter: &mut OpenChapter, from: f64, to: f64) {
    for (key, text) in moves.between(from, to) {
        if text == Moves::DEFAULT {
            chapter.unset(key);
        } else {
            chapter.set_nearest(key, &text);
        }
    }
}
