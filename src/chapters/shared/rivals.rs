//! The paper's two hypotheses, and the bars that compare their evidence with a bound's.

use super::{Plane, Variances};
use crate::figure::{Bar, Bars, Dash, Figure, Line, Role};
use crate::notation::{nats, pair, percent_from_log};

/// The name of each, the paper's part of that, and its γ.
const HYPOTHESES: [(&str, &str, [f64; 2]); 2] =
    [("Ha, narrow", "Ha", [25.0, 0.16]), ("Hb, round", "Hb", [2.0, 2.0])];

impl Plane<'_> {
    pub(super) fn draw_rivals(&self, figure: &mut Figure) {
        for (_, name, gamma) in HYPOTHESES {
            self.draw_bound(figure, gamma, |line| {
                Line { role: Role::Compare, ..line }.dash(Dash::Dashed).width(2.25).named(name)
            });
        }
    }

    pub(super) fn label_rivals(&self, figure: &mut Figure) {
        for (name, _, gamma) in HYPOTHESES {
            figure.add(self.bound_label(Role::Compare, name, gamma));
        }
    }

    pub(super) fn bars(&self, own: &Variances, shows_best: bool) -> Bars {
        let mut entries: Vec<(&str, [f64; 2], Role)> =
            HYPOTHESES.map(|(_, name, gamma)| (name, gamma, Role::Compare)).to_vec();
        entries.push((if own.is_best() { "best" } else { "yours" }, own.gamma, Role::Bound));
        if shows_best {
            entries.push(("best", own.optimum.representative(), Role::Bound));
        }
        let evidence = |gamma: [f64; 2]| self.data.log_evidence(self.prior, gamma);
        let bounded = own.optimum.log_evidence().is_finite();
        let finite = entries.iter().map(|entry| evidence(entry.1)).filter(|x| x.is_finite());
        let full = if bounded {
            own.optimum.log_evidence()
        } else {
            finite.fold(f64::NEG_INFINITY, f64::max)
        };
        let bar = |(name, gamma, role): (&'static str, [f64; 2], Role)| {
            let log_share = (evidence(gamma) - full).min(0.0);
            let value = if evidence(gamma) == f64::INFINITY {
                "∞".into()
            } else {
                percent_from_log(log_share)
            };
            let detail = format!("γ = {}, L = {}", pair(gamma), nats(evidence(gamma)));
            Bar { name, series: name, detail, length: log_share.exp(), value, role }
        };
        let footnote = if bounded {
            "Each bar is the overlap of a bound with the likelihood, as a share of the best that any γ can do."
        } else {
            "No γ is best here, so each bar is a share of the largest finite one."
        };
        Bars::new("evidence", footnote, entries.into_iter().map(bar).collect(), self.far_corner())
    }
}
