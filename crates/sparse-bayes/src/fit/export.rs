//! Predictions as a table.

use std::collections::HashSet;

use super::fitted::FittedModel;
use super::options::Model;
use crate::dataset::Dataset;
use crate::error::Error;
use crate::table::writer::{number_cell, text_cell};

impl FittedModel {
    /// Comma-separated text with each row's number from 1, inputs, target and prediction, and the
    /// prediction's standard deviation or the classes' scores.
    ///
    /// Names that a spreadsheet would evaluate as formulas get an apostrophe in front.
    ///
    /// # Errors
    /// As for [`error`](Self::error).
    pub fn predictions_csv(&self, data: &Dataset) -> Result<String, Error> {
        self.marked_predictions_csv(data, None)
    }

    /// With a last column that is 1 for the rows of `held_out`, if that is given.
    #[doc(hidden)]
    pub fn marked_predictions_csv(
        &self,
        data: &Dataset,
        held_out: Option<&Dataset>,
    ) -> Result<String, Error> {
        self.check_task(data)?;
        let held_out: Option<HashSet<usize>> =
            held_out.map(|part| part.source_rows().iter().copied().collect());
        let score = if self.model() == Model::Svm { "decision" } else { "probability" };
        let mut names = vec!["row".to_owned()];
        names.extend_from_slice(data.input_names());
        names.extend([data.target_name(), "predicted"].map(str::to_owned));
        names.extend(self.noise_sd().map(|_| "sd".to_owned()));
        names.extend(self.classes().iter().map(|class| format!("{score} {class}")));
        names.extend(held_out.iter().map(|_| "held out".to_owned()));
        let mut lines =
            vec![names.iter().map(|name| text_cell(name)).collect::<Vec<_>>().join(",")];
        for (row, estimate) in self.predict_all(data)?.into_iter().enumerate() {
            let mut cells = vec![(data.source_rows()[row] + 1).to_string()];
            cells.extend(data.input(row).iter().copied().map(number_cell));
            cells.extend(match estimate.class {
                Some(class) => [&data.classes()[data.labels()[row]], &self.classes()[class]]
                    .map(|name| text_cell(name)),
                None => [data.targets()[row], estimate.value].map(number_cell),
            });
            cells.extend(estimate.sd.into_iter().chain(estimate.scores).map(number_cell));
            cells.extend(
                held_out
                    .iter()
                    .map(|rows| u8::from(rows.contains(&data.source_rows()[row])).to_string()),
            );
            lines.push(cells.join(","));
        }
        Ok(lines.join("\n") + "\n")
    }
}
