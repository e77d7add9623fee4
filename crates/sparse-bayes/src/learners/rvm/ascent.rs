//! The sequential algorithm at `a = b = 0`, with a way out of its stalls.
//!
//! With wide kernels the columns are nearly parallel, and what the targets need is their small
//! differences. Those take large weights on several columns at once, so no single move gains and
//! the climb stalls. The way out widens the model and climbs again. The better summit is kept, and
//! the best of all is polished.

use std::ops::ControlFlow;

use super::model::RvmModel;
use super::progress::Progress;
use super::summit::{SAME_SUMMIT, Summit};
use super::widening;
use crate::error::Error;
use crate::learners::design::Design;
use crate::learners::prior::Prior;
use crate::learners::sbl::moves::{MIN_GAIN, Move};
use crate::learners::sbl::noise::NoiseUpdate;
use crate::learners::sbl::problem::{FIRST_NOISE, Problem};
use crate::learners::sbl::rounds::Rounds;
use crate::learners::sbl::sequential::{Manner, Sequential};
use crate::learners::sbl::state::State;
use crate::learners::sbl::{Noise, default_step_limit};
use crate::learners::stop::Stop;

/// With this many columns kept, rounds are quicker than single moves, and polishing is too slow.
const CROWDED: usize = 80;
/// The same where each single move costs a pass over a large matrix, or a refresh.
const CROWDED_IF_DEAR: usize = 24;
/// The columns added by each attempt in turn. Different batches lead to different summits.
const BATCHES: [usize; 8] = [32, 16, 48, 24, 40, 12, 56, 20];
/// Columns with a smaller cosine share under half their square, and single moves tell them apart.
const NEARLY_PARALLEL: f64 = 0.7;
/// An attempt that gains fewer nats has found no stall, and is the last even if it is kept.
const STALL: f64 = 2.0;
/// The same for each row, after rounds. It is the gain from a noise that is 2% smaller.
const STALL_PER_ROW: f64 = 0.02;
/// A single move with its share of a refresh takes about as long as this many passes over `ΦᵀΦ_kept`.
const PASSES_PER_MOVE: f64 = 12.0;

/// The way from one starting point to its best summit.
#[derive(Debug, Clone)]
pub struct Ascent {
    state: State,
    phase: Phase,
    best: Option<Summit>,
    attempts: usize,
    pub most_attempts: usize,
    pub steps_left: usize,
    progress: Progress,
    /// A rough count of the multiplications so far.
    work: f64,
}

#[derive(Debug, Clone)]
enum Phase {
    Climb(Sequential),
    Rounds(Rounds),
    /// Finishing the climb to the best summit, after the last attempt.
    Polish(Sequential),
    /// Adding columns under lifted priors, of which `wanted` are still to come.
    Widen {
        wanted: usize,
    },
    Stopped(Stop),
}

impl Ascent {
    /// From the empty model.
    pub fn new(design: &Design, t: &[f64], noise: Noise) -> Result<Self, Error> {
        let problem = Problem::new(design, t, Prior::SPARSE, noise)?;
        let noise_variance = problem.noise.given.unwrap_or(FIRST_NOISE);
        let state = State::new(problem, &vec![0.0; design.columns()], noise_variance);
        // Where the textbook's path is cheap it comes first, so that the result is no worse than its.
        let manner = if design.is_large() { Manner::Coarse } else { Manner::Rough };
        Ok(Self {
            phase: Phase::Climb(Sequential::new(&state, manner)),
            state,
            best: None,
            attempts: 0,
            most_attempts: BATCHES.len(),
            steps_left: default_step_limit(design),
            progress: Progress::default(),
            work: 0.0,
        })
    }

    /// Forgets its summit and starts again from these variances, for one climb with no attempts.
    pub fn restart(&mut self, gamma: &[(usize, f64)], noise_variance: f64) {
        let state = &mut self.state;
        let cleared = Vec::from_iter(state.kept.iter().map(|&j| (j, 0.0)));
        state.change(&[&cleared, gamma].concat(), noise_variance);
        // A learned noise must first take up what these columns leave, or the climb would fit it.
        state.change(&[], NoiseUpdate::new(state).mackay);
        state.refresh_columns();
        self.phase = Phase::Climb(Sequential::new(state, Manner::Coarse));
        (self.best, self.attempts, self.most_attempts) = (None, 0, 0);
        self.work = self.work_of_step(0, true);
    }

    pub fn problem(&self) -> &Problem {
        &self.state.problem
    }

    pub fn best(&self) -> Option<&Summit> {
        self.best.as_ref()
    }

    /// A rough count of the multiplications since it started.
    pub fn work(&self) -> f64 {
        self.work
    }

    fn work_of_step(&self, kept_before: usize, is_batch: bool) -> f64 {
        let (design, kept) = (&self.state.problem.design, self.state.kept.len());
        let (rows, columns) = (design.rows() as f64, design.columns() as f64);
        let (added, kept) = (kept.saturating_sub(kept_before) as f64, kept as f64);
        let passes = if is_batch { PASSES_PER_MOVE + kept / 2.0 } else { PASSES_PER_MOVE };
        added * rows * columns + passes * kept * (columns + kept)
    }

    /// Does a little work, a move or a batch of them, or says why there is none left.
    pub fn step(&mut self) -> ControlFlow<Stop> {
        let kept_before = self.state.kept.len();
        match &mut self.phase {
            Phase::Stopped(stop) => return ControlFlow::Break(*stop),
            _ if self.steps_left == 0 => {
                // An attempt that is cut short takes nothing from the summit already reached.
                let reached = self.best.as_ref().filter(|_| self.attempts > 0);
                let stop = reached.map_or(Stop::StepLimit, |best| best.stop);
                self.phase = Phase::Stopped(stop);
                return ControlFlow::Break(stop);
            }
            Phase::Climb(rule) if is_crowded(&self.state, rule, self.best.is_none()) => {
                self.phase = self.go_over_to_rounds();
            }
            Phase::Climb(rule) | Phase::Polish(rule) => {
                let made = rule.step(&mut self.state);
                self.climbed(made);
            }
            Phase::Rounds(rule) => {
                let made = rule.step(&mut self.state);
                self.climbed(made);
            }
            &mut Phase::Widen { wanted } => self.phase = self.widen(wanted),
        }
        self.work += self.work_of_step(kept_before, self.state.is_rough);
        self.steps_left = self.steps_left.saturating_sub(1);
        ControlFlow::Continue(())
    }

    /// A guess at the share of the work done. It never falls, and is 1 once stopped.
    pub fn progress(&self) -> f64 {
        // The first climb counts for half, and each attempt for half of what is left.
        let climbs = self.progress.done() + self.attempts as f64;
        if matches!(self.phase, Phase::Stopped(_)) { 1.0 } else { 1.0 - 0.5_f64.powf(climbs) }
    }

    /// The best summit so far or, before the first, the model as it stands.
    pub fn model(&self) -> RvmModel {
        self.best
            .as_ref()
            .map_or_else(|| RvmModel::of_state(&self.state), |best| best.model.clone())
    }

    /// The columns of [`model`](Self::model).
    pub fn kept(&self) -> &[usize] {
        self.best.as_ref().map_or(&self.state.kept, |best| best.model.kept())
    }

    fn climbed(&mut self, made: Option<Move>) {
        match made {
            Some(made) if self.best.is_none() => self.progress.record(made.gain, MIN_GAIN),
            Some(_) => {}
            None => self.phase = self.reach_summit(),
        }
    }

    /// A crowded summit takes long to reach, so the way out of a stall is taken before the first.
    fn go_over_to_rounds(&mut self) -> Phase {
        let state = &mut self.state;
        let rounds = Rounds::new(state);
        if self.best.is_some() || self.most_attempts == 0 || !can_stall(state) {
            return Phase::Rounds(rounds);
        }
        widening::lift(state, &state.gamma.clone(), state.noise_variance);
        Phase::Widen { wanted: 0 }
    }

    fn reach_summit(&mut self) -> Phase {
        let summit = Summit::of(&self.state);
        if matches!(self.phase, Phase::Polish(_)) {
            return Phase::Stopped(self.best.insert(summit).stop);
        }
        let lead = self.best.as_ref().map_or(f64::INFINITY, |best| summit.lead_over(best));
        let holder = self.best.take().filter(|_| lead <= SAME_SUMMIT);
        let (state, holds) = (&mut self.state, holder.is_some());
        let best = self.best.insert(holder.unwrap_or(summit));
        let (design, was_rough) = (&state.problem.design, state.is_rough);
        let stall = STALL.max(if was_rough { STALL_PER_ROW * design.rows() as f64 } else { 0.0 });
        let hopeful = self.attempts < self.most_attempts
            && lead > stall
            && best.stop == Stop::Converged
            && (self.attempts > 0 || can_stall(state));
        if let Some(&wanted) = BATCHES.get(self.attempts).filter(|_| hopeful) {
            self.attempts += 1;
            widening::lift(state, &best.gamma, best.noise_variance);
            return Phase::Widen { wanted };
        }
        state.is_rough = false;
        if was_rough && best.model.kept().len() >= CROWDED {
            state.change(
                &Vec::from_iter(best.gamma.iter().copied().enumerate()),
                best.noise_variance,
            );
            best.model = RvmModel::of_state(state);
            return Phase::Stopped(best.stop);
        }
        if holds || was_rough {
            state.reset(&best.gamma, best.noise_variance);
        }
        Phase::Polish(Sequential::new(state, Manner::Polish))
    }

    fn widen(&mut self, wanted: usize) -> Phase {
        let state = &mut self.state;
        if state.is_rough {
            let goes_on = widening::add_batch(state, wanted);
            return if goes_on {
                Phase::Widen { wanted: 0 }
            } else {
                Phase::Rounds(Rounds::new(state))
            };
        }
        if widening::add_one(state, wanted > 0) {
            return Phase::Widen { wanted: wanted.saturating_sub(1) };
        }
        state.refresh();
        Phase::Climb(Sequential::new(state, Manner::Coarse))
    }
}

fn is_crowded(state: &State, climb: &Sequential, is_first: bool) -> bool {
    let (design, kept) = (&state.problem.design, state.kept.len());
    let is_dear = climb.is_wary() || is_first && design.is_large() && !design.is_factored();
    if is_dear { kept >= CROWDED_IF_DEAR } else { is_first && kept >= CROWDED }
}

/// A stall needs nearly parallel columns. An empty model gives no evidence that there are none.
fn can_stall(state: &State) -> bool {
    state.kept.is_empty() || state.coherence() > NEARLY_PARALLEL
}
