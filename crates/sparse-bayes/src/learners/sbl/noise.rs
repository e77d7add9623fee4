//! Updates of a learned noise variance (eq. 22).

use super::moves::{MIN_GAIN, Move, MoveKind};
use super::problem::NOISE_FLOOR;
use super::state::State;

/// A relative change of `σ²` this small is rounding error, however much a large `c` magnifies it.
const RESOLUTION: f64 = 1e-9;

/// Where the two rules would take `σ²`.
#[derive(Debug, Clone, Copy)]
pub struct NoiseUpdate {
    pub em: f64,
    pub mackay: f64,
    pub is_worthwhile: bool,
    /// A guess at what MacKay's rule gains.
    pub gain: f64,
}

impl NoiseUpdate {
    /// A given noise variance stays where it is.
    pub fn new(state: &State) -> Self {
        let (now, noise) = (state.noise_variance, state.problem.noise);
        if noise.given.is_some() {
            return Self { em: now, mackay: now, is_worthwhile: false, gain: 0.0 };
        }
        let count = state.problem.design.rows() as f64 + 2.0 * noise.prior.a();
        let (misfit, determined) =
            (state.squared_error() + 2.0 * noise.prior.b(), state.determined());
        let em = ((misfit + now * determined) / count).max(NOISE_FLOOR);
        let freedom = count - determined;
        let mackay = if freedom > 0.0 { (misfit / freedom).max(NOISE_FLOOR) } else { em };
        // The gain if the misfit and the degrees of freedom stayed as they are.
        let change = mackay / now - 1.0;
        let gain = freedom / 2.0 * (change - change.ln_1p());
        Self { em, mackay, is_worthwhile: gain > MIN_GAIN && change.abs() > RESOLUTION, gain }
    }
}

/// Takes MacKay's step if it gains, and otherwise EM's. `None` if the noise has settled.
///
/// `S` and `Q` are left for the caller to refresh.
pub fn reestimate(state: &mut State, least_gain: f64) -> Option<Move> {
    let update = NoiseUpdate::new(state);
    if !update.is_worthwhile || update.gain <= least_gain {
        return None;
    }
    let (from, before) = (state.noise_variance, state.log_marginal);
    for to in [update.mackay, update.em] {
        state.noise_variance = to;
        state.refresh_posterior();
        let gain = state.log_marginal - before + state.problem.noise.prior.mass_gain(from, to);
        if gain > 0.0 {
            return Some(Move { kind: MoveKind::Noise, column: None, gain });
        }
    }
    state.noise_variance = from;
    state.refresh_posterior();
    None
}
