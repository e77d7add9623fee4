//! The jobs that a chapter waits for, and what it does when they end.

use std::rc::Rc;

use super::OpenChapter;
use crate::Error;
use crate::controls::{Upload, Widget};
use crate::jobs::{Attachment, Job, Request, decode};
use crate::session::table::TableReading;
use crate::session::{Aftermath, Notice, Waiting, job_kind};

impl OpenChapter {
    /// Starts to read a table. [`finish`](Self::finish) takes it in, or says why not.
    pub fn upload(&mut self, name: String, bytes: Vec<u8>) {
        self.incoming_table = Some(TableReading { name, file: Attachment::new(bytes) });
        self.settle();
    }

    /// Takes this table in place of its own, from the next link on, and returns its own.
    pub fn swap_table(&mut self, table: Option<Rc<Upload>>) -> Option<Rc<Upload>> {
        self.incoming_table = None;
        std::mem::replace(&mut self.memory.upload, table)
    }

    /// The table on show, unless that is the example.
    pub fn table(&self) -> Option<&Upload> {
        self.memory.upload.as_deref().filter(|_| self.takes_table())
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
        if let Some(ready) = self.last_ready.take() {
            (self.state, self.memory) = ready;
            self.settle();
        }
        self.is_cancelled = !std::mem::take(&mut self.requests).is_empty();
    }

    pub fn waits_for(&self, name: &str, job: &[u8]) -> bool {
        self.requests.iter().any(|request| request.name == name && request.job == job)
    }

    fn admit(&mut self, read: <TableReading as Job>::Outcome) -> Result<(), String> {
        if let Some(TableReading { name, file }) = self.incoming_table.take() {
            self.memory.upload = Some(Rc::new(Upload { name, file, preview: read? }));
            self.state.remove_all(self.chapter.table_keys());
        }
        Ok(())
    }
}

impl Waiting for OpenChapter {
    fn request(&self) -> Option<&Request> {
        self.requests.first()
    }

    /// An outcome that has been overtaken is kept only until its successor ends.
    fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<Aftermath, Error> {
        let mut refusal = None;
        if name == TableReading::NAME && self.waits_for(name, &job) {
            refusal = self.admit(decode(outcome)?).err();
        } else if name != TableReading::NAME
            && self.requests.iter().any(|request| request.name == name)
        {
            self.memory.outcomes.store(job_kind(name)?, job, outcome)?;
        } else {
            return Ok(Aftermath::default());
        }
        Ok(Aftermath { refusal, repairs: self.settle().iter().map(Notice::sentence).collect() })
    }
}
