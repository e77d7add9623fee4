//! A beat and a worksheet, as the page receives them. No answer leaves the engine before its time.

use serde::Serialize;

use super::Session;
use super::lesson_player::{LessonPlayer, MOST_VARIANTS, Paper, Phase};
use crate::chapters::COURSES;
use crate::controls::State;
use crate::lesson::{Answer, Ask, Beat};
use crate::notation::{exact, number};
use crate::session::Link;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuestionView {
    pub deck: &'static str,
    pub steps: Vec<Link>,
    pub text: String,
    pub prompt: Prompt,
    /// As the link spells it.
    pub guess: Option<String>,
    pub is_revealed: bool,
    pub has_moved: bool,
    /// How the guess did, once that may be told.
    pub feedback: String,
    pub answer: Option<Solution>,
    /// The chapter itself, in the present state.
    pub chapter: String,
    pub homework: Option<Homework>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Prompt {
    Choice { options: Vec<Offer> },
    Number { label: &'static str },
    Marker,
    Goal,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Offer {
    pub label: &'static str,
    /// Whether it is right, and why.
    pub ruling: Option<(bool, &'static str)>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Solution {
    pub text: String,
    pub value: f64,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Homework {
    pub title: String,
    pub variant: u32,
    pub links: Vec<Link>,
    /// Each problem with its answer if this is the answer sheet. Empty unless it is a sheet.
    pub sheet: Vec<(String, Option<String>)>,
}

impl Session {
    pub(super) fn question(
        &self,
        player: &LessonPlayer,
        is_right: Option<bool>,
        is_told: bool,
    ) -> QuestionView {
        let outcome =
            player.outcome().filter(|_| is_told && !matches!(player.phase, Phase::Playing(_)));
        let prompt = match &player.beat().ask {
            Ask::Choice(choices) => {
                let options = choices.iter().map(|choice| Offer {
                    label: choice.label,
                    ruling: outcome
                        .as_ref()
                        .map(|it| (choice.holds.contains(&it.value), choice.why)),
                });
                Prompt::Choice { options: options.collect() }
            }
            Ask::Number { label, .. } => Prompt::Number { label },
            Ask::Marker { .. } => Prompt::Marker,
            Ask::Goal(_) => Prompt::Goal,
        };
        let steps = player.beats.iter().enumerate().map(|(index, beat)| Link {
            label: beat.name,
            href: self.address(player.deck.id, player.keys_of(index)),
            current: index == player.index && player.paper.is_none(),
        });
        let has_moved = player.has_moved(&self.chapter);
        // The answer stays that of the beat, and must not seem to describe what is now drawn.
        let proviso =
            if has_moved && !player.deck.is_homework { "Before your change: " } else { "" };
        let may_rule = outcome.is_some() || player.deck.is_homework;
        QuestionView {
            deck: player.deck.title,
            steps: steps.collect(),
            text: player.beat().question.replace(" = ", "\u{a0}=\u{a0}"),
            prompt,
            guess: player.guess.map(exact),
            is_revealed: player.phase != Phase::Asking,
            has_moved,
            feedback: is_right
                .filter(|_| may_rule)
                .map(|right| feedback(player, right))
                .unwrap_or_default(),
            answer: outcome.map(|it| Solution {
                text: format!("{proviso}{}", it.text.replace(" = ", "\u{a0}=\u{a0}")),
                value: it.value,
            }),
            chapter: self.address(self.chapter.id(), self.chapter.state().clone()),
            homework: player.deck.is_homework.then(|| self.homework(player)),
        }
    }

    fn homework(&self, player: &LessonPlayer) -> Homework {
        let link = |label, key: &str, text: String, current| {
            let mut keys: State = player.keys_of(0);
            if key == "variant" {
                keys.copy_from(&player.keys(&self.chapter), &["beat", "sheet"]);
            }
            keys.set(key, text);
            Link { label, href: self.address(player.deck.id, keys), current }
        };
        let links = vec![
            link(
                "Other numbers",
                "variant",
                (player.variant % MOST_VARIANTS as u64 + 1).to_string(),
                false,
            ),
            link("Worksheet", "sheet", "questions".into(), player.paper == Some(Paper::Questions)),
            link("Answer sheet", "sheet", "answers".into(), player.paper == Some(Paper::Answers)),
        ];
        let item = |beat: &Beat| match (&beat.answer, player.paper?) {
            (Answer::Worked(it), Paper::Answers) => {
                Some((beat.question.clone(), Some(it.text.clone())))
            }
            _ => Some((beat.question.clone(), None)),
        };
        let kind = if player.paper == Some(Paper::Answers) { "answers" } else { "exercises" };
        Homework {
            title: format!(
                "{}: {kind}, variant {}",
                COURSES[player.deck.course].title, player.variant
            ),
            variant: player.variant as u32,
            links,
            sheet: player.beats.iter().filter_map(item).collect(),
        }
    }
}

fn feedback(player: &LessonPlayer, is_right: bool) -> String {
    let guess = number(player.guess.unwrap_or_default());
    match (&player.beat().ask, player.deck.is_homework, is_right) {
        (Ask::Choice(_), ..) => String::new(),
        (Ask::Goal(_), _, true) => "✓ Done. Share this link as your answer.".into(),
        (Ask::Goal(_), _, false) => {
            "✗ Not yet. Use only the controls shown, and check again.".into()
        }
        (_, true, true) => format!("✓ {guess} is right."),
        (_, true, false) => format!("✗ Not {guess}."),
        (_, false, true) => format!("✓ You guessed {guess}, which is close."),
        (_, false, false) => format!("✗ You guessed {guess}."),
    }
}
