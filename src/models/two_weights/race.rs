//! Three ways up the evidence, each exactly as written: nothing here prunes on the side.

use sparse_bayes::Prior;

use super::TwoWeights;
use crate::numerics::argmax;

/// An update that only shrinks γ is held here, so that underflow cannot pass for an exact zero.
pub const TINIEST: f64 = 1e-100;
/// And one that runs off is held here, where products of two γs still fit in a double.
const HUGEST: f64 = 1e60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    Em,
    MacKay,
    /// Sets whichever one γ gains most to its own exact maximum.
    Sequential,
}

impl TwoWeights {
    /// The start, and then every step.
    pub(crate) fn climb(
        &self,
        prior: Prior,
        rule: Rule,
        start: [f64; 2],
    ) -> impl Iterator<Item = [f64; 2]> {
        std::iter::successors(Some(start), move |&gamma| Some(self.step(prior, rule, gamma)))
    }

    fn step(&self, prior: Prior, rule: Rule, gamma: [f64; 2]) -> [f64; 2] {
        let each = self.coordinates(gamma);
        let next = match rule {
            Rule::Em => [0, 1].map(|i| each[i].em_update(prior, gamma[i])),
            Rule::MacKay => [0, 1].map(|i| each[i].mackay_update(prior, gamma[i])),
            Rule::Sequential => {
                let best = each.map(|coordinate| coordinate.best_gamma(prior).min(HUGEST));
                let gain = |&i: &usize| {
                    each[i].log_evidence(prior, best[i]) - each[i].log_evidence(prior, gamma[i])
                };
                let moved = argmax((0..2).filter(|&i| best[i] != gamma[i]), gain);
                return [0, 1].map(|i| if moved == Some(i) { best[i] } else { gamma[i] });
            }
        };
        [0, 1].map(|i| {
            let stays_positive = gamma[i] > 0.0 && (rule == Rule::Em || each[i].q != 0.0);
            next[i].clamp(if stays_positive { TINIEST } else { 0.0 }, HUGEST)
        })
    }
}
