//! What the contents page shows of each chapter and lesson, as `lessons/contents.md` has it.

use serde::Serialize;

use super::passage::Passage;
use crate::chapters::CHAPTERS;
use crate::lesson::{BUILT_IN, Stage, contents};
use crate::open_chapter::split_link;

/// Its fits take far longer than a thumbnail is worth, so it shows only the published numbers.
const TOO_SLOW: &str = "benchmarks";

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Card {
    /// Of its chapter or lesson.
    pub id: &'static str,
    pub question: String,
    /// What the field calls the things in it.
    pub topics: Vec<String>,
    /// A link to one figure.
    pub picture: String,
    pub runs_jobs: bool,
}

/// A chapter that the file leaves out shows its leading figure.
pub fn cards() -> Vec<Card> {
    let file = contents();
    let chapters = CHAPTERS.iter().map(|chapter| chapter.about());
    let chapters = chapters.map(|about| (about.id, Some(about)));
    let card = |(id, about): (&'static str, Option<crate::chapters::About>)| {
        let heading = if id.is_empty() { "home" } else { id };
        let step = file.steps.iter().find(|step| step.name == heading);
        let passage = step.map(|step| Passage::of(&step.prose)).unwrap_or_default();
        let stage = step.filter(|step| step.has_own_stage).and_then(|step| step.stage.as_ref());
        let leading = || format!("#/{id}?figures={}", about.map_or("", |it| it.leading_figure));
        let picture = stage.map_or_else(leading, link_to);
        Card {
            id,
            question: about.map_or_else(|| passage.opening(), |about| about.question.into()),
            topics: passage.italics,
            runs_jobs: split_link(&picture).0 != TOO_SLOW,
            picture,
        }
    };
    chapters.chain(BUILT_IN.iter().map(|lesson| (lesson.id, None))).map(card).collect()
}

fn link_to(stage: &Stage) -> String {
    let (id, mut state) = split_link(&stage.link);
    state.set("figures", stage.figures.as_deref().unwrap_or_default().join(","));
    format!("#/{id}{state}")
}
