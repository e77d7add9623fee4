//! A table of rows to predict. It needs no target, and none of its rows is left out.

use super::Coding;
use super::input::Cells;
use crate::error::Error;
use crate::table::number::{any_number, is_missing};
use crate::table::writer::{quoted_cell, text_cell};
use crate::table::{Column, Table};

/// So many rows are coded at a time, which bounds the memory.
const BATCH: usize = 1024;

pub struct NewRows<'a> {
    coding: &'a Coding,
    table: Table,
    cells: Vec<Cells>,
}

impl<'a> NewRows<'a> {
    pub fn read(bytes: &[u8], coding: &'a Coding) -> Result<Self, Error> {
        let known = Vec::from_iter(coding.column_names().filter(|_| coding.has_header));
        let mut table = Table::read_with(bytes, Some(&known))?;
        // What looks like an index here was an input in training.
        if table.indices.iter().any(|index| known.contains(&&*index.name)) {
            table.columns.splice(..0, std::mem::take(&mut table.indices));
            table.account.retain(|sentence| !sentence.starts_with("The first "));
        }
        let cells = coding
            .placed_in(&table, false)?
            .read_cells(&table, None)
            .map_err(|fault| table.refusal(fault))?;
        Ok(Self { coding, table, cells })
    }

    pub fn rows(&self) -> usize {
        self.table.rows()
    }

    pub fn line(&self, row: usize) -> usize {
        self.table.lines[row]
    }

    /// How the file was read, and what stood in for what.
    pub fn account(&self) -> Vec<String> {
        let rows = Vec::from_iter(0..self.rows());
        let gaps = self.coding.account_for_gaps(&self.cells, &rows);
        let all = self
            .table
            .account
            .iter()
            .cloned()
            .chain(gaps)
            .chain(self.coding.account_for_unseen(&self.cells, &rows));
        all.collect()
    }

    /// Each row's inputs.
    pub fn inputs(&self) -> impl Iterator<Item = Vec<f64>> {
        (0..self.rows()).step_by(BATCH).flat_map(|start| {
            let coded = self
                .coding
                .encode(&self.cells, &Vec::from_iter(start..self.rows().min(start + BATCH)));
            Vec::from_iter(coded.chunks_exact(self.coding.width()).map(<[f64]>::to_vec))
        })
    }

    fn columns(&self) -> impl Iterator<Item = &Column> {
        self.table.indices.iter().chain(&self.table.columns)
    }

    /// Of all its columns, an index too.
    pub fn names(&self) -> Vec<&str> {
        self.columns().map(|column| &*column.name).collect()
    }

    /// A row as it was written, as cells of a CSV. A number is no formula, and so keeps its sign.
    pub fn written(&self, row: usize) -> impl Iterator<Item = String> {
        let cell = |cell: &str| {
            if any_number(cell).is_some() || is_missing(cell) {
                quoted_cell(cell.into())
            } else {
                text_cell(cell)
            }
        };
        self.columns().map(move |column| cell(column.cell(row)))
    }
}
