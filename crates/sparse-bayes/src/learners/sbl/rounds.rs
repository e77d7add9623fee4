//! The climb at `a = b = 0` once many columns are kept, when a refresh costs less than the single
//! moves that it replaces. Each round adds a batch of columns, and then revises all the kept ones.

use super::block::{Changes, Kept, Pool};
use super::moves::{Move, MoveKind};
use super::noise::NoiseUpdate;
use super::state::{RESOLVED_S, State};

/// A batch has at most one column for each this many kept, or else `SMALLEST_BATCH`.
const GROWTH: usize = 4;
const SMALLEST_BATCH: usize = 16;
/// A batch is chosen from this many times its size.
const CHOICE: usize = 2;
/// The nats that an addition must gain, and a re-estimation.
const ADDITION_GAIN: f64 = 1e-2;
const REVISION_GAIN: f64 = 1e-4;
/// The most passes over the kept columns in one round.
const MAX_PASSES: usize = 6;
/// A pass is made if it promises this share of what the round's additions gained.
const WORTH_A_PASS: f64 = 0.1;
/// The climb ends with a round that gains under `(K / ONE_NAT_AT)²` nats, or under `ROUND_GAIN`.
/// Later rounds only trade columns for their neighbours, and move no prediction visibly.
const ONE_NAT_AT: f64 = 300.0;
const ROUND_GAIN: f64 = 0.1;

#[derive(Debug, Clone)]
pub struct Rounds {
    /// The objective when this round began.
    began_at: f64,
    /// What its additions gained.
    added: f64,
    passes: usize,
    is_last: bool,
}

impl Rounds {
    pub fn new(state: &mut State) -> Self {
        state.is_rough = true;
        state.refresh_posterior();
        Self { began_at: f64::NEG_INFINITY, added: 0.0, passes: 0, is_last: false }
    }

    /// One pass or one batch. `None` once a whole round has gained too little.
    pub fn step(&mut self, state: &mut State) -> Option<Move> {
        let before = state.sparse_objective();
        let enough = (state.kept.len() as f64 / ONE_NAT_AT).powi(2).max(ROUND_GAIN);
        let worthwhile = (WORTH_A_PASS * self.added).max(enough / 4.0);
        if self.passes < MAX_PASSES && revise(state, worthwhile) {
            self.passes += 1;
        } else if before - self.began_at < enough || self.is_last {
            return None;
        } else {
            let is_last = !add(state);
            *self = Self {
                began_at: before,
                added: state.sparse_objective() - before,
                passes: 0,
                is_last,
            };
        }
        Some(Move { kind: MoveKind::Sweep, column: None, gain: state.sparse_objective() - before })
    }
}

pub fn batch_size(state: &State) -> usize {
    (state.kept.len() / GROWTH).max(SMALLEST_BATCH)
}

/// The `count` pruned columns with the largest `q²/s` above `least_fit`. One is added only while
/// more than the share `novelty` of its square lies outside the others.
pub fn pool(state: &State, count: usize, least_fit: f64, novelty: f64) -> Pool {
    let is_open = |&&j: &&usize| {
        state.gamma[j] == 0.0 && state.full_s[j] * state.noise_variance >= RESOLVED_S
    };
    let open = state.problem.design.distinct().iter().filter(is_open);
    let fits = open.map(|&j| (j, state.full_q[j].powi(2) / state.full_s[j]));
    let mut fits = Vec::from_iter(fits.filter(|&(_, fit)| fit > least_fit));
    fits.sort_by(|one, other| other.1.total_cmp(&one.1));
    let columns = Vec::from_iter(fits.into_iter().take(count).map(|(j, _)| j));
    Pool {
        sparsities: state.sparsity_matrix(&columns),
        qualities: columns.iter().map(|&j| state.full_q[j]).collect(),
        least_s: novelty / state.noise_variance,
        columns,
    }
}

/// Revises the kept columns and the noise if that promises over `least`, and says whether it gained.
fn revise(state: &mut State, least: f64) -> bool {
    let State { kept: columns, mean, covariance, .. } = &*state;
    let gamma = &Vec::from_iter(columns.iter().map(|&j| state.gamma[j]));
    let moves = Kept { columns, gamma, mean, covariance }
        .revise(|it| it.to == 0.0 || it.gain > REVISION_GAIN);
    let changes = moves.iter().map(|made| (made.column, made.to)).collect();
    let noise = NoiseUpdate::new(state);
    // Each of the two assumes that the other stays, so together they can lose.
    moves.iter().map(|made| made.gain).sum::<f64>() + noise.gain > least
        && (attempt(state, &changes, noise.mackay)
            || attempt(state, &changes, state.noise_variance))
}

fn add(state: &mut State) -> bool {
    state.refresh_columns();
    let most = batch_size(state);
    let changes = pool(state, CHOICE * most, 1.0, RESOLVED_S).add_best(most, ADDITION_GAIN);
    !changes.is_empty() && attempt(state, &changes, state.noise_variance)
}

/// Makes the changes, and takes them back unless a fresh evaluation finds that they gain.
fn attempt(state: &mut State, changes: &Changes, noise_variance: f64) -> bool {
    let (before, noise_before) = (state.sparse_objective(), state.noise_variance);
    let undo = Vec::from_iter(changes.iter().map(|&(j, _)| (j, state.gamma[j])));
    state.change(changes, noise_variance);
    let gains = state.sparse_objective() > before;
    if !gains {
        state.change(&undo, noise_before);
    }
    gains
}
