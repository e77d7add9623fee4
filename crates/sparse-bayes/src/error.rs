//! Why the library refuses an input.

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
    /// Inputs whose sizes do not fit together, or exceed a limit.
    #[error("{0}")]
    Shape(String),
    /// A classifier was given labels that are all the same.
    #[error("there is only one class, and classification needs two")]
    OneClass,
    /// A file that cannot be read as a table, or a bad cell, named by its line and column.
    #[error("{0}")]
    Table(String),
    /// A fault of the program rather than of its input.
    #[error("internal error: {0}")]
    Internal(String),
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
