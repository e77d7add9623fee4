//! Friedman's three regression problems (1991), with the noise that Tipping used.

use std::f64::consts::PI;

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use sparse_bayes::{Dataset, Error};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Friedman {
    /// Ten inputs, of which five matter.
    First,
    /// The impedance of a circuit.
    Second,
    /// Its phase.
    Third,
}

impl Friedman {
    /// 240 noisy rows to train on, and 1000 noise-free ones to test on.
    pub fn draw(self, seed: u64) -> Result<(Dataset, Dataset), Error> {
        // For the last two, the noise is a third of the signal's standard deviation.
        let (dimension, noise_sd) = match self {
            Self::First => (10, 1.0),
            Self::Second => (4, 126.3),
            Self::Third => (4, 0.1057),
        };
        let mut random = Pcg64::seed_from_u64(seed);
        let mut rows = |count: usize, noise_sd: f64| {
            let inputs: Vec<f64> = (0..count * dimension).map(|_| random.random()).collect();
            let noisy =
                |u: &[f64]| self.signal(u) + noise_sd * random.sample::<f64, _>(StandardNormal);
            let targets = inputs.chunks_exact(dimension).map(noisy).collect();
            Dataset::regression(inputs, dimension, targets)
        };
        Ok((rows(240, noise_sd)?, rows(1000, 0.0)?))
    }

    /// Inputs stay in the unit cube, which standardising makes equivalent to their physical ranges.
    fn signal(self, u: &[f64]) -> f64 {
        let (resistance, frequency) = (100.0 * u[0], PI * (40.0 + 520.0 * u[1]));
        let reactance = frequency * u[2] - 1.0 / (frequency * (1.0 + 10.0 * u[3]));
        match self {
            Self::First => {
                10.0 * (PI * u[0] * u[1]).sin()
                    + 20.0 * (u[2] - 0.5).powi(2)
                    + 10.0 * u[3]
                    + 5.0 * u[4]
            }
            Self::Second => resistance.hypot(reactance),
            Self::Third => reactance.atan2(resistance),
        }
    }
}
