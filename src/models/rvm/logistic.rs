//! What the two classifiers share: their labels, and a Gaussian with a curvature for each row.

use nalgebra::DMatrix;

use crate::error::Error;
use crate::models::design::Design;
use crate::numerics::Gaussian;

/// `+1` for `true` and `−1` for `false`, so that swapping the classes only flips signs.
pub fn signs(design: &Design, labels: &[bool]) -> Result<Vec<f64>, Error> {
    design.check_rows(labels.len())?;
    if labels.iter().all(|&label| label == labels[0]) {
        return Err(Error::OneClass);
    }
    Ok(labels.iter().map(|&label| if label { 1.0 } else { -1.0 }).collect())
}

/// The Gaussian with precision `ΦᵀBΦ + diag(1/γ)` whose mean solves for `h`, where `B` is diagonal.
pub fn weighted_gaussian(
    phi: &DMatrix<f64>,
    curvature: &[f64],
    gamma: &[f64],
    h: &[f64],
) -> Gaussian {
    let gram = weighted_transpose(phi, curvature) * phi;
    let entry = |i: usize, j: usize| gram[(j, i)] + if i == j { gamma[i].recip() } else { 0.0 };
    Gaussian::from_precision(entry, h).unwrap_or_else(|| {
        let whiten = |j| phi.column(j).iter().zip(curvature).map(|(x, b)| x * b.sqrt()).collect();
        let columns = (0..gamma.len()).map(whiten).collect();
        let gaussian = Gaussian::from_least_squares(columns, vec![0.0; phi.nrows()], gamma);
        Gaussian { mean: gaussian.covariance.times(h), ..gaussian }
    })
}

/// `ΦᵀB`
pub fn weighted_transpose(phi: &DMatrix<f64>, curvature: &[f64]) -> DMatrix<f64> {
    DMatrix::from_fn(phi.ncols(), phi.nrows(), |j, i| phi[(i, j)] * curvature[i])
}
