//! What to fit, and how large a problem each model takes.

use serde::{Deserialize, Serialize};

use crate::dataset::{Dataset, Task};
use crate::error::{Error, check, non_negative, positive};
use crate::learners::design::MAX_MAGNITUDE;
use crate::learners::prior::Prior;
use crate::learners::rvm::VariationalRvm;
use crate::learners::svm::checked_cost;
use crate::table::Table;

/// Each class takes a machine. A target with more values than this is seldom meant as classes.
pub const MAX_CLASSES: usize = 50;
/// With `b > 0` no column is pruned, and each step is cubic in them.
const MAX_COLUMNS_UNDER_PRIOR: usize = 500;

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
            (Model::Rvm, Basis::Columns, _) => Table::MAX_ROWS,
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

/// The settings of a [`Fit`](crate::Fit). The default is the RVM on a kernel whose width is chosen
/// by cross-validation. Settings that the model has no use for are checked, then ignored.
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct FitOptions {
    pub(super) model: Model,
    pub(super) basis: Basis,
    pub(super) width: Option<f64>,
    pub(super) standardize: bool,
    pub(super) noise_sd: Option<f64>,
    pub(super) cost: Option<f64>,
    pub(super) epsilon: Option<f64>,
    pub(super) tune_svm: bool,
    pub(super) seed: u64,
    pub(super) limits: Limits,
    pub(super) centres_far: bool,
    pub(super) tries_other_scale: bool,
    /// `a` and `b`.
    pub(super) prior: [f64; 2],
    pub(super) omits_bias: bool,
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
    pub fn standardize(self, standardize: bool) -> Self {
        Self { standardize, ..self }
    }

    /// The noise's standard deviation, for RVM regression. `None` estimates it.
    pub fn noise_sd(self, noise_sd: impl Into<Option<f64>>) -> Self {
        Self { noise_sd: noise_sd.into(), ..self }
    }

    /// The SVM's `C`. `None` is 1 for classes, and 3 standard deviations of a numeric target; on
    /// columns, divided by the inputs' total variance.
    pub fn cost(self, cost: impl Into<Option<f64>>) -> Self {
        Self { cost: cost.into(), ..self }
    }

    /// Half the height of the SVM's tube. `None` is 0.1 standard deviations of the target.
    pub fn epsilon(self, epsilon: impl Into<Option<f64>>) -> Self {
        Self { epsilon: epsilon.into(), ..self }
    }

    /// Whether to cross-validate whichever of the SVM's `C` and `ε` is not given.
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

    /// Centres each input that lies far from zero, beside its spread.
    #[doc(hidden)]
    pub fn centre_far_inputs(self) -> Self {
        Self { centres_far: true, ..self }
    }

    /// Unless a width is given, also tries the opposite of `standardize`, and takes it if it is clearly better.
    #[doc(hidden)]
    pub fn try_other_scale(self, tries_other_scale: bool) -> Self {
        Self { tries_other_scale, ..self }
    }

    /// For an RVM on columns: no constant term, and so no centring.
    #[doc(hidden)]
    pub fn omit_bias(self, omits_bias: bool) -> Self {
        Self { omits_bias, ..self }
    }

    /// The hyperprior of RVM regression on columns. Above 0 it turns on `standardize`, under which
    /// it applies to standardised targets too.
    #[doc(hidden)]
    pub fn prior(self, a: f64, b: f64) -> Self {
        let prior = [a, b];
        Self { prior, standardize: self.standardize || prior != [0.0; 2], ..self }
    }

    /// Why `a` and `b` must stay 0 for such a fit, if they must.
    #[doc(hidden)]
    pub fn why_no_prior(&self, task: Task, inputs: usize) -> Option<&'static str> {
        match (self.model, self.basis, task) {
            (Model::Svm, ..) => Some("the SVM has no prior"),
            (Model::Variational, ..) => Some("the variational RVM has a hyperprior of its own"),
            (.., Task::Classification) => Some("classes are fitted only at a = b = 0"),
            (_, Basis::Kernel, _) => Some("they need a model built from the columns"),
            _ if inputs > MAX_COLUMNS_UNDER_PRIOR => {
                Some("they are for at most 500 columns, since b > 0 keeps them all")
            }
            _ => None,
        }
    }

    /// Whether standardised inputs are asked for, or are the usual ones.
    #[doc(hidden)]
    pub fn is_standardizing(&self) -> bool {
        self.standardize
    }

    /// Whether `b > 0`.
    #[doc(hidden)]
    pub fn forbids_zeros(&self) -> bool {
        self.prior[1] > 0.0
    }

    pub(super) fn has_prior(&self) -> bool {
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

        Prior::new(self.prior[0], self.prior[1])?;
        if let Some(why) =
            self.why_no_prior(data.task(), data.dimension()).filter(|_| self.has_prior())
        {
            return Err(Error::Shape(format!("a and b do not apply: {why}")));
        }

        let name = match self.model {
            Model::Rvm => "the RVM",
            Model::Variational => "the variational RVM",
            Model::Svm => "the SVM",
        };
        let too_many = |what: &str, got: usize, limit: usize| match got > limit {
            true => Err(Error::Shape(format!("{name} takes at most {limit} {what}, got {got}"))),
            false => Ok(()),
        };
        if data.rows() < 2 {
            return Err(Error::Shape("too few rows: a fit needs at least 2".into()));
        }
        if data.task() == Task::Classification && data.classes().len() < 2 {
            return Err(Error::OneClass);
        }
        too_many("rows", data.rows(), self.limits.rows(self.model, self.basis))?;
        if (self.model, self.basis) == (Model::Variational, Basis::Columns) {
            too_many("columns", data.dimension(), self.limits.variational_weights())?;
        }
        too_many("classes", data.classes().len(), MAX_CLASSES)
    }
}
