//! In homework, a question's answer is as secret in the other steps on its figure as in its own.

use super::Session;
use super::secret::Secret;
use crate::chapters::{Verdict, View};
use crate::lesson::{Answer, Ask, Reveal, Stage};

impl Session {
    /// Takes out of the view the words that would tell those answers, and returns them as secrets.
    pub(super) fn keep_others_secrets(&self, view: &mut View) -> Vec<Secret> {
        let Some(player) = self.content.player().filter(|it| it.place.lesson.is_homework) else {
            return Vec::new();
        };
        let is_same = |other: &Stage| {
            player.stage().is_some_and(|own| (&own.link, &own.vary) == (&other.link, &other.vary))
        };
        let mut secrets = Vec::new();
        for ((index, step), number) in player.place.lesson.questions().zip(1..) {
            let is_beside = index != player.index() && step.stage.as_ref().is_some_and(is_same);
            let Some(question) = step.question.as_ref().filter(|_| is_beside) else { continue };
            // The answer to a question that moves the figure is not on show before the move.
            let (Answer::Read { quote, comparison: None, .. }, Reveal::To(keys)) =
                (&question.answer, &question.reveal)
            else {
                continue;
            };
            let secret = Secret::of(quote, view);
            let is_told = self.work(&player.place).attempt(number).is_some_and(|attempt| {
                let is_right = |guess| matches!(question.ask, Ask::Number { tolerance, .. } if tolerance.accepts(guess, secret.value));
                attempt.shown || attempt.guess.is_some_and(is_right)
            });
            if keys.is_empty() && !is_told {
                secrets.push((quote.name.clone(), secret));
            }
        }
        if !secrets.is_empty() {
            (view.verdict, view.sheet, view.analysis) = (Verdict::new("", ""), None, None);
        }
        secrets.iter().for_each(|(name, _)| view.readouts.retain(|it| it.name != name));
        secrets.into_iter().map(|(_, secret)| secret).collect()
    }
}
