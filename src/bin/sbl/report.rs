//! What `sbl fit` prints, for programs and for people.

use std::iter::repeat;

use serde_json::{Value, json};
use sparse_bayes::{Basis, ColumnRole, Dataset, Error, FittedModel, Machine, Model, Task};

/// The summary lists this many kept rows, or columns with one role.
const LISTED_ROWS: usize = 20;
const SIGNIFICANT_DIGITS: usize = 5;
const SD_DIGITS: usize = 2;
/// A longer name pushes only its own weight to the right.
const WIDEST_NAME: usize = 40;

pub struct Report<'a> {
    pub data: &'a Dataset,
    pub model: &'a FittedModel,
    pub test_error: Option<f64>,
    pub width_was_chosen: bool,
    /// Of each of the table's columns.
    pub roles: Vec<(&'a str, ColumnRole)>,
    pub seconds: f64,
}

impl Report<'_> {
    pub fn json(&self) -> Result<String, Error> {
        let Self { data, model, .. } = *self;
        let on_columns = model.basis() == Basis::Columns;
        let name = |&j: &usize| {
            if on_columns { json!(data.input_names()[j]) } else { json!(data.source_rows()[j]) }
        };
        let mut object = json!({
            "kept": model.kept().iter().map(name).collect::<Value>(),
            "vectors": model.vectors(),
            "dropped_rows": data.dropped_rows(),
            "log_evidence": model.log_evidence(),
            "test_error": self.test_error,
            "stop": model.stop().name(),
            "seconds": self.seconds,
            "target": data.target_name(),
            "task": if model.task() == Task::Regression { "regression" } else { "classification" },
            "inputs": data.input_names(),
            "roles": self.roles.iter().map(|&(name, role)| (name, role.name())).collect::<Value>(),
            "standardized": model.is_standardized(),
            "calibrated": model.is_calibrated(),
        });
        let settings = [
            ("width", model.width()),
            ("noise_sd", model.noise_sd()),
            ("cost", model.cost()),
            ("epsilon", model.epsilon()),
        ];
        for (key, value) in settings.into_iter().filter(|(_, value)| value.is_some()) {
            object[key] = json!(value);
        }
        let estimates = model.predict_all(data)?;
        let classes = model.classes();
        if model.task() == Task::Regression {
            object["fitted"] = estimates.iter().map(|estimate| estimate.value).collect();
        } else {
            let scores = |class: usize| {
                estimates.iter().map(|estimate| estimate.scores[class]).collect::<Value>()
            };
            let key = if model.model() == Model::Svm { "decision" } else { "probability" };
            object[key] =
                classes.iter().enumerate().map(|(class, name)| (name, scores(class))).collect();
            object["predicted"] =
                estimates.iter().filter_map(|estimate| Some(&*classes[estimate.class?])).collect();
        }
        match model.machines() {
            _ if model.model() == Model::Svm => {}
            [only] => object["gamma"] = self.gamma(only),
            machines => {
                object["class_gamma"] = classes
                    .iter()
                    .zip(machines)
                    .map(|(class, machine)| (class, self.gamma(machine)))
                    .collect()
            }
        }
        match model.machines() {
            _ if !on_columns => {}
            [only] => {
                object["weights"] = self.weights(only).collect();
                object["bias"] = json!(only.bias());
                if let Some(sd) = only.bias_sd() {
                    (object["weight_sds"], object["bias_sd"]) = (self.weight_sds(only), json!(sd));
                }
            }
            machines => {
                let each = classes.iter().zip(machines);
                object["class_weights"] = each
                    .clone()
                    .map(|(class, machine)| (class, self.weights(machine).collect::<Value>()))
                    .collect();
                if model.model() != Model::Svm {
                    object["class_weight_sds"] = each
                        .clone()
                        .map(|(class, machine)| (class, self.weight_sds(machine)))
                        .collect();
                    object["class_bias_sd"] =
                        each.clone().map(|(class, machine)| (class, machine.bias_sd())).collect();
                }
                object["class_bias"] =
                    each.map(|(class, machine)| (class, machine.bias())).collect();
            }
        }
        Ok(format!("{object}\n"))
    }

    pub fn summary(&self) -> Result<String, Error> {
        let Self { data, model, .. } = *self;
        let machine = match model.model() {
            Model::Svm => "SVM",
            Model::Variational => "Variational RVM",
            _ => "RVM",
        };
        let task = match model.classes().len() {
            0 => "regression".to_owned(),
            classes => format!("classification into {classes} classes"),
        };
        let error = |error: f64| match model.task() {
            Task::Regression => format!("{} (mean squared)", rounded(error)),
            _ => format!("{}% wrong", rounded(error)),
        };
        let unit = if model.is_standardized() { " standard deviations" } else { "" };
        let origin = if self.width_was_chosen { ", chosen by cross-validation" } else { "" };
        let lines = [
            ("Model", Some(format!("{machine} {task}"))),
            ("Target", Some(printable(data.target_name()))),
            ("Rows", Some(data.rows().to_string())),
            ("Rows left out", (data.dropped_rows() > 0).then(|| data.dropped_rows().to_string())),
            (
                "Inputs",
                Some(format!(
                    "{}{}",
                    data.dimension(),
                    if model.is_standardized() { ", standardised" } else { "" }
                )),
            ),
            ("Categories", self.having(&[ColumnRole::Category])),
            (
                "Dates",
                self.having(&[
                    ColumnRole::Date,
                    ColumnRole::DateDayFirst,
                    ColumnRole::DateMonthFirst,
                ]),
            ),
            ("Identifiers", self.having(&[ColumnRole::Identifier])),
            ("Ignored", self.having(&[ColumnRole::Ignored])),
            ("Width", model.width().map(|width| format!("{}{unit}{origin}", rounded(width)))),
            ("Cost", model.cost().map(rounded)),
            ("Epsilon", model.epsilon().map(rounded)),
            ("Kept", Some(self.kept())),
            ("Noise sd", model.noise_sd().map(rounded)),
            (
                if model.model() == Model::Variational { "Evidence bound" } else { "Log evidence" },
                model.log_evidence().map(rounded),
            ),
            ("Training error", Some(error(model.error(data)?))),
            ("Test error", self.test_error.map(error)),
            (
                "Stopped",
                Some(format!(
                    "{}, after {:.3} s",
                    model.stop().name().replace('_', " "),
                    self.seconds
                )),
            ),
        ];
        let lines =
            lines.into_iter().filter_map(|(label, value)| Some(format!("{label:<16}{}\n", value?)));
        Ok(lines.collect::<String>() + &self.weight_tables())
    }

    fn kept(&self) -> String {
        let Self { data, model, .. } = *self;
        let kept = model.kept();
        if model.basis() == Basis::Columns {
            return format!("{} of {} columns", kept.len(), data.dimension());
        }
        let mut text = format!("{} of {} rows", kept.len(), data.rows());
        if model.machines().len() > 1 {
            text += &format!(", {} summed over the classes", model.vectors());
        }
        if (1..=LISTED_ROWS).contains(&kept.len()) {
            let rows: Vec<String> =
                kept.iter().map(|&row| data.source_rows()[row].to_string()).collect();
            text += &format!(" (from 0: {})", rows.join(", "));
        }
        text
    }

    fn weights(&self, machine: &Machine) -> impl Iterator<Item = (&str, f64)> {
        let names = machine.kept().iter().map(|&j| &*self.data.input_names()[j]);
        names.zip(machine.weights().iter().copied())
    }

    fn weight_sds(&self, machine: &Machine) -> Value {
        self.weights(machine).map(|(name, _)| name).zip(machine.weight_sds()).collect()
    }

    /// By column's name, or by row.
    fn gamma(&self, machine: &Machine) -> Value {
        let name = |&j: &usize| match self.model.basis() {
            Basis::Columns => self.data.input_names()[j].clone(),
            _ => self.data.source_rows()[j].to_string(),
        };
        machine.kept().iter().map(name).zip(machine.prior_variances()).collect()
    }

    /// The names of the columns that have one of these roles, if any has.
    fn having(&self, wanted: &[ColumnRole]) -> Option<String> {
        let names = Vec::from_iter(
            self.roles
                .iter()
                .filter(|(_, role)| wanted.contains(role))
                .map(|(name, _)| printable(name)),
        );
        let more = names
            .len()
            .checked_sub(LISTED_ROWS)
            .filter(|&more| more > 0)
            .map(|more| format!(" and {more} more"));
        (!names.is_empty())
            .then(|| names[..names.len().min(LISTED_ROWS)].join(", ") + &more.unwrap_or_default())
    }

    fn weight_tables(&self) -> String {
        let (mut text, machines) = (String::new(), self.model.machines());
        if self.model.basis() != Basis::Columns {
            return text;
        }
        // The one machine of two classes speaks for the second.
        let mut classes = self.model.classes().iter().skip(usize::from(machines.len() == 1));
        for machine in machines {
            let class = classes.next().map(|class| format!(" towards {}", printable(class)));
            let sds = machine.bias_sd().into_iter().chain(machine.weight_sds());
            let sds = sds
                .map(|sd| format!(" ± {}", to_digits(sd, SD_DIGITS)))
                .chain(repeat(String::new()));
            let weights = [("(bias)", machine.bias())].into_iter().chain(self.weights(machine));
            let rows =
                Vec::from_iter(weights.map(|(name, weight)| (printable(name), rounded(weight))));
            let names =
                rows.iter().map(|it| it.0.chars().count()).fold(13, usize::max).min(WIDEST_NAME);
            let digits = rows.iter().map(|it| it.1.len()).fold(0, usize::max);
            let spread = if machine.bias_sd().is_some() { ", each ± its sd" } else { "" };
            text += &format!("\nWeights{}{spread}\n", class.unwrap_or_default());
            for ((name, weight), sd) in rows.iter().zip(sds) {
                text += format!("  {name:<names$} {weight:<digits$}{sd}").trim_end();
                text.push('\n');
            }
        }
        text
    }
}

/// A file's text must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn rounded(value: f64) -> String {
    to_digits(value, SIGNIFICANT_DIGITS)
}

fn to_digits(value: f64, digits: usize) -> String {
    // Adding zero turns −0 into 0.
    let scientific = format!("{:.*e}", digits - 1, value + 0.0);
    let is_plain = value == 0.0 || (1e-4..1e7).contains(&value.abs());
    scientific
        .parse::<f64>()
        .ok()
        .filter(|_| is_plain)
        .map_or(scientific, |value| value.to_string())
}
