//! The best single move at `a = b = 0`, without a logarithm for every column.
//!
//! Moving a `γ` to its best gains `(x − 1 − log x)/2`, where `x = Q²/S`. Among additions the largest
//! `x` therefore wins, and a kept column is looked at only if a bound on that gain can beat the best.

use super::moves::{Proposal, ROUGH_GAIN, TIE};
use super::state::{PRIOR_DOMINATES, RESOLVED_S, RankOne, State};
use crate::learners::coordinate::Coordinate;
use crate::learners::prior::Prior;

/// A bound must miss by this factor, so that rounding cannot hide a tie.
const MARGIN: f64 = 0.99;
/// Settling ends at this share of the best addition's gain: its moves cost about that much less.
const SETTLING_SHARE: f64 = 0.1;
/// It makes at most this many moves for each kept column, and spends no more than this many
/// entries of the covariance on them, which keeps a step short.
const SETTLING_MOVES: usize = 4;
const SETTLING_WORK: usize = 20_000_000;

/// The least gains for which moves are made. A deletion is made however little it gains.
#[derive(Debug, Clone, Copy)]
pub struct Thresholds {
    pub addition: f64,
    pub reestimate: f64,
}

impl Thresholds {
    pub fn admit(self, proposal: &Proposal) -> bool {
        let least = if proposal.from == 0.0 { self.addition } else { self.reestimate };
        proposal.gain > least || proposal.to == 0.0
    }
}

/// The move that gains most.
pub fn best_move(state: &State, least: Thresholds) -> Option<Proposal> {
    best_of_kept(state, best_addition(state, least), least, 0..state.kept.len())
}

/// Re-estimates and deletes kept columns, until an addition would be the better bargain.
///
/// A move here costs `O(K²)`, not `O(MK)`, because `S` and `Q` are left for the caller to refresh.
pub fn settle(state: &mut State, least: Thresholds) {
    let addition = best_addition(state, least).map_or(0.0, |best| best.gain);
    let reestimate = (SETTLING_SHARE * addition).max(least.reestimate.min(ROUGH_GAIN));
    let kept = state.kept.len();
    for _ in 0..(SETTLING_MOVES * kept).min(SETTLING_WORK / kept.pow(2).max(1)) {
        // Where the prior dominates, `s` would come from the stale `S`.
        let known = |&k: &usize| state.variances[k] <= PRIOR_DOMINATES * state.gamma[state.kept[k]];
        let slots = (0..state.kept.len()).filter(known);
        let Some(best) = best_of_kept(state, None, Thresholds { reestimate, ..least }, slots)
        else {
            return;
        };
        state.apply_to_posterior(&best);
    }
}

fn best_addition(state: &State, least: Thresholds) -> Option<Proposal> {
    let column = strongest(state, &state.full_s, &state.full_q, RESOLVED_S, 1.0)?;
    state.propose(column).filter(|proposal| least.admit(proposal))
}

fn best_of_kept(
    state: &State,
    mut best: Option<Proposal>,
    least: Thresholds,
    slots: impl Iterator<Item = usize>,
) -> Option<Proposal> {
    for slot in slots {
        let (j, bar) = (state.kept[slot], best.map_or(least.reestimate, |best| best.gain));
        if may_gain(state.gamma[j], state.mean[slot], state.variances[slot], bar) {
            let proposal = state.propose(j).filter(|proposal| least.admit(proposal));
            best = Proposal::best(best.into_iter().chain(proposal));
        }
    }
    best
}

/// The best move, if it gains over `bar`, once the column in `slot` is deleted. It costs `O(MK)`.
pub fn best_successor(state: &State, slot: usize, bar: f64) -> Option<Proposal> {
    let direction = state.covariance.column(slot);
    let (kappa, shift) = (direction[slot].recip(), state.mean[slot] / direction[slot]);
    let (mut s, mut q) = (state.full_s.clone(), state.full_q.clone());
    let change = RankOne { v: direction, shrink: kappa, shift };
    state.follow(&change, &mut s, &mut q);
    let propose = |j: usize, coordinate: Coordinate| {
        let resolved = coordinate.s * state.noise_variance >= RESOLVED_S;
        Proposal::new(j, coordinate, Prior::SPARSE, state.gamma[j])
            .filter(|proposal| resolved && proposal.gain > bar)
    };
    let addition = strongest(state, &s, &q, RESOLVED_S, 1.0);
    let mut best = addition.and_then(|j| propose(j, Coordinate { s: s[j], q: q[j] }));
    for (k, &j) in state.kept.iter().enumerate().filter(|&(k, _)| k != slot) {
        let variance = state.variances[k] - kappa * change.v[k] * change.v[k];
        let (mean, gamma) = (state.mean[k] - shift * change.v[k], state.gamma[j]);
        if may_gain(gamma, mean, variance, best.map_or(bar, |best| best.gain)) {
            let coordinate = Coordinate { s: variance.recip() - gamma.recip(), q: mean / variance };
            best = Proposal::best(best.into_iter().chain(propose(j, coordinate)));
        }
    }
    best
}

/// The pruned column with the largest `q²/s` above `least`, of those with `sσ²` at least `novelty`.
pub fn strongest(state: &State, s: &[f64], q: &[f64], novelty: f64, least: f64) -> Option<usize> {
    let (least_s, mut bar, mut best) = (novelty / state.noise_variance, least, None);
    for (j, (&s, &q)) in s.iter().zip(q).enumerate() {
        let beats = q * q > bar * s && s >= least_s;
        if beats && state.gamma[j] == 0.0 && state.problem.design.is_distinct(j) {
            (bar, best) = (least + (q * q / s - least) * (1.0 + TIE), Some(j));
        }
    }
    best
}

/// False only if a kept column passes the test `q² > s` and its best move gains under `bar`.
fn may_gain(gamma: f64, mean: f64, variance: f64, bar: f64) -> bool {
    // Here x = μ²/(γ − Σⱼⱼ), and x − 1 − log x is at most (x − 1)²/(2 min(x, 1)).
    let (square, explained) = (mean * mean, gamma - variance);
    let miss = square - explained;
    variance > PRIOR_DOMINATES * gamma
        || MARGIN * square * gamma <= variance * explained
        || miss * miss >= MARGIN * 4.0 * bar * explained * square.min(explained)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::sbl::Noise;
    use crate::learners::sbl::moves::MIN_GAIN;
    use crate::learners::sbl::problem::Problem;
    use crate::numerics::synthetic::noisy_sinc;
    use crate::strategies::kernel_design;

    const ALL: Thresholds = Thresholds { addition: MIN_GAIN, reestimate: MIN_GAIN };

    /// The states along the first moves of a climb.
    fn climb(seed: u64) -> impl Iterator<Item = State> {
        let (x, t) = noisy_sinc(60, 0.1, seed);
        let problem = Problem::new(&kernel_design(&x, 1.5), &t, Prior::SPARSE, Noise::default());
        let next = |state: &State| {
            let mut next = state.clone();
            next.apply(&best_move(state, ALL)?);
            Some(next)
        };
        std::iter::successors(Some(State::new(problem.unwrap(), &[0.0; 61], 0.05)), next).take(80)
    }

    #[test]
    fn the_bounds_never_hide_the_best_move() {
        for state in (0..10).flat_map(climb) {
            let want = Proposal::best((0..61).filter_map(|j| state.propose(j)));
            assert_eq!(best_move(&state, ALL).map(|p| p.column), want.map(|p| p.column));
        }
    }

    #[test]
    fn settling_and_scaling_keep_the_evidence_exact() {
        for mut state in climb(0) {
            let before = state.log_marginal;
            settle(&mut state, ALL);
            assert!(state.log_marginal >= before);
            state.refresh_columns();
            state.scale_variances(1.7);
            let mut fresh = state.clone();
            fresh.refresh();
            assert!((state.log_marginal - fresh.log_marginal).abs() < 1e-9);
            for (got, want) in (0..61).map(|j| (state.coordinate(j), fresh.coordinate(j))) {
                assert!((got.s - want.s).abs() < 1e-8 && (got.q - want.q).abs() < 1e-8);
            }
        }
    }
}
