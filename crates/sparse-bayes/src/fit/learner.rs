//! One machine of any model, behind one way of stepping it.

use std::ops::ControlFlow;

use super::climbing::Textbook;
use super::options::{FitOptions, Model};
use super::tasks::Stepped;
use crate::error::Error;
use crate::learners::design::Design;
use crate::learners::rvm::{RvmClassifier, RvmRegression, VariationalOptions, VariationalRvm};
use crate::learners::sbl::Noise;
use crate::learners::stop::Stop;
use crate::learners::svm::{KernelColumns, Svm};

use crate::predictor::Rule;

/// libsvm's default. A tighter one takes many times the steps and changes no visible digit.
const SVM_TOLERANCE: f64 = 1e-3;
/// Multiplications in one step of the SVM, if every column is new: a few milliseconds.
const SVM_STEP_WORK: usize = 16_000_000;

/// What all the machines of a fit share.
#[derive(Clone)]
pub enum Matrix {
    Design(Design),
    Kernel(KernelColumns),
}

pub enum Goal {
    Numbers(Vec<f64>),
    Sides(Vec<bool>),
}

/// A machine of a fit. Its learner is made only when its turn comes, since that takes time and memory.
pub enum LazyLearner {
    Waiting(Matrix, Goal, FitOptions),
    Learning(Learner),
}

#[derive(Clone)]
pub struct Learnt {
    pub rule: Rule,
    pub stop: Stop,
    pub held: usize,
}

impl LazyLearner {
    pub fn learner(&self) -> Option<&Learner> {
        if let Self::Learning(learner) = self { Some(learner) } else { None }
    }
}

impl Stepped for LazyLearner {
    type Outcome = Learnt;

    fn step(&mut self) -> Result<Option<Learnt>, Error> {
        match self {
            Self::Waiting(matrix, goal, options) => {
                *self = Self::Learning(Learner::new(matrix, goal, options)?);
                Ok(None)
            }
            Self::Learning(learner) => {
                Ok(learner.step().break_value().map(|stop| learner.learnt(stop)))
            }
        }
    }
}

pub enum Learner {
    Regression(Box<RvmRegression>),
    Textbook(Textbook),
    Classifier(Box<RvmClassifier>),
    Variational(Box<VariationalRvm>),
    Svm(Box<Svm>),
}

impl Learner {
    /// For the SVM, `options` must have their cost and epsilon settled.
    fn new(matrix: &Matrix, goal: &Goal, options: &FitOptions) -> Result<Self, Error> {
        let design = match matrix {
            Matrix::Design(design) => design,
            Matrix::Kernel(kernel) => {
                let (cost, epsilon) = (options.cost.unwrap_or(1.0), options.epsilon.unwrap_or(0.0));
                let svm = match goal {
                    Goal::Numbers(t) => Svm::regression_on(kernel.clone(), t, cost, epsilon),
                    Goal::Sides(sides) => Svm::classification_on(kernel.clone(), sides, cost),
                };
                return Ok(Self::Svm(svm?.tolerance(SVM_TOLERANCE)?.into()));
            }
        };
        let noise = options.noise_sd.map(|sd| Noise::given(sd * sd)).transpose()?;
        let variational = VariationalOptions::default();
        Ok(match (goal, options.model) {
            (Goal::Numbers(t), Model::Variational) => {
                let settings =
                    if let Some(noise) = noise { variational.noise(noise) } else { variational };
                Self::Variational(VariationalRvm::regression(design, t, settings)?.into())
            }
            (Goal::Sides(sides), Model::Variational) => Self::Variational(
                VariationalRvm::classification(design, sides, variational)?.into(),
            ),
            (Goal::Numbers(t), _) if options.needs_textbook() => {
                Self::Textbook(Textbook::new(design, t, options)?)
            }
            (Goal::Numbers(t), _) => {
                let rvm = RvmRegression::new(design, t, options.noise(t)?)?;
                Self::Regression(rvm.from_both_ends(options.tries_both_ends()).into())
            }
            (Goal::Sides(sides), _) => Self::Classifier(RvmClassifier::new(design, sides)?.into()),
        })
    }

    fn step(&mut self) -> ControlFlow<Stop> {
        match self {
            Self::Regression(rvm) => rvm.step(),
            Self::Textbook(sbl) => sbl.step(),
            Self::Classifier(rvm) => rvm.step(),
            Self::Variational(rvm) => rvm.step(),
            Self::Svm(svm) => svm.steps(SVM_STEP_WORK),
        }
    }

    pub fn progress(&self) -> f64 {
        match self {
            Self::Regression(rvm) => rvm.progress(),
            Self::Textbook(sbl) => sbl.progress(),
            Self::Classifier(rvm) => rvm.progress(),
            Self::Variational(rvm) => rvm.progress(),
            Self::Svm(svm) => svm.progress(),
        }
    }

    /// The basis functions that it keeps at present, without the bias.
    pub fn held(&self) -> usize {
        let count = |columns: &[usize]| columns.iter().filter(|&&j| j > 0).count();
        match self {
            Self::Regression(rvm) => count(rvm.kept()),
            Self::Textbook(sbl) => count(sbl.kept()),
            Self::Classifier(rvm) => count(rvm.kept()),
            Self::Variational(rvm) => count(&Vec::from_iter(rvm.kept())),
            Self::Svm(svm) => svm.support().len(),
        }
    }

    pub fn learnt(&self, stop: Stop) -> Learnt {
        Learnt { rule: self.rule(), stop, held: self.held() }
    }

    fn rule(&self) -> Rule {
        match self {
            Self::Regression(rvm) => Rule::Posterior(rvm.model()),
            Self::Textbook(sbl) => Rule::Posterior(sbl.model()),
            Self::Classifier(rvm) => Rule::Posterior(rvm.model()),
            Self::Variational(rvm) => Rule::Posterior(rvm.model()),
            Self::Svm(svm) => Rule::Sum {
                bias: svm.bias(),
                terms: svm
                    .support()
                    .into_iter()
                    .map(|row| (row, svm.coefficients()[row]))
                    .collect(),
            },
        }
    }
}
