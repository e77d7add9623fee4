//! The way out of a stall: almost flat priors, and then the columns that best explain the residual.

use crate::learners::coordinate::Coordinate;
use crate::learners::sbl::moves::Proposal;
use crate::learners::sbl::noise::NoiseUpdate;
use crate::learners::sbl::rounds::{batch_size, pool};
use crate::learners::sbl::search::strongest;
use crate::learners::sbl::state::State;

/// A lifted `γ`, in noise variances: as flat a prior as Cholesky's method can bear.
const LIFTED: f64 = 5e8;
/// A column with a smaller share of its square outside the others has nothing left to offer.
const NOVEL: f64 = 1e-8;
/// Single additions go on while the best column has `q²/s` above this, which noise alone seldom gives.
const CLEAR_FIT: f64 = 9.0;
/// The same for batches. Lower, since a column too many is cheaper than another attempt.
const LIKELY_FIT: f64 = 4.0;
/// A batch is chosen from this many times its size.
const CHOICE: usize = 3;
/// A batch that adds less than this share to the columns kept is the last.
const FEW: f64 = 0.02;

/// Jumps to these variances, with the prior of every kept column almost flat.
pub fn lift(state: &mut State, gamma: &[f64], noise_variance: f64) {
    let lift = |&gamma: &f64| if gamma > 0.0 { gamma.max(LIFTED * noise_variance) } else { 0.0 };
    state.reset(&Vec::from_iter(gamma.iter().map(lift)), noise_variance);
}

/// Adds the best column if one `is_wanted` or it clearly fits, and says whether it did.
pub fn add_one(state: &mut State, is_wanted: bool) -> bool {
    let novel = strongest(state, &state.full_s, &state.full_q, NOVEL, 0.0).map(|column| {
        let coordinate = state.coordinate(column);
        // The gain in fit alone, which is what the lifted prior leaves.
        let gain = coordinate.q.powi(2) / coordinate.s / 2.0;
        Proposal { column, coordinate, from: 0.0, to: LIFTED * state.noise_variance, gain }
    });
    let is_due = |best: &Proposal| room(state) > 0 && (is_wanted || 2.0 * best.gain > CLEAR_FIT);
    let Some(best) = novel.filter(is_due) else { return false };
    state.apply(&best);
    follow_noise(state);
    true
}

/// Adds the `wanted` best columns and more that seem to fit, and says whether another batch is due.
pub fn add_batch(state: &mut State, mut wanted: usize) -> bool {
    let most = batch_size(state).max(wanted).min(room(state));
    let lifted = LIFTED * state.noise_variance;
    let gamma = |own: Coordinate| {
        let is_due = wanted > 0 || own.q * own.q > LIKELY_FIT * own.s;
        wanted = wanted.saturating_sub(1);
        is_due.then_some(lifted)
    };
    let changes = pool(state, CHOICE * most, 0.0, NOVEL).add_while(most, gamma);
    state.change(&changes, state.noise_variance);
    follow_noise(state);
    let goes_on = changes.len() as f64 > FEW * state.kept.len() as f64;
    if goes_on {
        state.refresh_columns();
    }
    goes_on
}

/// Flat priors on more than half as many columns as rows would begin to interpolate.
fn room(state: &State) -> usize {
    (state.problem.design.rows() / 2).saturating_sub(state.kept.len())
}

fn follow_noise(state: &mut State) {
    state.scale_variances(NoiseUpdate::new(state).mackay / state.noise_variance);
}
