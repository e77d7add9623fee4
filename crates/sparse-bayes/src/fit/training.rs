//! A fit whose settings are all known: the shared matrix, then its machines.

use std::ops::ControlFlow;

use super::learner::{Goal, LazyLearner, Learner, Learnt, Matrix};
use super::options::{Basis, FitOptions, Model};
use super::tasks::{Pace, Slot, Tasks};
use crate::dataset::{Dataset, Task};
use crate::error::Error;
use crate::learners::design::{Design, LowRankBuilder};
use crate::learners::kernel::{Kernel, KernelBuilder};
use crate::learners::stop::Stop;
use crate::learners::svm::KernelColumns;
use crate::numerics::mean_and_sd;
use crate::predictor::FittedModel;
use crate::predictor::Scaling;
use crate::predictor::{Machine, Rule};

/// The default `C` and `ε` for regression, in standard deviations of the target.
const COST: f64 = 3.0;
const EPSILON: f64 = 0.1;
/// The kernel matrix's rough share of the work.
const KERNEL_SHARE: f64 = 0.1;

pub struct Training {
    data: Dataset,
    /// If copies were taken out: the data with them, and the rows that were left.
    whole: Option<(Dataset, Vec<usize>)>,
    options: FitOptions,
    scaling: Scaling,
    points: Vec<f64>,
    stage: Stage,
    /// Whose step is next. The machines take turns, so that all have learnt something by any time.
    turn: usize,
}

enum Stage {
    Start,
    LowRank(LowRankBuilder),
    Kernel(KernelBuilder),
    Learning(Tasks<LazyLearner>),
}

/// Fills in the defaults that the model needs, and clears the settings that it does not.
pub fn settle(data: &Dataset, options: FitOptions, scaling: &Scaling) -> FitOptions {
    let (is_svm, is_regression) = (options.model == Model::Svm, data.task() == Task::Regression);
    let on_kernel = options.basis == Basis::Kernel;
    let (_, sd) = mean_and_sd(data.targets().iter().copied());
    let cost = if sd > 0.0 { COST * sd } else { 1.0 }
        / if on_kernel { 1.0 } else { scaling.total_variance };
    // The root mean square distance between two rows.
    let width = (2.0 * scaling.total_variance).sqrt();
    FitOptions {
        width: on_kernel.then_some(options.width.unwrap_or(width)),
        cost: is_svm.then_some(options.cost.unwrap_or(cost)),
        epsilon: (is_svm && is_regression).then_some(options.epsilon.unwrap_or(EPSILON * sd)),
        noise_sd: options.noise_sd.filter(|_| is_regression && !is_svm),
        ..options
    }
}

/// Two classes need only one machine.
pub fn machine_count(data: &Dataset) -> usize {
    if data.classes().len() > 2 { data.classes().len() } else { 1 }
}

impl Training {
    pub fn new(data: Dataset, options: FitOptions) -> Self {
        let scaling = Scaling::new(&data, &options);
        let (options, points) = (settle(&data, options, &scaling), scaling.apply(data.inputs()));
        Self { data, whole: None, options, scaling, points, stage: Stage::Start, turn: 0 }
    }

    /// On some of the rows, in rising order. The model counts its rows among all of them.
    pub fn on_rows(whole: &Dataset, rows: &[usize], options: FitOptions) -> Self {
        Self { whole: Some((whole.clone(), rows.into())), ..Self::new(whole.select(rows), options) }
    }

    /// The share done, or the model.
    pub fn step(&mut self, pace: Pace) -> Result<ControlFlow<FittedModel, f64>, Error> {
        let (rows, dimension) = (self.data.rows(), self.data.dimension());
        match &mut self.stage {
            Stage::Start if self.options.model == Model::Svm => {
                let kernel = Kernel::new(self.points.clone(), dimension, self.options.width)?;
                self.learn(Matrix::Kernel(KernelColumns::on_demand(kernel)));
            }
            Stage::Start if self.options.basis == Basis::Kernel => {
                // The other machines read every entry, and gain nothing from factors.
                let factors_suit = self.options.model == Model::Rvm
                    && self.data.task() == Task::Regression
                    && LowRankBuilder::suits(rows);
                self.stage = if factors_suit {
                    let kernel = Kernel::new(self.points.clone(), dimension, self.options.width)?;
                    Stage::LowRank(LowRankBuilder::new(kernel))
                } else {
                    self.whole_kernel()?
                };
            }
            Stage::Start => {
                // A column of zeros holds the place of a bias that is omitted.
                let bias = if self.options.omits_bias { 0.0 } else { 1.0 };
                let entry = |row, column: usize| {
                    column.checked_sub(1).map_or(bias, |j| self.points[row * dimension + j])
                };
                self.learn(Matrix::Design(Design::from_fn(rows, dimension + 1, entry)?));
            }
            Stage::LowRank(builder) => match builder.step()? {
                ControlFlow::Continue(()) => {}
                ControlFlow::Break(Some(design)) => self.learn(Matrix::Design(design)),
                ControlFlow::Break(None) => self.stage = self.whole_kernel()?,
            },
            Stage::Kernel(builder) => match builder.step() {
                ControlFlow::Continue(done) => {
                    return Ok(ControlFlow::Continue(KERNEL_SHARE * done));
                }
                ControlFlow::Break(kernel) => self.learn(Matrix::Design(kernel.into_design()?)),
            },
            Stage::Learning(tasks) => {
                tasks.advance(pace, self.turn);
                self.turn += usize::from(pace == Pace::Step);
                if tasks.outcomes().count() == tasks.slots.len() {
                    let learnt =
                        tasks.outcomes().map(|it| it.cloned()).collect::<Result<_, _>>()?;
                    return Ok(ControlFlow::Break(self.model(learnt)));
                }
            }
        }
        Ok(ControlFlow::Continue(self.progress()))
    }

    fn whole_kernel(&self) -> Result<Stage, Error> {
        let (points, dimension) = (self.points.clone(), self.data.dimension());
        KernelBuilder::new(points, dimension, self.options.width).map(Stage::Kernel)
    }

    pub fn options(&self) -> &FitOptions {
        &self.options
    }

    /// The vectors or columns that the machines hold between them, once all have begun.
    pub fn held(&self) -> Option<usize> {
        let held = |slot: &Slot<LazyLearner>| match slot {
            Slot::Working(lazy) => Some(lazy.learner()?.held()),
            Slot::Done(learnt) => Some(learnt.as_ref().ok()?.held),
        };
        self.slots()?.iter().map(held).sum()
    }

    /// The model as it stands, once all the machines have begun.
    pub fn interrupted(&self) -> Option<FittedModel> {
        let learnt = |slot: &Slot<LazyLearner>| match slot {
            Slot::Working(lazy) => Some(lazy.learner()?.learnt(Stop::Interrupted)),
            Slot::Done(learnt) => learnt.clone().ok(),
        };
        Some(self.model(self.slots()?.iter().map(learnt).collect::<Option<_>>()?))
    }

    fn slots(&self) -> Option<&[Slot<LazyLearner>]> {
        if let Stage::Learning(tasks) = &self.stage { Some(&tasks.slots) } else { None }
    }

    fn model(&self, learnt: Vec<Learnt>) -> FittedModel {
        let Self { whole, options, scaling, .. } = self;
        let (data, points) = match whole {
            Some((whole, _)) => (whole, &scaling.apply(whole.inputs())),
            None => (&self.data, &self.points),
        };
        let machine = |Learnt { mut rule, stop, .. }| {
            if let (Rule::Posterior(model), true) = (&mut rule, options.omits_bias) {
                model.silence_bias();
            }
            match (&mut rule, whole) {
                (Rule::Sum { terms, .. }, Some((_, rows))) => {
                    terms.iter_mut().for_each(|term| term.0 = rows[term.0])
                }
                (Rule::Posterior(model), Some((_, rows))) if options.basis == Basis::Kernel => {
                    model.renumber(rows, data.rows())
                }
                _ => {}
            }
            Machine::new(rule, stop, self.sign(), options.basis, scaling, points)
        };
        let machines = learnt.into_iter().map(machine).collect();
        FittedModel::new(data, *options, scaling.clone(), points, machines)
    }

    fn learn(&mut self, matrix: Matrix) {
        let (labels, count) = (self.data.labels(), machine_count(&self.data));
        let goal = |machine| match labels.first() {
            None => Goal::Numbers(self.data.targets().to_vec()),
            Some(&first) => {
                // Of two classes the first row's is learned, so that their names cannot matter.
                let class = if count == 1 { first } else { machine };
                Goal::Sides(labels.iter().map(|&label| label == class).collect())
            }
        };
        let lazy = |machine| LazyLearner::Waiting(matrix.clone(), goal(machine), self.options);
        self.stage = Stage::Learning(Tasks::new((0..count).map(lazy)));
    }

    fn sign(&self) -> f64 {
        if self.data.classes().len() == 2 && self.data.labels()[0] == 0 { -1.0 } else { 1.0 }
    }

    fn progress(&self) -> f64 {
        let Some(slots) = self.slots() else { return 0.0 };
        let done = |slot: &Slot<LazyLearner>| match slot {
            Slot::Working(lazy) => lazy.learner().map_or(0.0, Learner::progress),
            Slot::Done(_) => 1.0,
        };
        let learned = slots.iter().map(done).sum::<f64>() / slots.len() as f64;
        KERNEL_SHARE + (1.0 - KERNEL_SHARE) * learned
    }
}
