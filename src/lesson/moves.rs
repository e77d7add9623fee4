//! A scripted drag.

use super::Reveal;
use crate::controls::State;
use crate::notation::{exact, round};
use crate::open_chapter::OpenChapter;

/// Legs separated by semicolons, each a key and its stops: `gamma1 4 8; gamma2 4 1 0`.
///
/// A stop is a control's text, or [`Moves::DEFAULT`]. Positive numbers move in their logarithm.
#[derive(Debug, Clone)]
pub struct Moves(Vec<Stretch>);

#[derive(Debug, Clone)]
struct Stretch {
    key: String,
    from: String,
    to: String,
}

impl Moves {
    /// The stop that takes a key out of the state.
    const DEFAULT: &str = "default";

    pub fn new(script: &str) -> Self {
        let stretches = script.split(';').flat_map(|leg| {
            let words: Vec<&str> = leg.split_whitespace().collect();
            (2..words.len()).map(move |i| Stretch {
                key: words[0].into(),
                from: words[i - 1].into(),
                to: words[i].into(),
            })
        });
        Self(stretches.collect())
    }

    /// Each stop's key and text, but for those that take a key out.
    pub fn stops(&self) -> impl Iterator<Item = (&str, &str)> {
        let stops =
            self.0.iter().flat_map(|it| [&it.from, &it.to].map(|text| (&*it.key, text.as_str())));
        stops.filter(|&(_, text)| text != Self::DEFAULT)
    }

    /// Carries the drag on from one share of its time to a later one.
    pub fn play(&self, chapter: &mut OpenChapter, from: f64, to: f64) {
        for (key, text) in self.between(from, to) {
            if text == Self::DEFAULT {
                chapter.unset(key);
            } else {
                chapter.set_nearest(key, &text);
            }
        }
    }

    /// The edits that carry the drag from one share of its time to a later one.
    fn between(&self, from: f64, to: f64) -> impl Iterator<Item = (&str, String)> {
        let count = self.0.len() as f64;
        self.0.iter().zip((0_u32..).map(f64::from)).filter_map(move |(stretch, start)| {
            let share = to * count - start;
            (share > 0.0 && from * count - start < 1.0).then(|| (&*stretch.key, stretch.at(share)))
        })
    }
}

impl Reveal {
    /// A copy of the chapter, as the reveal leaves it.
    pub fn end(&self, start: &OpenChapter) -> OpenChapter {
        let mut end = start.fork();
        match self {
            Self::To(keys) => drop(end.overlay(&State::parse(keys))),
            Self::Along(moves) => moves.play(&mut end, 0.0, 1.0),
        }
        end
    }
}

impl Stretch {
    fn at(&self, share: f64) -> String {
        let numbers = |text: &str| -> Option<Vec<f64>> {
            text.split(',').map(|item| item.parse().ok().filter(|x: &f64| x.is_finite())).collect()
        };
        match numbers(&self.from).zip(numbers(&self.to)) {
            Some((from, to)) if share < 1.0 => {
                let blend = |(from, to): (f64, f64)| {
                    if from > 0.0 && to > 0.0 {
                        from * (to / from).powf(share)
                    } else {
                        from + (to - from) * share
                    }
                };
                let values = from.into_iter().zip(to).map(blend).map(|x| exact(round(x, 3)));
                values.collect::<Vec<_>>().join(",")
            }
            _ => self.to.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_frame_skips_no_stop() {
        let moves = Moves::new("a 1 100 0; t 0,1 2,1");
        let edits = |from, to| {
            moves.between(from, to).map(|(key, text)| format!("{key}={text}")).collect::<Vec<_>>()
        };
        assert_eq!(edits(0.0, 1.0 / 6.0), ["a=10"]);
        assert_eq!(edits(0.4, 5.0 / 6.0), ["a=0", "t=1,1"]);
        assert_eq!(edits(0.0, 1.0), ["a=100", "a=0", "t=2,1"]);
    }
}
