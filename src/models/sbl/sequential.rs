//! Tipping and Faul's algorithm: add, re-estimate or delete the one column that gains most.

use super::moves::{MIN_GAIN, Move, Proposal};
use super::noise;
use super::state::State;

/// The fewest moves between two updates of the noise. With many columns kept there are more, so
/// that the refresh which an update needs never dominates the cost.
const NOISE_PERIOD: usize = 5;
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
    /// Also exchanges. Single moves hand a weight from one kernel to its neighbour, and on to the
    /// next, in thousands of tiny steps; an exchange takes it to the best place at once.
    RoughExchanges,
    /// Exchanges, and small moves other than additions.
    Polish,
}

impl Sequential {
    pub fn new(state: &State, manner: Manner) -> Self {
        let mut candidates = state.problem.candidates();
        candidates.extend(&state.kept);
        candidates.sort_unstable();
        candidates.dedup();
        Self { candidates, moves_since_noise: 0, wary: false, manner }
    }

    /// `None` once neither a column nor the noise has anything to gain.
    pub fn step(&mut self, state: &mut State) -> Option<Move> {
        if state.updates >= REFRESH_PERIOD.max(state.kept.len()) {
            self.refresh(state);
        }
        if self.moves_since_noise >= NOISE_PERIOD.max(state.kept.len() / 4)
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

    fn proposals(&self, state: &State) -> impl Iterator<Item = Proposal> {
        let all = self.candidates.iter().filter_map(|&j| state.propose(j));
        all.filter(|proposal| {
            self.manner == Manner::Textbook || proposal.is_relevant(self.manner != Manner::Polish)
        })
    }

    fn move_noise(&mut self, state: &mut State) -> Option<Move> {
        self.moves_since_noise = 0;
        if state.problem.noise.given.is_some() {
            return None;
        }
        self.refresh(state);
        noise::reestimate(state)
    }

    fn move_column(&mut self, state: &mut State) -> Option<Move> {
        let mut failed = Vec::new();
        loop {
            let untried = self.proposals(state).filter(|p| !failed.contains(&p.column));
            let best = Proposal::best(untried)?;
            if matches!(self.manner, Manner::RoughExchanges | Manner::Polish)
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
        let successor = Proposal::best(state.proposals_without(state.slot(column)?))?;
        let gain = deletion.gain + successor.gain;
        if gain <= single.gain + MIN_GAIN {
            return None;
        }
        state.apply(&deletion);
        // Afresh, because the foreseen `s` of a kept column is a difference that may have cancelled.
        if let Some(successor) = state.propose(successor.column) {
            state.apply(&successor);
        }
        Some(Move { gain, ..successor.as_move() })
    }

    fn refresh(&mut self, state: &mut State) {
        if state.updates > 0 {
            let expected = state.log_marginal;
            state.refresh();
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
