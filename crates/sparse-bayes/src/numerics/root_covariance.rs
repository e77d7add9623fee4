//! A covariance matrix kept as a square root, so that no variance can round below zero.

use nalgebra::DMatrixView;

use super::products::squared_lengths;
use super::triangle::Triangle;
use super::vectors::add_outer;
use super::{Strips, add_scaled, combine, dot, inner_products};

/// Cholesky's relative error is about this variance inflation `ΣⱼⱼHⱼⱼ` times 1e-16.
const MAX_INFLATION: f64 = 1e9;
/// Three digits are left, which is enough to search by.
const MAX_ROUGH_INFLATION: f64 = 1e13;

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
        Self::within(MAX_INFLATION, precision, h)
    }

    /// The same, if it has the three digits that a search needs.
    pub fn roughly_from_precision(
        precision: impl Fn(usize, usize) -> f64,
        h: &[f64],
    ) -> Option<Self> {
        Self::within(MAX_ROUGH_INFLATION, precision, h)
    }

    fn within(inflation: f64, precision: impl Fn(usize, usize) -> f64, h: &[f64]) -> Option<Self> {
        let upper = Triangle::cholesky(h.len(), &precision, inflation.recip())?;
        let gaussian = Self::from_triangle(&upper, upper.solve_transposed(h.to_vec()));
        let accurate = |j| gaussian.covariance.variance(j) * precision(j, j) <= inflation;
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
        Self::from_triangle(&Triangle::from_columns(&lower), whitened)
    }

    /// From `U`, where `H = UᵀU`, and from `U⁻ᵀh`.
    fn from_triangle(upper: &Triangle, whitened: Vec<f64>) -> Self {
        Self {
            mean: upper.solve(whitened),
            covariance: RootCovariance { columns: upper.inverse() },
            log_precision: upper.log_determinant(),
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
    /// Those of `R`.
    pub fn columns(&self) -> &[Vec<f64>] {
        &self.columns
    }

    /// None unless they have one length.
    pub fn from_columns(columns: Vec<Vec<f64>>) -> Option<Self> {
        columns.windows(2).all(|pair| pair[0].len() == pair[1].len()).then_some(Self { columns })
    }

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
        let columns = Vec::from_iter(rows.column_iter());
        let columns = Vec::from_iter(columns.iter().map(|column| column.as_slice()));
        squared_lengths(&self.columns, &columns, rows.nrows())
    }

    /// `XᵀΣX`, from the rows of `X`, which have this `width`.
    pub fn covariances_along(&self, rows: &[Vec<f64>], width: usize) -> Vec<f64> {
        let root = Strips::of_rows(&self.columns, self.depth());
        Strips::of_rows(&root.transposed_times(&Strips::of_rows(rows, width)), width).gram()
    }

    /// `Σᵢⱼ` for every pair of these weights.
    pub fn among(&self, weights: &[usize]) -> Vec<f64> {
        Strips::of_columns(&Vec::from_iter(weights.iter().map(|&j| &self.columns[j][..]))).gram()
    }

    /// `Σx`
    pub fn times(&self, x: &[f64]) -> Vec<f64> {
        self.transposed_times(&self.root_times(x))
    }

    /// `Σⱼ`
    pub fn column(&self, j: usize) -> Vec<f64> {
        self.transposed_times(&self.columns[j])
    }

    /// `Σ ← factor · Σ`
    pub fn scale(&mut self, factor: f64) {
        let root = factor.sqrt();
        self.columns.iter_mut().for_each(|column| column.iter_mut().for_each(|r| *r *= root));
    }

    /// Multiplies `Σⱼⱼ` by `ratio`, as a change of weight `j`'s prior does. Returns the old `Σⱼ`.
    pub fn rescale(&mut self, j: usize, ratio: f64) -> Vec<f64> {
        let old = self.column(j);
        let mut pivot = std::mem::take(&mut self.columns[j]);
        let factor = (ratio.sqrt() - 1.0) / old[j];
        add_outer(&mut self.columns, factor, &old, &pivot);
        pivot.iter_mut().for_each(|value| *value *= ratio.sqrt());
        self.columns[j] = pivot;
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

    fn transposed_times(&self, root: &[f64]) -> Vec<f64> {
        inner_products(&Vec::from_iter(self.columns.iter().map(Vec::as_slice)), &[root])
    }

    fn root_times(&self, x: &[f64]) -> Vec<f64> {
        combine(self.depth(), self.columns.iter().map(Vec::as_slice), x)
    }
}
