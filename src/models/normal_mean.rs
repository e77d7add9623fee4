//! The mean of a normal sample whose spread is known, under a normal prior.

use std::f64::consts::SQRT_2;

use crate::numerics::{LN_TAU, Z_95, mean_and_sd};

/// A normal distribution. An infinite `sd` is the flat prior.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Normal {
    /// Its centre.
    pub mean: f64,
    /// Its standard deviation, above 0.
    pub sd: f64,
}

impl Normal {
    /// −∞ everywhere for the flat prior.
    pub(crate) fn log_density(self, x: f64) -> f64 {
        -0.5 * (LN_TAU + ((x - self.mean) / self.sd).powi(2)) - self.sd.ln()
    }

    /// The central 95%.
    pub fn interval(self) -> [f64; 2] {
        [self.mean - Z_95 * self.sd, self.mean + Z_95 * self.sd]
    }

    /// The chance of falling within `radius` of 0, from the nearer tail so that small chances survive.
    fn within(self, radius: f64) -> f64 {
        let beyond = |edge: f64| libm::erfc((self.mean.abs() + edge) / (self.sd * SQRT_2)) / 2.0;
        // The chance is never 0, even where it underflows.
        (beyond(-radius) - beyond(radius)).max(f64::MIN_POSITIVE)
    }
}

/// What is known before a sample is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NormalMean {
    /// On the mean.
    pub prior: Normal,
    /// Of one observation.
    pub noise_sd: f64,
    /// The sample's size, at least 1.
    pub n: usize,
}

impl NormalMean {
    pub(crate) fn standard_error(self) -> f64 {
        self.noise_sd / (self.n as f64).sqrt()
    }

    /// The likelihood scaled to area 1. Its interval is the confidence interval.
    pub fn likelihood(self, sample_mean: f64) -> Normal {
        Normal { mean: sample_mean, sd: self.standard_error() }
    }

    /// The prior's and the data's shares of the posterior precision: exactly 0 and 1 if flat.
    pub(crate) fn shares(self) -> [f64; 2] {
        let odds = (self.standard_error() / self.prior.sd).powi(2);
        [odds / (1.0 + odds), 1.0 / (1.0 + odds)]
    }

    /// Its interval is the credible interval.
    pub fn posterior(self, sample_mean: f64) -> Normal {
        let [of_prior, of_data] = self.shares();
        Normal {
            mean: of_data * sample_mean + of_prior * self.prior.mean,
            sd: self.standard_error() * of_data.sqrt(),
        }
    }

    /// `log p(x)`, which is −∞ under the flat prior.
    pub fn log_evidence(self, x: &[f64]) -> f64 {
        let posterior = self.posterior(mean_and_sd(x.iter().copied()).0);
        let noise = Normal { mean: posterior.mean, sd: self.noise_sd };
        x.iter().map(|&x| noise.log_density(x)).sum::<f64>()
            + self.prior.log_density(posterior.mean)
            - posterior.log_density(posterior.mean)
    }

    /// The share of samples drawn at `truth` whose credible interval holds it.
    pub fn coverage_at(self, truth: f64) -> f64 {
        let [of_prior, of_data] = self.shares();
        let error = Normal {
            mean: of_prior * (self.prior.mean - truth),
            sd: of_data * self.standard_error(),
        };
        error.within(Z_95 * self.posterior(truth).sd)
    }

    /// The same share when each sample has a new truth, drawn from the prior.
    pub(crate) fn coverage_under_prior(self) -> f64 {
        let [of_prior, of_data] = self.shares();
        let from_prior = if of_prior == 0.0 { 0.0 } else { of_prior * self.prior.sd };
        let error = Normal { mean: 0.0, sd: from_prior.hypot(of_data * self.standard_error()) };
        error.within(Z_95 * self.posterior(0.0).sd)
    }

    /// The same experiment under the flat prior, where credible and confidence intervals agree.
    pub(crate) fn flattened(self) -> Self {
        Self { prior: Normal { sd: f64::INFINITY, ..self.prior }, ..self }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::data::synthetic::normals;
    use crate::strategies::{decades, seeded};

    fn models() -> impl Strategy<Value = NormalMean> {
        (2.0..5.0, decades(-2, 1), decades(-1, 1), 1..400_usize).prop_map(
            |(mean, sd, noise_sd, n)| NormalMean { prior: Normal { mean, sd }, noise_sd, n },
        )
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn under_a_flat_prior_the_two_intervals_are_identical(model in models(), mean in 0.0..9.0) {
            let flat = model.flattened();
            prop_assert_eq!(flat.posterior(mean), flat.likelihood(mean));
            prop_assert!((flat.coverage_at(mean) - 0.95).abs() < 1e-12);
            prop_assert_eq!(flat.log_evidence(&vec![mean; flat.n]), f64::NEG_INFINITY);
        }

        #[test]
        fn coverage_is_95_per_cent_when_the_prior_draws_the_truth(model in models()) {
            prop_assert!((model.coverage_under_prior() - 0.95).abs() < 1e-12);
        }

        #[test]
        fn coverage_at_a_fixed_truth_agrees_with_simulation(model in models(), truth in 2.0..5.0) {
            const SAMPLES: usize = 20_000;
            let caught = normals(5).take(SAMPLES).filter(|z| {
                let [lo, hi] = model.posterior(truth + z * model.standard_error()).interval();
                (lo..=hi).contains(&truth)
            });
            let (share, p) = (caught.count() as f64 / SAMPLES as f64, model.coverage_at(truth));
            prop_assert!((share - p).abs() <= 4.0 * (p * (1.0 - p) / SAMPLES as f64).sqrt());
        }
    }
}
