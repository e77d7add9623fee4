//! From the file's bytes to a summary of its fit, all in one job.

use serde::{Deserialize, Serialize};

use super::summary::FitSummary;
use crate::cache::Cache;
use crate::chapters::shared::fits::{Trial, in_turn};
use crate::jobs::{Attachment, Job, Step};
use crate::{Basis, Dataset, Error, FitOptions, Limits, Task};

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub file: Attachment,
    pub target: usize,
    pub task: Option<Task>,
    /// The share of the rows.
    pub held_out: f64,
    pub seed: u64,
    pub options: FitOptions,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    /// The rows read, and the notes on them, if the target can be predicted at all.
    pub rows: Option<usize>,
    pub notes: Vec<String>,
    pub refusal: Option<String>,
    /// After a refusal, this is the previous one.
    pub summary: Option<FitSummary>,
}

impl Study {
    pub fn data(&self, cache: &Cache) -> Result<Dataset, Error> {
        let table = self.file.table(cache)?;
        table.dataset(table.names().get(self.target).copied(), self.task)
    }

    pub fn trial(&self, data: &Dataset) -> Result<Trial, Error> {
        let (train, test) = data.split(self.held_out, self.seed)?;
        let options = self.options.limits(Limits::Browser);
        match options.check(&train) {
            Err(too_many) if options.basis(Basis::Columns).check(&train).is_ok() => {
                Err(Error::Shape(format!(
                    "{too_many} after holding some out; build it from the columns themselves instead"
                )))
            }
            _ => Ok(Trial { train, test, options }),
        }
    }
}

impl Job for Study {
    const NAME: &str = "your-data";
    type Outcome = Findings;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.file)
    }

    fn inherit(findings: &mut Findings, earlier: &Findings) {
        if findings.summary.is_none() {
            findings.summary.clone_from(&earlier.summary);
        }
    }

    fn start(self, cache: Cache) -> impl FnMut() -> Step<Findings> {
        let data = self.data(&cache);
        let (rows, notes) = data
            .as_ref()
            .map(|data| (Some(data.rows()), data.notes().to_vec()))
            .unwrap_or_default();
        let trial = move |_| self.trial(data.as_ref().map_err(Error::clone)?);
        let mut fit = in_turn(1, trial, FitSummary::new);
        move || {
            fit().map_break(|outcome| {
                let refusal = outcome.as_ref().err().cloned();
                let summary = outcome.ok().and_then(|mut only| only.pop());
                Findings { rows, notes: notes.clone(), refusal, summary }
            })
        }
    }
}
