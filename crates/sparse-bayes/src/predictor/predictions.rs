//! Predicting a table's rows, and writing them back with their predictions.

use std::fmt::{Display, Formatter};

use super::{Estimate, FittedModel};
use crate::dataset::from_table::NewRows;
use crate::error::Error;
use crate::fit::Model;
use crate::notes::{Note, NoteKind, TableErrorKind};
use crate::table::writer::{Dialect, text_cell};
use crate::table::{ReadOptions, Table};
use crate::wording::{count, list_lines};

/// A table's rows with a model's predictions, from [`FittedModel::predict_table`].
///
/// As text it is a table with every row and column of the one that was given, in that one's separator and
/// decimal mark. `predicted` follows, then `sd` from RVM regression, or each class's `probability` or `decision`.
/// Numbers have all their digits. The text is UTF-8; if it goes beyond ASCII and the table was not plain UTF-8, it starts
/// with a byte-order mark, without which Excel garbles it.
#[derive(Debug, Clone)]
pub struct Predictions {
    names: Vec<String>,
    lines: Vec<String>,
    dialect: Dialect,
    estimates: Vec<Estimate>,
    notes: Vec<Note>,
}

impl Predictions {
    /// One for each row of the table, in order.
    pub fn estimates(&self) -> &[Estimate] {
        &self.estimates
    }

    /// How the table was read, what stood in for missing and unseen values, and which rows lie outside the data. The user should see these.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Adds a last column, which holds `cell(row)` for each row from 0.
    #[must_use]
    pub fn with_column(mut self, name: &str, cell: impl Fn(usize) -> String) -> Self {
        self.add_name(name);
        for (row, line) in self.lines.iter_mut().enumerate() {
            line.push(self.dialect.separator);
            self.dialect.push_cell(line, &cell(row));
        }
        self
    }

    /// Numbered, if the table has that name already.
    fn add_name(&mut self, name: &str) {
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let is_fresh = |name: &String| {
            self.names.iter().all(|other| other.to_lowercase() != name.to_lowercase())
        };
        let fresh = [name.to_owned()].into_iter().chain(numbered).find(is_fresh);
        self.names.extend(fresh);
    }
}

impl Display for Predictions {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        let names = Vec::from_iter(self.names.iter().map(|name| text_cell(name)));
        let header = names.join(&self.dialect.separator.to_string());
        let mut lines = [&header].into_iter().chain(&self.lines);
        if self.dialect.is_marked && !lines.clone().all(|line| line.is_ascii()) {
            f.write_str("\u{feff}")?;
        }
        lines.try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl FittedModel {
    /// Predicts every row in the contents of a table's file, which needs the model's input columns and no target.
    ///
    /// The cells are read as the training table's were. A missing cell, or a category that training did not see,
    /// is taken as the training rows' mean.
    ///
    /// ```
    /// use sparse_bayes::{Basis, Fit, FitOptions, Table};
    ///
    /// let table = Table::read(b"area;rent\n1.000;500,1\n2.000;999,8\n3.000;1500,2\n4.000;1999,9\n")?;
    /// let model = Fit::new(&table.dataset(None, None)?, FitOptions::default().basis(Basis::Columns))?.run()?;
    /// let predictions = model.predict_table("flat;area\nA;2.500\n")?;
    /// assert_eq!(predictions.estimates()[0].value.round(), 1250.0);
    /// assert!(predictions.to_string().starts_with("flat;area;predicted;sd\nA;2.500;12"));
    /// # Ok::<(), sparse_bayes::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is no table, lacks an input, or has a bad or ambiguous cell.
    pub fn predict_table(&self, bytes: impl AsRef<[u8]>) -> Result<Predictions, Error> {
        self.predict_table_with(bytes, &ReadOptions::default())
    }

    /// As [`predict_table`](Self::predict_table), with a choice of the sheet, the header or a spelling.
    ///
    /// # Errors
    /// As for `predict_table`, and if there is no such sheet.
    pub fn predict_table_with(
        &self,
        bytes: impl AsRef<[u8]>,
        options: &ReadOptions,
    ) -> Result<Predictions, Error> {
        self.predict_rows(&self.coding.read_new_rows(bytes.as_ref(), options)?)
    }

    /// The same for a table that has been read already, such as the one that the model was fitted to.
    ///
    /// For a file of new rows prefer [`predict_table`](Self::predict_table), which takes no row for a sum or a comment.
    ///
    /// # Errors
    /// If it lacks an input, or has a bad or ambiguous cell.
    pub fn predict_rows(&self, table: &Table) -> Result<Predictions, Error> {
        let rows = NewRows::of(table, &self.coding)?;
        let (encoder, all) = (rows.encoder(&self.coding), Vec::from_iter(0..table.rows()));
        let mut made = Predictions {
            names: table.all_columns().map(|column| column.name.clone()).collect(),
            lines: Vec::new(),
            dialect: Dialect::of(table, self.coding.mark_for(table)),
            estimates: Vec::new(),
            notes: [table.account(), &rows.notes, &encoder.notes(&all)].concat(),
        };
        let score = if self.model() == Model::Svm { "decision" } else { "probability" };
        made.add_name("predicted");
        self.noise_sd().into_iter().for_each(|_| made.add_name("sd"));
        self.classes.iter().for_each(|class| made.add_name(&format!("{score} {class}")));
        let mut input = Vec::new();
        for row in all {
            input.clear();
            encoder.encode(row, &mut input);
            let estimate = self.predict_filled(&input, &encoder.unknown(row))?;
            if !estimate
                .sd
                .iter()
                .chain(&estimate.scores)
                .chain([&estimate.value])
                .all(|x| x.is_finite())
            {
                let line = table.lines[row];
                let why = format!(
                    "line {line}: the prediction is not finite, so the row is far out of range or the model is damaged"
                );
                return Err(TableErrorKind::BadCell.saying(why).at(line).into());
            }
            made.lines.push(self.line(table, row, &estimate, made.dialect));
            made.estimates.push(estimate);
        }
        let outside = table.lines.iter().zip(&made.estimates).filter(|(_, it)| it.is_outside);
        let outside = Vec::from_iter(outside.map(|(&line, _)| line));
        if let Some(&first) = outside.first() {
            let (rows, lines) = (count(outside.len(), "row"), list_lines(&outside));
            let words = format!(
                "Outside what the model saw, beyond its data or in a gap, and so only a guess: {rows}, on {lines}."
            );
            made.notes.push(Note::new(NoteKind::Outside, words).at(first));
        }
        Ok(made)
    }

    fn line(&self, table: &Table, row: usize, estimate: &Estimate, dialect: Dialect) -> String {
        let mut line = String::new();
        for column in table.all_columns() {
            dialect.push_cell(&mut line, column.cell(row));
            line.push(dialect.separator);
        }
        match estimate.class {
            Some(class) => dialect.push_cell(&mut line, &self.classes[class]),
            None => dialect.push_number(&mut line, estimate.value),
        }
        for &number in estimate.sd.iter().chain(&estimate.scores) {
            line.push(dialect.separator);
            dialect.push_number(&mut line, number);
        }
        line.shrink_to_fit();
        line
    }
}
