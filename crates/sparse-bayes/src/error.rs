//! Why the library refuses an input.

use crate::fit::Model;
use crate::notes::{Remedy, TableError};

/// A refusal. Its message names the cause and the offending value.
///
/// ```
/// use sparse_bayes::{Error, Prior};
///
/// let refusal = Prior::new(1.0, -1.0).unwrap_err();
/// assert!(matches!(refusal, Error::OutOfRange { name: "b", .. }));
/// assert!(refusal.to_string().ends_with("got -1"));
/// ```
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number lies outside its domain.
    #[error("{name} must be {expected}, got {}", briefly(*value))]
    #[non_exhaustive]
    OutOfRange {
        /// The parameter's name.
        name: &'static str,
        /// The domain, in words.
        expected: &'static str,
        /// What was given.
        value: f64,
    },
    /// Inputs whose sizes do not fit together, or that a learner cannot hold.
    #[error("{0}")]
    Shape(String),
    /// More data than a [`Fit`](crate::Fit) takes.
    #[error("{}", self.worded(Remedy::to_string))]
    #[non_exhaustive]
    Limit {
        /// The machine whose limit it is.
        model: Model,
        /// What there is too much of.
        counted: Counted,
        /// The most that it takes.
        limit: usize,
        /// How many there are.
        got: usize,
        /// Another fit that would take them all.
        remedy: Option<Remedy>,
    },
    /// A classifier was given labels that are all the same.
    #[error("there is only one class, and classification needs two")]
    OneClass,
    /// A file that cannot be read as a table, or a bad cell, named by its line and column.
    #[error("{0}")]
    Table(Box<TableError>),
    /// A file that is no saved model, is damaged, or comes from a later version.
    #[error("{0}")]
    ModelFile(String),
    /// A fault of the program rather than of its input.
    #[error("internal error: {0}")]
    Internal(String),
}

/// What an [`Error::Limit`] counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counted {
    /// Rows to train on.
    Rows,
    /// Inputs, with one for each value of a category.
    Columns,
    /// The target's classes.
    Classes,
}

impl Error {
    /// The message, with any remedy in the application's own words: an imperative, without a capital or a stop.
    ///
    /// ```
    /// use sparse_bayes::{Remedy, Table};
    ///
    /// let refusal = Table::read(b"x,kind\n1,ash\n2,ash\n")?.dataset(None, None).unwrap_err();
    /// let message = refusal.worded(|remedy| match remedy {
    ///     Remedy::ChooseTarget => "use --target".into(),
    ///     other => other.to_string(),
    /// });
    /// assert!(message.ends_with("classification needs two; use --target"));
    /// # Ok::<(), sparse_bayes::Error>(())
    /// ```
    pub fn worded(&self, advice: impl FnOnce(&Remedy) -> String) -> String {
        match self {
            Self::Table(refusal) => refusal.worded(advice),
            Self::Limit { model, counted, limit, got, remedy } => {
                let (noun, fewer) = match counted {
                    Counted::Rows => ("rows", "fit a sample of them"),
                    Counted::Columns => ("columns", "leave some out"),
                    Counted::Classes => ("classes", "merge the rare ones"),
                };
                let other = remedy.as_ref().map(|it| advice(it) + ", or ").unwrap_or_default();
                format!("the {model} takes at most {limit} {noun}, got {got}; {other}{fewer}")
            }
            other => other.to_string(),
        }
    }
}

/// `Display` would write out all the digits of 1e300.
fn briefly(value: f64) -> String {
    let is_extreme = value != 0.0 && !(1e-9..1e16).contains(&value.abs());
    if is_extreme { format!("{value:e}") } else { value.to_string() }
}

/// Passes on a finite `value` for which `valid` holds.
pub fn check(
    name: &'static str,
    value: f64,
    valid: bool,
    expected: &'static str,
) -> Result<f64, Error> {
    if valid && value.is_finite() {
        Ok(value)
    } else {
        Err(Error::OutOfRange { name, expected, value })
    }
}

pub(crate) fn non_negative(name: &'static str, value: f64) -> Result<f64, Error> {
    // Adding zero turns −0 into 0, whose reciprocal has the right sign.
    check(name, value + 0.0, value >= 0.0, "finite and at least 0")
}

/// Passes on a finite `value` above 0.
pub fn positive(name: &'static str, value: f64) -> Result<f64, Error> {
    check(name, value, value > 0.0, "finite and above 0")
}
