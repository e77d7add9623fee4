//! One weight, seen once through noise: the plainest reason for an exact zero.

mod figures;

use super::shared::Hyper;
use super::shared::wording::read_alike;
use super::{About, Chapter, Edit, Readout, Verdict, View};
use crate::controls::{Form, State};
use crate::figure::{Point, Role};
use crate::models::normal_mean::Normal;
use crate::notation::{decimals, from_log, number, percent_from_log};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// The largest observation on the slider and in the frames.
const REACH: f64 = 5.0;

pub struct OneWeight;

/// `t = w + noise`
#[derive(Debug, Clone, Copy)]
pub struct Observation {
    pub t: f64,
    pub noise_variance: f64,
}

impl Observation {
    fn coordinate(self) -> Coordinate {
        Coordinate { s: 1.0 / self.noise_variance, q: self.t / self.noise_variance }
    }

    /// What a prior of variance `gamma` predicts for t.
    fn prediction(self, gamma: f64) -> Normal {
        Normal { mean: 0.0, sd: (self.noise_variance + gamma).sqrt() }
    }

    /// Eq. 18.
    fn log_evidence(self, prior: Prior, gamma: f64) -> f64 {
        self.prediction(gamma).log_density(self.t) + prior.log_bound_mass(gamma)
    }

    fn best_gamma(self, prior: Prior) -> f64 {
        // Dividing by σ² could turn an exact tie into a speck above 0.
        if prior == Prior::SPARSE {
            return (self.t * self.t - self.noise_variance).max(0.0);
        }
        self.coordinate().best_gamma(prior)
    }
}

pub struct Params {
    hyper: Hyper,
    seen: Observation,
    gamma: f64,
    best: f64,
    follows: bool,
}

impl Chapter for OneWeight {
    const ABOUT: About = About {
        id: "one-weight",
        name: "One weight",
        question: "When is the best γ exactly zero?",
        leading_figure: "prediction",
        carries: &[],
        presets: &[
            ("Too narrow", "a=0&b=0&gamma=0"),
            ("Too wide", "a=0&b=0&gamma=12"),
            ("On the threshold", "a=0&b=0&observed=1"),
            ("Inside the noise", "a=0&b=0&observed=0.6"),
            ("b keeps γ off zero", "a=0.01&b=0.01&observed=0.6"),
        ],
    };
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.group("Data", Role::Data);
        let t =
            form.linear("observed", "t", -REACH..=REACH, 0.02).hint("the observation").default(2.0);
        let noise_variance =
            form.log("noise_variance", "σ²", 0.1..=10.0).hint("noise variance").default(1.0);
        let hyper = form.out_of_sight(|form| Hyper::declare(form, 0.0));
        let seen = Observation { t, noise_variance };
        let best = seen.best_gamma(hyper.prior);
        form.group("The bet", Role::Bound);
        let gamma =
            form.log("gamma", "γ", 0.03..=30.0).or_zero().hint("variance of w").default(best);
        let follows = form.derived_toggle("follow", "follow the best γ", !form.has("gamma"));
        Params { hyper, seen, gamma, best, follows }
    }

    fn view(
        params @ &Params { hyper: Hyper { prior, .. }, seen, gamma, best, .. }: &Params,
    ) -> View {
        let log_evidence = seen.log_evidence(prior, gamma);
        let at_zero = "γ is 0 while a or b is not";
        let mean = |gamma| seen.coordinate().mean(gamma);
        let readouts = vec![
            Readout {
                text: from_log(log_evidence),
                ..Readout::number("evidence", "evidence of your γ", Role::Bound, log_evidence.exp())
                    .because(at_zero)
            },
            Readout::log("log_evidence", "its logarithm", Role::Bound, log_evidence)
                .because(at_zero),
            Readout::number("posterior_mean", "the weight that it gives", Role::Bound, mean(gamma)),
            Readout::number("best_gamma", "best γ", Role::Bound, best),
            Readout::log(
                "best_log_evidence",
                "best log evidence",
                Role::Bound,
                seen.log_evidence(prior, best),
            )
            .because("b = 0 < a"),
            Readout::number("best_posterior_mean", "best posterior mean", Role::Bound, mean(best)),
            Readout::number("noise_sd", "noise σ", Role::Data, seen.noise_variance.sqrt()),
        ];
        let figures = vec![
            figures::prediction(params),
            figures::evidence(params),
            figures::threshold(params),
        ];
        View::new(verdict(params), figures, readouts)
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        Hyper::edited(&edit.of(|params| &params.hyper), state);
        match (edit.key, edit.after.follows) {
            ("follow", true) => state.remove_all(&["follow", "gamma"]),
            ("follow", false) => {
                state.remove("follow");
                state.set_dragged("gamma", edit.before.gamma);
            }
            _ => {}
        }
    }

    fn drag(params: &Params, handle: &str, [x, _]: Point, state: &mut State) {
        match handle {
            "observed" | "threshold" => state.set_number("observed", decimals(x, 2)),
            "spread" => state.set_number(
                "gamma",
                decimals((x.min(0.0).powi(2) - params.seen.noise_variance).max(0.0), 2),
            ),
            _ => state.set_number("gamma", decimals(x, 2)),
        }
    }
}

fn verdict(&Params { hyper: Hyper { prior, .. }, seen, gamma, best, follows }: &Params) -> Verdict {
    let (t, sd) = (number(seen.t), number(seen.noise_variance.sqrt()));
    if prior.b() == 0.0 && prior.a() > 0.0 {
        return Verdict::new(
            "The evidence is unbounded",
            ": with a > 0 and b = 0 it grows without limit as γ falls to 0, whatever t is.",
        );
    }
    if !follows && !read_alike(gamma, best) {
        let share =
            percent_from_log(seen.log_evidence(prior, gamma) - seen.log_evidence(prior, best));
        let fault = if gamma < best { "narrow" } else { "wide" };
        return Verdict::new(
            format!("Your γ is too {fault} for t = {t}"),
            format!(": it has {share} of the evidence of the best, γ = {}.", number(best)),
        );
    }
    if prior.b() > 0.0 {
        let rest = format!(
            ": while b > 0 it is never exactly 0, and the weight is {}.",
            number(seen.coordinate().mean(best))
        );
        return Verdict::new(format!("The best γ is {}", number(best)), rest);
    }
    if best == 0.0 {
        let rest = format!(
            ": t = {t} lies within the noise, ±{sd}, so any wider bet only lowers the curve there."
        );
        return Verdict::new("The best γ is exactly 0", rest);
    }
    Verdict::new(
        format!("The best γ is {}", number(best)),
        format!(": t = {t} lies outside the noise, ±{sd}, so it pays to widen the bet that far."),
    )
}

#[cfg(test)]
mod tests {
    use crate::chapters::lecture_tests::view;

    #[test]
    fn the_best_gamma_is_the_excess_of_t_squared_over_the_noise_and_else_exactly_zero() {
        for (query, gamma, mean) in [
            ("observed=2", 3.0, 1.5),
            ("observed=-3&noise_variance=4.5", 4.5, -1.5),
            ("observed=1", 0.0, 0.0),
            ("observed=0.6", 0.0, 0.0),
        ] {
            let view = view(&format!("one-weight?{query}"));
            assert_eq!(view.value("best_gamma"), gamma);
            assert!((view.value("best_posterior_mean") - mean).abs() <= 1e-15 * gamma);
        }
        let height = (-0.5_f64).exp() / (4.0 * std::f64::consts::TAU).sqrt();
        assert!((view("one-weight").value("evidence") - height).abs() < 1e-15);
    }
}
