//! Checked inputs with their targets.

pub mod coding;
pub mod copies;
#[cfg(feature = "table")]
pub mod from_table;
mod role;

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use self::coding::Coding;
pub use self::role::ColumnRole;
use crate::error::{Error, check};
use crate::learners::design::check_magnitudes;
use crate::notes::Note;

/// The most rows of a table, and of any fit.
pub const MAX_ROWS: usize = 100_000;
/// Each class takes a machine. A target with more values than this is seldom meant as classes.
pub const MAX_CLASSES: usize = 50;

/// What kind of target is to be predicted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Task {
    /// A number.
    Regression,
    /// One of several classes.
    Classification,
}

/// One or more rows, each with finite inputs and a target. Build one from numbers, or from a
/// [`Table`](crate::Table), whose way of coding its columns it then hands on to a model.
///
/// ```
/// use sparse_bayes::Dataset;
///
/// let inputs = vec![0.0, 1.0, 0.2, 0.9, 3.0, 0.1, 3.1, 0.0];
/// let data = Dataset::classification(inputs, 2, &["well", "well", "ill", "ill"])?;
/// assert_eq!((data.input(2), data.labels()), (&[3.0, 0.1][..], &[1, 1, 0, 0][..]));
/// let (training, test) = data.split(0.5, 1)?;
/// assert_eq!((training.classes().len(), test.rows()), (2, 2));
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    /// Row by row.
    inputs: Arc<Vec<f64>>,
    target: Target,
    input_names: Arc<[String]>,
    target_name: String,
    is_named: bool,
    source_rows: Vec<usize>,
    origin: Option<Arc<Origin>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Target {
    Numbers(Vec<f64>),
    Classes { names: Vec<String>, labels: Vec<usize> },
}

/// How the data came from a table.
#[derive(Debug, PartialEq)]
struct Origin {
    coding: Arc<Coding>,
    roles: Vec<ColumnRole>,
    dropped_rows: usize,
    notes: Vec<Note>,
    /// For each of the table's rows that has any, the coding's inputs that are missing or unseen there.
    unknown: BTreeMap<usize, Vec<usize>>,
    /// The cells that the coding was learnt from, if it was, so that a split can learn its own.
    #[cfg(feature = "table")]
    source: Option<Arc<from_table::Source>>,
}

impl Target {
    pub fn from_labels<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Self {
        let order = |a: &&str, b: &&str| {
            let value = |name: &str| name.parse().unwrap_or(f64::INFINITY);
            value(a).total_cmp(&value(b)).then_with(|| a.cmp(b))
        };
        let mut names: Vec<&str> = labels.clone().collect();
        names.sort_unstable();
        names.dedup();
        names.sort_by(order);
        let labels =
            labels.map(|label| names.partition_point(|name| order(name, &label).is_lt())).collect();
        Self::Classes { names: names.into_iter().map(str::to_owned).collect(), labels }
    }
}

impl Dataset {
    /// Numeric targets, for `inputs` listed row by row with `dimension` in each.
    ///
    /// # Errors
    /// If there are no rows, the sizes do not match, or a number is not finite or exceeds 1e60.
    pub fn regression(
        inputs: Vec<f64>,
        dimension: usize,
        targets: Vec<f64>,
    ) -> Result<Self, Error> {
        Self::new(inputs, dimension, Target::Numbers(targets))
    }

    /// A class name for each row.
    ///
    /// # Errors
    /// As for [`regression`](Self::regression).
    pub fn classification(
        inputs: Vec<f64>,
        dimension: usize,
        labels: &[impl AsRef<str>],
    ) -> Result<Self, Error> {
        Self::new(inputs, dimension, Target::from_labels(labels.iter().map(AsRef::as_ref)))
    }

    pub(crate) fn new(inputs: Vec<f64>, dimension: usize, target: Target) -> Result<Self, Error> {
        let rows = match &target {
            Target::Numbers(targets) => {
                check_magnitudes("a target", targets).map(|()| targets.len())?
            }
            Target::Classes { labels, .. } => labels.len(),
        };
        check_magnitudes("an input", &inputs)?;
        if rows == 0 {
            return Err(Error::Shape("there are no rows".into()));
        }
        if dimension == 0 || rows.checked_mul(dimension) != Some(inputs.len()) {
            return Err(Error::Shape(format!(
                "{} inputs do not make {rows} rows of {dimension}",
                inputs.len()
            )));
        }
        Ok(Self {
            inputs: inputs.into(),
            target,
            input_names: (1..=dimension).map(|j| format!("x{j}")).collect(),
            target_name: "y".to_owned(),
            is_named: false,
            source_rows: (0..rows).collect(),
            origin: None,
        })
    }

    /// Names the columns, in place of `x1`, `x2`, … and `y`.
    ///
    /// # Errors
    /// If there is not one name for each input.
    pub fn named(self, inputs: &[impl AsRef<str>], target: &str) -> Result<Self, Error> {
        if inputs.len() != self.dimension() {
            return Err(Error::Shape(format!(
                "{} names for {} inputs",
                inputs.len(),
                self.dimension()
            )));
        }
        let input_names = inputs.iter().map(|name| name.as_ref().to_owned()).collect();
        Ok(Self { input_names, target_name: target.to_owned(), is_named: true, ..self })
    }

    pub(crate) fn coding(&self) -> Arc<Coding> {
        self.table_coding()
            .cloned()
            .unwrap_or_else(|| Coding::of_numbers(self, self.is_named).into())
    }

    pub(crate) fn table_coding(&self) -> Option<&Arc<Coding>> {
        Some(&self.origin.as_ref()?.coding)
    }

    /// The coding's inputs for which a mean stands in, in one row.
    pub(crate) fn unknown(&self, row: usize) -> &[usize] {
        let unknown = self.origin.as_ref().and_then(|it| it.unknown.get(&self.source_rows[row]));
        unknown.map_or(&[], Vec::as_slice)
    }

    /// For each input, whether it is 1 for one value of a category.
    pub(crate) fn indicators(&self) -> Vec<bool> {
        let Some(coding) = self.table_coding() else { return vec![false; self.dimension()] };
        let each = coding.inputs.iter();
        each.flat_map(|input| std::iter::repeat_n(input.is_category(), input.width())).collect()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.source_rows.len()
    }

    /// The number of inputs in each row.
    pub fn dimension(&self) -> usize {
        self.input_names.len()
    }

    /// Whether the targets are numbers or classes.
    pub fn task(&self) -> Task {
        match self.target {
            Target::Numbers(_) => Task::Regression,
            Target::Classes { .. } => Task::Classification,
        }
    }

    /// All inputs, row by row.
    pub fn inputs(&self) -> &[f64] {
        &self.inputs
    }

    /// The inputs of one row.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn input(&self, row: usize) -> &[f64] {
        &self.inputs[row * self.dimension()..][..self.dimension()]
    }

    /// Each row's target. Empty for classification.
    pub fn targets(&self) -> &[f64] {
        if let Target::Numbers(targets) = &self.target { targets } else { &[] }
    }

    /// Each row's place in [`classes`](Self::classes). Empty for regression.
    pub fn labels(&self) -> &[usize] {
        if let Target::Classes { labels, .. } = &self.target { labels } else { &[] }
    }

    /// The classes that occur: numbers in rising order, then other names. Empty for regression.
    pub fn classes(&self) -> &[String] {
        if let Target::Classes { names, .. } = &self.target { names } else { &[] }
    }

    /// The name of each input.
    pub fn input_names(&self) -> &[String] {
        &self.input_names
    }

    /// The name of the target.
    pub fn target_name(&self) -> &str {
        &self.target_name
    }

    /// Each row's number, from 0, before any rows were left out or split off.
    pub fn source_rows(&self) -> &[usize] {
        &self.source_rows
    }

    /// How many of the table's rows were left out for a missing cell.
    pub fn dropped_rows(&self) -> usize {
        self.origin.as_ref().map_or(0, |origin| origin.dropped_rows)
    }

    /// The role of each of the table's [columns](crate::Table::names). Empty unless they were guessed or given for these rows.
    pub fn roles(&self) -> &[ColumnRole] {
        self.origin.as_ref().map_or(&[], |origin| &origin.roles)
    }

    /// Whatever was left out or guessed, which the user should see.
    pub fn notes(&self) -> &[Note] {
        self.origin.as_ref().map_or(&[], |origin| &origin.notes)
    }

    /// Rows to train on and rows to test on, drawn at random but each in their original order.
    ///
    /// Classes keep their proportions, every class keeps a row to train on, and exact copies of a row stay together. For a table, a
    /// category's values and the means that fill gaps are learnt again, from the training rows alone.
    ///
    /// # Errors
    /// If `test_share` is not between 0 and 1, or no row can be spared.
    pub fn split(&self, test_share: f64, seed: u64) -> Result<(Self, Self), Error> {
        check(
            "the test share",
            test_share,
            test_share > 0.0 && test_share < 1.0,
            "between 0 and 1",
        )?;
        let originals = self.originals().unwrap_or_else(|| (0..self.rows()).collect());
        let mut strata = self.strata(seed);
        strata.iter_mut().for_each(|rows| rows.retain(|&row| originals[row] == row));
        let spare: Vec<usize> = strata.iter().flat_map(|rows| &rows[1..]).copied().collect();
        if spare.is_empty() {
            return Err(Error::Shape("there are too few rows to hold any out".into()));
        }
        let different = (spare.len() + strata.len()) as f64;
        let count = ((test_share * different).round() as usize).clamp(1, spare.len());
        let mut is_test = vec![false; self.rows()];
        evenly(&spare, count).for_each(|row| is_test[row] = true);
        let (test, training): (Vec<usize>, Vec<usize>) =
            (0..self.rows()).partition(|&row| is_test[originals[row]]);
        #[cfg(feature = "table")]
        if let Some(source) = self.origin.as_ref().and_then(|origin| origin.source.as_ref()) {
            let in_table =
                |rows: Vec<usize>| Vec::from_iter(rows.iter().map(|&row| self.source_rows[row]));
            return source.split(&in_table(training), &in_table(test));
        }
        Ok((self.select(&training), self.select(&test)))
    }

    /// Of each class, its share of the rows.
    pub(crate) fn class_shares(&self) -> Vec<f64> {
        let mut shares = vec![0.0; self.classes().len()];
        self.labels().iter().for_each(|&label| shares[label] += 1.0);
        shares.into_iter().map(|count| count / self.rows() as f64).collect()
    }

    /// The rows of each class in random order. The classes' names play no part.
    pub(crate) fn strata(&self, seed: u64) -> Vec<Vec<usize>> {
        let mut rows: Vec<usize> = (0..self.rows()).collect();
        rows.shuffle(&mut Pcg64::seed_from_u64(seed));
        let mut strata = vec![Vec::new(); self.classes().len().max(1)];
        for row in rows {
            strata[self.labels().get(row).copied().unwrap_or(0)].push(row);
        }
        strata.sort_by_key(|rows| rows.first().copied());
        strata
    }

    /// Some of the rows: at least one.
    #[doc(hidden)]
    pub fn select(&self, rows: &[usize]) -> Self {
        let target = match &self.target {
            Target::Numbers(targets) => {
                Target::Numbers(rows.iter().map(|&row| targets[row]).collect())
            }
            Target::Classes { names, labels } => {
                Target::from_labels(rows.iter().map(|&row| &*names[labels[row]]))
            }
        };
        Self {
            inputs: Vec::from_iter(rows.iter().flat_map(|&row| self.input(row)).copied()).into(),
            target,
            input_names: self.input_names.clone(),
            target_name: self.target_name.clone(),
            is_named: self.is_named,
            source_rows: rows.iter().map(|&row| self.source_rows[row]).collect(),
            origin: self.origin.clone(),
        }
    }
}

/// `count` of the rows, no more than there are, at even intervals.
pub(crate) fn evenly(rows: &[usize], count: usize) -> impl Iterator<Item = usize> {
    let stride = rows.len() as f64 / count as f64;
    (0..count).map(move |i| rows[((i as f64 + 0.5) * stride) as usize])
}
