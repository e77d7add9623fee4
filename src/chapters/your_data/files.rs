//! The files that the chapter saves. They may be as large as the table, so the worker makes them.

use serde::{Deserialize, Serialize};
use sparse_bayes::{FittedModel, ReadOptions, Remedy};

use super::fitting::{Ending, Fitted, fitting};
use super::study::Study;
use crate::cache::Cache;
use crate::controls::{Remark, Sheets};
use crate::jobs::{Attachment, Job, JobStatus};
use crate::notation::count;

/// The text comes last, so that the page can take it from the encoded outcome without decoding it.
pub type MadeFile<Text = String> = (FileReport, Text);

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FileReport {
    /// Why there is no file.
    pub refusal: Option<Remark>,
    /// What was done.
    pub summary: String,
    pub notes: Vec<Remark>,
    /// Of the new rows' workbook, if there may be reason to choose another.
    pub sheets: Vec<String>,
}

fn refused(why: Remark) -> MadeFile {
    (FileReport { refusal: Some(why), ..FileReport::default() }, String::new())
}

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
            step().map_break(|made| match made {
                Ok(text) => (FileReport::default(), text),
                Err(why) => refused(Remark::plain(why.to_string())),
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
    pub reading: ReadOptions,
}

impl Forecast {
    fn run(&self) -> MadeFile {
        let (model, table) =
            self.files.bytes().split_at_checked(self.model_length).unwrap_or_default();
        let model = match FittedModel::from_json(model) {
            Ok(model) => model,
            Err(why) => return refused(Remark::plain(format!("{}: {why}", self.names[0]))),
        };
        let predicted = model.predict_table_with(table, &self.reading);
        let has_other_sheets = predicted.as_ref().map_or(true, |it| {
            it.notes().iter().any(|note| note.remedy == Some(Remedy::ChooseSheet))
        });
        let (mut report, text) = match predicted {
            Ok(rows) => {
                let summary = format!("Predicted {}.", count(rows.estimates().len(), "row"));
                let notes = Remark::of_notes(rows.notes());
                (FileReport { summary, notes, ..FileReport::default() }, rows.to_string())
            }
            Err(why) => {
                let why = Remark::of_refusal(&why);
                refused(Remark { before: format!("{}: {}", self.names[1], why.before), ..why })
            }
        };
        if has_other_sheets {
            report.sheets = Sheets::search(table).names;
        }
        (report, text)
    }
}

impl Job for Forecast {
    const NAME: &str = "forecast";
    type Outcome = MadeFile;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.files)
    }

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<MadeFile> {
        move || JobStatus::Break(self.run())
    }
}
