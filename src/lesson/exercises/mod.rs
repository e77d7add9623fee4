//! Homework whose worked answers come from the models, which a lesson's file cannot say.

mod bayes;
mod sparsity;
mod variation;

pub use self::bayes::steps as bayes;
pub use self::sparsity::steps as sparsity;
use super::{
    Answer, Ask, MarkFilter, Moves, Outcome, Part, Question, Reveal, Source, Stage, Step, Token,
    Tolerance,
};

/// One exercise, before it is made a step.
struct Problem {
    name: &'static str,
    question: String,
    link: String,
    figures: &'static [&'static str],
    controls: &'static [&'static str],
    hide: &'static [(&'static str, MarkFilter)],
    ask: Ask,
    moves: Moves,
    answer: Outcome,
}

impl Problem {
    fn step(self) -> Step {
        self.step_on(Stage::default())
    }

    /// With whatever else `stage` says of its figure.
    fn step_on(self, stage: Stage) -> Step {
        let owned = |names: &[&str]| Some(names.iter().map(|&name| name.to_owned()).collect());
        let question = Question {
            text: self.question,
            wording: Vec::new(),
            ask: self.ask,
            reveal: Reveal::Along(self.moves),
            answer: Answer::Worked(self.answer),
            hide: self.hide.iter().map(|&(figure, marks)| Part::of(figure, marks)).collect(),
            withhold: Vec::new(),
            keeps_start: false,
            source: Source::default(),
        };
        Step {
            name: self.name.into(),
            prose: vec![Token::Question],
            stage: Some(Stage {
                link: self.link,
                figures: owned(self.figures),
                controls: owned(self.controls),
                ..stage
            }),
            has_own_stage: true,
            question: Some(question),
            ..Step::default()
        }
    }
}

/// A box that takes an answer to three digits.
fn three_digits(unit: &str) -> Ask {
    Ask::Number { unit: unit.into(), tolerance: Tolerance::USUAL }
}

fn within(margin: f64, unit: &str) -> Ask {
    Ask::Number { unit: unit.into(), tolerance: Tolerance { within: 0.0, margin } }
}
