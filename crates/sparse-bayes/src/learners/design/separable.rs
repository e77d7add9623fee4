//! The design `[1, K]` of a Gaussian kernel on a few inputs, without ever forming `K`.
//!
//! Its rank is some hundreds, too many to factor. But each entry is a product of two kernels on half
//! the inputs each, `AAᵀ` and `BBᵀ`, whose ranks are a few dozen. So `Kv = Σ (aᵢ∘bⱼ)(aᵢ∘bⱼ)ᵀv`, which
//! reads only `A` and `B`, and they stay in the cache.

use std::f64::consts::FRAC_1_SQRT_2;
use std::iter::once;
use std::mem::take;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::OnceLock;

use super::Design;
use super::columns::{Catalogue, probe};
use super::pivoted::{Pivoted, REMAINDER};
use crate::error::Error;
use crate::learners::kernel::Kernel;
use crate::numerics::{add_columns, add_products, combine, inner_products};

/// With more inputs, even half of them have too high a rank.
const INPUTS: RangeInclusive<usize> = 2..=4;
/// A half of higher rank is given up, at a fraction of the whole matrix's cost.
const MAX_RANK: usize = 160;
/// With more terms, a product takes longer than reading the whole matrix from memory.
const TERMS_PER_POINT: usize = 2;
/// A term this small is dropped. Each of the largest few dozen then adds a hundredth of the remainder.
const NEGLIGIBLE_TERM: f64 = REMAINDER / 100.0;

/// Finds the factors a column at a time, so that the work can be abandoned.
pub struct SeparableBuilder {
    /// The two halves of the kernel, and then of its square, which gives the columns' lengths.
    halves: Vec<Pivoted>,
}

pub struct Separable {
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
    fn new(first: Pivoted, second: Pivoted) -> Self {
        let partners = Vec::from_iter(partners(&first, &second));
        Self {
            first: first.factor.into_iter().zip(partners).collect(),
            second: second.factor.concat(),
        }
    }

    /// The column of `K` that the factors hold. The kernel's own would differ from it in the last
    /// digits, which the fit of nearly parallel columns magnifies.
    fn column(&self, point: usize, points: usize) -> Vec<f64> {
        let of_half = |factor: Vec<&[f64]>| {
            let weights = Vec::from_iter(factor.iter().map(|column| column[point]));
            combine(points, factor, &weights)
        };
        let first = of_half(self.first.iter().map(|(column, _)| &column[..]).collect());
        let mut column = vec![0.0; points];
        add_products(&mut column, &first, &of_half(self.second.chunks_exact(points).collect()));
        column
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

/// For each column of the first factor, how many of the second's make a term that matters.
fn partners(first: &Pivoted, second: &Pivoted) -> impl Iterator<Item = usize> {
    first
        .pivots
        .iter()
        .map(|pivot| second.pivots.partition_point(|other| pivot * other > NEGLIGIBLE_TERM))
}

impl SeparableBuilder {
    /// The kernel must be Gaussian. `None` if it has too few inputs or too many.
    pub fn new(kernel: &Kernel) -> Result<Option<Self>, Error> {
        let inputs = kernel.dimension();
        if !INPUTS.contains(&inputs) {
            return Ok(None);
        }
        // The square of a bell is a bell that is narrower by √2.
        let of_width =
            |share| [0..inputs / 2, inputs / 2..inputs].map(|half| kernel.of_inputs(half, share));
        let halves =
            [1.0, FRAC_1_SQRT_2].into_iter().flat_map(of_width).map(|half| half.map(Pivoted::new));
        Ok(Some(Self { halves: halves.collect::<Result<_, _>>()? }))
    }

    /// Ends with the design, or with `None` once the ranks are too high.
    pub fn step(&mut self) -> ControlFlow<Option<Design>> {
        let [first, second, ..] = &self.halves[..] else { return ControlFlow::Break(None) };
        let rank = first.factor.len().max(second.factor.len());
        if rank > MAX_RANK
            || partners(first, second).sum::<usize>() > TERMS_PER_POINT * first.kernel.points()
        {
            return ControlFlow::Break(None);
        }
        if let Some(half) = self.halves.iter_mut().find(|half| !half.is_whole()) {
            half.extend();
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(take(&mut self.halves).try_into().ok().map(Separable::design))
    }
}

impl Separable {
    fn design([first, second, first_squared, second_squared]: [Pivoted; 4]) -> Design {
        let points = first.kernel.points();
        let squares = Factors::new(first_squared, second_squared).times(&vec![1.0; points]);
        let lengths = Vec::from_iter(once(points as f64).chain(squares).map(f64::sqrt));
        let expanded = vec![OnceLock::new(); points + 1];
        let columns =
            Self { factors: Factors::new(first, second), lengths: lengths.clone(), expanded };
        let signatures = columns.products(&[&probe(points)]).into_iter().map(f64::abs).zip(0..);
        let catalogue = Catalogue::new(lengths, signatures.collect(), |j| columns.expand(j));
        Design::separable(points, columns, catalogue)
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
        let points = self.lengths.len() - 1;
        let mut column = j
            .checked_sub(1)
            .map_or_else(|| vec![1.0; points], |point| self.factors.column(point, points));
        let scale = self.lengths[j].recip();
        column.iter_mut().for_each(|entry| *entry *= scale);
        column
    }
}
