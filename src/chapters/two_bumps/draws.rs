//! Weights drawn from a Gaussian prior.

use std::f64::consts::SQRT_2;
use std::sync::LazyLock;

use crate::figure::Point;
use crate::models::two_weights::Likelihood;
use crate::numerics::falling_root;

pub const DRAWS: usize = 60;
/// In standard deviations of the likelihood. Weights within this count as near the data.
pub const NEAR: f64 = 2.0;

/// A Fibonacci lattice of standard normal pairs. Unlike random draws, so few already fall in every
/// region about as often as they should.
static STANDARD: LazyLock<[Point; DRAWS]> = LazyLock::new(|| {
    let quantile = |share: f64| {
        falling_root(|z| share - libm::erfc((9.0 - z) / SQRT_2) / 2.0, 1.0, 17.0) - 9.0
    };
    let golden = (5_f64.sqrt() - 1.0) / 2.0;
    std::array::from_fn(|i| {
        let place = i as f64 + 0.5;
        [place / DRAWS as f64, (place * golden).fract()].map(quantile)
    })
});

pub struct Draws {
    pub near: Vec<Point>,
    pub far: Vec<Point>,
}

impl Draws {
    pub fn new(gamma: [f64; 2], likelihood: Likelihood) -> Self {
        let weights = STANDARD.iter().map(|z| [0, 1].map(|i| z[i] * gamma[i].sqrt()));
        let least = likelihood.log_peak - NEAR * NEAR / 2.0;
        let (near, far) = weights.partition(|&w| likelihood.log_density(w) >= least);
        Self { near, far }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::mean_and_sd;

    #[test]
    fn the_lattice_has_the_moments_of_independent_standard_normals() {
        for i in 0..2 {
            let (mean, sd) = mean_and_sd(STANDARD.iter().map(|z| z[i]));
            assert!(mean.abs() < 0.05 && (sd - 1.0).abs() < 0.05, "{mean} ± {sd}");
        }
        assert!(mean_and_sd(STANDARD.iter().map(|[x, y]| x * y)).0.abs() < 0.1);
    }
}
