//! Tipping and Faul's algorithm: add, re-estimate or delete the one column that gains most.

use super::moves::{Move, Proposal};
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
}

impl Sequential {
    pub fn new(state: &State) -> Self {
        let mut candidates = state.problem.candidates();
        candidates.extend(&state.kept);
        candidates.sort_unstable();
        candidates.dedup();
        Self { candidates, moves_since_noise: 0, wary: false }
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

    pub fn proposals(&self, state: &State) -> impl Iterator<Item = Proposal> {
        self.candidates.iter().filter_map(|&j| state.propose(j))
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
pub fn apply_checked(state: &mut State, proposal: &Proposal) -> bool {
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
