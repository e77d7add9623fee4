//! The reader's table as a chapter gets it: its bytes for jobs, and a preview for the controls. It is no part of the link.

use serde::{Deserialize, Serialize};

use crate::cache::Cache;
use crate::data::bundled::MOTORCYCLE_CSV;
use crate::jobs::Attachment;
use crate::notation::shorten;
use crate::{Basis, Error, FitOptions, Table};

/// Columns tried as the target, after the last one, before a table is refused.
const TARGETS_TRIED: usize = 20;
const PREVIEW_ROWS: usize = 4;
const PREVIEW_COLUMNS: usize = 40;

pub struct Upload {
    pub name: String,
    pub file: Attachment,
    pub preview: TablePreview,
}

impl Upload {
    /// What stands in for the reader's table until they bring one.
    pub fn example() -> Self {
        let file = Attachment::example(MOTORCYCLE_CSV);
        let preview = file.table(&Cache::default()).and_then(|table| TablePreview::of(&table));
        Self {
            name: "The example, a motorcycle crash test".into(),
            preview: preview.unwrap_or_default(),
            file,
        }
    }
}

/// What the controls and the preview need of a table. Its text is shortened.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TablePreview {
    pub names: Vec<String>,
    /// The top left corner.
    pub cells: Vec<Vec<String>>,
    pub account: Vec<String>,
    /// The last column that can be predicted from the others.
    pub usual_target: usize,
}

impl TablePreview {
    /// Refuses a table that no choice of target could make usable, with the last column's reason.
    pub fn of(table: &Table) -> Result<Self, Error> {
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
            cells: (0..table.rows().min(PREVIEW_ROWS)).map(row).collect(),
            account: table.account().to_vec(),
            usual_target,
        })
    }
}
