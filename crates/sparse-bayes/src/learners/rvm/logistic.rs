//! What the two classifiers build on: labels, the likelihood, and a Gaussian weighted by row.

use fearless_simd::{f64x4, prelude::*};

use crate::error::Error;
use crate::learners::design::Design;
use crate::numerics::lanes::{fours, load, total, vectorised};
use crate::numerics::{Gaussian, bells, inner_products};

/// This many factors between 1 and 2 cannot overflow, so they can share one logarithm.
const FACTORS: usize = 512;
/// Columns weighted at a time: few enough to stay in the cache while the others pass.
const BLOCK: usize = 8;

/// `+1` for `true` and `−1` for `false`, so that swapping the classes only flips signs.
pub fn signs(design: &Design, labels: &[bool]) -> Result<Vec<f64>, Error> {
    design.check_rows(labels.len())?;
    if labels.iter().all(|&label| label == labels[0]) {
        return Err(Error::OneClass);
    }
    Ok(labels.iter().map(|&label| if label { 1.0 } else { -1.0 }).collect())
}

/// The logistic log likelihood at some logits, and its first two derivatives in each.
#[derive(Debug, Clone, Default)]
pub struct Expansion {
    pub log_likelihood: f64,
    /// `y − p`
    pub residual: Vec<f64>,
    /// `p(1 − p)`, the diagonal of `B`.
    pub curvature: Vec<f64>,
}

impl Expansion {
    /// All three come from one exponential for each row: the odds of its less likely class.
    pub fn at(logits: Vec<f64>, signs: &[f64]) -> Self {
        let mut odds = Vec::from_iter(logits.iter().map(|logit| logit.abs()));
        bells(&mut odds, 1.0);
        let product = |odds: &[f64]| odds.iter().map(|odds| 1.0 + odds).product::<f64>();
        let mut log_likelihood = -odds.chunks(FACTORS).map(product).map(libm::log).sum::<f64>();
        let (mut residual, mut curvature) = (logits, odds);
        for ((residual, curvature), sign) in residual.iter_mut().zip(&mut curvature).zip(signs) {
            let (margin, odds) = (*residual * sign, *curvature);
            let likelier = (1.0 + odds).recip();
            log_likelihood += margin.min(0.0);
            *residual = sign * likelier * if margin > 0.0 { odds } else { 1.0 };
            *curvature = odds * likelier * likelier;
        }
        Self { log_likelihood, residual, curvature }
    }
}

/// The Gaussian with precision `ΦᵀBΦ + diag(1/γ)` whose mean solves for `h`, where `B` is diagonal.
pub fn weighted_gaussian(phi: &[&[f64]], curvature: &[f64], gamma: &[f64], h: &[f64]) -> Gaussian {
    let size = phi.len();
    // Each block of rows stops at the diagonal.
    let end = |i: usize| size.min((i / BLOCK + 1) * BLOCK);
    let rows = |i: usize| weighted_products(&phi[..end(i)], &phi[i..end(i)], curvature);
    let gram = Vec::from_iter((0..size).step_by(BLOCK).map(rows));
    let entry = |i: usize, j: usize| {
        gram[i / BLOCK][i % BLOCK * end(i) + j] + if i == j { gamma[i].recip() } else { 0.0 }
    };
    Gaussian::from_precision(entry, h).unwrap_or_else(|| {
        let roots = Vec::from_iter(curvature.iter().map(|b| b.sqrt()));
        let columns = phi.iter().map(|column| weighted(column, &roots)).collect();
        let gaussian = Gaussian::from_least_squares(columns, vec![0.0; roots.len()], gamma);
        Gaussian { mean: gaussian.covariance.times(h), ..gaussian }
    })
}

/// `XᵀBY`, column by column. `y` should be the smaller set.
pub fn weighted_products(x: &[&[f64]], y: &[&[f64]], curvature: &[f64]) -> Vec<f64> {
    let y = Vec::from_iter(y.iter().map(|y| weighted(y, curvature)));
    inner_products(x, &Vec::from_iter(y.iter().map(Vec::as_slice)))
}

/// `xᵀBx`
pub fn weighted_square(x: &[f64], curvature: &[f64]) -> f64 {
    let ((x, x_rest), (b, b_rest)) = (fours(x), fours(curvature));
    let rest: f64 = x_rest.iter().zip(b_rest).map(|(x, b)| x * x * b).sum();
    vectorised!(simd => {
        let mut sums = f64x4::splat(simd, 0.0);
        for (x, b) in x.iter().zip(b) {
            sums += load(simd, x) * load(simd, x) * load(simd, b);
        }
        total(sums) + rest
    })
}

/// `Bx`
fn weighted(x: &[f64], curvature: &[f64]) -> Vec<f64> {
    x.iter().zip(curvature).map(|(x, b)| x * b).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::{linspace, log_sigmoid, sigmoid};

    #[test]
    fn the_expansion_is_that_of_the_sigmoid_however_large_the_logits() {
        let logits = Vec::from_iter(linspace(-3.0, 3.0, 1501).chain([-800.0, 800.0, 800.0]));
        let signs = Vec::from_iter([1.0, -1.0].into_iter().cycle().take(logits.len()));
        let expansion = Expansion::at(logits.clone(), &signs);
        let mut log_likelihood = 0.0;
        for (i, (&z, &sign)) in logits.iter().zip(&signs).enumerate() {
            log_likelihood += log_sigmoid(sign * z);
            assert!((expansion.residual[i] - sign * sigmoid(-sign * z)).abs() < 1e-15);
            assert!((expansion.curvature[i] - sigmoid(z) * sigmoid(-z)).abs() < 1e-15);
        }
        assert!((expansion.log_likelihood / log_likelihood - 1.0).abs() < 1e-13);
    }
}
