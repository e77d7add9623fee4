//! The files that the chapter saves. They may be as large as the table, so the worker makes them.

use serde::{Deserialize, Serialize};
use sparse_bayes::FittedModel;

use super::fitting::{Ending, Fitted, fitting};
use super::study::Study;
use crate::cache::Cache;
use crate::controls::{advice, worded};
use crate::jobs::{Attachment, Job, JobStatus};
use crate::notation::count;

/// The text comes last, so that the page can take it from the encoded outcome without decoding it.
pub type MadeFile<Text = String> = Result<(Vec<String>, Text), String>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Wanted {
    /// The whole table as `sbl predict` writes it, with the held-out rows marked.
    FittedRows,
    Model,
}

#[derive(Serialize, Deserialize)]
pub struct Export {
    pub study: Study,
    pub stopped_after: Option<usize>,
    pub wanted: Wanted,
}

impl Job for Export {
    const NAME: &str = "export";
    type Outcome = MadeFile;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.study.file)
    }

    /// If the worker no longer has the model it fits it again, to the same digits.
    fn start(self, cache: Cache) -> impl FnMut() -> JobStatus<MadeFile> {
        let (work, ending) =
            (self.study.work(&cache), Ending::Again { stopped_after: self.stopped_after });
        let mut step = fitting(work, ending, move |work, Fitted { model, .. }| match self.wanted {
            Wanted::FittedRows => {
                let is_held_out = |row| work.test.source_rows().binary_search(&row).is_ok();
                let rows = model.predict_rows(&work.reading.table)?;
                Ok(rows
                    .with_column("held out", |row| u8::from(is_held_out(row)).to_string())
                    .to_string())
            }
            Wanted::Model => model.to_json(),
        });
        move || {
            step().map_break(|made| {
                made.map(|text| (Vec::new(), text)).map_err(|why| why.to_string())
            })
        }
    }
}

/// Predicts new rows from a model's file.
#[derive(Serialize, Deserialize)]
pub struct Forecast {
    /// The model's bytes, and then the table's.
    pub files: Attachment,
    pub model_length: usize,
    /// Of the two.
    pub names: [String; 2],
}

impl Job for Forecast {
    const NAME: &str = "forecast";
    type Outcome = MadeFile;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.files)
    }

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<MadeFile> {
        move || {
            let (model, table) =
                self.files.bytes().split_at_checked(self.model_length).unwrap_or_default();
            let model =
                FittedModel::from_json(model).map_err(|why| format!("{}: {why}", self.names[0]));
            let predicted = model.and_then(|it| {
                it.predict_table(table)
                    .map_err(|why| format!("{}: {}", self.names[1], why.worded(advice)))
            });
            JobStatus::Break(predicted.map(|it| {
                let done = format!("Predicted {}.", count(it.estimates().len(), "row"));
                ([vec![done], worded(it.notes())].concat(), it.to_string())
            }))
        }
    }
}
