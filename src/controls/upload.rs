//! The reader's table as a chapter gets it: its bytes for jobs, and a preview for the controls. It is no part of the link.

use serde::{Deserialize, Serialize};
use sparse_bayes::{Choices, ColumnRole, Dataset, Error, ReadOptions, Remedy, Table};

use super::{Remark, Sheets};
use crate::cache::Cache;
use crate::data::bundled::MOTORCYCLE_CSV;
use crate::jobs::{Attachment, Job, JobStatus};
use crate::notation::{count, cut, quote, shorten};

const SAMPLED_ROWS: usize = 4;
/// Far longer than any name that someone chose. A file may have a whole text in its place.
pub const LONGEST_NAME: usize = 200;
/// Two to fit, and one to hold out.
const FEWEST_ROWS: usize = 3;

pub struct Upload {
    pub name: String,
    pub file: Attachment,
    /// Tells its contents from another file's, in a link.
    pub stamp: String,
    /// With nothing said about how to read it.
    pub preview: TablePreview,
}

impl Upload {
    pub const EXAMPLE_STAMP: &str = "example";

    /// What stands in for the reader's table until they bring one.
    pub fn example() -> Self {
        let file = Attachment::example(MOTORCYCLE_CSV);
        Self {
            name: "The example, a motorcycle crash test".into(),
            stamp: Self::EXAMPLE_STAMP.into(),
            preview: TablePreview::read(&file, &ReadOptions::default(), &Cache::default()),
            file,
        }
    }
}

/// What the controls need of a table. A file that could not be read has no columns.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TablePreview {
    pub names: Vec<String>,
    /// Each column's first cells, shortened.
    pub samples: Vec<String>,
    pub rows: usize,
    pub sheets: Sheets,
    pub account: Vec<Remark>,
    /// The one that is predicted unless the reader says otherwise.
    pub usual_target: usize,
    /// As guessed.
    pub roles: Vec<ColumnRole>,
    /// Why it cannot be read, or fitted with the roles that were guessed.
    pub objection: Option<Remark>,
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

/// The page's words for a way out, which name its controls.
pub fn advice(remedy: &Remedy) -> String {
    match remedy {
        Remedy::ChooseTarget => "choose another column under Predict".into(),
        Remedy::ChooseSheet => "choose another under Sheet".into(),
        Remedy::SetHeader(true) => "set Header to “first row”".into(),
        Remedy::SetHeader(false) => "set Header to “none”".into(),
        Remedy::SetDecimalMark => "set Decimal mark".into(),
        Remedy::SetDateOrder => "set Date order".into(),
        Remedy::CountAsMissing(cell) => format!("add {} to Missing", quote(cell)),
        Remedy::CountAsValue(cell) => format!("add {} to Not missing", quote(cell)),
        Remedy::UseColumns => "build an RVM from the columns themselves".into(),
        Remedy::UsePlainRvm => "set Model to RVM".into(),
        other => other.to_string(),
    }
}

impl TablePreview {
    pub fn read(file: &Attachment, options: &ReadOptions, cache: &Cache) -> Self {
        match file.table(options, cache) {
            Ok(table) => Self::of(&table),
            Err(why) => Self { objection: Some(Remark::of_refusal(&why)), ..Self::default() },
        }
    }

    pub fn of(table: &Table) -> Self {
        let data = table.dataset(None, None);
        let roles = data.as_ref().map_or_else(
            |_| table.roles(&Choices::default()).unwrap_or_default(),
            |it| it.roles().to_vec(),
        );
        let sample = |column| {
            let cells = (0..SAMPLED_ROWS).filter_map(|row| table.cell(row, column));
            Vec::from_iter(cells.filter(|cell| !cell.is_empty()).map(shorten)).join(" · ")
        };
        let names = Vec::from_iter(table.names().iter().map(|name| cut(name, LONGEST_NAME)));
        Self {
            samples: (0..names.len()).map(sample).collect(),
            names,
            rows: table.rows(),
            sheets: Sheets { names: table.sheets().into(), usual: table.sheet() },
            account: Remark::of_notes(table.account()),
            usual_target: roles.iter().position(|&role| role == ColumnRole::Target).unwrap_or(0),
            roles,
            objection: data.and_then(|it| check_rows(&it)).err().as_ref().map(Remark::of_refusal),
        }
    }

    pub fn is_read(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether other roles or another sheet might make it usable.
    pub fn has_other_uses(&self) -> bool {
        let has_remedy = self.objection.as_ref().is_some_and(|it| it.offer.is_some());
        has_remedy || self.rows >= FEWEST_ROWS || self.sheets.names.len() > 1
    }
}

/// Reads the table again, as the reader has said.
#[derive(Serialize, Deserialize)]
pub struct Rereading {
    pub file: Attachment,
    pub options: ReadOptions,
}

impl Job for Rereading {
    const NAME: &str = "rereading";
    type Outcome = TablePreview;

    fn attachment(&self) -> Option<&Attachment> {
        Some(&self.file)
    }

    fn start(self, cache: Cache) -> impl FnMut() -> JobStatus<TablePreview> {
        move || JobStatus::Break(TablePreview::read(&self.file, &self.options, &cache))
    }
}
