//! The reader's table as a chapter gets it: its bytes for jobs, and a preview for the controls. It is no part of the link.

use serde::{Deserialize, Serialize};
use sparse_bayes::{Choices, ColumnRole, Dataset, Error, Note, Remedy, Table};

use crate::cache::Cache;
use crate::data::bundled::MOTORCYCLE_CSV;
use crate::jobs::Attachment;
use crate::notation::{count, distinct_labels, shorten};

const PREVIEW_ROWS: usize = 4;
const PREVIEW_COLUMNS: usize = 60;
/// Two to fit, and one to hold out.
const FEWEST_ROWS: usize = 3;

pub struct Upload {
    pub name: String,
    pub file: Attachment,
    pub preview: TablePreview,
}

impl Upload {
    /// What stands in for the reader's table until they bring one.
    pub fn example() -> Self {
        let file = Attachment::example(MOTORCYCLE_CSV);
        let preview = file.table(&Cache::default()).map(|table| TablePreview::of(&table));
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
    /// The one that is predicted unless the reader says otherwise.
    pub usual_target: usize,
    /// As guessed.
    pub roles: Vec<ColumnRole>,
    /// Why it cannot be fitted with the roles that were guessed. Others may do.
    pub objection: Option<String>,
}

pub fn check_rows(data: &Dataset) -> Result<(), Error> {
    if data.rows() >= FEWEST_ROWS {
        return Ok(());
    }
    let rows = count(data.rows(), "usable row");
    Err(Error::Shape(format!(
        "it has {rows}, and needs at least {FEWEST_ROWS}: two to fit and one to hold out"
    )))
}

/// The page's words for a way out.
pub fn advice(remedy: &Remedy) -> String {
    match remedy {
        Remedy::ChooseTarget => "choose another column under Predict".into(),
        Remedy::UseColumns => "build an RVM from the columns themselves".into(),
        other => other.to_string(),
    }
}

pub fn worded(notes: &[Note]) -> Vec<String> {
    notes.iter().map(|note| note.worded(advice)).collect()
}

impl TablePreview {
    pub fn of(table: &Table) -> Self {
        let data = table.dataset(None, None);
        let roles = data.as_ref().map_or_else(
            |_| table.roles(&Choices::default()).unwrap_or_default(),
            |it| it.roles().to_vec(),
        );
        let row =
            |row| (0..PREVIEW_COLUMNS).filter_map(|j| table.cell(row, j)).map(shorten).collect();
        Self {
            names: distinct_labels(&table.names(), 24),
            cells: (0..table.rows().min(PREVIEW_ROWS)).map(row).collect(),
            account: worded(table.account()),
            usual_target: roles.iter().position(|&role| role == ColumnRole::Target).unwrap_or(0),
            roles,
            objection: data.and_then(|it| check_rows(&it)).err().map(|why| why.worded(advice)),
        }
    }
}
