//! Reading a table that the reader has handed to the page. Only jobs parse it, since a large one takes seconds.

use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::controls::TablePreview;
use crate::jobs::{Attachment, Job, Step};

/// A file that has yet to be accepted.
#[derive(Serialize, Deserialize)]
pub struct TableReading {
    pub name: String,
    pub file: Attachment,
}

impl Job for TableReading {
    const NAME: &str = "table";
    type Outcome = Result<TablePreview, String>;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.file)
    }

    fn start(self, cache: Cache) -> impl FnMut() -> Step<Self::Outcome> {
        move || {
            let preview = self.file.table(&cache).and_then(|table| TablePreview::of(&table));
            Step::Break(preview.map_err(|why| format!("{}: {why}", self.name)))
        }
    }
}
