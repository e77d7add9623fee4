//! Tipping and Faul's algorithm: add, re-estimate or delete the one column that gains most.

use super::moves::{MIN_GAIN, Move, Proposal, ROUGH_GAIN};
use super::noise;
use super::search::{Thresholds, best_move, best_successor, settle};
use super::state::State;
use crate::learners::prior::Prior;

/// A climb that only decides which summit is the higher may ignore gains below this.
const COARSE_GAIN: f64 = 1e-2;
/// The last hundredfold, down to `MIN_GAIN`, would take most of the steps and change no prediction.
const FINE_GAIN: f64 = 1e-4;
/// The fewest rank-one updates between two refreshes.
const REFRESH_PERIOD: usize = 32;
/// Nats by which the summed gains may miss a fresh evaluation before updates are distrusted.
const MAX_DRIFT: f64 = 1e-5;
/// When this many of the best moves gain nothing, the gains that remain are rounding error.
const MAX_FAILURES: usize = 8;

#[derive(Debug, Clone)]
pub struct Sequential {
    candidates: Vec<usize>,
    moves_since_noise: usize,
    /// Set once updates have drifted. Every move is then checked against a fresh evaluation.
    wary: bool,
    manner: Manner,
}

/// Which moves are made. All but `Textbook` are for `a = b = 0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// Single moves, down to the smallest gain.
    Textbook,
    /// Single moves, but no small ones.
    Rough,
    /// Larger moves only, and exchanges. Single moves hand a weight from one kernel to its neighbour,
    /// and on to the next, in thousands of tiny steps; an exchange takes it to the best place at once.
    Coarse,
    /// The same, with small moves other than additions.
    Polish,
}

impl Manner {
    fn thresholds(self) -> Thresholds {
        let (addition, reestimate) = match self {
            Self::Textbook => (MIN_GAIN, MIN_GAIN),
            Self::Rough => (ROUGH_GAIN, ROUGH_GAIN),
            Self::Coarse => (COARSE_GAIN, COARSE_GAIN),
            Self::Polish => (ROUGH_GAIN, FINE_GAIN),
        };
        Thresholds { addition, reestimate }
    }

    /// Whether it may leave the textbook's path, by exchanging columns and settling the kept ones.
    fn takes_short_cuts(self) -> bool {
        matches!(self, Self::Coarse | Self::Polish)
    }

    /// The moves between two updates of the noise. With many columns kept there are more, so that
    /// the refresh which an update needs never dominates the cost.
    fn noise_period(self, kept: usize) -> usize {
        if self.takes_short_cuts() { (kept / 2).max(8) } else { (kept / 4).max(5) }
    }
}

impl Sequential {
    pub fn new(state: &State, manner: Manner) -> Self {
        let mut candidates = state.problem.candidates();
        candidates.extend(&state.kept);
        candidates.sort_unstable();
        candidates.dedup();
        Self { candidates, moves_since_noise: 0, wary: false, manner }
    }

    pub fn is_wary(&self) -> bool {
        self.wary
    }

    /// `None` once neither a column nor the noise has anything to gain.
    pub fn step(&mut self, state: &mut State) -> Option<Move> {
        if state.updates >= REFRESH_PERIOD.max(state.kept.len()) {
            self.settle(state);
            self.refresh(state);
        }
        if self.moves_since_noise >= self.manner.noise_period(state.kept.len())
            && let Some(made) = self.move_noise(state)
        {
            return Some(made);
        }
        self.move_column(state).or_else(|| self.move_noise(state)).or_else(|| {
            // Only fresh values of `s` and `q` may declare convergence.
            self.refresh(state);
            self.move_column(state)
        })
    }

    fn best_untried(&self, state: &State, failed: &[usize]) -> Option<Proposal> {
        let least = self.manner.thresholds();
        if state.problem.prior == Prior::SPARSE && failed.is_empty() {
            return best_move(state, least);
        }
        let untried = self.candidates.iter().filter(|j| !failed.contains(j));
        Proposal::best(untried.filter_map(|&j| state.propose(j)).filter(|p| least.admit(p)))
    }

    fn move_noise(&mut self, state: &mut State) -> Option<Move> {
        self.moves_since_noise = 0;
        if state.problem.noise.given.is_some() {
            return None;
        }
        self.settle(state);
        let stale = state.updates > 0;
        self.refresh_posterior(state);
        let made = noise::reestimate(state, self.manner.thresholds().reestimate);
        if stale || made.is_some() {
            state.refresh_columns();
        }
        made
    }

    fn move_column(&mut self, state: &mut State) -> Option<Move> {
        let mut failed = Vec::new();
        loop {
            let best = self.best_untried(state, &failed)?;
            if self.manner.takes_short_cuts()
                && let Some(made) = self.exchange(state, &best)
            {
                self.moves_since_noise += 1;
                return Some(made);
            }
            if !self.wary {
                state.apply(&best);
            } else if !apply_checked(state, &best) {
                failed.push(best.column);
                if failed.len() < MAX_FAILURES {
                    continue;
                }
                return None;
            }
            self.moves_since_noise += 1;
            return Some(best.as_move());
        }
    }

    /// Deletes the column that `single` takes weight from and moves another, if that gains more.
    fn exchange(&self, state: &mut State, single: &Proposal) -> Option<Move> {
        if self.wary || single.to == 0.0 {
            return None;
        }
        let column = if single.to < single.from {
            single.column
        } else {
            state.nearest_kept(single.column)?
        };
        let (coordinate, from) = (state.coordinate(column), state.gamma[column]);
        let deletion = Proposal {
            column,
            coordinate,
            from,
            to: 0.0,
            gain: coordinate.marginal_gain(from, 0.0),
        };
        let bar = single.gain + MIN_GAIN - deletion.gain;
        let successor = best_successor(state, state.slot(column)?, bar)?;
        let gain = deletion.gain + successor.gain;
        state.apply(&deletion);
        // Afresh, because the foreseen `s` of a kept column is a difference that may have cancelled.
        if let Some(successor) = state.propose(successor.column) {
            state.apply(&successor);
        }
        Some(Move { gain, ..successor.as_move() })
    }

    /// Cheap moves, for when a refresh is due in any case.
    fn settle(&self, state: &mut State) {
        if self.manner.takes_short_cuts() && !self.wary {
            settle(state, self.manner.thresholds());
        }
    }

    fn refresh(&mut self, state: &mut State) {
        if state.updates > 0 {
            self.refresh_posterior(state);
            state.refresh_columns();
        }
    }

    fn refresh_posterior(&mut self, state: &mut State) {
        if state.updates > 0 {
            let expected = state.log_marginal;
            state.refresh_posterior();
            let drift = (state.log_marginal - expected).abs();
            self.wary |= drift.is_nan() || drift > MAX_DRIFT;
        }
    }
}

/// Makes the move from scratch, and takes it back unless it earns half of what it promised.
fn apply_checked(state: &mut State, proposal: &Proposal) -> bool {
    let Proposal { column, from, to, .. } = *proposal;
    let before = state.log_marginal;
    state.reset_one(column, to);
    let gain = state.log_marginal - before + state.problem.priors[column].mass_gain(from, to);
    let earned = gain >= proposal.gain / 2.0 || to == 0.0;
    if !earned {
        state.reset_one(column, from);
    }
    earned
}
