//! The table of a `data` block.

use std::rc::Rc;
use std::sync::OnceLock;

use sparse_bayes::Table;

use super::{Stage, Step, digest};
use crate::controls::{TablePreview, Upload};
use crate::jobs::Attachment;

pub struct CarriedTable {
    pub name: String,
    pub text: String,
    pub digest: u64,
    /// Of the block's fence.
    pub line: usize,
    preview: OnceLock<Result<TablePreview, String>>,
}

impl CarriedTable {
    pub fn new(name: &str, text: String, line: usize) -> Self {
        let name = if name.is_empty() { "The lesson’s table" } else { name }.into();
        Self { name, digest: digest([text.trim_end()]), text, line, preview: OnceLock::new() }
    }

    /// Whether it is the table of this text, whatever its line ends.
    pub fn holds(&self, text: &str) -> bool {
        self.text.trim_end().lines().eq(text.trim_end().lines())
    }

    /// As if the reader had picked it, or why it would have been refused.
    pub fn upload(&self) -> Result<Upload, String> {
        let preview = self.preview.get_or_init(|| {
            let table = Table::read(self.text.as_bytes());
            table.map(|table| TablePreview::of(&table)).map_err(|why| why.to_string())
        });
        Ok(Upload {
            preview: preview.clone()?,
            name: self.name.clone(),
            stamp: format!("{:x}", self.digest),
            file: Attachment::carried(&self.text, self.digest),
        })
    }
}

impl Step {
    /// Whether its figure shows a table of the lesson's own, which no link to the chapter can hold.
    pub fn shows_table(&self) -> bool {
        self.table.is_some() && self.stage.as_ref().is_some_and(Stage::takes_table)
    }

    pub fn upload(&self) -> Option<Rc<Upload>> {
        self.table.as_ref().filter(|_| self.shows_table())?.upload().ok().map(Rc::new)
    }
}
