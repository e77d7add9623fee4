//! Whether one text is a mended version of another, and so may mark the hand-ins for that one.

use super::{Ask, Lesson, Step};
use crate::notation::cut;

/// Enough of a question's words to tell it from its neighbours.
const COMPARED_CHARACTERS: usize = 400;

impl Lesson {
    /// Why answers to `earlier` are no answers to this one. None if only words or the key have changed.
    pub fn departure_from(&self, earlier: &Self) -> Option<String> {
        let [now, then] =
            [self, earlier].map(|it| Vec::from_iter(it.questions().map(|(_, step)| step)));
        if now.len() != then.len() {
            return Some("the number of questions has changed".into());
        }
        let [asked_now, asked_then] = [&now, &then].map(|steps| {
            let words = |step: &&Step| {
                let asked = step.question.as_ref().map_or("", |it| &it.text);
                format!("{asked} {}", choices(step).join(" "))
            };
            Vec::from_iter(steps.iter().map(words))
        });
        if is_reordered(&asked_now, &asked_then) {
            return Some("the order of the questions has changed".into());
        }
        now.iter().zip(&then).zip(1..).find_map(|((now, then), number)| {
            Some(format!("question {number} has {}", difference(now, then)?))
        })
    }
}

fn choices(step: &Step) -> Vec<String> {
    match step.question.as_ref().map(|it| &it.ask) {
        Some(Ask::Choice(choices)) => choices.iter().map(|it| it.text.clone()).collect(),
        _ => Vec::new(),
    }
}

fn difference(now: &Step, then: &Step) -> Option<&'static str> {
    let (stage, earlier) = now.stage.as_ref().zip(then.stage.as_ref())?;
    let table =
        |step: &Step| step.table.as_ref().filter(|_| step.shows_table()).map(|it| it.digest);
    let (offered, offered_then) = (choices(now), choices(then));
    let differences = [
        (stage.link != earlier.link, "another link"),
        (stage.vary != earlier.vary, "another vary"),
        (stage.problem != earlier.problem, "another problem"),
        (table(now) != table(then), "another table"),
        (offered.len() != offered_then.len(), "another number of choices"),
        (is_reordered(&offered, &offered_then), "its choices in another order"),
    ];
    differences.into_iter().find_map(|(differs, words)| differs.then_some(words))
}

/// Whether some new text and some old one in another place are more alike than either is to its own counterpart.
fn is_reordered(now: &[String], then: &[String]) -> bool {
    let likeness = |i: usize, j: usize| {
        let [one, other] = [&now[i], &then[j]].map(|text| cut(text, COMPARED_CHARACTERS));
        strsim::sorensen_dice(&one, &other)
    };
    let changed = Vec::from_iter((0..now.len().min(then.len())).filter(|&i| now[i] != then[i]));
    changed.iter().any(|&i| {
        let has_moved_from =
            |&j: &usize| now[i] == then[j] || likeness(i, j) > likeness(i, i).max(likeness(j, j));
        changed.iter().any(has_moved_from)
    })
}
