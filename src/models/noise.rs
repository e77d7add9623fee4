//! Unknown noise for two weights (eqs. 20 to 22): a Gamma(c, d) prior on `1/σ²`.

use serde::{Deserialize, Serialize};
use sparse_bayes::Prior;

use super::two_weights::{Optimum, TwoWeights};
use crate::numerics::{LN_TAU, argmax, scan_for_peaks};

/// With d = 0 the search goes down to this share of ‖t‖². Below it the slope is mostly rounding.
const FAINTEST: f64 = 1e-11;
/// Values of (22) this close are equal: the objective at the faintest noise is this near its limit.
const LEVEL: f64 = 1e-8;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnknownNoise {
    pub phi: Vec<[f64; 2]>,
    pub t: Vec<f64>,
    pub a: f64,
    pub b: f64,
    pub c: f64,
    pub d: f64,
}

/// Where (22) is largest over γ and σ² together.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Joint {
    At {
        noise_variance: f64,
        gamma: [f64; 2],
        objective: f64,
    },
    /// The weights can fit the data exactly, and it rises all the way to σ² = 0.
    NoNoise {
        supremum: f64,
    },
    /// It is level over a range of σ²: noise and weights explain the data equally well.
    Level {
        objective: f64,
    },
    /// `b = 0 < a`, so γ alone makes it infinite.
    Unbounded,
}

impl UnknownNoise {
    /// The likelihood (20) and its bounds (21), as functions of `‖t − Φw‖`, are this prior and its
    /// bounds, times the exponential of the second value.
    pub fn as_prior(&self) -> (Prior, f64) {
        let extra = (self.t.len() as f64 - 1.0) / 2.0;
        (Prior::unchecked(self.c + extra, self.d), -extra * LN_TAU)
    }

    /// The best γ for this σ², or one of them, and the value of (22) there.
    pub fn profile(&self, noise_variance: f64) -> ([f64; 2], f64) {
        let optimum = self.data(noise_variance).optimum(Prior::unchecked(self.a, self.b));
        let area = Prior::unchecked(self.c, self.d).log_bound_mass(noise_variance);
        (optimum.representative(), optimum.log_evidence() + area)
    }

    pub fn joint_maximum(&self) -> Joint {
        let unit_noise = self.data(1.0);
        if unit_noise.optimum(Prior::unchecked(self.a, self.b)) == Optimum::Unbounded {
            return Joint::Unbounded;
        }
        let squares = |values: &[f64]| values.iter().map(|x| x * x).sum::<f64>();
        let signal = squares(&self.t);
        // EM's update shows that a stationary σ² is at least this.
        let least =
            (unit_noise.least_misfit() + 2.0 * self.d) / (self.t.len() as f64 + 2.0 * self.c);
        let scale = signal + self.d + self.b * squares(self.phi.as_flattened());
        if least == 0.0 && (self.c > 0.0 || scale == 0.0) {
            return Joint::NoNoise { supremum: f64::INFINITY };
        }
        let lowest = if least > 0.0 { least } else { FAINTEST * scale };
        let peaks =
            scan_for_peaks(|noise_variance| self.slope(noise_variance), lowest, 100.0 * scale);
        let noise_variance = argmax(peaks, |&peak| self.profile(peak).1).unwrap_or(lowest);
        let (gamma, objective) = self.profile(noise_variance);
        let [faint, less_faint, loud] =
            [1.0, 10.0, 1e8].map(|factor| self.profile(factor * lowest).1);
        if least > 0.0 {
            Joint::At { noise_variance, gamma, objective }
        } else if faint - less_faint > 0.5 {
            // Each direction that needs no variance adds ½ log 10 for every decade.
            Joint::NoNoise { supremum: f64::INFINITY }
        } else if objective > faint + LEVEL {
            Joint::At { noise_variance, gamma, objective }
        } else if (loud - faint).abs() < LEVEL {
            Joint::Level { objective: faint }
        } else {
            Joint::NoNoise { supremum: faint }
        }
    }

    fn data(&self, noise_variance: f64) -> TwoWeights {
        TwoWeights::checked(&self.phi, &self.t, noise_variance)
    }

    /// The derivative of the profile in log σ².
    ///
    /// Scaling σ² and both γ together scales Σₜ, which gives that derivative without a residual
    /// that would cancel; at the best γ its part along each log γ is known.
    fn slope(&self, noise_variance: f64) -> f64 {
        let data = self.data(noise_variance);
        let gamma = data.optimum(Prior::unchecked(self.a, self.b)).representative();
        let along_gammas: f64 =
            gamma.iter().filter(|&&x| x > 0.0).map(|x| self.a - self.b / x).sum();
        (data.misfit(gamma) - self.t.len() as f64) / 2.0 - along_gammas + self.d / noise_variance
            - self.c
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::numerics::geomspace;
    use crate::strategies::{decades, regression, seeded, zero_or_decades};

    fn flat(phi: &[[f64; 2]], t: &[f64], c: f64) -> Joint {
        UnknownNoise { phi: phi.to_vec(), t: t.to_vec(), a: 0.0, b: 0.0, c, d: 0.0 }.joint_maximum()
    }

    proptest! {
        #![proptest_config(seeded(80))]

        #[test]
        fn no_noise_variance_beats_the_joint_maximum(
            (phi, t, _) in regression(),
            b in zero_or_decades(-4, 1),
            c in zero_or_decades(-3, 1),
            d in zero_or_decades(-4, 1),
        ) {
            let problem = UnknownNoise { phi, t, a: b, b, c, d };
            let best = match problem.joint_maximum() {
                Joint::At { objective, .. } | Joint::Level { objective } | Joint::NoNoise { supremum: objective } => objective,
                Joint::Unbounded => panic!("a = b is never unbounded"),
            };
            prop_assert!(geomspace(1e-7, 1e4, 80).all(|noise| problem.profile(noise).1 <= best + 1e-8));
        }

        #[test]
        fn the_likelihood_is_equation_20_and_its_bound_equation_21(
            rows in 1..9_usize, c in zero_or_decades(-3, 1), d in decades(-3, 1), e in decades(-2, 2), noise in decades(-2, 2),
        ) {
            let (prior, offset) = UnknownNoise { phi: vec![], t: vec![0.0; rows], a: 0.0, b: 0.0, c, d }.as_prior();
            let (half, n) = (rows as f64 / 2.0, c + rows as f64 / 2.0);
            prop_assert!((prior.f(e) + offset - (-half * LN_TAU + n * n.ln() - n - n * (d + e / 2.0).ln())).abs() < 1e-10);
            let bound = -half * (LN_TAU + noise.ln()) - (e / 2.0 + d) / noise - c * noise.ln();
            prop_assert!((prior.log_bound(e.sqrt(), noise) + offset - bound).abs() < 1e-9);
        }
    }

    #[test]
    fn a_row_that_no_weight_reaches_measures_the_noise() {
        let Joint::At { noise_variance, gamma, .. } =
            flat(&[[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]], &[3.0, 2.0, 0.5], 0.0)
        else {
            panic!("the third row bounds the noise from below");
        };
        assert!((noise_variance - 0.25).abs() < 1e-12 && (gamma[0] - 8.75).abs() < 1e-11);
    }

    #[test]
    fn an_exact_fit_runs_off_to_no_noise() {
        let phi = [[1.0, 0.7], [0.0, 0.7]];
        let limit = -LN_TAU - 1.0 - (4.3_f64 * 0.7).ln();
        assert!(
            matches!(flat(&phi, &[5.0, 0.7], 0.0), Joint::NoNoise { supremum } if (supremum - limit).abs() < 1e-9)
        );
        assert_eq!(flat(&phi, &[5.0, 0.7], 0.1), Joint::NoNoise { supremum: f64::INFINITY });
        assert_eq!(flat(&phi, &[5.0, 0.0], 0.0), Joint::NoNoise { supremum: f64::INFINITY });
        assert!(matches!(flat(&[[1.0, 2.0]], &[5.0], 0.0), Joint::Level { .. }));
    }
}
