//! A reader's guess: whether it is right, and the marker by which some are made.

use super::lesson_player::{GUESS, LessonPlayer, Phase};
use crate::chapters::View;
use crate::figure::{Dash, Figure, Handle, Label, Line, Motion, Point, Role};
use crate::lesson::{Alternative, Ask};
use crate::notation::{number, round};
use crate::open_chapter::{OpenChapter, Waiting};

/// From 0.
pub fn right_choice(choices: &[Alternative], value: f64) -> Option<usize> {
    choices.iter().position(|choice| choice.holds.contains(&value))
}

impl LessonPlayer {
    /// `view` is the chapter's own, with nothing hidden.
    pub fn is_right(&self, chapter: &OpenChapter, view: &View) -> Option<bool> {
        let (guess, value) = (self.guess.filter(|_| !self.is_tentative)?, self.outcome()?.value);
        Some(match &self.question()?.ask {
            Ask::Choice(choices) => right_choice(choices, value) == Some(guess as usize - 1),
            Ask::Number { tolerance, .. } => tolerance.accepts(guess, value),
            Ask::Marker { figure, motion, within } => {
                let figure = view.figures.iter().find(|other| other.name == figure)?;
                let axis = if *motion == Motion::Vertical { &figure.y } else { &figure.x };
                (axis.fraction(guess) - axis.fraction(value)).abs() <= *within
            }
            // Until its fit has ended, the view is that of another attempt.
            Ask::Goal(_) if view.is_stale || chapter.request().is_some() => return None,
            Ask::Goal(is_reached) => {
                let free: Vec<&str> =
                    self.stage()?.controls.iter().flatten().map(String::as_str).collect();
                chapter.has_settings_of(&self.ends[0], &free) && is_reached(view, chapter.state())
            }
        })
    }

    fn marker(&self) -> Option<(&str, Motion)> {
        match &self.question()?.ask {
            Ask::Marker { figure, motion, .. } => Some((figure, *motion)),
            _ => None,
        }
    }

    pub fn drag_marker(&mut self, to: Point) {
        if let (Some((_, motion)), Phase::Asking) = (self.marker(), self.phase) {
            self.guess = Some(round(to[usize::from(motion == Motion::Vertical)], 3));
            self.is_tentative = self.place.lesson.is_homework;
        }
    }

    /// The guess as a line across the figure, which can be dragged until the reveal.
    pub fn draw_marker(&self, on: &mut Figure) {
        let Some((figure, motion)) = self.marker() else { return };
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
