//! From a table's text to a data set: which columns are inputs, and what their cells mean.

use super::number::{Mark, any_number, is_ambiguous, is_missing};
use super::{Column, Table, count, labels, list, list_lines, quote, short};
use crate::dataset::{Dataset, Origin, Target, Task};
use crate::error::Error;
use crate::learners::design::MAX_MAGNITUDE;

/// Whole numbers are guessed to be classes if they take at most this many values, as digits do,
const MAX_GUESSED_CLASSES: usize = 10;
/// and each value has this many rows on average.
const MIN_ROWS_PER_GUESSED_CLASS: usize = 3;
const TRUTH_VALUES: [(&str, f64); 4] = [("false", 0.0), ("true", 1.0), ("no", 0.0), ("yes", 1.0)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contents {
    Nothing,
    Numbers,
    TruthValues,
    Text,
}

/// A cell's row, and what is wrong with it.
pub(super) type Fault = (usize, String);

impl Column {
    pub(super) fn contents(&self) -> Contents {
        let present = self.cells().filter(|cell| !is_missing(cell));
        let all = present.clone().count();
        let mostly =
            |test: fn(&str) -> Option<f64>| 2 * present.clone().filter_map(test).count() >= all;
        match all {
            0 => Contents::Nothing,
            _ if mostly(any_number) => Contents::Numbers,
            _ if mostly(truth_value) => Contents::TruthValues,
            _ => Contents::Text,
        }
    }

    /// Each row's value, or `None` where it is missing.
    pub(super) fn numbers(&self) -> Result<Vec<Option<f64>>, Fault> {
        let is_truth = self.contents() == Contents::TruthValues;
        let mark = self.mark.unwrap_or(Mark::Point);
        let groups = |cell: &str| cell.contains(mark.other().symbol());
        // Among numbers like 0,5 a lone 1.234 is as likely a slip as a thousand.
        let trusts_groups = match self.own_mark {
            Some(_) => self
                .cells()
                .any(|cell| groups(cell) && !is_ambiguous(cell) && mark.parse(cell).is_some()),
            None => self.mark.is_some(),
        };
        let read = |cell: &str| match if is_truth { truth_value(cell) } else { mark.parse(cell) } {
            Some(_) if !trusts_groups && groups(cell) => Err(
                "could have a decimal mark or a thousands separator; save the numbers without thousands separators and with decimal points",
            ),
            Some(value) if value.abs() > MAX_MAGNITUDE => Err("is larger than the limit of 1e60"),
            Some(value) => Ok(Some(value)),
            None if is_missing(cell) => Ok(None),
            None if is_truth => Err("is neither true nor false"),
            None if any_number(cell).is_some() => {
                Err("has another decimal mark than the rest of its column")
            }
            None => Err("is not a number"),
        };
        let cells = self.cells().enumerate();
        cells
            .map(|(row, cell)| read(cell).map_err(|why| (row, format!("{} {why}", quote(cell)))))
            .collect()
    }

    /// Guesses what kind of target it is, and says so if that may surprise.
    pub(super) fn announce_task(&self, notes: &mut Vec<String>) -> Task {
        let task = self.guess_task();
        if task == Task::Classification && self.contents() == Contents::Numbers {
            notes.push(format!(
                "Column {} holds a few whole numbers, which are taken as classes.",
                short(&self.name)
            ));
        }
        task
    }

    fn guess_task(&self) -> Task {
        if self.contents() != Contents::Numbers {
            return Task::Classification;
        }
        let mut values: Vec<f64> =
            self.numbers().unwrap_or_default().into_iter().flatten().collect();
        let most = MAX_GUESSED_CLASSES.min(values.len() / MIN_ROWS_PER_GUESSED_CLASS);
        values.sort_by(f64::total_cmp);
        values.dedup();
        let are_codes =
            (2..=most).contains(&values.len()) && values.iter().all(|value| value.fract() == 0.0);
        if are_codes { Task::Classification } else { Task::Regression }
    }
}

fn truth_value(cell: &str) -> Option<f64> {
    TRUTH_VALUES.iter().find(|(word, _)| word.eq_ignore_ascii_case(cell)).map(|&(_, value)| value)
}

impl Table {
    /// The data set that predicts `target` from the other columns of numbers.
    ///
    /// The target is a column's name or its number from 1, and defaults to the last column. Without
    /// a `task`, text or a few repeated whole numbers mean classification. Columns of text and rows
    /// with a missing cell are left out, and [`Dataset::notes`] says so.
    ///
    /// # Errors
    /// If there is no such column, no input or no complete row, or a cell is bad or ambiguous. The
    /// message names the first such line, and the column.
    pub fn dataset(&self, target: Option<&str>, task: Option<Task>) -> Result<Dataset, Error> {
        let target = target.map_or(Ok(self.columns.len() - 1), |name| self.column(name))?;
        let (mut inputs, mut unused, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for (j, column) in self.columns.iter().enumerate().filter(|&(j, _)| j != target) {
            let name = short(&column.name);
            match column.contents() {
                Contents::Numbers => inputs.push(j),
                Contents::TruthValues => {
                    inputs.push(j);
                    notes.push(format!("In column {name}, true or yes is 1 and false or no is 0."));
                }
                Contents::Nothing | Contents::Text => unused.push(j),
            }
        }
        if !unused.is_empty() {
            let names = list(unused.iter().map(|&j| short(&self.columns[j].name)));
            notes.push(format!(
                "Left out {} without numbers: {names}.",
                count(unused.len(), "column")
            ));
        }
        if inputs.is_empty() {
            let (line, name) = (self.lines[0], short(&self.columns[target].name));
            return Err(Error::Table(format!(
                "from line {line} on, no column but the target {name} holds numbers"
            )));
        }
        let chosen = task.unwrap_or_else(|| self.columns[target].announce_task(&mut notes));
        self.assemble(&inputs, target, chosen, &[], notes)
    }

    /// The data set with the same inputs, target and task as `training`, to test a model on.
    ///
    /// Columns are matched by name, or by position if either file has no header.
    ///
    /// # Errors
    /// If a column is absent, or they must match by position and their numbers differ, and as for [`dataset`](Self::dataset).
    pub fn dataset_like(&self, training: &Dataset) -> Result<Dataset, Error> {
        let origin = training.origin();
        let by_name = (self.has_header && origin.has_header) || origin.columns.is_empty();
        if !by_name && self.columns.len() != origin.table_columns {
            return Err(Error::Table(format!(
                "it has {} and the training table {}; without headers in both they cannot be matched",
                count(self.columns.len(), "column"),
                origin.table_columns
            )));
        }
        let names =
            training.input_names().iter().map(String::as_str).chain([training.target_name()]);
        let find = |(i, name)| match origin.columns.get(i).filter(|_| !by_name) {
            Some(&position) => Ok(position),
            None => self.find(name).ok_or_else(|| self.no_column(name)),
        };
        let mut inputs: Vec<usize> = names.enumerate().map(find).collect::<Result<_, _>>()?;
        let target = inputs.pop().unwrap_or_default();
        self.assemble(&inputs, target, training.task(), training.classes(), Vec::new())
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let names = self.names();
        let exact = |name: &str| names.iter().position(|&other| other == name);
        let loose = || names.iter().position(|other| other.eq_ignore_ascii_case(name.trim()));
        exact(name).or_else(|| exact(name.trim())).or_else(loose)
    }

    pub(super) fn no_column(&self, name: &str) -> Error {
        let names = list(self.columns.iter().map(|column| short(&column.name)));
        Error::Table(format!("there is no column {}; the columns are {names}", quote(name)))
    }

    /// A sentence on the rows that are left out, of which `first` has the first missing cell. Fails if that is all of them.
    pub(super) fn account_for(
        &self,
        dropped: &[usize],
        (row, column): (usize, usize),
    ) -> Result<String, Error> {
        let first =
            format!("line {}, column {}", self.lines[row], short(&self.columns[column].name));
        if dropped.len() == self.rows() {
            return Err(Error::Table(format!(
                "every row has a missing cell, the first at {first}"
            )));
        }
        let lines: Vec<usize> = dropped.iter().map(|&row| self.lines[row]).collect();
        let all = if lines.len() > 1 {
            format!("{}; the first is ", list_lines(&lines))
        } else {
            String::new()
        };
        Ok(format!("Left out {} with a missing cell: {all}{first}.", count(lines.len(), "row")))
    }

    fn assemble(
        &self,
        inputs: &[usize],
        target: usize,
        task: Task,
        known_classes: &[String],
        mut notes: Vec<String>,
    ) -> Result<Dataset, Error> {
        let column = &self.columns[target];
        let name = short(&column.name);
        if column.text.is_empty() {
            return Err(Error::Table(format!("the target, column {name}, has no values")));
        }
        let mut faults: Vec<(Fault, usize)> = Vec::new();
        let mut read = |j: usize| {
            self.columns[j].numbers().map_err(|fault| faults.push((fault, j))).unwrap_or_default()
        };
        let values: Vec<Vec<Option<f64>>> = inputs.iter().map(|&j| read(j)).collect();
        let (numbers, labels) = match task {
            Task::Regression => (read(target), Vec::new()),
            Task::Classification => {
                let labels = labels::read(column, &self.lines, known_classes, &mut notes);
                (
                    Vec::new(),
                    labels.map_err(|fault| faults.push((fault, target))).unwrap_or_default(),
                )
            }
        };
        if let Some(((row, why), j)) = faults.iter().min_by_key(|((row, _), j)| (*row, *j)) {
            let (line, name) = (self.lines[*row], short(&self.columns[*j].name));
            return Err(Error::Table(format!("line {line}, column {name}: {why}")));
        }

        let has_target = |row: usize| {
            if labels.is_empty() { numbers[row].is_some() } else { labels[row].is_some() }
        };
        let gap = |row: usize| {
            let input = values.iter().position(|column| column[row].is_none()).map(|i| inputs[i]);
            input.or((!has_target(row)).then_some(target))
        };
        let (rows, dropped): (Vec<usize>, Vec<usize>) =
            (0..self.rows()).partition(|&row| gap(row).is_none());
        if let Some((row, j)) = dropped.first().and_then(|&row| Some((row, gap(row)?))) {
            notes.push(self.account_for(&dropped, (row, j))?);
        }

        let coordinates =
            rows.iter().flat_map(|&row| values.iter().filter_map(move |column| column[row]));
        let targets = match task {
            Task::Regression => {
                Target::Numbers(rows.iter().filter_map(|&row| numbers[row]).collect())
            }
            Task::Classification => {
                Target::from_labels(rows.iter().filter_map(|&row| labels[row].as_deref()))
            }
        };
        let names: Vec<&str> = inputs.iter().map(|&j| &*self.columns[j].name).collect();
        let data = Dataset::new(coordinates.collect(), inputs.len(), targets)?
            .named(&names, &column.name)?;
        Ok(data.with_origin(Origin {
            rows,
            dropped_rows: dropped.len(),
            columns: [inputs, &[target]].concat(),
            table_columns: self.columns.len(),
            has_header: self.has_header,
            indicators: Vec::new(),
            notes,
        }))
    }
}
