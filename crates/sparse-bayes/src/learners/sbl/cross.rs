//! The cross-products `Φᵀφⱼ` of a column that joins the model.
//!
//! Each takes a pass over the whole design, which is nearly all the time of a large fit. Two things
//! save passes: deleted columns are remembered, and smooth kernels span so few directions that the
//! first few dozen columns determine the products of all the others.

use std::collections::VecDeque;

use crate::learners::design::Design;
use crate::numerics::{combine, dot, orthogonalise};

/// How many deleted columns keep their cross-products, in case they return.
const SPARE_COLUMNS: usize = 256;
/// A design that has not run out of directions by now is unlikely to.
const MAX_DIRECTIONS: usize = 64;
/// Directions projected in one pass.
const BATCH: usize = 8;
/// Multiples of the golden ratio spread evenly, however many are taken.
const GOLDEN: f64 = 0.618_033_988_749_895;
/// The rounding error of an inner product of unit vectors.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

#[derive(Debug, Clone, Default)]
pub struct CrossProducts {
    spare: VecDeque<(usize, Vec<f64>)>,
    /// An orthonormal basis `U` for the columns asked for and some guesses, and `ΦᵀU`.
    directions: Vec<Vec<f64>>,
    projections: Vec<Vec<f64>>,
}

impl CrossProducts {
    pub fn remember(&mut self, column: usize, products: &[f64]) {
        self.spare.truncate(SPARE_COLUMNS - 1);
        self.spare.push_front((column, products.to_vec()));
    }

    /// Finds those of several columns in one pass, for when they are asked for.
    pub fn prepare(&mut self, design: &Design, columns: impl Iterator<Item = usize>) {
        let new = Vec::from_iter(columns.filter(|&j| self.spare.iter().all(|spare| spare.0 != j)));
        if !new.is_empty() {
            let products = design.cross_products(&new);
            let each = new.into_iter().zip(products.chunks_exact(design.columns()));
            each.for_each(|(j, products)| self.remember(j, products));
        }
    }

    pub fn of(&mut self, design: &Design, column: usize) -> Vec<f64> {
        let place = self.spare.iter().position(|spare| spare.0 == column);
        if let Some((_, products)) = place.and_then(|place| self.spare.remove(place)) {
            products
        } else if !design.is_factored()
            && design.is_large()
            && self.directions.len() < MAX_DIRECTIONS
        {
            self.through_basis(design, column)
        } else {
            design.cross_products(&[column])
        }
    }

    fn through_basis(&mut self, design: &Design, column: usize) -> Vec<f64> {
        // What the basis misses of a product is at most the product of the two parts outside it.
        let negligible = ROUNDING / self.furthest_outside(design);
        let known = self.directions.len();
        if self.extend_basis(design.unit(column), negligible) {
            // The pass is limited by memory, so guesses at later needs come almost free.
            for guess in known + 1..known + BATCH {
                let place = (guess as f64 * GOLDEN).fract() * design.columns() as f64;
                self.extend_basis(design.unit(place as usize), negligible);
            }
            let new = Vec::from_iter(self.directions[known..].iter().map(Vec::as_slice));
            let products = design.project_all(&new);
            self.projections.extend(products.chunks_exact(design.columns()).map(<[f64]>::to_vec));
        }
        let along: Vec<f64> = self.directions.iter().map(|d| dot(d, design.unit(column))).collect();
        combine(design.columns(), self.projections.iter().map(Vec::as_slice), &along)
    }

    /// Adds the part of `unit` that lies outside the basis, unless its length is `negligible`.
    fn extend_basis(&mut self, unit: &[f64], negligible: f64) -> bool {
        let mut outside = unit.to_vec();
        orthogonalise(&mut outside, &self.directions);
        let length = dot(&outside, &outside).sqrt();
        if length > negligible {
            self.directions.push(outside.iter().map(|value| value / length).collect());
        }
        length > negligible
    }

    /// A bound on the length of any column's part outside the basis.
    fn furthest_outside(&self, design: &Design) -> f64 {
        let inside = |&j: &usize| self.projections.iter().map(|p| p[j] * p[j]).sum::<f64>();
        let least = design.distinct().iter().map(inside).fold(1.0, f64::min);
        (1.0 - least + ROUNDING).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::linspace;
    use crate::strategies::kernel_design;

    #[test]
    fn a_smooth_kernel_needs_few_directions_and_loses_no_digits() {
        let design = kernel_design(&Vec::from_iter(linspace(-10.0, 10.0, 800)), 3.0);
        let mut cross = CrossProducts::default();
        for column in (0..100).map(|i| i * 331 % 801) {
            let direct = design.project(design.unit(column));
            for (got, want) in cross.of(&design, column).into_iter().zip(direct) {
                assert!((got - want).abs() < 1e-14, "{got} for {want}");
            }
        }
        assert!((1..40).contains(&cross.directions.len()));
    }
}
