//! What to fit, and how large a problem each model takes.

use serde::{Deserialize, Serialize};

use super::climbing::Climbing;
use crate::dataset::{Dataset, MAX_CLASSES, MAX_ROWS, Task};
use crate::error::{Counted, Error, check, non_negative, positive};
use crate::learners::design::MAX_MAGNITUDE;
use crate::learners::prior::Prior;
use crate::learners::rvm::VariationalRvm;
use crate::learners::svm::checked_cost;
use crate::notes::Remedy;

/// With `b > 0`, or at the start of EM, no column is pruned, and each step is cubic in them.
pub(super) const MAX_COLUMNS_ALL_KEPT: usize = 500;

/// The kind of machine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Model {
    /// The relevance vector machine, by the sequential algorithm.
    #[default]
    Rvm,
    /// Bishop and Tipping's variational relevance vector machine.
    Variational,
    /// The support vector machine.
    Svm,
}

impl std::fmt::Display for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Rvm => "RVM",
            Self::Variational => "variational RVM",
            Self::Svm => "SVM",
        })
    }
}

/// The functions that a model is a weighted sum of, besides a bias.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Basis {
    /// `exp(−|x − x′|²/r²)` about each row `x′`.
    #[default]
    Kernel,
    /// The input columns themselves.
    Columns,
}

/// Where a fit runs, which decides how many rows it may have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Limits {
    /// A kernel matrix of up to 800 MB.
    #[default]
    Native,
    /// A kernel matrix of up to 200 MB.
    Browser,
}

impl Limits {
    /// The most rows to train on.
    pub fn rows(self, model: Model, basis: Basis) -> usize {
        match (model, basis, self) {
            (Model::Rvm, Basis::Columns, _) => MAX_ROWS,
            (Model::Variational, Basis::Columns, _) => VariationalRvm::MAX_ROWS,
            (Model::Variational, Basis::Kernel, _) => self.variational_weights(),
            (_, _, Self::Native) => 10_000,
            (_, _, Self::Browser) => 5_000,
        }
    }

    /// A sweep of the variational machine is cubic in these.
    fn variational_weights(self) -> usize {
        match self {
            Self::Native => VariationalRvm::MAX_COLUMNS - 1,
            Self::Browser => 500,
        }
    }
}

/// The settings of a [`Fit`](crate::Fit). The default is that of the command, the page and Python: the RVM
/// on a kernel whose width is chosen by cross-validation. The order of the calls does not matter, and
/// settings that the model has no use for are checked, then ignored.
///
/// ```
/// use sparse_bayes::{Basis, Dataset, Fit, FitOptions, Limits, Model, Task};
///
/// let x: Vec<f64> = (0..20).map(f64::from).collect();
/// let data = Dataset::regression(x.clone(), 1, x.iter().map(|x| 3.0 * x + 1.0).collect())?;
/// let options = FitOptions::default().model(Model::Svm).basis(Basis::Columns).epsilon(0.01);
/// let model = Fit::new(&data, options.limits(Limits::default()))?.run()?;
/// assert_eq!(model.task(), Task::Regression);
/// assert!((model.machines()[0].weights()[0] - 3.0).abs() < 0.01);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct FitOptions {
    pub(crate) model: Model,
    pub(crate) basis: Basis,
    pub(crate) width: Option<f64>,
    pub(crate) standardize: Option<bool>,
    pub(crate) noise_sd: Option<f64>,
    pub(crate) cost: Option<f64>,
    pub(crate) epsilon: Option<f64>,
    pub(crate) tune_svm: bool,
    pub(crate) seed: u64,
    pub(crate) limits: Limits,
    pub(crate) centres_far: bool,
    pub(crate) climbing: Climbing,
    /// `a` and `b`.
    pub(crate) prior: [f64; 2],
    pub(crate) omits_bias: bool,
    pub(crate) calibrates: bool,
    pub(crate) is_precomputed: bool,
    /// Set by the fit, for a model that is only tried on held-out rows.
    pub(crate) is_for_a_fold: bool,
    /// Set by the fit, where cross-validation decided `standardize`.
    pub(crate) has_compared_scales: bool,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self {
            model: Model::default(),
            basis: Basis::default(),
            width: None,
            standardize: None,
            noise_sd: None,
            cost: None,
            epsilon: None,
            tune_svm: true,
            seed: 0,
            limits: Limits::default(),
            centres_far: true,
            climbing: Climbing::default(),
            prior: [0.0; 2],
            omits_bias: false,
            calibrates: true,
            is_precomputed: false,
            is_for_a_fold: false,
            has_compared_scales: false,
        }
    }
}

impl FitOptions {
    /// The kind of machine.
    pub fn model(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// The kernel, or the columns themselves.
    pub fn basis(self, basis: Basis) -> Self {
        Self { basis, ..self }
    }

    /// The kernel's width `r`, in the inputs' units unless they are standardised. `None` chooses it
    /// by cross-validation.
    pub fn width(self, width: impl Into<Option<f64>>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Whether to give each input mean 0 and standard deviation 1 over the training rows.
    ///
    /// `None`, the default, does so under a [`prior`](Self::prior), and where the inputs' spreads differ, unless
    /// cross-validation finds their own units clearly better. It keeps their units if a width is given.
    pub fn standardize(self, standardize: impl Into<Option<bool>>) -> Self {
        Self { standardize: standardize.into(), ..self }
    }

    /// The noise's standard deviation, for RVM regression. `None` estimates it.
    pub fn noise_sd(self, noise_sd: impl Into<Option<f64>>) -> Self {
        Self { noise_sd: noise_sd.into(), ..self }
    }

    /// The SVM's `C`. `None` starts from 1 for classes, and 3 standard deviations of a numeric target; on
    /// columns, divided by the inputs' total variance.
    pub fn cost(self, cost: impl Into<Option<f64>>) -> Self {
        Self { cost: cost.into(), ..self }
    }

    /// Half the height of the SVM's tube. `None` starts from 0.1 standard deviations of the target.
    pub fn epsilon(self, epsilon: impl Into<Option<f64>>) -> Self {
        Self { epsilon: epsilon.into(), ..self }
    }

    /// Whether to cross-validate whichever of the SVM's `C` and `ε` is not given, as it does by default.
    pub fn tune_svm(self, tune_svm: bool) -> Self {
        Self { tune_svm, ..self }
    }

    /// Decides the folds of cross-validation. Nothing else is random.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Which row limits apply.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether to centre each input whose mean is over 10 standard deviations from zero, as it does by default.
    /// Such a column is otherwise nearly the bias, and its weight is not found.
    pub fn centre_far_inputs(self, centres_far: bool) -> Self {
        Self { centres_far, ..self }
    }

    /// Whether to make the doubt honest, as it does by default.
    ///
    /// Held-out rows then set the error bars, and the noise or the sureness of a class where they contradict the
    /// evidence. Copies of a row count once, and doubt grows away from the data and for a filled cell. Without it, the
    /// noise, the band and the probabilities are the textbook's, flaws included.
    pub fn calibrate(self, calibrates: bool) -> Self {
        Self { calibrates, ..self }
    }

    /// Whether the columns are a kernel's values at the training rows. They are then fitted as a kernel is: not
    /// centred, and under the evidence's own noise. It is for [`Basis::Columns`].
    pub fn precomputed_kernel(self, is_precomputed: bool) -> Self {
        Self { is_precomputed, ..self }
    }

    pub(crate) fn is_on_a_kernel(&self) -> bool {
        self.basis == Basis::Kernel || self.is_precomputed
    }

    /// Whether an RVM on columns has a constant term, as it does by default. Without one, no input is centred.
    pub fn bias(self, has_bias: bool) -> Self {
        Self { omits_bias: !has_bias, ..self }
    }

    /// The [hyperprior](crate::Prior) of RVM regression on columns, by default 0 and 0. It applies to standardised
    /// inputs and targets, unless [`standardize`](Self::standardize) is false.
    pub fn prior(self, a: f64, b: f64) -> Self {
        Self { prior: [a, b], ..self }
    }

    /// Why `a` and `b` must stay 0 in a fit of this task to so many inputs, if they must.
    pub fn why_no_prior(&self, task: Task, inputs: usize) -> Option<&'static str> {
        match (self.model, self.basis, task) {
            (Model::Svm, ..) => Some("the SVM has no prior"),
            (Model::Variational, ..) => Some("the variational RVM has a hyperprior of its own"),
            (.., Task::Classification) => Some("classes are fitted only at a = b = 0"),
            (_, Basis::Kernel, _) => Some("they need a model built from the columns"),
            _ if inputs > MAX_COLUMNS_ALL_KEPT => {
                Some("they are for at most 500 columns, since b > 0 keeps them all")
            }
            _ => None,
        }
    }

    pub(crate) fn is_standardizing(&self) -> bool {
        self.standardize.unwrap_or_else(|| self.has_prior())
    }

    /// Whether `b > 0`, under which no weight is exactly zero.
    pub fn forbids_zeros(&self) -> bool {
        self.prior[1] > 0.0
    }

    pub(crate) fn has_prior(&self) -> bool {
        self.prior != [0.0; 2]
    }

    /// Whether these settings can be fitted to `data`. It allocates nothing and takes no time.
    ///
    /// # Errors
    /// If a setting is out of range, or there are too few or too many rows, columns or classes.
    pub fn check(&self, data: &Dataset) -> Result<(), Error> {
        self.width.map(|width| positive("width", width)).transpose()?;
        let bearable = MAX_MAGNITUDE.recip()..=MAX_MAGNITUDE;
        self.noise_sd
            .map(|sd| check("the noise sd", sd, bearable.contains(&sd), "from 1e-60 to 1e60"))
            .transpose()?;
        self.cost.map(checked_cost).transpose()?;
        self.epsilon.map(|epsilon| non_negative("epsilon", epsilon)).transpose()?;

        self.check_climbing(data)?;
        Prior::new(self.prior[0], self.prior[1])?;
        if let Some(why) =
            self.why_no_prior(data.task(), data.dimension()).filter(|_| self.has_prior())
        {
            return Err(Error::Shape(format!("a and b do not apply: {why}")));
        }

        if self.omits_bias && (self.basis == Basis::Kernel || self.model == Model::Svm) {
            return Err(Error::Shape("only an RVM on columns can do without a bias".into()));
        }
        if data.rows() < 2 {
            return Err(Error::Shape("too few rows: a fit needs at least 2".into()));
        }
        if data.task() == Task::Classification && data.classes().len() < 2 {
            return Err(Error::OneClass);
        }
        self.check_size(data)
    }

    fn check_size(&self, data: &Dataset) -> Result<(), Error> {
        let Self { model, basis, limits, .. } = *self;
        let is_variational = model == Model::Variational;
        let quicker = match data.rows() {
            rows if is_variational && rows <= limits.rows(Model::Rvm, basis) => {
                Some(Remedy::UsePlainRvm)
            }
            rows => (rows <= MAX_ROWS).then_some(Remedy::UseColumns),
        };
        let columns = if is_variational && basis == Basis::Columns { data.dimension() } else { 0 };
        let counts = [
            (Counted::Rows, data.rows(), limits.rows(model, basis), quicker),
            (Counted::Columns, columns, limits.variational_weights(), Some(Remedy::UsePlainRvm)),
            (Counted::Classes, data.classes().len(), MAX_CLASSES, None),
        ];
        let passed = counts.into_iter().find(|&(_, got, limit, _)| got > limit);
        passed.map_or(Ok(()), |(counted, got, limit, remedy)| {
            Err(Error::Limit { model, counted, limit, got, remedy })
        })
    }
}
