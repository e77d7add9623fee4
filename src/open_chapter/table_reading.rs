//! Reading a table that the reader has handed to the page. Only jobs parse it, since a large one takes seconds.

use serde::{Deserialize, Serialize};
use sparse_bayes::{DecimalMark, ReadOptions, Table};

use crate::cache::Cache;
use crate::controls::{Sheets, TablePreview};
use crate::jobs::{Attachment, Job, JobStatus};

/// A file that has yet to be accepted.
#[derive(Serialize, Deserialize)]
pub struct TableReading {
    pub name: String,
    pub file: Attachment,
    /// Whether to take it even if it cannot be fitted as it is read at first.
    pub insists: bool,
}

#[derive(Serialize, Deserialize)]
pub struct FirstReading {
    pub preview: TablePreview,
    pub stamp: String,
    /// Whether the reader's choices might overcome the preview's objection.
    pub may_insist: bool,
}

impl Job for TableReading {
    const NAME: &str = "table";
    type Outcome = FirstReading;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.file)
    }

    fn start(self, cache: Cache) -> impl FnMut() -> JobStatus<FirstReading> {
        move || {
            let bytes = self.file.bytes();
            let mut preview = TablePreview::read(&self.file, &ReadOptions::default(), &cache);
            if !preview.is_read() {
                preview.sheets = Sheets::search(bytes);
            }
            let may_insist =
                preview.has_other_uses() || !preview.is_read() && has_other_reading(bytes);
            JobStatus::Break(FirstReading { preview, stamp: stamp(bytes), may_insist })
        }
    }
}

fn has_other_reading(bytes: &[u8]) -> bool {
    let headers = [true, false].map(|has_one| ReadOptions::default().header(has_one));
    let marks = [DecimalMark::Point, DecimalMark::Comma]
        .map(|mark| ReadOptions::default().decimal_mark(mark));
    headers.iter().chain(&marks).any(|options| Table::read_with(bytes, options).is_ok())
}

/// The 32-bit FNV-1a hash, which is too short to give away anything of the table.
fn stamp(bytes: &[u8]) -> String {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", bytes.iter().fold(0x811c_9dc5, mix))
}
