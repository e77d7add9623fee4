//! The outcome of a fit, which needs nothing else to predict.

mod doubt;
mod footprint;
mod machine;
#[cfg(feature = "table")]
mod predictions;
mod saved;
mod scaling;
#[cfg(test)]
#[cfg(feature = "table")]
mod tests;

use std::sync::Arc;

use self::doubt::Doubt;
pub use self::doubt::{Calibration, temper};
pub use self::machine::{Machine, Rule};
#[cfg(feature = "table")]
pub use self::predictions::Predictions;
pub use self::scaling::{Scaling, spreads};
use crate::dataset::coding::Coding;
use crate::dataset::{Dataset, Task};
use crate::error::Error;
use crate::fit::{Basis, FitOptions, Model};
use crate::learners::design::check_magnitudes;
use crate::learners::kernel::gaussian;
use crate::learners::prediction::Prediction;
use crate::learners::stop::Stop;
use crate::numerics::argmax;
use crate::wording::{list, short};

/// A fitted model, in the data's own units. It holds the rows that it needs and no kernel matrix.
///
/// It also knows how its table was coded, so it can [predict another](Self::predict_table), and be
/// [saved](Self::to_json) and [loaded](Self::from_json).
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
#[derive(Debug, Clone)]
pub struct FittedModel {
    coding: Arc<Coding>,
    input_names: Vec<String>,
    options: FitOptions,
    scaling: Scaling,
    machines: Vec<Machine>,
    kept: Vec<usize>,
    /// The training rows that any machine's kernels sit on, in rising order, and their scaled inputs.
    centre_rows: Vec<usize>,
    centres: Vec<f64>,
    classes: Vec<String>,
    /// The first row's class wins ties, so that the classes' names cannot matter.
    first_class: usize,
    /// None if it is not calibrated.
    doubt: Option<Doubt>,
}

fn kept_by_any(machines: &[Machine]) -> Vec<usize> {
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
    /// RVM regression: the same without the noise.
    pub function_sd: Option<f64>,
    /// The predicted class, as a place in [`FittedModel::classes`].
    pub class: Option<usize>,
    /// For each class, its probability; from the SVM, its decision value, whose margin is at ±1.
    pub scores: Vec<f64>,
    /// Whether the input lies outside what the model saw, beyond the data or in a gap. Only a calibrated model can tell.
    pub is_outside: bool,
}

impl FittedModel {
    pub(crate) fn new(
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
        let (coding, input_names) = (data.coding(), data.input_names().to_vec());
        Self {
            coding,
            input_names,
            options,
            scaling,
            machines,
            kept,
            centre_rows,
            centres,
            classes,
            first_class,
            doubt: None,
        }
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

    /// The names of the numbers that [`predict`](Self::predict) takes, as in [`Dataset::input_names`].
    pub fn input_names(&self) -> &[String] {
        &self.input_names
    }

    /// The name of what it predicts.
    pub fn target_name(&self) -> &str {
        &self.coding.target.name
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
    pub fn is_standardized(&self) -> bool {
        self.options.is_standardizing()
    }

    /// Whether cross-validation decided that. False for a model that was loaded.
    pub fn chose_scale(&self) -> bool {
        self.options.has_compared_scales
    }

    /// Inputs as the machines see them, centred and scaled, row by row.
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

    /// The noise's standard deviation in RVM regression: given, or the evidence's estimate, or that of held-out rows
    /// where they contradict it. The last includes whatever the model cannot fit.
    pub fn noise_sd(&self) -> Option<f64> {
        let learnt = self.learnt_noise_variance()?;
        Some(self.doubt.as_ref().map_or(learnt, |doubt| doubt.calibration.noise_variance).sqrt())
    }

    /// That which the weights, their `γ` and the evidence were found under.
    pub(crate) fn learnt_noise_variance(&self) -> Option<f64> {
        self.machines.first()?.posterior()?.noise_variance()
    }

    /// Whether its doubt has been [calibrated](FitOptions::calibrate).
    pub fn is_calibrated(&self) -> bool {
        self.doubt.is_some()
    }

    /// As a model whose fit was stopped before its end.
    pub(crate) fn into_interrupted(mut self) -> Self {
        self.machines.iter_mut().for_each(|machine| machine.stop = Stop::Interrupted);
        self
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

    /// The prediction at one input, which has a number for each of the [`input_names`](Self::input_names).
    ///
    /// For a row with categories or dates it is easier to give [`predict_table`](Self::predict_table) two lines of
    /// text, such as `"area,zone\n50,north"`.
    ///
    /// # Errors
    /// If the input has the wrong length, or a value that is not finite or exceeds 1e60.
    pub fn predict(&self, input: &[f64]) -> Result<Estimate, Error> {
        self.predict_filled(input, &[])
    }

    /// `unknown` are the coding's inputs for which a mean stands in, in rising order.
    fn predict_filled(&self, input: &[f64], unknown: &[usize]) -> Result<Estimate, Error> {
        let dimension = self.scaling.dimension();
        if input.len() != dimension {
            return Err(Error::Shape(format!(
                "the model takes {dimension} inputs, got {}; they are {}",
                input.len(),
                list(self.input_names.iter().map(|name| short(name)))
            )));
        }
        check_magnitudes("an input", input)?;
        Ok(match &self.doubt {
            Some(doubt) => self.estimate_with(doubt, input, unknown),
            None => self.estimate(&self.outputs(&self.scaling.apply(input))),
        })
    }

    /// Each machine's, at a scaled input.
    fn outputs(&self, point: &[f64]) -> Vec<Prediction> {
        let basis_function = self.basis_at(point);
        self.machines.iter().map(|machine| machine.predict(&basis_function)).collect()
    }

    /// The same without their variances, which take most of the time.
    fn means(&self, point: &[f64]) -> impl Iterator<Item = f64> {
        let basis_function = self.basis_at(point);
        self.machines.iter().map(move |machine| machine.mean(&basis_function))
    }

    fn basis_at(&self, point: &[f64]) -> impl Fn(usize) -> f64 {
        let centres = self.centres.chunks_exact(point.len());
        let kernel = |width| centres.map(|centre| gaussian(point, centre, width)).collect();
        let kernels: Option<Vec<f64>> = self.options.width.map(kernel);
        move |j: usize| match &kernels {
            // Where every row is a centre, the search is not needed.
            Some(kernels) if self.centre_rows.get(j) == Some(&j) => kernels[j],
            Some(kernels) => self.centre_rows.binary_search(&j).map_or(0.0, |slot| kernels[slot]),
            None => point[j],
        }
    }

    fn estimate(&self, predictions: &[Prediction]) -> Estimate {
        match (self.task(), predictions) {
            (Task::Regression, [only]) => {
                let sd = |variance: f64| (self.model() != Model::Svm).then(|| variance.sqrt());
                let (sd, function_sd) = (sd(only.variance), sd(only.function_variance));
                Estimate { value: only.mean, sd, function_sd, ..Estimate::default() }
            }
            (_, &[second]) => self.classify(&[Prediction { mean: -second.mean, ..second }, second]),
            _ => self.classify(predictions),
        }
    }

    /// The prediction at each row.
    ///
    /// # Errors
    /// If the data have other inputs than the model. For another table, use [`Table::dataset_like`](crate::Table::dataset_like).
    pub fn predict_all(&self, data: &Dataset) -> Result<Vec<Estimate>, Error> {
        let is_another = |it: &Arc<Coding>| it.has_header && !Arc::ptr_eq(it, &self.coding);
        if self.coding.has_header
            && data.table_coding().is_some_and(is_another)
            && data.input_names() != self.input_names
        {
            let why =
                "the data have other inputs than the model; read their table with dataset_like";
            return Err(Error::Shape(why.into()));
        }
        (0..data.rows())
            .map(|row| self.predict_filled(data.input(row), data.unknown(row)))
            .collect()
    }

    /// The mean squared error, whose square root is in the target's units, or the per cent of rows put in the wrong class.
    ///
    /// # Errors
    /// If the data have another task or other inputs than the model.
    pub fn error(&self, data: &Dataset) -> Result<f64, Error> {
        self.check_task(data)?;
        let loss = |(row, estimate): (usize, &Estimate)| match estimate.class {
            Some(class) if self.classes[class] == data.classes()[data.labels()[row]] => 0.0,
            Some(_) => 100.0,
            None => (estimate.value - data.targets()[row]).powi(2),
        };
        Ok(self.predict_all(data)?.iter().enumerate().map(loss).sum::<f64>() / data.rows() as f64)
    }

    fn check_task(&self, data: &Dataset) -> Result<(), Error> {
        if data.task() == self.task() {
            return Ok(());
        }
        Err(Error::Shape("one of the model and the data has classes, and the other numbers".into()))
    }

    fn classify(&self, predictions: &[Prediction]) -> Estimate {
        let scores: Vec<f64> = if self.model() == Model::Svm {
            predictions.iter().map(|prediction| prediction.mean + 0.0).collect()
        } else {
            // Machines trained apart need not sum to one, and all of them may underflow.
            let raw = predictions
                .iter()
                .map(|prediction| prediction.probability().max(f64::MIN_POSITIVE));
            let total: f64 = raw.clone().sum();
            raw.map(|probability| probability / total).collect()
        };
        self.choose_class(scores)
    }

    fn choose_class(&self, scores: Vec<f64>) -> Estimate {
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
