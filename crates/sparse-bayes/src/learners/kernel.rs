//! Kernel matrices: the similarity of every point to every other.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use crate::error::{Error, positive};
use crate::learners::design::{Design, check_magnitudes};
use crate::numerics::{Panels, bells, dot, squared_distance};

/// Multiplications in one step of a build: a few milliseconds.
const STEP_WORK: usize = 16_000_000;
/// An exponential costs about as much as this many multiplications.
const EXP_WORK: usize = 40;
/// The most columns in a step, so that they are still in the cache when their top is mirrored.
const STEP_COLUMNS: usize = 32;
/// Rows that meet all the columns of a step before the next are read.
const STRIPE: usize = 8 * Panels::POINTS;

/// `exp(−|x − x′|²/r²)`. Differences come first, so a shift of both points changes nothing.
pub fn gaussian(x: &[f64], other: &[f64], width: f64) -> f64 {
    let mut value = [squared_distance(x, other)];
    bells(&mut value, width);
    value[0]
}

/// The symmetric `N × N` matrix `K` of a set of points. Clones share the numbers.
///
/// ```
/// let kernel = sparse_bayes::KernelMatrix::gaussian(&[0.0, 0.0, 3.0, 4.0], 2, 5.0)?;
/// assert_eq!(kernel.points(), 2);
/// assert_eq!(kernel.column(0), [1.0, (-1.0_f64).exp()]);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Clone)]
pub struct KernelMatrix {
    points: usize,
    /// `[1, K]` column by column, so that it can become a design without a copy.
    values: Arc<Vec<f64>>,
}

impl KernelMatrix {
    /// `exp(−|x − x′|²/r²)` with width `r`, for points of `dimension` coordinates each.
    ///
    /// # Errors
    /// If the width is not positive, the coordinates do not make whole points, one is not finite or
    /// exceeds 1e60 in magnitude, or there is no memory for the matrix.
    pub fn gaussian(coordinates: &[f64], dimension: usize, width: f64) -> Result<Self, Error> {
        KernelBuilder::new(coordinates.to_vec(), dimension, Some(width)).map(KernelBuilder::run)
    }

    /// The inner products `xᵀx′`.
    ///
    /// # Errors
    /// As for [`gaussian`](Self::gaussian).
    pub fn linear(coordinates: &[f64], dimension: usize) -> Result<Self, Error> {
        KernelBuilder::new(coordinates.to_vec(), dimension, None).map(KernelBuilder::run)
    }

    /// `N`
    pub fn points(&self) -> usize {
        self.points
    }

    /// The kernel between one point and each of them.
    ///
    /// # Panics
    /// If there is no such point.
    pub fn column(&self, point: usize) -> &[f64] {
        &self.values[(point + 1) * self.points..][..self.points]
    }

    /// `Φ = [1, K]`, in the same memory unless a clone still holds it.
    ///
    /// # Errors
    /// As for [`Design::from_columns`].
    pub fn into_design(self) -> Result<Design, Error> {
        Design::from_columns(self.points, Arc::unwrap_or_clone(self.values))
    }
}

impl std::fmt::Debug for KernelMatrix {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "KernelMatrix({0} × {0})", self.points)
    }
}

/// A kernel on checked points, none of whose values has been computed.
pub(crate) struct Kernel {
    coordinates: Vec<f64>,
    panels: Panels,
    dimension: usize,
    /// `None` for the linear kernel.
    width: Option<f64>,
}

impl Kernel {
    pub fn new(coordinates: Vec<f64>, dimension: usize, width: Option<f64>) -> Result<Self, Error> {
        width.map(|width| positive("width", width)).transpose()?;
        check_magnitudes("an input", &coordinates)?;
        if coordinates.is_empty() || !coordinates.len().is_multiple_of(dimension) {
            return Err(Error::Shape(format!(
                "a kernel needs one or more whole points, got {} values in {dimension} dimensions",
                coordinates.len()
            )));
        }
        Ok(Self { panels: Panels::new(&coordinates, dimension), coordinates, dimension, width })
    }

    pub fn points(&self) -> usize {
        self.coordinates.len() / self.dimension
    }

    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The kernel on some `inputs` alone, at this `share` of the width.
    pub fn of_inputs(&self, inputs: Range<usize>, share: f64) -> Result<Self, Error> {
        let values =
            self.coordinates.chunks_exact(self.dimension).flat_map(|point| &point[inputs.clone()]);
        Self::new(values.copied().collect(), inputs.len(), self.width.map(|width| width * share))
    }

    /// The cost of a column, in multiplications.
    pub fn column_work(&self) -> usize {
        self.points() * (self.dimension + EXP_WORK)
    }

    pub fn diagonal(&self, j: usize) -> f64 {
        if self.width.is_some() { 1.0 } else { dot(self.point(j), self.point(j)) }
    }

    /// Part of column `j`, from row `first`, which must be a multiple of [`Panels::POINTS`].
    pub fn fill(&self, j: usize, first: usize, values: &mut [f64]) {
        let centre = self.point(j);
        if let Some(width) = self.width {
            self.panels.squared_distances(centre, first, values);
            bells(values, width);
        } else {
            values.iter_mut().zip(first..).for_each(|(k, i)| *k = dot(self.point(i), centre));
        }
    }

    fn point(&self, i: usize) -> &[f64] {
        &self.coordinates[i * self.dimension..][..self.dimension]
    }
}

/// Builds a [`KernelMatrix`] a few columns at a time, so that the work can be abandoned.
pub(crate) struct KernelBuilder {
    kernel: Kernel,
    values: Vec<f64>,
    done: usize,
}

impl KernelBuilder {
    pub fn new(coordinates: Vec<f64>, dimension: usize, width: Option<f64>) -> Result<Self, Error> {
        let kernel = Kernel::new(coordinates, dimension, width)?;
        let points = kernel.points();
        let mut values = Vec::new();
        values.try_reserve_exact(points.saturating_mul(points + 1)).map_err(|_| {
            Error::Shape(format!("there is no memory for the kernel matrix of {points} rows"))
        })?;
        values.resize(points, 1.0);
        Ok(Self { kernel, values, done: 0 })
    }

    /// The share done, or the matrix, which is handed over only once.
    pub fn step(&mut self) -> ControlFlow<KernelMatrix, f64> {
        let points = self.kernel.points();
        let count = (STEP_WORK / self.kernel.column_work()).clamp(1, STEP_COLUMNS);
        let block = self.done..points.min(self.done + count);
        self.values.resize((block.end + 1) * points, 0.0);
        let (earlier, columns) = self.values[points..].split_at_mut(block.start * points);
        let mirrored = block.start - block.start % Panels::POINTS;
        for first in (mirrored..points).step_by(STRIPE) {
            for (j, column) in block.clone().zip(columns.chunks_exact_mut(points)) {
                self.kernel.fill(j, first, &mut column[first..points.min(first + STRIPE)]);
            }
        }
        // Eight rows at a time fill a line of the cache.
        for first in (0..mirrored).step_by(8) {
            let rows = &earlier[first * points..][..8 * points];
            for (j, column) in block.clone().zip(columns.chunks_exact_mut(points)) {
                for (i, entry) in column[first..first + 8].iter_mut().enumerate() {
                    *entry = rows[i * points + j];
                }
            }
        }
        self.done = block.end;
        if self.done < points {
            return ControlFlow::Continue(1.0 - (1.0 - self.done as f64 / points as f64).powi(2));
        }
        let values = Arc::new(std::mem::take(&mut self.values));
        ControlFlow::Break(KernelMatrix { points, values })
    }

    fn run(mut self) -> KernelMatrix {
        loop {
            if let ControlFlow::Break(matrix) = self.step() {
                return matrix;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::synthetic::normals;

    #[test]
    fn a_matrix_built_in_several_steps_has_every_entry() {
        let x: Vec<f64> = normals(1).take(2 * 700).collect();
        let mut builder = KernelBuilder::new(x.clone(), 2, Some(1.5)).unwrap();
        assert!(builder.step().is_continue());
        let kernel = builder.run();
        for (j, centre) in x.chunks(2).enumerate() {
            let want: Vec<f64> = x.chunks(2).map(|point| gaussian(point, centre, 1.5)).collect();
            assert_eq!(kernel.column(j), want);
        }
    }

    #[test]
    fn bad_points_and_widths_are_refused() {
        assert!(KernelMatrix::gaussian(&[1.0], 1, 0.0).is_err());
        assert!(KernelMatrix::gaussian(&[f64::NAN], 1, 1.0).is_err());
        assert!(KernelMatrix::linear(&[1.0], 0).is_err());
        assert!(KernelMatrix::linear(&[1.0; 3], 2).is_err());
    }
}
