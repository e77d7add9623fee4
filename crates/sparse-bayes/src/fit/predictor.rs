//! A fitted model with its columns' names and coding: all that it takes to predict a table's rows, and to be saved.

use serde::Deserialize;

use super::fitted::FittedModel;
use super::options::Model;
use super::saved::{FORMAT, Saved, VERSION};
use crate::error::Error;
use crate::table::coding::{Coding, NewRows};
use crate::table::writer::{number_cell, text_cell};
use crate::text::text_of;
use crate::wording::cut;

#[derive(Debug, Clone)]
#[doc(hidden)]
pub struct Predictor {
    pub coding: Coding,
    pub model: FittedModel,
}

#[doc(hidden)]
pub struct Predictions {
    /// Every row and column of the table, in order, and then the predictions.
    pub csv: String,
    pub rows: usize,
    /// How the table was read, and what stood in for missing and unseen values.
    pub notes: Vec<String>,
}

impl Predictor {
    /// The text of its file, from which [`from_json`](Self::from_json) gives the same predictions to the last digit.
    pub fn to_json(&self) -> Result<String, Error> {
        let text = serde_json::to_string(&Saved::of(&self.coding, &self.model));
        Ok(text.map_err(|cause| Error::Internal(cause.to_string()))? + "\n")
    }

    /// Refuses a file that is no model, is damaged, or has another version.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        /// What every version has.
        #[derive(Deserialize)]
        struct Head {
            format: String,
            version: u64,
        }
        let damaged = |why: &dyn std::fmt::Display| {
            Error::Shape(format!("the model is damaged: {}", cut(&why.to_string(), 120)))
        };
        let foreign = || Error::Shape("this is not a saved model".into());
        let (text, _) =
            text_of(bytes).ok().filter(|(text, _)| text.contains(FORMAT)).ok_or_else(foreign)?;
        match serde_json::from_str(&text).map_err(|why| damaged(&why))? {
            Head { format, .. } if format != FORMAT => return Err(foreign()),
            Head { version: VERSION, .. } => {}
            Head { version, .. } => {
                return Err(Error::Shape(format!(
                    "the model has version {version}, and this program reads only version {VERSION}"
                )));
            }
        }
        let saved: Saved = serde_json::from_str(&text).map_err(|why| damaged(&why))?;
        let (coding, model) = saved.restore().map_err(|why| damaged(&why))?;
        Ok(Self { coding, model })
    }

    /// For the contents of a table's file.
    pub fn predict(&self, bytes: &[u8]) -> Result<Predictions, Error> {
        let (table, model) = (NewRows::read(bytes, &self.coding)?, &self.model);
        let score = if model.model() == Model::Svm { "decision" } else { "probability" };
        let scores = model.classes().iter().map(|class| format!("{score} {class}"));
        let mut names = Vec::from_iter(table.names().into_iter().map(str::to_owned));
        for added in ["predicted".to_owned()]
            .into_iter()
            .chain(model.noise_sd().map(|_| "sd".into()))
            .chain(scores)
        {
            let numbered = (2..).map(|number| format!("{added} ({number})"));
            let is_fresh = |name: &String| {
                names.iter().all(|other| other.to_lowercase() != name.to_lowercase())
            };
            let fresh = [added.clone()].into_iter().chain(numbered).find(is_fresh);
            names.extend(fresh);
        }
        let mut csv = Vec::from_iter(names.iter().map(|name| text_cell(name))).join(",") + "\n";
        for (row, input) in table.inputs().enumerate() {
            let estimate = model.predict(&input)?;
            let numbers = estimate.sd.iter().chain(&estimate.scores);
            if !numbers.clone().chain([&estimate.value]).all(|x| x.is_finite()) {
                let line = table.line(row);
                return Err(Error::Shape(format!(
                    "line {line}: the prediction is not finite, so the row is far out of range or the model is damaged"
                )));
            }
            let predicted = estimate.class.map_or_else(
                || number_cell(estimate.value),
                |class| text_cell(&model.classes()[class]),
            );
            let cells =
                table.written(row).chain([predicted]).chain(numbers.copied().map(number_cell));
            csv += &Vec::from_iter(cells).join(",");
            csv.push('\n');
        }
        Ok(Predictions { csv, rows: table.rows(), notes: table.account() })
    }
}
