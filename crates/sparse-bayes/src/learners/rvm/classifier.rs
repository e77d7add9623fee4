//! The sequential algorithm for two classes, on Laplace's approximation.

use std::ops::ControlFlow;

use super::laplace::Laplace;
use super::logistic::signs;
use super::model::{Learned, RvmModel};
use super::progress::Progress;
use super::shortlist::{Choice, Shortlist};
use crate::error::{Error, non_negative};
use crate::learners::design::Design;
use crate::learners::sbl::block::Changes;
use crate::learners::sbl::moves::{MIN_GAIN, Proposal, ROUGH_GAIN};
use crate::learners::sbl::problem::rescaled;
use crate::learners::sbl::{Move, default_step_limit};
use crate::learners::stop::Stop;

/// From this many columns on, finding the mode costs so much that many moves share it.
const CROWDED: usize = 40;
/// A batch has at most one column for each this many kept.
const GROWTH: usize = 4;
/// How often batches may add any one column.
const BATCHES_FOR_EACH: u8 = 2;
/// A column whose stride has been halved down to this is left where it is.
const SHORTEST_STRIDE: f64 = 1e-3;
/// A move that undoes a column's last, and promises this share of its gain, is not settling.
const SWING: f64 = 0.5;

/// The relevance vector machine for two classes, with a logistic link.
///
/// ```
/// use sparse_bayes::{Design, RvmClassifier};
///
/// let x = [-3.0, -2.0, -1.0, -0.5, 0.5, 1.0, 2.0, 3.0];
/// let labels = [false, false, false, true, false, true, true, true];
/// let design = Design::from_fn(8, 2, |row, column| [1.0, x[row]][column])?;
/// let mut machine = RvmClassifier::new(&design, &labels)?;
/// machine.run();
/// let model = machine.model();
/// assert_eq!(model.kept(), [1]);
/// assert!(model.predict(|column| [1.0, 2.5][column]).probability() > 0.8);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct RvmClassifier {
    laplace: Laplace,
    shortlist: Shortlist,
    strides: Vec<Stride>,
    steps_left: usize,
    progress: Progress,
    stop: Option<Stop>,
}

/// A move's target assumes that the mode stays put. It does not, so a `γ` can swing to and fro
/// for ever. Each swing halves the share of the way that the column goes.
#[derive(Debug, Clone, Copy)]
struct Stride {
    share: f64,
    /// The gain of the column's last move, negative if its `γ` fell.
    last: f64,
    /// Batches do not heed strides, so a column that they kept bringing back could swing for ever.
    batches_left: u8,
}

impl Stride {
    fn next_gamma(&mut self, proposal: &Proposal) -> f64 {
        let Proposal { from, to, gain, .. } = *proposal;
        let signed = gain.copysign(to - from);
        if signed * self.last >= 0.0 {
            self.share = (self.share * std::f64::consts::SQRT_2).min(1.0);
        } else if gain > SWING * self.last.abs() {
            self.share /= 2.0;
        }
        self.last = signed;
        if to == 0.0 { 0.0 } else { from + self.share * (to - from) }
    }
}

impl RvmClassifier {
    /// An empty model, with one label for each row of the design.
    ///
    /// # Errors
    /// If the sizes differ, or all the labels are the same.
    pub fn new(design: &Design, labels: &[bool]) -> Result<Self, Error> {
        Self::starting_at(design, labels, &vec![0.0; design.columns()])
    }

    /// A model that starts from one `γ` for each column.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if a `γ` is negative or far from the scale of its column.
    pub fn starting_at(design: &Design, labels: &[bool], gamma: &[f64]) -> Result<Self, Error> {
        let signs = signs(design, labels)?;
        design.check_columns(gamma.len())?;
        let own = |(j, &gamma)| {
            rescaled("gamma", non_negative("gamma", gamma)?, design.length(j).powi(-2))
        };
        let gamma: Vec<f64> = gamma.iter().enumerate().map(own).collect::<Result<_, _>>()?;
        Ok(Self {
            laplace: Laplace::new(design, signs, &gamma),
            shortlist: Shortlist::default(),
            strides: vec![
                Stride { share: 1.0, last: 0.0, batches_left: BATCHES_FOR_EACH };
                gamma.len()
            ],
            steps_left: default_step_limit(design),
            progress: Progress::default(),
            stop: None,
        })
    }

    /// Allows this many more steps, in place of a limit that suits the design.
    #[must_use]
    pub fn step_limit(self, steps: usize) -> Self {
        Self { steps_left: steps, ..self }
    }

    /// Makes a move, or a batch of them once many columns are kept, or looks through some columns
    /// for one, or says why there is none.
    pub fn step(&mut self) -> ControlFlow<Stop> {
        if self.steps_left == 0 {
            self.stop.get_or_insert(Stop::StepLimit);
        }
        if let Some(stop) = self.stop {
            return ControlFlow::Break(stop);
        }
        self.steps_left -= 1;
        self.laplace.is_crowded |= self.laplace.kept.len() >= CROWDED;
        let rough = self.laplace.is_rough();
        let allowed = |p: &Proposal| {
            p.is_relevant(rough) && (p.to == 0.0 || self.strides[p.column].share > SHORTEST_STRIDE)
        };
        match self.shortlist.choose(&self.laplace, allowed) {
            Choice::Move(best) => {
                let mut changes = match (self.laplace.is_crowded, best.from > 0.0) {
                    (false, _) => Vec::new(),
                    (true, false) => self.additions(),
                    (true, true) => {
                        let moves = self.laplace.posterior().revise(allowed);
                        moves.iter().map(|proposal| self.stride(proposal)).collect()
                    }
                };
                if changes.is_empty() {
                    changes.push(self.stride(&best));
                }
                self.laplace.change(&changes);
                self.progress.record(best.gain, if rough { ROUGH_GAIN } else { MIN_GAIN });
            }
            Choice::Scanning => {}
            Choice::Nothing => return ControlFlow::Break(*self.stop.insert(Stop::Converged)),
        }
        ControlFlow::Continue(())
    }

    fn stride(&mut self, proposal: &Proposal) -> (usize, f64) {
        (proposal.column, self.strides[proposal.column].next_gamma(proposal))
    }

    /// A batch from the shortlist. A column that has swung is left to be added alone, by its stride.
    fn additions(&mut self) -> Changes {
        let is_open = |&j: &usize| {
            let Stride { share, batches_left, .. } = self.strides[j];
            share == 1.0 && batches_left > 0 && self.laplace.slot(j).is_none()
        };
        let columns = self.shortlist.columns().iter().copied().filter(is_open).collect();
        let batch =
            self.laplace.pool(columns).add_best(self.laplace.kept.len() / GROWTH, ROUGH_GAIN);
        batch.iter().for_each(|&(j, _)| self.strides[j].batches_left -= 1);
        batch
    }

    /// The columns of [`model`](Self::model).
    pub(crate) fn kept(&self) -> &[usize] {
        &self.laplace.kept
    }

    /// Steps until it stops.
    pub fn run(&mut self) -> Stop {
        loop {
            if let ControlFlow::Break(stop) = self.step() {
                return stop;
            }
        }
    }

    /// A guess at the share of the work done. It never falls, and is 1 once stopped.
    pub fn progress(&self) -> f64 {
        if self.stop.is_some() { 1.0 } else { self.progress.done() }
    }

    /// The model as it stands.
    pub fn model(&self) -> RvmModel {
        let Laplace { design, kept, mode, covariance, log_evidence, .. } = &self.laplace;
        let log_evidence = *log_evidence;
        let learned = Learned {
            columns: kept,
            gamma: self.laplace.gamma.clone(),
            mean: mode,
            covariance,
            kept: kept.clone(),
            log_evidence,
        };
        RvmModel::classification(design, learned)
    }

    /// `(s, q)` for a column under the Gaussian approximation; `None` if there is no such column.
    pub fn sparsity_and_quality(&self, column: usize) -> Option<(f64, f64)> {
        self.strides.get(column)?;
        let own = match self.laplace.slot(column) {
            Some(slot) => self.laplace.kept_coordinate(slot),
            None => self.laplace.pruned_coordinates(&[column]).pop()?,
        };
        let length = self.laplace.design.length(column);
        Some((own.s * length * length, own.q * length))
    }

    /// The best move of one column's `γ`, with its gain if the mode stayed put; `None` if none.
    pub fn best_move(&self, column: usize) -> Option<Move> {
        self.strides.get(column)?;
        let proposal = match self.laplace.slot(column) {
            Some(slot) => self.laplace.kept_proposal(slot),
            None => self.laplace.additions(&[column]).pop(),
        };
        proposal.map(|proposal| proposal.as_move())
    }
}
