//! The design `[1, K]` of a Gaussian kernel on two inputs, without ever forming `K`.
//!
//! Its rank is some hundreds, too many to factor. But each entry is a product of two kernels on one
//! input each, `AAᵀ` and `BBᵀ`, whose ranks are a few dozen. So `Kv = Σ (aᵢ∘bⱼ)(aᵢ∘bⱼ)ᵀv`, which
//! reads only `A` and `B`, and they stay in the cache.

use std::iter::once;
use std::sync::OnceLock;

use super::columns::{Catalogue, probe};
use super::pivoted::{Pivoted, REMAINDER};
use crate::learners::kernel::Kernel;
use crate::numerics::{add_columns, add_products, inner_products};

/// An input whose own kernel has a higher rank is not factored, which keeps a failure cheap.
const MAX_RANK: usize = 96;
/// A term this small is dropped. Each of the largest few dozen then adds a hundredth of the remainder.
const NEGLIGIBLE_TERM: f64 = REMAINDER / 100.0;

pub struct Separable {
    kernel: Kernel,
    factors: Factors,
    lengths: Vec<f64>,
    /// The unit columns that have been asked for.
    expanded: Vec<OnceLock<Vec<f64>>>,
}

/// `K` as the entrywise product of `AAᵀ` and `BBᵀ`.
struct Factors {
    /// The columns of `A`, each with the number of the columns of `B` whose terms matter.
    first: Vec<(Vec<f64>, usize)>,
    /// The columns of `B`, one after another.
    second: Vec<f64>,
}

impl Factors {
    /// For the kernel at this `share` of its width. `None` if a rank is over `MAX_RANK / share`.
    fn new(kernel: &Kernel, share: f64) -> Option<Self> {
        let most = (MAX_RANK as f64 / share) as usize;
        let of_input = |input| Pivoted::within(kernel.of_one_input(input, share)?, most);
        let (first, second) = (of_input(0)?, of_input(1)?);
        let partners =
            |pivot: &f64| second.pivots.partition_point(|other| pivot * other > NEGLIGIBLE_TERM);
        let first = first.factor.into_iter().zip(first.pivots.iter().map(partners)).collect();
        Some(Self { first, second: second.factor.concat() })
    }

    fn terms(&self) -> usize {
        self.first.iter().map(|&(_, partners)| partners).sum()
    }

    /// `Kv`
    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let points = vector.len();
        let second = Vec::from_iter(self.second.chunks_exact(points));
        let (mut product, mut scratch) =
            (vec![0.0; points], [vec![0.0; points], vec![0.0; points]]);
        // Two columns of `A` share each pass over `B`.
        for pair in self.first.chunks(2) {
            let partners = pair[0].1;
            for ((column, _), weighted) in pair.iter().zip(&mut scratch) {
                weighted.fill(0.0);
                add_products(weighted, column, vector);
            }
            let weights = inner_products(&second[..partners], &[&scratch[0], &scratch[1]]);
            for ((column, _), weights) in pair.iter().zip(weights.chunks_exact(partners)) {
                let sum = &mut scratch[0];
                sum.fill(0.0);
                add_columns(sum, &self.second, points, weights);
                add_products(&mut product, column, sum);
            }
        }
        product
    }
}

impl Separable {
    /// `None` unless the kernel is Gaussian on two inputs, and has fewer terms than points.
    pub fn new(kernel: &Kernel) -> Option<(Self, Catalogue)> {
        let points = kernel.points();
        if kernel.dimension() != 2 {
            return None;
        }
        let factors = Factors::new(kernel, 1.0).filter(|factors| factors.terms() <= points)?;
        // The square of a bell is a bell that is narrower by √2.
        let squares = Factors::new(kernel, 0.5_f64.sqrt())?.times(&vec![1.0; points]);
        let lengths = Vec::from_iter(once(points as f64).chain(squares).map(f64::sqrt));
        let expanded = vec![OnceLock::new(); points + 1];
        let design = Self { kernel: kernel.clone(), factors, lengths: lengths.clone(), expanded };
        let signatures = design.products(&[&probe(points)]).into_iter().map(f64::abs).zip(0..);
        let catalogue = Catalogue::new(lengths, signatures.collect(), |j| design.expand(j));
        Some((design, catalogue))
    }

    pub fn unit(&self, j: usize) -> &[f64] {
        self.expanded[j].get_or_init(|| self.expand(j))
    }

    /// The inner product of every unit column with one vector after another.
    pub fn products(&self, vectors: &[&[f64]]) -> Vec<f64> {
        let of_one = |vector: &&[f64]| {
            let products = once(vector.iter().sum()).chain(self.factors.times(vector));
            products.zip(&self.lengths).map(|(product, length): (f64, _)| product / length)
        };
        vectors.iter().flat_map(of_one).collect()
    }

    fn expand(&self, j: usize) -> Vec<f64> {
        let mut column = vec![1.0; self.kernel.points()];
        if let Some(point) = j.checked_sub(1) {
            self.kernel.fill(point, 0, &mut column);
        }
        let scale = self.lengths[j].recip();
        column.iter_mut().for_each(|entry| *entry *= scale);
        column
    }
}
