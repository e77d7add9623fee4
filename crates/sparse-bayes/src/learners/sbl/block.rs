//! Exact moves among a block of columns, on that block's own small matrix.
//!
//! A move takes a multiple of `vvᵀ` from the matrix, where `v` is its column. Only the diagonal and one
//! vector are needed to choose the next, so a column is brought up to date only when its turn comes.

use super::moves::Proposal;
use super::state::PRIOR_DOMINATES;
use crate::learners::coordinate::Coordinate;
use crate::learners::prior::Prior;
use crate::numerics::{RootCovariance, add_columns, add_scaled, add_squares, argmax};

/// An entry of the diagonal that has fallen to this share of itself is mostly rounding error.
const CANCELLED: f64 = 1e-7;

/// A batch ends with the first column that gains less than this share of the best one's gain.
const FADED: f64 = 0.1;

/// A new `γ` for each of some columns.
pub type Changes = Vec<(usize, f64)>;

struct Block {
    /// As it was before any move.
    matrix: Vec<f64>,
    diagonal: Vec<f64>,
    vector: Vec<f64>,
    /// Each move's column, and its multiple.
    columns: Vec<f64>,
    multiples: Vec<f64>,
}

impl Block {
    fn new(matrix: Vec<f64>, vector: Vec<f64>) -> Self {
        let diagonal = matrix.iter().copied().step_by(vector.len() + 1).collect();
        Self { matrix, diagonal, vector, columns: Vec::new(), multiples: Vec::new() }
    }

    /// Entries before `first` are left behind, for a caller that will not come back to them.
    fn eliminate(&mut self, place: usize, multiple: f64, first: usize) {
        let size = self.vector.len();
        let mut column = self.matrix[place * size..][..size].to_vec();
        let earlier = self.columns.chunks_exact(size).zip(&self.multiples);
        let weights = Vec::from_iter(earlier.map(|(column, multiple)| -multiple * column[place]));
        if !weights.is_empty() {
            add_columns(&mut column[first..], &self.columns[first..], size, &weights);
        }
        let shift = multiple * self.vector[place];
        add_scaled(&mut self.vector[first..], -shift, &column[first..]);
        add_squares(&mut self.diagonal[first..], -multiple, &column[first..]);
        self.columns.extend(column);
        self.multiples.push(multiple);
    }
}

/// The kept columns and their weights' posterior, all in one order.
pub struct Kept<'a> {
    pub columns: &'a [usize],
    pub gamma: &'a [f64],
    pub mean: &'a [f64],
    pub covariance: &'a RootCovariance,
}

impl Kept<'_> {
    /// Re-estimates or deletes each column once, the most promising first, where that `is_wanted`.
    pub fn revise(&self, is_wanted: impl Fn(&Proposal) -> bool) -> Vec<Proposal> {
        let propose = |slot: usize, mean: f64, variance: f64| {
            let (column, from) = (self.columns[slot], self.gamma[slot]);
            let coordinate = Coordinate { s: variance.recip() - from.recip(), q: mean / variance };
            if variance > PRIOR_DOMINATES * from {
                return Some(Proposal { column, coordinate, from, to: 0.0, gain: 0.0 });
            }
            Proposal::new(column, coordinate, Prior::SPARSE, from).filter(&is_wanted)
        };
        let promise = |slot| {
            let variance = self.covariance.variance(slot);
            Some((slot, variance, propose(slot, self.mean[slot], variance)?.gain))
        };
        let mut order = Vec::from_iter((0..self.columns.len()).filter_map(promise));
        order.sort_by(|one, other| other.2.total_cmp(&one.2));
        let slots = Vec::from_iter(order.iter().map(|&(slot, ..)| slot));
        let means = slots.iter().map(|&slot| self.mean[slot]).collect();
        let mut block = Block::new(self.covariance.among(&slots), means);
        let revise = |(place, (slot, at_first, _))| {
            let variance: f64 = block.diagonal[place];
            let made = propose(slot, block.vector[place], variance)
                .filter(|_| variance > CANCELLED * at_first)?;
            let ratio = made.coordinate.variance(made.to) / made.coordinate.variance(made.from);
            block.eliminate(place, (1.0 - ratio) / variance, place);
            Some(made)
        };
        order.into_iter().enumerate().filter_map(revise).collect()
    }
}

/// Pruned columns to choose additions from.
pub struct Pool {
    pub columns: Vec<usize>,
    /// `ΦᵀΣt⁻¹Φ`, whose diagonal is their `s`.
    pub sparsities: Vec<f64>,
    pub qualities: Vec<f64>,
    /// A column whose `s` falls below this has nothing left to offer.
    pub least_s: f64,
}

impl Pool {
    /// Adds the best column again and again, at most `most` times, while `gamma` gives it a `γ`.
    pub fn add_while(
        self,
        most: usize,
        mut gamma: impl FnMut(Coordinate) -> Option<f64>,
    ) -> Changes {
        let (mut block, mut changes) = (Block::new(self.sparsities, self.qualities), Vec::new());
        while changes.len() < most {
            let own = |i: usize| Coordinate { s: block.diagonal[i], q: block.vector[i] };
            let open = (0..self.columns.len()).filter(|&i| block.diagonal[i] > self.least_s);
            let best = argmax(open, |&i| block.vector[i].powi(2) / block.diagonal[i]);
            let Some((place, to)) = best.and_then(|i| Some((i, gamma(own(i))?))) else { break };
            block.eliminate(place, own(place).variance(to), 0);
            block.diagonal[place] = 0.0;
            changes.push((self.columns[place], to));
        }
        changes
    }

    /// The textbook's additions, while they gain over `least` and have not faded beside the best.
    pub fn add_best(self, most: usize, least: f64) -> Changes {
        let mut best = 0.0_f64;
        self.add_while(most, |own| {
            let gamma = own.best_gamma(Prior::SPARSE);
            let gain = own.marginal_gain(0.0, gamma);
            best = best.max(gain);
            (gain > least.max(FADED * best)).then_some(gamma)
        })
    }
}
