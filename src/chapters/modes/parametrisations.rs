//! One posterior over the variances, written three ways (eq. 9).

use sparse_bayes::Prior;

use crate::chapters::shared::{GAMMAS, best_verdict};
use crate::chapters::{Readout, Verdict};
use crate::figure::{Axis, Dash, Dots, Figure, Fill, Label, Line, Point, Role, Symbol};
use crate::models::two_weights::modes::Parametrisation;
use crate::models::two_weights::{Optimum, TwoWeights};
use crate::notation::{is_whole_share, number, percent_from_log};
use crate::numerics::geomspace;

/// How it is written, its name, its readout, and its curve's look.
const WAYS: [(Parametrisation, &str, [&str; 2], Role, Dash); 3] = [
    (
        Parametrisation::LogVariance,
        "log γ",
        ["mode_log_gamma", "γ at the mode in log γ"],
        Role::Bound,
        Dash::Dashed,
    ),
    (
        Parametrisation::Variance,
        "γ",
        ["mode_gamma", "γ at the mode in γ"],
        Role::Prior,
        Dash::Solid,
    ),
    (
        Parametrisation::Precision,
        "1/γ",
        ["mode_precision", "γ at the mode in 1/γ"],
        Role::Compare,
        Dash::Dotted,
    ),
];

pub struct Summits<'a> {
    data: &'a TwoWeights,
    prior: Prior,
    optimum: Optimum,
    modes: [[f64; 2]; 3],
}

impl<'a> Summits<'a> {
    pub fn find(data: &'a TwoWeights, prior: Prior) -> Self {
        Self {
            data,
            prior,
            optimum: data.optimum(prior),
            modes: WAYS.map(|way| data.mode(prior, way.0)),
        }
    }

    /// Each curve is a slice through its own joint mode, scaled to a height of 1.
    pub fn figure(&self, i: usize) -> Figure {
        let (x, y) = (
            Axis::log_with_zero(GAMMAS[i], 1e-3..1e3),
            Axis::linear("posterior density ÷ its peak", 0.0..1.3),
        );
        let mut figure = Figure::new("parametrisations", "One posterior, three modes", x, y);
        let mut words = Vec::new();
        for ((way, name, _, role, dash), mode) in WAYS.into_iter().zip(self.modes) {
            let other = if mode[1 - i].is_finite() {
                mode[1 - i]
            } else {
                self.optimum.representative()[1 - i]
            };
            let (slice, tilted) = (self.data.coordinate(i, other), way.tilt(self.prior));
            let around_peak = geomspace(0.5, 2.0, 15)
                .map(|factor| factor * mode[i])
                .filter(|&gamma| gamma > 0.0 && gamma < figure.x.hi);
            let mut gammas: Vec<f64> = geomspace(1e-15, figure.x.lo, 25)
                .chain(geomspace(figure.x.lo, figure.x.hi, 120))
                .chain(around_peak)
                .collect();
            gammas.sort_by(f64::total_cmp);
            let logs: Vec<f64> =
                gammas.iter().map(|&gamma| slice.log_evidence(tilted, gamma)).collect();
            // Without a finite peak, the highest point in the frame sets the scale.
            let peak = Some(slice.log_evidence(tilted, mode[i])).filter(|x| x.is_finite());
            let top = logs.iter().copied().chain(peak).fold(f64::NEG_INFINITY, f64::max);
            let curve: Vec<Point> = gammas
                .into_iter()
                .zip(logs)
                .map(|(gamma, log)| [gamma, (log - top).exp()])
                .collect();
            if role == Role::Bound {
                figure.add(Fill::under(role, 0.1, &curve, 0.0));
            }
            figure.add(Line::new(role, curve).dash(dash).named(format!("density in {name}")));
            let summit = [mode[i].min(figure.x.hi), 1.0];
            if peak.is_some() && mode[i] <= figure.x.hi {
                figure.add(Line::guide(role, [[summit[0], 0.0], summit]));
                figure.add(
                    Dots::new(
                        role,
                        if role == Role::Bound { Symbol::Diamond } else { Symbol::Dot },
                        [summit],
                    )
                    .radius(4.5)
                    .named(format!("mode in {name}")),
                );
            }
            figure.add(Label::new(role, format!("in {name}\n{}", number(mode[i])), [summit]));
            words.push(format!("in {name} at {}", number(mode[i])));
        }
        figure.describe(format!(
            "Three densities over {}. The mode is {}.",
            GAMMAS[i],
            words.join(", ")
        ))
    }

    pub fn readouts(&self) -> Vec<Readout> {
        let each = WAYS.into_iter().zip(self.modes);
        each.map(|((_, _, [name, label], role, _), mode)| {
            Readout::list(name, label, role, Some(mode)).because("it rises for ever")
        })
        .collect()
    }

    /// `None` at a = b = 0, where the comparison of estimates says more.
    pub fn verdict(&self, i: usize) -> Option<Verdict> {
        if self.prior == Prior::SPARSE {
            return None;
        }
        let Some(best) = self.optimum.gamma() else {
            return Some(best_verdict(self.data, self.prior, self.optimum));
        };
        let [_, in_variance, in_precision] = self.modes.map(|mode| {
            let log_share =
                || self.data.log_evidence(self.prior, mode) - self.optimum.log_evidence();
            mode.iter().all(|gamma| gamma.is_finite()).then(log_share)
        });
        let words = |log_share: Option<f64>, of_what: &str| match log_share {
            Some(it) => format!("holds {}{of_what}", percent_from_log(it)),
            None => "runs off to γ = ∞".into(),
        };
        let (variance, precision) =
            (words(in_variance, " of its evidence"), words(in_precision, ""));
        let rest = format!(
            ", at {} = {}: the mode in γ {variance}, and the mode in 1/γ {precision}.",
            GAMMAS[i],
            number(best[i])
        );
        // A vast a leaves no difference that a double can hold.
        let is_matched = [in_variance, in_precision].into_iter().flatten().any(is_whole_share);
        let only = if is_matched { "The" } else { "Only the" };
        Some(Verdict::new(format!("{only} mode in log γ is the best bound"), rest))
    }
}
