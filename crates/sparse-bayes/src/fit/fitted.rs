//! The outcome of a fit, which needs nothing else to predict.

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::options::{Basis, FitOptions, Model};
use super::scaling::Scaling;
use crate::dataset::{Dataset, Task};
use crate::error::Error;
use crate::learners::design::check_magnitudes;
use crate::learners::kernel::gaussian;
use crate::learners::prediction::Prediction;
use crate::learners::stop::Stop;
use crate::numerics::argmax;

/// A fitted model, in the data's own units. It holds the rows that it needs and no kernel matrix.
///
/// Its serialised form is for passing it between threads or processes of one version.
///
/// ```
/// use sparse_bayes::{Dataset, Fit, FitOptions, Limits};
///
/// let doses = vec![0.1, 0.4, 0.5, 0.9, 1.2, 2.8, 3.0, 3.3, 3.7, 3.9];
/// let states = ["ill", "ill", "ill", "ill", "ill", "well", "well", "well", "well", "well"];
/// let data = Dataset::classification(doses, 1, &states)?;
/// let options = FitOptions::default().width(2.0).limits(Limits::Browser);
/// let model = Fit::new(&data, options)?.run()?;
/// assert_eq!(model.error(&data)?, 0.0);
///
/// let estimate = model.predict(&[3.5])?;
/// assert_eq!(estimate.class.map(|class| &*model.classes()[class]), Some("well"));
/// assert!(estimate.scores[1] > 0.8);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FittedModel {
    pub(super) options: FitOptions,
    pub(super) scaling: Scaling,
    pub(super) machines: Vec<Machine>,
    pub(super) kept: Vec<usize>,
    /// The training rows that any machine's kernels sit on, in rising order, and their scaled inputs.
    pub(super) centre_rows: Vec<usize>,
    pub(super) centres: Vec<f64>,
    pub(super) classes: Vec<String>,
    /// The first row's class wins ties, so that the classes' names cannot matter.
    pub(super) first_class: usize,
}

pub(super) fn kept_by_any(machines: &[Machine]) -> Vec<usize> {
    let mut kept: Vec<usize> = machines.iter().flat_map(Machine::kept).copied().collect();
    kept.sort_unstable();
    kept.dedup();
    kept
}

/// What a [`FittedModel`] says about one input.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The predicted number. For classes, the last of the `scores`.
    pub value: f64,
    /// RVM regression: the standard deviation of a new target, noise included.
    pub sd: Option<f64>,
    /// RVM regression: the standard deviation of the noise-free function.
    pub function_sd: Option<f64>,
    /// The predicted class, as a place in [`FittedModel::classes`].
    pub class: Option<usize>,
    /// For each class, its probability; from the SVM, its decision value, whose margin is at ±1.
    pub scores: Vec<f64>,
}

impl FittedModel {
    pub(super) fn new(
        data: &Dataset,
        options: FitOptions,
        scaling: Scaling,
        points: &[f64],
        machines: Vec<Machine>,
    ) -> Self {
        let kept = kept_by_any(&machines);
        let centre_rows = match (options.basis, options.model) {
            (Basis::Columns, _) => Vec::new(),
            // It makes weights small, but never zero.
            (Basis::Kernel, Model::Variational) => (0..data.rows()).collect(),
            (Basis::Kernel, _) => kept.clone(),
        };
        let dimension = data.dimension();
        let centres = centre_rows
            .iter()
            .flat_map(|row| &points[row * dimension..][..dimension])
            .copied()
            .collect();
        let (classes, first_class) =
            (data.classes().to_vec(), data.labels().first().copied().unwrap_or(0));
        Self { options, scaling, machines, kept, centre_rows, centres, classes, first_class }
    }

    /// The kind of machine.
    pub fn model(&self) -> Model {
        self.options.model
    }

    /// Whether [`kept`](Self::kept) counts rows or columns.
    pub fn basis(&self) -> Basis {
        self.options.basis
    }

    /// Whether it predicts numbers or classes.
    pub fn task(&self) -> Task {
        if self.classes.is_empty() { Task::Regression } else { Task::Classification }
    }

    /// The classes, in the training data's order. Empty for regression.
    pub fn classes(&self) -> &[String] {
        &self.classes
    }

    /// One machine for regression; one for two classes, positive towards the second; otherwise one
    /// for each class against the rest.
    pub fn machines(&self) -> &[Machine] {
        &self.machines
    }

    /// The training rows or input columns that any machine keeps, in rising order. Never the bias.
    pub fn kept(&self) -> &[usize] {
        &self.kept
    }

    /// The number kept, summed over the machines.
    pub fn vectors(&self) -> usize {
        self.machines.iter().map(|machine| machine.kept().len()).sum()
    }

    /// The kernel's width, given or chosen. It is in standard deviations if the inputs were.
    pub fn width(&self) -> Option<f64> {
        self.options.width
    }

    /// Whether the inputs were standardised.
    #[doc(hidden)]
    pub fn is_standardized(&self) -> bool {
        self.options.standardize
    }

    /// For each weight that a machine keeps, its prior variance `γ` and its posterior sd, in that weight's units. Empty for the SVM.
    #[doc(hidden)]
    pub fn spreads(&self, machine: &Machine) -> Vec<(f64, f64)> {
        let Some(posterior) = machine.posterior() else { return Vec::new() };
        let spread = |&j: &usize| {
            let unit = if self.basis() == Basis::Columns { self.scaling.columns[j].1 } else { 1.0 };
            (
                posterior.gamma(j + 1) / unit.powi(2),
                posterior.covariance(j + 1, j + 1).sqrt() / unit,
            )
        };
        machine.kept().iter().map(spread).collect()
    }

    /// Inputs as the machines see them, row by row.
    #[doc(hidden)]
    pub fn scaled(&self, inputs: &[f64]) -> Vec<f64> {
        self.scaling.apply(inputs)
    }

    /// The SVM's `C`.
    pub fn cost(&self) -> Option<f64> {
        self.options.cost
    }

    /// The `ε` of support vector regression.
    pub fn epsilon(&self) -> Option<f64> {
        self.options.epsilon
    }

    /// The noise's standard deviation in RVM regression, given or estimated.
    pub fn noise_sd(&self) -> Option<f64> {
        self.machines.first()?.posterior()?.noise_variance().map(f64::sqrt)
    }

    /// The log evidence, summed over the machines; `None` for the SVM. The variational machine
    /// gives its lower bound, which cannot be compared with the others.
    pub fn log_evidence(&self) -> Option<f64> {
        self.machines.iter().map(|machine| Some(machine.posterior()?.log_evidence())).sum()
    }

    /// [`Stop::Converged`] if every machine did, or else the first other reason.
    pub fn stop(&self) -> Stop {
        let mut stops = self.machines.iter().map(Machine::stop);
        stops.find(|&stop| stop != Stop::Converged).unwrap_or(Stop::Converged)
    }

    /// The prediction at one input.
    ///
    /// # Errors
    /// If the input has the wrong length, or a value that is not finite or exceeds 1e60.
    pub fn predict(&self, input: &[f64]) -> Result<Estimate, Error> {
        let dimension = self.scaling.dimension();
        if input.len() != dimension {
            return Err(Error::Shape(format!(
                "the model takes {dimension} inputs, got {}",
                input.len()
            )));
        }
        check_magnitudes("an input", input)?;
        let point = self.scaling.apply(input);
        let kernel = |width| {
            self.centres
                .chunks_exact(dimension)
                .map(|centre| gaussian(&point, centre, width))
                .collect()
        };
        let kernels: Option<Vec<f64>> = self.options.width.map(kernel);
        let basis_function = |j: usize| match &kernels {
            // Where every row is a centre, the search is not needed.
            Some(kernels) if self.centre_rows.get(j) == Some(&j) => kernels[j],
            Some(kernels) => self.centre_rows.binary_search(&j).map_or(0.0, |slot| kernels[slot]),
            None => point[j],
        };
        let predictions: Vec<Prediction> =
            self.machines.iter().map(|machine| machine.predict(basis_function)).collect();
        Ok(match (self.task(), predictions.as_slice()) {
            (Task::Regression, [only]) => {
                let sd = |variance: f64| (self.model() != Model::Svm).then(|| variance.sqrt());
                let (sd, function_sd) = (sd(only.variance), sd(only.function_variance));
                Estimate { value: only.mean, sd, function_sd, ..Estimate::default() }
            }
            (_, &[second]) => self.classify(&[Prediction { mean: -second.mean, ..second }, second]),
            _ => self.classify(&predictions),
        })
    }

    /// The prediction at each row.
    ///
    /// # Errors
    /// If the data have another number of inputs than the model.
    pub fn predict_all(&self, data: &Dataset) -> Result<Vec<Estimate>, Error> {
        (0..data.rows()).map(|row| self.predict(data.input(row))).collect()
    }

    /// The mean squared error, or the per cent of rows put in the wrong class.
    ///
    /// # Errors
    /// If the data have another task or number of inputs than the model.
    pub fn error(&self, data: &Dataset) -> Result<f64, Error> {
        self.check_task(data)?;
        let loss = |(row, estimate): (usize, &Estimate)| match estimate.class {
            Some(class) if self.classes[class] == data.classes()[data.labels()[row]] => 0.0,
            Some(_) => 100.0,
            None => (estimate.value - data.targets()[row]).powi(2),
        };
        Ok(self.predict_all(data)?.iter().enumerate().map(loss).sum::<f64>() / data.rows() as f64)
    }

    pub(super) fn check_task(&self, data: &Dataset) -> Result<(), Error> {
        if data.task() == self.task() {
            return Ok(());
        }
        Err(Error::Shape("one of the model and the data has classes, and the other numbers".into()))
    }

    fn classify(&self, predictions: &[Prediction]) -> Estimate {
        let scores: Vec<f64> = if self.model() == Model::Svm {
            predictions.iter().map(|prediction| prediction.mean).collect()
        } else {
            // Machines trained apart need not sum to one, and all of them may underflow.
            let raw = predictions
                .iter()
                .map(|prediction| prediction.probability().max(f64::MIN_POSITIVE));
            let total: f64 = raw.clone().sum();
            raw.map(|probability| probability / total).collect()
        };
        let class =
            argmax([self.first_class].into_iter().chain(0..scores.len()), |&class| scores[class]);
        Estimate {
            value: scores.last().copied().unwrap_or(0.0),
            class,
            scores,
            ..Estimate::default()
        }
    }
}
