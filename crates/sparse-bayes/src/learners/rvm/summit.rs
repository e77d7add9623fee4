//! A local maximum of the evidence, and which of two is the better.

use super::model::RvmModel;
use crate::learners::sbl::state::State;
use crate::learners::sbl::{Noise, settled};
use crate::learners::stop::Stop;

/// Summits that differ by fewer nats are the same one, climbed more or less roughly.
pub const SAME_SUMMIT: f64 = 0.05;
/// A sparse answer keeps at most this many columns for each row. One that has fitted the noise keeps more.
pub const SPARSE_SHARE: f64 = 0.75;
/// The nats that a summit must gain for each extra column. Among many columns some always fit the
/// noise a little, and the evidence does not charge for having searched for them.
const COLUMN_PRICE: f64 = 0.5;
/// A recovery fits better, by this factor in nats, than the luckiest choice of columns could.
const BEYOND_CHANCE: f64 = 2.0;

#[derive(Debug, Clone)]
pub struct Summit {
    pub model: RvmModel,
    pub gamma: Vec<f64>,
    pub noise_variance: f64,
    pub stop: Stop,
    /// The log evidence and the term of the noise's hyperprior, in the learner's units.
    height: f64,
    /// Whether a few columns fit the targets too well to be the wrong ones.
    pub is_recovery: bool,
    /// Whether a noise that nothing holds up has been explained away, by nearly as many columns as rows.
    is_collapse: bool,
}

impl Summit {
    pub fn of(state: &State) -> Self {
        let is_dense = state.kept.len() as f64 > SPARSE_SHARE * state.problem.design.rows() as f64;
        Self {
            model: RvmModel::of_state(state),
            height: state.sparse_objective(),
            gamma: state.gamma.clone(),
            noise_variance: state.noise_variance,
            stop: settled(state),
            is_recovery: fits_beyond_chance(state),
            is_collapse: is_dense && state.problem.noise == Noise::default(),
        }
    }

    /// The gain in height, less the price of any extra columns.
    pub fn lead_over(&self, holder: &Self) -> f64 {
        let extra = self.model.kept().len().saturating_sub(holder.model.kept().len()) as f64;
        self.height - holder.height - COLUMN_PRICE * extra
    }

    /// Whether this is the better of two summits from different ends. A collapse owes its evidence
    /// to the noise's floor, so it never displaces a sparse answer, and always yields to a recovery.
    pub fn displaces(&self, holder: &Self) -> bool {
        match (self.is_collapse, holder.is_collapse) {
            (true, false) => false,
            (false, true) if self.is_recovery => true,
            _ => self.lead_over(holder) > SAME_SUMMIT,
        }
    }
}

/// `K` random columns leave only the share `σ²` of the targets with a chance of about `σ^(N − K)`,
/// and there are at most `(eM/K)^K` ways to choose them.
fn fits_beyond_chance(state: &State) -> bool {
    let design = &state.problem.design;
    let (rows, columns) = (design.rows() as f64, design.columns() as f64);
    // Noise alone gives the best of M columns a q²/s of about 2 log M. Weaker ones explain nothing.
    let is_clear = |&&j: &&usize| {
        let own = state.coordinate(j);
        own.q * own.q > 2.0 * columns.ln() * own.s
    };
    let clear = state.kept.iter().filter(is_clear).count().max(1) as f64;
    let log_choices = clear * (1.0 + (columns / clear).ln());
    let log_surprise = (rows - clear).max(0.0) / 2.0 * -state.noise_variance.ln();
    log_surprise > BEYOND_CHANCE * log_choices
}
