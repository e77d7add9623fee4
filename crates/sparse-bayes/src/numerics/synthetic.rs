//! Seeded synthetic problems.

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use crate::numerics::linspace;

/// The noisy sinc is sampled from minus this to this.
pub const SINC_REACH: f64 = 10.0;

/// `sin(x)/x`
pub fn sinc(x: f64) -> f64 {
    if x == 0.0 { 1.0 } else { libm::sin(x) / x }
}

/// Evenly spaced inputs `x`, and targets `t` that are their sinc plus Gaussian noise.
pub fn noisy_sinc(points: usize, noise_sd: f64, seed: u64) -> (Vec<f64>, Vec<f64>) {
    let x: Vec<f64> = linspace(-SINC_REACH, SINC_REACH, points).collect();
    let t = x.iter().zip(normals(seed)).map(|(&x, noise)| sinc(x) + noise_sd * noise).collect();
    (x, t)
}

/// An endless stream of standard normal numbers.
pub fn normals(seed: u64) -> impl Iterator<Item = f64> {
    Pcg64::seed_from_u64(seed).sample_iter(StandardNormal)
}
