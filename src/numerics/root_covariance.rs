//! A covariance matrix kept as a square root, so that no variance can round below zero.

use nalgebra::{DMatrix, DMatrixView};

use super::{add_scaled, combine, dot};

/// Cholesky's relative error is about this variance inflation `ΣⱼⱼHⱼⱼ` times 1e-16.
const MAX_INFLATION: f64 = 1e9;

/// `Σ = RᵀR`
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct RootCovariance {
    /// The columns of `R`, all of one length.
    columns: Vec<Vec<f64>>,
}

/// The Gaussian `exp(−½ wᵀHw + hᵀw)`, normalised.
#[derive(Debug, Clone, Default)]
pub struct Gaussian {
    pub mean: Vec<f64>,
    pub covariance: RootCovariance,
    /// `log |H|`
    pub log_precision: f64,
}

impl Gaussian {
    /// By Cholesky, from `H(i, j)` with `j ≤ i`. `None` if that would lose too many digits.
    pub fn from_precision(precision: impl Fn(usize, usize) -> f64, h: &[f64]) -> Option<Self> {
        let mut lower: Vec<Vec<f64>> = Vec::with_capacity(h.len());
        for i in 0..h.len() {
            let mut row = Vec::with_capacity(i + 1);
            for (j, earlier) in lower.iter().enumerate() {
                row.push((precision(i, j) - dot(&row, earlier)) / earlier[j]);
            }
            let pivot = precision(i, i) - dot(&row, &row);
            if pivot * MAX_INFLATION < precision(i, i) {
                return None;
            }
            row.push(pivot.sqrt());
            lower.push(row);
        }
        let mut whitened = Vec::with_capacity(h.len());
        for (i, row) in lower.iter().enumerate() {
            whitened.push((h[i] - dot(&whitened, row)) / row[i]);
        }
        let gaussian = Self::from_triangle(&lower, whitened);
        let accurate = |j| gaussian.covariance.variance(j) * precision(j, j) <= MAX_INFLATION;
        (0..h.len()).all(accurate).then_some(gaussian)
    }

    /// For `H = XᵀX + diag(1/γ)` and `h = Xᵀy`, by Gram–Schmidt on `X` stacked over the prior.
    ///
    /// Slower than Cholesky, but it loses half as many digits and cannot fail.
    pub fn from_least_squares(mut x: Vec<Vec<f64>>, mut y: Vec<f64>, gamma: &[f64]) -> Self {
        let (rows, size) = (y.len(), gamma.len());
        y.resize(rows + size, 0.0);
        let mut lower = Vec::with_capacity(size);
        let mut whitened = Vec::with_capacity(size);
        for (j, gamma) in gamma.iter().enumerate() {
            let (done, rest) = x.split_at_mut(j);
            let column = &mut rest[0];
            column.resize(rows + j, 0.0);
            column.push(gamma.sqrt().recip());
            let mut row: Vec<f64> = done.iter().map(|unit| remove_along(column, unit)).collect();
            let length = dot(column, column).sqrt();
            column.iter_mut().for_each(|value| *value /= length);
            row.push(length);
            lower.push(row);
            whitened.push(remove_along(&mut y, column));
        }
        Self::from_triangle(&lower, whitened)
    }

    /// From the rows of `L`, where `H = LLᵀ`, and from `L⁻¹h`.
    fn from_triangle(lower: &[Vec<f64>], mut mean: Vec<f64>) -> Self {
        let size = lower.len();
        for (i, row) in lower.iter().enumerate().rev() {
            mean[i] /= row[i];
            let solved = mean[i];
            add_scaled(&mut mean[..i], -solved, row);
        }
        let inverse_column = |j: usize| {
            let mut column = vec![0.0; size];
            column[j] = lower[j][j].recip();
            for (i, row) in lower.iter().enumerate().skip(j + 1) {
                column[i] = -dot(&row[j..i], &column[j..i]) / row[i];
            }
            column
        };
        Self {
            mean,
            covariance: RootCovariance { columns: (0..size).map(inverse_column).collect() },
            log_precision: lower.iter().enumerate().map(|(i, row)| 2.0 * row[i].ln()).sum(),
        }
    }
}

/// Removes from `vector` its part along `unit`, and returns the length of that part.
fn remove_along(vector: &mut [f64], unit: &[f64]) -> f64 {
    let along = dot(vector, unit);
    add_scaled(vector, -along, unit);
    along
}

impl RootCovariance {
    pub fn entry(&self, i: usize, j: usize) -> f64 {
        dot(&self.columns[i], &self.columns[j])
    }

    pub fn variance(&self, j: usize) -> f64 {
        self.entry(j, j)
    }

    /// `xᵀΣx`
    pub fn variance_along(&self, x: &[f64]) -> f64 {
        let root = self.root_times(x);
        dot(&root, &root)
    }

    /// `xᵀΣx` for every row `x` of a matrix.
    pub fn variances_along(&self, rows: DMatrixView<f64>) -> Vec<f64> {
        let transposed =
            DMatrix::from_fn(self.columns.len(), self.depth(), |j, i| self.columns[j][i]);
        let mut variances = vec![0.0; rows.nrows()];
        for column in (rows * transposed).as_slice().chunks_exact(rows.nrows().max(1)) {
            variances.iter_mut().zip(column).for_each(|(sum, value)| *sum += value * value);
        }
        variances
    }

    /// `Σx`
    pub fn times(&self, x: &[f64]) -> Vec<f64> {
        let root = self.root_times(x);
        self.columns.iter().map(|column| dot(column, &root)).collect()
    }

    /// Multiplies `Σⱼⱼ` by `ratio`, as a change of weight `j`'s prior does. Returns the old `Σⱼ`.
    pub fn rescale(&mut self, j: usize, ratio: f64) -> Vec<f64> {
        let pivot = self.columns[j].clone();
        let old: Vec<f64> = self.columns.iter().map(|column| dot(column, &pivot)).collect();
        let factor = (ratio.sqrt() - 1.0) / old[j];
        for (column, covariance) in self.columns.iter_mut().zip(&old) {
            add_scaled(column, factor * covariance, &pivot);
        }
        self.columns[j] = pivot.iter().map(|value| value * ratio.sqrt()).collect();
        old
    }

    /// Drops weight `j`, and puts the last in its place.
    pub fn swap_remove(&mut self, j: usize) {
        self.columns.swap_remove(j);
    }

    /// Appends a weight with this `variance`, each unit of which displaces the others as given.
    pub fn push(&mut self, variance: f64, displaced: &[f64]) {
        let mut last = vec![0.0; self.depth()];
        last.push(variance.sqrt());
        for (column, share) in self.columns.iter_mut().zip(displaced) {
            column.push(-share * variance.sqrt());
        }
        self.columns.push(last);
    }

    fn depth(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    fn root_times(&self, x: &[f64]) -> Vec<f64> {
        combine(self.depth(), self.columns.iter().map(Vec::as_slice), x)
    }
}
