//! Reading a table that the reader has handed to the page. Only jobs parse it, since a large one takes seconds.

use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::controls::TablePreview;
use crate::jobs::{Attachment, Job, JobStatus};

/// A file that has yet to be accepted.
#[derive(Serialize, Deserialize)]
pub struct TableReading {
    pub name: String,
    pub file: Attachment,
    /// Whether to take it even if it cannot be fitted with the roles that are guessed.
    pub insists: bool,
}

impl Job for TableReading {
    const NAME: &str = "table";
    type Outcome = Result<TablePreview, String>;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.file)
    }

    fn start(self, cache: Cache) -> impl FnMut() -> JobStatus<Self::Outcome> {
        move || {
            let preview = self.file.table(&cache).map(|table| TablePreview::of(&table));
            JobStatus::Break(preview.map_err(|why| why.to_string()))
        }
    }
}
