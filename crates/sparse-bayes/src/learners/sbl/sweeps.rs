//! EM and MacKay's rule, which update every `γ` at once.
//!
//! Neither ever reaches zero, nor leaves it. So between sweeps the exact test deletes a column with
//! `q² ≤ s`, and restores one that has come to pass it. Both moves raise the objective.

use super::moves::{Move, MoveKind, Proposal};
use super::noise::NoiseUpdate;
use super::options::Method;
use super::state::State;

/// One column in this many may be deleted after a sweep. At the start nearly every column is
/// redundant given the others, and deleting all that fail would leave the sweeps nothing to decide.
const COLUMNS_PER_DELETION: usize = 16;

#[derive(Debug, Clone)]
pub struct Sweeps {
    method: Method,
    candidates: Vec<usize>,
    deletions_left: usize,
}

impl Sweeps {
    pub fn new(state: &State, method: Method) -> Self {
        Self { method, candidates: state.problem.candidates(), deletions_left: 0 }
    }

    /// `None` at a point where no single `γ`, nor the noise, has anything to gain.
    pub fn step(&mut self, state: &mut State) -> Option<Move> {
        if self.deletions_left > 0 {
            let kept = state.kept.iter().filter_map(|&j| state.propose(j));
            if let Some(deletion) = Proposal::best(kept.filter(|proposal| proposal.to == 0.0)) {
                self.deletions_left -= 1;
                state.reset_one(deletion.column, 0.0);
                return Some(deletion.as_move());
            }
        }
        let noise = NoiseUpdate::new(state);
        let mut kept = state.kept.iter().filter_map(|&j| state.propose(j));
        let pruned = self.candidates.iter().filter(|&&j| state.gamma[j] == 0.0);
        match Proposal::best(pruned.filter_map(|&j| state.propose(j))) {
            Some(addition) if kept.all(|other| other.to > 0.0 && other.gain < addition.gain) => {
                state.reset_one(addition.column, addition.to);
                Some(addition.as_move())
            }
            None if !noise.is_worthwhile && !kept.any(|proposal| proposal.is_worthwhile()) => None,
            _ => Some(self.sweep(state, noise)),
        }
    }

    fn sweep(&mut self, state: &mut State, noise: NoiseUpdate) -> Move {
        let noise_variance = if self.method == Method::Em { noise.em } else { noise.mackay };
        let mut gain = state.problem.noise.prior.mass_gain(state.noise_variance, noise_variance);
        let mut gamma = state.gamma.clone();
        for &j in &state.kept {
            let (coordinate, prior, from) =
                (state.coordinate(j), state.problem.priors[j], gamma[j]);
            let (em, mackay) =
                (coordinate.em_update(prior, from), coordinate.mackay_update(prior, from));
            // MacKay's quotient degenerates for a column that the data do not see at all.
            gamma[j] =
                if self.method == Method::MacKay && mackay.is_normal() { mackay } else { em };
            gain += prior.mass_gain(from, gamma[j]);
        }
        let before = state.log_marginal;
        state.reset(&gamma, noise_variance);
        if state.problem.prunes() {
            self.deletions_left = state.kept.len().div_ceil(COLUMNS_PER_DELETION);
        }
        Move { kind: MoveKind::Sweep, column: None, gain: gain + (state.log_marginal - before) }
    }
}
