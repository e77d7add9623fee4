//! From the file's bytes to a summary of its fit, all in one job.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use sparse_bayes::{
    Choices, ColumnRole, Dataset, Error, Fit, FitOptions, Limits, ReadOptions, Table, Task,
};

use super::fitting::{Ending, Fitted, fitting};
use super::summary::FitSummary;
use crate::cache::Cache;
use crate::controls::{Remark, check_rows};
use crate::jobs::{Attachment, Exchange, Job, JobStatus};
use crate::numerics::mean_and_sd;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub file: Attachment,
    pub reading: ReadOptions,
    pub choices: Choices,
    /// The share of the rows.
    pub held_out: f64,
    pub seed: u64,
    pub options: FitOptions,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    /// The serial of the file, and how it was read.
    source: (u32, ReadOptions),
    pub roles: Vec<ColumnRole>,
    /// The rows read, and the notes on them, if the target can be predicted at all.
    pub rows: Option<usize>,
    pub notes: Vec<Remark>,
    /// The task, and the number of inputs.
    pub shape: Option<(Task, usize)>,
    pub target_sd: f64,
    pub refusal: Option<Remark>,
    /// After a refusal, this is the previous one of the same table.
    pub summary: Option<FitSummary>,
}

/// A table under some choices. Reading its cells takes seconds, so the cache keeps the latest.
pub struct Reading {
    pub table: Rc<Table>,
    pub roles: Vec<ColumnRole>,
    pub data: Result<Dataset, Error>,
}

/// A study's rows, and its model once that is fitted. A model may be as large as its table, so it stays in the worker.
pub struct Work {
    pub reading: Rc<Reading>,
    pub train: Dataset,
    pub test: Dataset,
    pub options: FitOptions,
    pub fitted: RefCell<Option<Fitted>>,
}

impl Work {
    pub fn start_fit(&self) -> Result<Fit, Error> {
        if self.train.rows() < 2 {
            return Err(Error::Shape("fewer than 2 rows are left to fit; hold out fewer".into()));
        }
        Fit::new(&self.train, self.options)
    }
}

impl Study {
    pub fn has_table_of(&self, other: &Self) -> bool {
        (&self.file, &self.reading) == (&other.file, &other.reading)
    }

    /// Whether the two take the same rows and columns from the same table.
    pub fn reads_as(&self, other: &Self) -> bool {
        self.has_table_of(other) && self.choices == other.choices
    }

    fn reading(&self, cache: &Cache) -> Result<Rc<Reading>, Error> {
        let table = self.file.table(&self.reading, cache)?;
        let key = (self.file.serial(), self.reading.clone(), self.choices.clone());
        Ok(cache.get_or_make(key, || {
            let data = table.dataset_with(&self.choices);
            let roles = data.as_ref().map_or_else(
                |_| table.roles(&self.choices).unwrap_or_default(),
                |it| it.roles().to_vec(),
            );
            Reading { table: table.clone(), roles, data }
        }))
    }

    pub fn work(&self, cache: &Cache) -> Result<Rc<Work>, Error> {
        let make = || -> Result<Rc<Work>, Error> {
            let reading = self.reading(cache)?;
            let data = reading.data.as_ref().map_err(Error::clone)?;
            check_rows(data)?;
            let (train, test) = data.split(self.held_out, self.seed)?;
            let options = self.options.limits(Limits::Browser);
            Ok(Work { reading, train, test, options, fitted: RefCell::default() }.into())
        };
        Result::clone(&cache.get_or_make(self.clone(), make))
    }
}

impl Job for Study {
    const NAME: &str = "your-data";
    type Outcome = Findings;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.file)
    }

    fn inherit(findings: &mut Findings, earlier: &Findings) {
        if findings.summary.is_none() && findings.source == earlier.source {
            findings.summary.clone_from(&earlier.summary);
        }
    }

    fn start(self, cache: Cache) -> impl FnMut() -> JobStatus<Findings> {
        let (reading, work) = (self.reading(&cache).ok(), self.work(&cache));
        let train = work.as_ref().ok().map(|work| &work.train);
        let mut findings = Findings {
            source: (self.file.serial(), self.reading.clone()),
            rows: reading.as_ref().and_then(|it| Some(it.data.as_ref().ok()?.rows())),
            roles: reading.map(|it| it.roles.clone()).unwrap_or_default(),
            notes: train.map(|train| Remark::of_notes(train.notes())).unwrap_or_default(),
            shape: train.map(|train| (train.task(), train.dimension())),
            target_sd: train
                .map(Dataset::targets)
                .filter(|it| !it.is_empty())
                .map_or(1.0, |it| mean_and_sd(it.iter().copied()).1),
            ..Findings::default()
        };
        let mut fit = fitting(work, Ending::WhenAsked(Exchange::of(&cache)), FitSummary::new);
        move || {
            fit().map_break(|outcome| Findings {
                refusal: outcome.as_ref().err().map(Remark::of_refusal),
                summary: outcome.ok(),
                ..std::mem::take(&mut findings)
            })
        }
    }
}
