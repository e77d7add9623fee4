//! A table that the reader has handed to the page. It is no part of the link.
//!
//! Only jobs parse it, since a large one takes seconds. The page keeps its bytes and a glimpse.

use serde::{Deserialize, Serialize};

use crate::jobs::{Attachment, Job, Step};
use crate::notation::shorten;
use crate::{Basis, Error, FitOptions, Table};

/// Columns tried as the target, after the last one, before a table is refused.
const TARGETS_TRIED: usize = 20;
const PREVIEW_ROWS: usize = 4;
const PREVIEW_COLUMNS: usize = 40;

pub struct Upload {
    pub name: String,
    pub file: Attachment,
    pub glimpse: Glimpse,
}

/// What the controls and the preview need of a table. Its text is shortened.
#[derive(Default, Serialize, Deserialize)]
pub struct Glimpse {
    pub names: Vec<String>,
    /// The top left corner.
    pub preview: Vec<Vec<String>>,
    pub account: Vec<String>,
    /// The last column that can be predicted from the others.
    pub usual_target: usize,
}

impl Glimpse {
    /// Refuses a table that no choice of target could make usable, with the last column's reason.
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        let table = Table::read(bytes)?;
        let names = table.names();
        // The columns themselves have the widest limits of any basis.
        let usable = |column: usize| {
            let (train, _) = table.dataset(Some(names[column]), None)?.split(0.2, 0)?;
            FitOptions::default().basis(Basis::Columns).check(&train).map(|()| column)
        };
        let last = names.len().saturating_sub(1);
        let mut others = (0..last).rev().take(TARGETS_TRIED);
        let usual_target = usable(last)
            .or_else(|reason| others.find_map(|column| usable(column).ok()).ok_or(reason))?;
        let row =
            |row| (0..PREVIEW_COLUMNS).filter_map(|j| table.cell(row, j)).map(shorten).collect();
        Ok(Self {
            names: names.into_iter().map(shorten).collect(),
            preview: (0..table.rows().min(PREVIEW_ROWS)).map(row).collect(),
            account: table.account().to_vec(),
            usual_target,
        })
    }
}

/// A file that has yet to be accepted.
#[derive(Serialize, Deserialize)]
pub struct Arrival {
    pub name: String,
    pub file: Attachment,
}

impl Job for Arrival {
    const NAME: &str = "table";
    type Outcome = Result<Glimpse, String>;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.file)
    }

    fn start(self) -> impl FnMut() -> Step<Self::Outcome> {
        move || {
            Step::Break(
                Glimpse::of(self.file.bytes()).map_err(|why| format!("{}: {why}", self.name)),
            )
        }
    }
}
