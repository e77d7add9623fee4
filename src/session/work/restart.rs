//! Replacing a student's work as a whole: with nothing, or with what they once handed in.

use serde::Serialize;

use super::hand_in::{HandIn, LONGEST_NAME};
use super::recording::{start_of_names, stored_as};
use crate::notation::cut;
use crate::session::Session;
use crate::session::place::Place;

/// What carrying on from a hand-in comes to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Resumption {
    pub name: String,
    /// To the homework, with the hand-in's numbers.
    pub link: String,
    /// Whether this browser has answers for those numbers that the hand-in lacks.
    pub replaces_work: bool,
}

impl Session {
    /// Removes the work on every variant. The numbers stay as they are.
    pub fn start_afresh(&self) {
        let Some(place) = self.homework_place() else { return };
        let names = self.shared.store.names(&start_of_names(place.origin.edition()));
        names.iter().for_each(|name| self.shared.store.forget(name));
    }

    /// Changes nothing. Fails with the rest of a sentence that begins with the file's name.
    pub fn resumption(&self, file: &[u8]) -> Result<Resumption, String> {
        let (place, hand_in) = self.own_hand_in(file)?;
        let answers = hand_in.taken_over(&place).answers;
        Ok(Resumption {
            name: cut(hand_in.name.trim(), LONGEST_NAME),
            link: self.address(place.origin.id(), place.keys_of(place.index)),
            replaces_work: self.work(&place).answers.iter().any(|it| !answers.contains(it)),
        })
    }

    /// Makes a hand-in's answers the stored ones, unless [`resumption`](Self::resumption) refuses it.
    pub fn carry_on(&self, file: &[u8]) {
        let Ok((place, hand_in)) = self.own_hand_in(file) else { return };
        let work = hand_in.taken_over(&place);
        self.shared.come_back_to(&place);
        self.shared.store.remember(&stored_as(place.origin.edition(), place.variant), &work.text());
    }

    fn own_hand_in(&self, file: &[u8]) -> Result<(Place, HandIn), String> {
        let hand_in = HandIn::read(file)?;
        let open = self.homework_place().ok_or("is for homework, which this is not")?;
        let title = cut(&hand_in.title, LONGEST_NAME);
        if hand_in.lesson != open.origin.edition() {
            return Err(if title == open.origin.name() {
                format!("is for another version of “{title}”; open the one that you answered")
            } else {
                format!("is for another lesson, “{title}”")
            });
        }
        hand_in.check_length(open.lesson.questions().count())?;
        let variant = if open.origin.is_varied() { hand_in.variant } else { open.variant };
        Ok((Place { variant, lesson: open.origin.lesson(variant), ..open.clone() }, hand_in))
    }
}
