//! Which of the texts that a teacher has should mark which hand-ins.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::results::OtherKey;
use crate::lesson::{BUILT_IN, BuiltIn, LessonFile};
use crate::notation::cut;
use crate::session::{HandIn, LONGEST_NAME, Origin};

/// More than this would be no help in choosing.
const MOST_OFFERS: usize = 8;

/// A text that may be the lesson.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KeyText {
    /// Where it is from: “your draft”.
    pub source: String,
    pub text: String,
    /// Of its last change, in milliseconds since 1970. 0 if that is not known.
    pub time: f64,
    /// The draft that it is, or once was.
    pub draft: Option<String>,
}

pub struct Key {
    pub origin: Origin,
    pub source: String,
    pub time: f64,
    draft: Option<String>,
}

impl Key {
    fn id(&self) -> &str {
        self.origin.file().map_or(self.origin.id(), |file| &file.id)
    }

    fn departure_from(&self, earlier: &Self) -> Option<String> {
        match self.origin.file().zip(earlier.origin.file()) {
            Some((now, then)) => now.lesson.departure_from(&then.lesson),
            None => Some("it is another lesson".into()),
        }
    }

    /// Two lessons can ask different things of the same figures, so a likeness is not enough.
    fn is_version_of(&self, other: &Self) -> bool {
        (self.draft.is_some() && self.draft == other.draft)
            || self.origin.name() == other.origin.name()
    }
}

pub struct Keys {
    /// The newest first.
    known: Vec<Key>,
    /// The teacher's own word, the latest last: an edition, and the id of the text that is to mark it.
    matches: Vec<(String, String)>,
}

impl Keys {
    /// Of texts that are equally new, the first is preferred.
    pub fn new(mut texts: Vec<KeyText>, matches: Vec<(String, String)>) -> Self {
        texts.sort_by(|one, other| other.time.total_cmp(&one.time));
        let of_texts = texts.into_iter().filter_map(|KeyText { source, text, time, draft }| {
            let origin = Origin::Kept(Rc::new(LessonFile::read(&text).ok()?));
            Some(Key { origin, source, time, draft })
        });
        let built_in = BUILT_IN.iter().filter(|entry| entry.is_homework).map(|entry| Key {
            origin: Origin::BuiltIn(entry),
            source: "the page’s own".into(),
            time: 0.0,
            draft: None,
        });
        Self { known: of_texts.chain(built_in).collect(), matches }
    }

    /// The texts that ask exactly what this edition did.
    fn set_as<'a>(&'a self, edition: &'a str) -> impl Iterator<Item = &'a Key> {
        self.known.iter().filter(move |key| key.origin.edition() == edition)
    }

    /// Whether it is not known to ask something else.
    fn may_mark(&self, key: &Key, edition: &str) -> bool {
        key.origin.edition() == edition
            || (key.origin.file().is_some()
                && BuiltIn::find(edition).is_none()
                && self.set_as(edition).next().is_none_or(|set| key.departure_from(set).is_none()))
    }

    fn is_matched(&self, key: &Key, edition: &str) -> bool {
        self.matches.iter().any(|(matched, id)| matched == edition && id == key.id())
    }

    /// Whether it is that edition, or a mending of it, or was matched to it.
    pub fn accepts(&self, key: &Key, edition: &str) -> bool {
        let is_meant =
            self.is_matched(key, edition) || self.set_as(edition).any(|set| key.is_version_of(set));
        is_meant && self.may_mark(key, edition)
    }

    /// The one that the teacher chose last, or else the newest for the edition with most hand-ins.
    pub fn choose(&self, editions: &[Edition]) -> Option<&Key> {
        let by_hand = self.matches.iter().rev().find_map(|(edition, id)| {
            self.known.iter().find(|key| key.id() == id && self.may_mark(key, edition))
        });
        by_hand.or_else(|| {
            editions.iter().find_map(|it| self.known.iter().find(|key| self.accepts(key, it.id)))
        })
    }

    /// The rest of a sentence that begins with the name of a hand-in that is skipped.
    pub fn why_skipped(&self, hand_in: &HandIn) -> String {
        let title = cut(&hand_in.title, LONGEST_NAME);
        if self.set_as(&hand_in.lesson).next().is_some() {
            format!("is for another lesson, “{title}”")
        } else if self.known.iter().any(|key| key.origin.name() == title) {
            format!(
                "is for a version of “{title}” with other questions, or other words in them; add the Markdown file that was set"
            )
        } else {
            format!("is for “{title}”, which this page does not have; add its Markdown file")
        }
    }

    /// What the teacher could match by hand, first for the hand-ins that are skipped.
    pub fn offers(&self, editions: &[Edition], chosen: Option<&Key>) -> Vec<OtherKey> {
        let mut offers: Vec<OtherKey> = Vec::new();
        let is_marked =
            |edition: &&Edition| chosen.is_some_and(|key| self.accepts(key, edition.id));
        let (marked, skipped): (Vec<_>, Vec<_>) = editions.iter().partition(is_marked);
        for edition in skipped.into_iter().chain(marked).take(MOST_OFFERS) {
            let are_skipped = !is_marked(&edition);
            let is_set = self.set_as(edition.id).next().is_some();
            for key in &self.known {
                let is_chosen = !are_skipped && chosen.is_some_and(|it| it.id() == key.id());
                let is_offered =
                    offers.iter().any(|it| it.edition == edition.id && it.id == key.id());
                let lesson = key.origin.lesson(1);
                let fits = is_set
                    || (lesson.is_homework && lesson.questions().count() >= edition.last_question);
                if !is_chosen && !is_offered && fits && self.may_mark(key, edition.id) {
                    offers.push(OtherKey {
                        edition: edition.id.into(),
                        hand_ins: edition.hand_ins,
                        are_skipped,
                        edition_title: cut(edition.title, LONGEST_NAME),
                        id: key.id().into(),
                        title: cut(key.origin.name(), LONGEST_NAME),
                        source: key.source.clone(),
                        time: key.time,
                    });
                }
            }
        }
        offers.truncate(MOST_OFFERS);
        offers
    }
}

/// One version of a lesson, as its hand-ins tell of it.
pub struct Edition<'a> {
    pub id: &'a str,
    title: &'a str,
    hand_ins: usize,
    last_question: usize,
}

impl<'a> Edition<'a> {
    /// That with most hand-ins first, and of equals that whose file came first.
    pub fn all_of(hand_ins: impl Iterator<Item = &'a HandIn>) -> Vec<Self> {
        let (mut editions, mut places) = (Vec::new(), BTreeMap::new());
        for HandIn { lesson: id, title, answers, .. } in hand_ins {
            let place = *places.entry(id).or_insert_with(|| {
                editions.push(Self { id, title, hand_ins: 0, last_question: 0 });
                editions.len() - 1
            });
            let edition = &mut editions[place];
            edition.hand_ins += 1;
            edition.last_question =
                answers.iter().map(|it| it.question).fold(edition.last_question, usize::max);
        }
        editions.sort_by_key(|edition| std::cmp::Reverse(edition.hand_ins));
        editions
    }
}
