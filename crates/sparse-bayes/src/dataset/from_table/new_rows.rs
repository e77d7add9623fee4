//! A table of rows to predict. It needs no target, and none of its rows is left out.

use super::cells::{Cells, Encoder, Reader};
use crate::dataset::coding::{Coding, Kind};
use crate::error::Error;
use crate::notes::Note;
use crate::spelling::DecimalMark;
use crate::table::{Expected, ReadOptions, Table};

pub struct NewRows {
    cells: Vec<Cells>,
    /// On how their cells were read.
    pub notes: Vec<Note>,
}

impl NewRows {
    pub fn of(table: &Table, coding: &Coding) -> Result<Self, Error> {
        let mut reader = Reader::for_model(table, coding);
        let cells = reader.inputs(coding, &coding.columns_in(table, false)?)?;
        Ok(Self { cells, notes: reader.notes })
    }

    pub fn encoder<'a>(&'a self, coding: &'a Coding) -> Encoder<'a> {
        Encoder::new(coding, &self.cells)
    }
}

impl Coding {
    pub fn read_new_rows(&self, bytes: &[u8], options: &ReadOptions) -> Result<Table, Error> {
        let mark = options.decimal_mark.or(self.mark());
        let expected = Expected {
            names: self.column_names().filter(|_| self.has_header).collect(),
            is_one_column_with_commas: self.inputs.len() == 1 && mark == Some(DecimalMark::Comma),
        };
        let options =
            ReadOptions { missing: options.missing.with(&self.missing), ..options.clone() };
        Table::read_new_rows(bytes, options, &expected)
    }

    /// The decimal mark of the training table.
    fn mark(&self) -> Option<DecimalMark> {
        let styles = self.inputs.iter().filter_map(|input| match &input.kind {
            Kind::Number { style, .. } => style.as_ref(),
            _ => None,
        });
        styles.chain(&self.target_style).find_map(|style| style.mark)
    }

    /// The mark to write a table's predictions with: its own or, if it shows none and could share it, training's.
    pub fn mark_for(&self, table: &Table) -> DecimalMark {
        let own = table.columns.first().and_then(|column| column.file_mark);
        let is_alike = table.separator().is_none_or(|it| Some(it) == self.separator);
        let learnt = self.mark().filter(|_| is_alike);
        let by_custom =
            if table.separator() == Some(';') { DecimalMark::Comma } else { DecimalMark::Point };
        own.or(learnt).unwrap_or(by_custom)
    }
}
