//! The design `[1, K]` of a smooth Gaussian kernel, without ever forming `K`.
//!
//! Pivoted Cholesky finds `K = LLᵀ` from `R` of the `N` columns. Gram–Schmidt on `[1, L]` then gives an
//! orthonormal basis `U` and the coordinates of every column in it. That takes `O(NR²)` time and
//! `O(NR)` memory, and in one dimension `R` is a few dozen.

use std::iter::once;
use std::mem::take;
use std::ops::ControlFlow;

use super::pivoted::{Pivoted, REMAINDER};
use super::separable::SeparableBuilder;
use super::{Design, LARGE};
use crate::error::Error;
use crate::learners::kernel::Kernel;
use crate::numerics::{add_scaled, dot, orthogonalise};

/// With these limits on `R`, a search that fails costs a fraction of what the whole matrix does.
const MAX_RANK: usize = 256;
const ROWS_PER_RANK: usize = 8;
/// Past this rank, a few inputs are quicker to factor half at a time. Below it the columns are so
/// nearly parallel that the fit needs the basis, in which every product agrees with every other.
const SEPARATE_FROM: usize = 80;

/// Finds the factors a column at a time, so that the work can be abandoned.
pub struct LowRankBuilder {
    pivoted: Pivoted,
    /// While the halves of the inputs are being tried.
    separable: Option<SeparableBuilder>,
    /// The columns of `U`, and the rows of `UᵀK`.
    basis: Vec<Vec<f64>>,
    along: Vec<Vec<f64>>,
}

impl LowRankBuilder {
    /// Whether the matrix of so many points is large enough to be worth avoiding.
    pub fn suits(points: usize) -> bool {
        points.saturating_mul(points + 1) > LARGE
    }

    /// The kernel must be Gaussian, so that its diagonal is 1.
    pub fn new(kernel: Kernel) -> Self {
        let points = kernel.points();
        Self {
            pivoted: Pivoted::new(kernel),
            separable: None,
            basis: vec![vec![(points as f64).sqrt().recip(); points]],
            along: vec![vec![0.0; points]],
        }
    }

    /// Ends with the design, which is handed over only once, or with `None` if the rank is too high.
    pub fn step(&mut self) -> Result<ControlFlow<Option<Design>>, Error> {
        let (points, rank) = (self.pivoted.kernel.points(), self.pivoted.factor.len());
        if let Some(separable) = &mut self.separable {
            match separable.step() {
                ControlFlow::Continue(()) => {}
                ControlFlow::Break(None) => self.separable = None,
                found => return Ok(found),
            }
        } else if !self.pivoted.is_whole() {
            if rank >= MAX_RANK.min(points / ROWS_PER_RANK) {
                return Ok(ControlFlow::Break(None));
            }
            self.pivoted.extend();
            if rank + 1 == SEPARATE_FROM && !self.pivoted.is_whole() {
                self.separable = SeparableBuilder::new(&self.pivoted.kernel)?;
            }
        } else if self.basis.len() <= rank {
            self.extend_basis();
        } else {
            return self.design().map(|design| ControlFlow::Break(Some(design)));
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Takes in the next column `l` of `L`, whose share of `UᵀK` is `(Uᵀl)lᵀ`.
    fn extend_basis(&mut self) {
        let column = &self.pivoted.factor[self.basis.len() - 1];
        let mut outside = column.clone();
        let mut parts = orthogonalise(&mut outside, &self.basis);
        let length = dot(&outside, &outside).sqrt();
        let scale =
            if length > REMAINDER * dot(column, column).sqrt() { length.recip() } else { 0.0 };
        outside.iter_mut().for_each(|value| *value *= scale);
        parts.push(length * length * scale);
        self.basis.push(outside);
        self.along.push(vec![0.0; column.len()]);
        self.along.iter_mut().zip(parts).for_each(|(row, part)| add_scaled(row, part, column));
    }

    fn design(&mut self) -> Result<Design, Error> {
        let points = self.pivoted.kernel.points();
        let mut values = Vec::with_capacity((points + 1) * self.basis.len());
        values.extend(once((points as f64).sqrt()).chain(self.pivoted.factor.iter().map(|_| 0.0)));
        (0..points).for_each(|j| values.extend(self.along.iter().map(|row| row[j])));
        Design::in_basis(take(&mut self.basis), values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::synthetic::{noisy_sinc, normals};
    use crate::{KernelMatrix, Noise, RvmRegression};

    fn factored(x: &[f64], dimension: usize, width: f64) -> Option<Design> {
        let mut builder =
            LowRankBuilder::new(Kernel::new(x.to_vec(), dimension, Some(width)).unwrap());
        std::iter::repeat_with(|| builder.step().unwrap().break_value()).flatten().next().unwrap()
    }

    fn whole(x: &[f64], dimension: usize, width: f64) -> Design {
        KernelMatrix::gaussian(x, dimension, width).unwrap().into_design().unwrap()
    }

    #[test]
    fn the_factors_give_the_whole_matrix_to_rounding() {
        let x = Vec::from_iter(normals(1).take(1600));
        let repeats = Vec::from_iter(x.iter().map(|x| x.round()));
        let twins = [&x[..800], &x[..800]].concat();
        let space = Vec::from_iter(normals(2).take(2400));
        let of_low_rank = [(&x[..800], 1, 0.3), (&x, 2, 8.0), (&repeats, 2, 0.01), (&x, 2, 1e30)];
        // Their ranks are past the limit, so only the product of two kernels can hold them.
        let separable = [(&x[..], 2, 2.5), (&x, 2, 1.5), (&twins, 2, 2.0), (&space, 3, 6.0)];
        let cases = of_low_rank.into_iter().chain(separable);
        for (x, dimension, width) in cases {
            let (got, want) = (factored(x, dimension, width).unwrap(), whole(x, dimension, width));
            assert!(got.has_bias() && got.distinct() == want.distinct(), "width {width}");
            let close = |x: &[f64], y: &[f64]| x.iter().zip(y).all(|(x, y)| (x - y).abs() < 1e-13);
            for j in (0..=800).step_by(25) {
                assert!((got.length(j) / want.length(j) - 1.0).abs() < 1e-13);
                assert!(close(got.unit(j), want.unit(j)));
                assert!(close(&got.cross_products(&[j]), &want.cross_products(&[j])));
                assert!(close(&got.project(want.unit(j)), &want.project(want.unit(j))));
            }
        }
    }

    #[test]
    fn a_fit_reaches_the_same_evidence_through_the_factors() {
        let (x, t) = noisy_sinc(800, 0.1, 0);
        let [got, want] = [factored(&x, 1, 3.0).unwrap(), whole(&x, 1, 3.0)].map(|design| {
            let mut machine = RvmRegression::new(&design, &t, Noise::default()).unwrap();
            machine.run();
            machine.model().log_evidence()
        });
        assert!((got - want).abs() < 0.05, "{got} for {want}");
    }

    #[test]
    fn a_kernel_of_high_rank_is_given_up() {
        assert!(factored(&Vec::from_iter(normals(1).take(8000)), 10, 3.0).is_none());
    }
}
