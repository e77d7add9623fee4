//! A model's file. Users keep these, so the fields are permanent, and nothing in one is trusted.

use serde::{Deserialize, Serialize};

use super::doubt::Doubt;
use super::machine::{Machine, Rule};
use super::scaling::Scaling;
use super::{FittedModel, kept_by_any};
use crate::dataset::coding::Coding;
use crate::dataset::{MAX_CLASSES, MAX_ROWS};
use crate::error::Error;
use crate::fit::{Basis, FitOptions, Model};
use crate::learners::rvm::SavedPosterior;
use crate::learners::stop::Stop;
use crate::text::text_of;
use crate::wording::cut;

const FORMAT: &str = "sparse-bayes-model";
/// Version 2 only adds fields, so one reader serves both.
const VERSION: u64 = 2;

impl FittedModel {
    /// The text of its file, from which [`from_json`](Self::from_json) gives the same predictions to the last digit.
    ///
    /// It holds the table's names, its categories' values and its columns' means, sds and ranges. A model
    /// on a kernel also holds the inputs of the rows that it keeps, and the means of up to 64 groups of rows.
    ///
    /// # Errors
    /// Only by a fault of the program.
    pub fn to_json(&self) -> Result<String, Error> {
        let text = serde_json::to_string(&Saved::of(self));
        Ok(text.map_err(|cause| Error::Internal(cause.to_string()))? + "\n")
    }

    /// Loads the contents of a model's file, as text or bytes, from this version or an earlier one.
    ///
    /// # Errors
    /// If it is no model, is damaged, or comes from a later version.
    pub fn from_json(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        /// What every version has.
        #[derive(Deserialize)]
        struct Head {
            format: String,
            version: u64,
        }
        let damaged = |why: &dyn std::fmt::Display| {
            Error::ModelFile(format!("the model is damaged: {}", cut(&why.to_string(), 120)))
        };
        let foreign = || Error::ModelFile("this is not a saved model".into());
        let (text, _) = text_of(file.as_ref())
            .ok()
            .filter(|(text, _)| text.contains(FORMAT))
            .ok_or_else(foreign)?;
        match serde_json::from_str(&text).map_err(|why| damaged(&why))? {
            Head { format, .. } if format != FORMAT => Err(foreign()),
            Head { version: 1..=VERSION, .. } => {
                let saved: Saved = serde_json::from_str(&text).map_err(|why| damaged(&why))?;
                saved.restore().map_err(|why| damaged(&why))
            }
            Head { version, .. } => Err(Error::ModelFile(format!(
                "the model has version {version}, and this program reads versions 1 to {VERSION}"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u64,
    columns: Coding,
    /// Empty for regression.
    classes: Vec<String>,
    /// The one that wins ties.
    first_class: usize,
    model: Model,
    /// None for a model that is built from the columns.
    width: Option<f64>,
    standardized: bool,
    cost: Option<f64>,
    epsilon: Option<f64>,
    /// What is taken from each input, and what it is then divided by. None stands for ∞, which ignores it.
    scaling: Vec<(f64, Option<f64>)>,
    /// The training rows that kernels sit on, each with its scaled inputs.
    centres: Vec<(usize, Vec<f64>)>,
    machines: Vec<SavedMachine>,
    /// None in version 1, and for a model that is not calibrated.
    #[serde(default)]
    doubt: Option<Doubt>,
}

#[derive(Serialize, Deserialize)]
struct SavedMachine {
    is_negated: bool,
    stop: Stop,
    rule: SavedRule,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedRule {
    Posterior(SavedPosterior),
    Sum { bias: f64, terms: Vec<(usize, f64)> },
}

impl Saved {
    fn of(fitted: &FittedModel) -> Self {
        let FitOptions { model, width, cost, epsilon, .. } = fitted.options;
        let machine = |machine: &Machine| SavedMachine {
            is_negated: machine.sign < 0.0,
            stop: machine.stop(),
            rule: match &machine.rule {
                Rule::Posterior(model) => SavedRule::Posterior(SavedPosterior::of(model)),
                Rule::Sum { bias, terms } => SavedRule::Sum { bias: *bias, terms: terms.clone() },
            },
        };
        let centres = fitted.centres.chunks_exact(fitted.scaling.dimension()).map(<[f64]>::to_vec);
        Self {
            format: FORMAT.into(),
            version: VERSION,
            columns: Coding::clone(&fitted.coding),
            classes: fitted.classes.clone(),
            first_class: fitted.first_class,
            model,
            width,
            standardized: fitted.is_standardized(),
            cost,
            epsilon,
            scaling: fitted
                .scaling
                .columns
                .iter()
                .map(|&(shift, unit)| (shift, unit.is_finite().then_some(unit)))
                .collect(),
            centres: fitted.centre_rows.iter().copied().zip(centres).collect(),
            machines: fitted.machines.iter().map(machine).collect(),
            doubt: fitted.doubt.clone(),
        }
    }

    /// Fails with what is impossible in it.
    fn restore(self) -> Result<FittedModel, &'static str> {
        let require = |holds: bool, otherwise| holds.then_some(()).ok_or(otherwise);
        self.columns.check()?;
        let (inputs, classes) = (self.columns.width(), self.classes.len());
        require(
            self.scaling.len() == inputs
                && self.scaling.iter().all(|(_, unit)| unit.is_none_or(|unit| unit > 0.0)),
            "its scaling does not fit its columns",
        )?;
        require(
            classes != 1 && classes <= MAX_CLASSES && self.first_class < classes.max(1),
            "its classes are impossible",
        )?;
        require(
            self.machines.len() == if classes > 2 { classes } else { 1 },
            "its machines do not fit its classes",
        )?;
        let (centre_rows, centres): (Vec<usize>, Vec<Vec<f64>>) = self.centres.into_iter().unzip();
        require(
            self.width.map_or(centres.is_empty(), |width| width > 0.0)
                && centres.iter().all(|centre| centre.len() == inputs)
                && centre_rows.is_sorted_by(|one, next| one < next)
                && centre_rows.last() < Some(&MAX_ROWS),
            "its kernels are impossible",
        )?;

        let basis = if self.width.is_some() { Basis::Kernel } else { Basis::Columns };
        let functions = if self.width.is_some() {
            centre_rows.last().map_or(0, |last| last + 1)
        } else {
            inputs
        };
        let columns =
            self.scaling.iter().map(|&(shift, unit)| (shift, unit.unwrap_or(f64::INFINITY)));
        let scaling = Scaling { columns: columns.collect(), total_variance: 1.0 };
        let restore = |SavedMachine { is_negated, stop, rule }| {
            let rule = match (rule, self.model) {
                (SavedRule::Sum { bias, terms }, Model::Svm) => {
                    let is_sound = terms.is_sorted_by(|one, next| one.0 < next.0)
                        && terms.iter().all(|term| term.0 < functions);
                    is_sound.then_some(Rule::Sum { bias, terms })?
                }
                (SavedRule::Posterior(saved), Model::Rvm | Model::Variational) => Rule::Posterior(
                    saved
                        .restore(functions + 1)
                        .filter(|it| it.noise_variance().is_some() == (classes == 0))?,
                ),
                _ => return None,
            };
            let machine =
                Machine::of_rule(rule, stop, if is_negated { -1.0 } else { 1.0 }, basis, &scaling);
            let has_centres = basis == Basis::Columns
                || machine.kept().iter().all(|row| centre_rows.binary_search(row).is_ok());
            has_centres.then_some(machine)
        };
        let machines: Vec<Machine> = self
            .machines
            .into_iter()
            .map(restore)
            .collect::<Option<_>>()
            .ok_or("a machine does not fit the rest")?;
        let options = FitOptions::default()
            .model(self.model)
            .basis(basis)
            .width(self.width)
            .standardize(self.standardized);
        require(
            self.doubt.as_ref().is_none_or(|it| it.is_sound(inputs, classes)),
            "its doubt is impossible",
        )?;
        let mut fitted = FittedModel {
            input_names: self.columns.names(),
            coding: self.columns.into(),
            options: options.cost(self.cost).epsilon(self.epsilon),
            kept: kept_by_any(&machines),
            centres: centres.concat(),
            classes: self.classes,
            first_class: self.first_class,
            scaling,
            machines,
            centre_rows,
            doubt: None,
        };
        self.doubt.into_iter().for_each(|doubt| fitted.set_doubt(doubt));
        Ok(fitted)
    }
}
