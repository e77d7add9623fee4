//! The jobs that a chapter waits for, and what it does when they end.

use std::rc::Rc;

use super::table_reading::{FirstReading, TableReading};
use super::{JobMessages, Notice, OpenChapter, Waiting, job_kind};
use crate::Error;
use crate::controls::{Remark, State, Upload, Widget};
use crate::jobs::{Attachment, Job, Request, decode};

impl OpenChapter {
    /// Starts to read a table. [`finish`](Self::finish) takes it in, or says why not.
    pub fn read_table(&mut self, name: String, file: Attachment, insists: bool) {
        self.incoming_table = Some(TableReading { name, file, insists });
        self.settle();
    }

    #[cfg(test)]
    pub fn upload(&mut self, name: String, bytes: Vec<u8>) {
        self.read_table(name, Attachment::new(bytes), false);
    }

    /// Takes this table in place of its own, from the next link on, and returns its own.
    pub fn swap_table(&mut self, table: Option<Rc<Upload>>) -> Option<Rc<Upload>> {
        (self.incoming_table, self.before_table) = (None, None);
        std::mem::replace(&mut self.memory.upload, table)
    }

    /// The table on show, unless that is the example.
    pub fn table(&self) -> Option<&Upload> {
        self.memory.upload.as_deref().filter(|_| self.takes_table())
    }

    /// That of the reader's table, whichever chapter is open.
    pub fn table_stamp(&self) -> &str {
        self.memory.upload.as_ref().map_or(Upload::EXAMPLE_STAMP, |it| &it.stamp)
    }

    pub fn takes_table(&self) -> bool {
        self.controls().any(|control| matches!(control.widget, Widget::File))
    }

    /// Whether the two show different tables, and so cannot be compared.
    pub fn has_other_table(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|lab| lab.memory.upload.as_ref().map(|it| &it.file));
        self.takes_table() && own != others
    }

    /// Gives up on the outstanding jobs, and goes back to the last finished state if there was one.
    pub fn cancel(&mut self) {
        self.incoming_table = None;
        let before_table = self.before_table.clone().filter(|_| self.takes_table());
        if let Some(ready) = self.last_ready.take().or(before_table) {
            (self.state, self.memory) = ready;
            self.settle();
        }
        self.is_cancelled = !std::mem::take(&mut self.requests).is_empty();
    }

    /// Spares it the jobs that a pinned state has done, among them a fit that was stopped and kept.
    pub fn borrow_outcomes(&mut self, other: &Self) {
        while let Some(request) = self.requests.first()
            && self.memory.outcomes.borrow_from(&other.memory.outcomes, request)
        {
            self.settle();
        }
    }

    pub fn waits_for(&self, name: &str, job: &[u8]) -> bool {
        self.requests.iter().any(|request| request.name == name && request.job == job)
    }

    fn admit(&mut self, FirstReading { preview, stamp, may_insist }: FirstReading) -> JobMessages {
        let Some(TableReading { name, file, insists }) = self.incoming_table.take() else {
            return JobMessages::default();
        };
        if let Some(why) = preview.objection.as_ref().filter(|_| !insists) {
            // The controls on show are still those of the table before.
            let first = if why.offer.is_some() { "open it anyway, then " } else { "" };
            let why = Remark { before: format!("{name}: {}{first}", why.before), ..why.clone() };
            return JobMessages {
                refusal: Some(why.sentence()),
                may_insist,
                ..JobMessages::default()
            };
        }
        let state = if self.takes_table() { self.state.clone() } else { State::default() };
        let before = self
            .last_ready
            .clone()
            .filter(|_| self.takes_table())
            .unwrap_or((state, self.memory.clone()));
        self.before_table.get_or_insert(before);
        self.memory.upload = Some(Rc::new(Upload { name: name.clone(), file, stamp, preview }));
        self.state.remove_all(self.chapter.table_keys());
        JobMessages { table: Some(name), ..JobMessages::default() }
    }
}

impl Waiting for OpenChapter {
    fn request(&self) -> Option<&Request> {
        self.requests.first()
    }

    /// An outcome that has been overtaken is kept only until its successor ends.
    fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<JobMessages, Error> {
        let mut messages = JobMessages::default();
        if name == TableReading::NAME && self.waits_for(name, &job) {
            messages = self.admit(decode(outcome)?);
        } else if name != TableReading::NAME
            && self.requests.iter().any(|request| request.name == name)
        {
            self.memory.outcomes.store(job_kind(name)?, job, outcome)?;
        } else {
            return Ok(JobMessages::default());
        }
        Ok(JobMessages {
            repairs: self.settle().iter().map(Notice::sentence).collect(),
            ..messages
        })
    }
}
