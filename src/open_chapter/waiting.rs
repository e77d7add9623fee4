//! A state that needs jobs to be run before it can be shown in full.

use super::table_reading::TableReading;
use crate::Error;
use crate::chapters::CHAPTERS;
use crate::jobs::{Kind, Request, Runner};

/// What the reader must be told once a job has ended.
#[derive(Debug, Default, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct JobMessages {
    /// Why a table was refused.
    pub refusal: Option<String>,
    /// Whether other roles or another reading might make that table usable.
    pub may_insist: bool,
    /// The name of a table that was taken in.
    pub table: Option<String>,
    /// What the outcome has shown to be wrong with the link.
    pub repairs: Vec<String>,
}

pub trait Waiting {
    /// The job to run next. The state is complete once there is none.
    fn request(&self) -> Option<&Request>;

    /// Takes in a job's outcome.
    fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<JobMessages, Error>;

    /// Runs the outstanding jobs on this thread. A refused table is an error.
    fn run_jobs(&mut self) -> Result<(), Error> {
        self.run_jobs_while(|| true)
    }

    fn run_jobs_while(&mut self, goes_on: impl Fn() -> bool) -> Result<(), Error> {
        let mut runner = Runner::default();
        while let Some(request) = self.request().cloned() {
            let kind = job_kind(request.name)?;
            let Some(outcome) = runner.run_while(kind, &request, &goes_on)? else { break };
            if let Some(refusal) = self.finish(request.name, request.job, &outcome)?.refusal {
                return Err(Error::Table(refusal));
            }
        }
        Ok(())
    }
}

/// Of the jobs that a chapter can wait for.
pub fn job_kind(name: &str) -> Result<Kind, Error> {
    let of_chapters = CHAPTERS.iter().flat_map(|chapter| chapter.jobs()).copied();
    let mut kinds = of_chapters.chain([Kind::of::<TableReading>()]);
    kinds
        .find(|kind| kind.name == name)
        .ok_or_else(|| Error::Internal(format!("no chapter lists the job {name}")))
}
