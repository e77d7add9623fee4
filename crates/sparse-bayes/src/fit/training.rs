//! A fit whose settings are all known: the shared matrix, then one machine after another.

use std::ops::ControlFlow;

use super::fitted::FittedModel;
use super::learner::{Goal, Learner, Matrix};
use super::machine::Machine;
use super::options::{Basis, FitOptions, Model};
use super::scaling::Scaling;
use crate::data::dataset::{Dataset, Task};
use crate::error::Error;
use crate::models::design::{Design, LowRankBuilder};
use crate::models::kernel::{Kernel, KernelBuilder};
use crate::models::svm::KernelColumns;
use crate::numerics::mean_and_sd;

/// The default `C` and `ε` for regression, in standard deviations of the target.
const COST: f64 = 3.0;
const EPSILON: f64 = 0.1;
/// The kernel matrix's rough share of the work.
const KERNEL_SHARE: f64 = 0.1;

pub struct Training {
    data: Dataset,
    options: FitOptions,
    scaling: Scaling,
    points: Vec<f64>,
    stage: Stage,
    machines: Vec<Machine>,
}

enum Stage {
    Start,
    LowRank(LowRankBuilder),
    Kernel(KernelBuilder),
    Learning(Matrix, Learner),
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
        Self { data, options, scaling, points, stage: Stage::Start, machines: Vec::new() }
    }

    /// The share done, or the model, which is handed over only once.
    pub fn step(&mut self) -> Result<ControlFlow<FittedModel, f64>, Error> {
        let (rows, dimension) = (self.data.rows(), self.data.dimension());
        match &mut self.stage {
            Stage::Start if self.options.model == Model::Svm => {
                let kernel = Kernel::new(self.points.clone(), dimension, self.options.width)?;
                self.learn(Matrix::Kernel(KernelColumns::on_demand(kernel)))?;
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
                let entry = |row, column: usize| {
                    column.checked_sub(1).map_or(1.0, |j| self.points[row * dimension + j])
                };
                self.learn(Matrix::Design(Design::from_fn(rows, dimension + 1, entry)?))?;
            }
            Stage::LowRank(builder) => match builder.step()? {
                ControlFlow::Continue(()) => {}
                ControlFlow::Break(Some(design)) => self.learn(Matrix::Design(design))?,
                ControlFlow::Break(None) => self.stage = self.whole_kernel()?,
            },
            Stage::Kernel(builder) => match builder.step() {
                ControlFlow::Continue(done) => {
                    return Ok(ControlFlow::Continue(KERNEL_SHARE * done));
                }
                ControlFlow::Break(kernel) => self.learn(Matrix::Design(kernel.into_design()?))?,
            },
            Stage::Learning(_, learner) => {
                if let ControlFlow::Break(stop) = learner.step() {
                    let (rule, sign) = (learner.rule(), self.sign());
                    self.machines.push(Machine::new(
                        rule,
                        stop,
                        sign,
                        self.options.basis,
                        &self.scaling,
                        &self.points,
                    ));
                    return self.next_machine();
                }
            }
        }
        Ok(ControlFlow::Continue(self.progress()))
    }

    fn whole_kernel(&self) -> Result<Stage, Error> {
        let (points, dimension) = (self.points.clone(), self.data.dimension());
        KernelBuilder::new(points, dimension, self.options.width).map(Stage::Kernel)
    }

    fn next_machine(&mut self) -> Result<ControlFlow<FittedModel, f64>, Error> {
        match std::mem::replace(&mut self.stage, Stage::Start) {
            Stage::Learning(matrix, _) if self.machines.len() < machine_count(&self.data) => {
                self.learn(matrix)?;
                Ok(ControlFlow::Continue(self.progress()))
            }
            _ => {
                let (scaling, machines) =
                    (self.scaling.clone(), std::mem::take(&mut self.machines));
                Ok(ControlFlow::Break(FittedModel::new(
                    &self.data,
                    self.options,
                    scaling,
                    &self.points,
                    machines,
                )))
            }
        }
    }

    fn learn(&mut self, matrix: Matrix) -> Result<(), Error> {
        let labels = self.data.labels();
        let goal = match labels.first() {
            None => Goal::Numbers(self.data.targets()),
            Some(&first) => {
                // Of two classes the first row's is learned, so that their names cannot matter.
                let class =
                    if machine_count(&self.data) == 1 { first } else { self.machines.len() };
                Goal::Sides(labels.iter().map(|&label| label == class).collect())
            }
        };
        let learner = Learner::new(&matrix, goal, &self.options)?;
        self.stage = Stage::Learning(matrix, learner);
        Ok(())
    }

    fn sign(&self) -> f64 {
        if self.data.classes().len() == 2 && self.data.labels()[0] == 0 { -1.0 } else { 1.0 }
    }

    fn progress(&self) -> f64 {
        let Stage::Learning(_, learner) = &self.stage else { return 0.0 };
        let learned =
            (self.machines.len() as f64 + learner.progress()) / machine_count(&self.data) as f64;
        KERNEL_SHARE + (1.0 - KERNEL_SHARE) * learned
    }
}
