//! A smooth move from one state of a chapter to another.

use crate::controls::{Control, Domain, State, Widget};
use crate::notation::round;
use crate::open_chapter::OpenChapter;

pub struct Glide {
    end: State,
    /// Each control that moves, as it is at the start and at the end.
    moving: Vec<[Control; 2]>,
}

impl Glide {
    /// Long enough to follow with the eye.
    const SECONDS: f64 = 1.2;

    pub fn between(start: &OpenChapter, end: &OpenChapter) -> Self {
        let is_set = |key| start.state().get(key) != end.state().get(key);
        let pair = |last: &Control| {
            Some([start.controls().find(|first| first.key == last.key)?.clone(), last.clone()])
        };
        let moving = end.controls().filter(|it| !it.derived && is_set(it.key)).filter_map(pair);
        Self { end: end.state().clone(), moving: moving.collect() }
    }

    /// What has a play button goes at that button's pace.
    pub fn seconds(&self) -> f64 {
        let seconds = |[first, last]: &[Control; 2]| match (&first.widget, &last.widget) {
            (Widget::Player { thumb: from, seconds, .. }, Widget::Player { thumb: to, .. })
                if from.last > 0 =>
            {
                Self::SECONDS.max(
                    seconds * f64::from(from.position.abs_diff(to.position)) / f64::from(from.last),
                )
            }
            _ => Self::SECONDS,
        };
        self.moving.iter().map(seconds).fold(0.0, f64::max)
    }

    pub fn is_still(&self) -> bool {
        self.moving.is_empty()
    }

    /// Sliders travel evenly along their tracks, and so reach an exact 0 only at the end. The rest jump at once.
    pub fn at(&self, share: f64) -> State {
        let (mut state, eased) = (self.end.clone(), share * share * (3.0 - 2.0 * share));
        let blend = |from: f64, to: f64| from + (to - from) * eased;
        for [first, last] in self.moving.iter().filter(|_| share < 1.0) {
            match (&first.widget, &last.widget, &last.track) {
                (
                    Widget::Slider { thumb: from, .. } | Widget::Player { thumb: from, .. },
                    Widget::Slider { thumb: to, .. } | Widget::Player { thumb: to, .. },
                    Some(track),
                ) if from.position != to.position && from.last == to.last => {
                    let position = blend(from.position.into(), to.position.into()).round();
                    state.set_number(last.key, track.value(position as u32));
                }
                (Widget::List { text: from }, Widget::List { text: to }, _) => {
                    let [from, to] = [from, to].map(|text| {
                        Vec::from_iter(text.split(',').flat_map(|x| Domain::Real.read(x)))
                    });
                    if from.len() == to.len() {
                        let values =
                            from.into_iter().zip(to).map(|(from, to)| round(blend(from, to), 4));
                        state.set_list(last.key, &Vec::from_iter(values));
                    }
                }
                _ => {}
            }
        }
        state
    }
}
