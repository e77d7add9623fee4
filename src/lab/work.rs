//! The jobs that a lab waits for, and what it does when they end.

use std::rc::Rc;

use super::{Lab, Notice};
use crate::Error;
use crate::chapters::job_kind;
use crate::jobs::{Attachment, Job, Request, decode};
use crate::upload::{Arrival, Upload};

/// What the reader must be told once a job has ended.
#[derive(Debug, Default, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Aftermath {
    /// Why a table was refused.
    pub refusal: Option<String>,
    /// What the outcome has shown to be wrong with the link.
    pub repairs: Vec<String>,
}

impl Lab {
    /// Starts to read a table. [`finish`](Self::finish) takes it in, or says why not.
    pub fn upload(&mut self, name: String, bytes: Vec<u8>) {
        self.arrival = Some(Arrival { name, file: Attachment::new(bytes) });
        self.settle();
    }

    pub(super) fn takes_table(&self) -> bool {
        self.control("file").is_some()
    }

    /// Whether the two show different tables, and so cannot be compared.
    pub fn has_other_table(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|lab| lab.memory.upload.as_ref().map(|it| &it.file));
        self.takes_table() && own != others
    }

    /// Gives up on the outstanding jobs, and goes back to the last finished state if there was one.
    pub fn cancel(&mut self) {
        self.arrival = None;
        if let Some(ready) = self.last_ready.take() {
            (self.state, self.memory) = ready;
            self.settle();
        }
        self.is_cancelled = !std::mem::take(&mut self.requests).is_empty();
    }

    /// The job to run next. The page shows its state once there is none.
    pub fn request(&self) -> Option<&Request> {
        self.requests.first()
    }

    pub fn waits_for(&self, name: &str, job: &[u8]) -> bool {
        self.requests.iter().any(|request| request.name == name && request.job == job)
    }

    /// Takes in a job's outcome. One that has been overtaken is kept only until its successor ends.
    pub fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<Aftermath, Error> {
        let mut refusal = None;
        if name == Arrival::NAME && self.waits_for(name, &job) {
            refusal = self.admit(decode(outcome)?).err();
        } else if name != Arrival::NAME && self.requests.iter().any(|request| request.name == name)
        {
            self.memory.outcomes.store(job_kind(name)?, job, outcome)?;
        } else {
            return Ok(Aftermath::default());
        }
        Ok(Aftermath { refusal, repairs: self.settle().iter().map(Notice::sentence).collect() })
    }

    fn admit(&mut self, read: <Arrival as Job>::Outcome) -> Result<(), String> {
        if let Some(Arrival { name, file }) = self.arrival.take() {
            self.memory.upload = Some(Rc::new(Upload { name, file, glimpse: read? }));
            if self.takes_table() {
                // These belonged to the previous table.
                self.state.remove_all(&["target", "task", "width"]);
            }
        }
        Ok(())
    }

    /// Runs the outstanding jobs on this thread. A refused table is an error.
    #[cfg(test)]
    pub fn run_jobs(&mut self) -> Result<(), Error> {
        while let Some(request) = self.request().cloned() {
            let outcome = job_kind(request.name)?.run(&request)?;
            if let Some(refusal) = self.finish(request.name, request.job, &outcome)?.refusal {
                return Err(Error::Table(refusal));
            }
        }
        Ok(())
    }
}
