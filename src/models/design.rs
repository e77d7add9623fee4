//! The design matrix `Φ`, checked and normalised once for any number of fits.

use std::sync::Arc;

use nalgebra::{DMatrix, DMatrixView};

use crate::error::{Error, check};
use crate::numerics::{combine, dot, inner_products};

/// Variances are squared ratios of targets to columns, and must stay within a double's 1e±308.
pub(crate) const MAX_MAGNITUDE: f64 = 1e60;
/// Smaller entries change no sum, but their products are subnormal, which is slow.
const NEGLIGIBLE: f64 = 1e-140;
/// Unit columns this close differ by the rounding of a file or of a change of units.
const SAME_DIRECTION: f64 = 1e-11;
/// A design with more entries has outgrown the cache, and passes over it are worth saving.
const LARGE: usize = 500_000;

/// An `N × M` design matrix `Φ`: one row for each target, one column for each weight.
///
/// A constant, non-zero column 0 is taken as the bias. Clones share the numbers, so several
/// learners can work on one large matrix.
///
/// ```
/// let x = [0.5, 1.0, 2.0];
/// let line = sparsity_lab::Design::from_fn(3, 2, |row, column| [1.0, x[row]][column])?;
/// assert_eq!((line.rows(), line.columns(), line.has_bias()), (3, 2, true));
/// # Ok::<(), sparsity_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct Design(Arc<Columns>);

struct Columns {
    rows: usize,
    /// Column by column, each divided by its length.
    units: Vec<f64>,
    /// 1 for a column of zeros.
    lengths: Vec<f64>,
    /// The columns that are neither zero nor proportional to an earlier one, in rising order.
    distinct: Vec<usize>,
    has_bias: bool,
}

impl Design {
    /// A design from its `values`, listed column by column. It keeps their memory.
    ///
    /// A column shorter than 1e-60 counts as zero.
    ///
    /// # Errors
    /// If there are no rows or no columns, the values do not fill whole columns, or one is not
    /// finite or exceeds 1e60 in magnitude.
    pub fn from_columns(rows: usize, mut values: Vec<f64>) -> Result<Self, Error> {
        if values.is_empty() || !values.len().is_multiple_of(rows) {
            return Err(Error::Shape(format!(
                "a design needs one or more whole columns, got {} values for {rows} rows",
                values.len()
            )));
        }
        let has_bias = values[..rows].iter().all(|&value| value == values[0])
            && values[0].abs() >= MAX_MAGNITUDE.recip();
        let probe = probe(rows);
        let (mut lengths, mut signatures) = (Vec::new(), Vec::new());
        for (j, column) in values.chunks_exact_mut(rows).enumerate() {
            let length = normalise(column)?;
            lengths.push(length.unwrap_or(1.0));
            signatures.extend(length.map(|_| (dot(column, &probe).abs(), j)));
        }
        let distinct = distinct_columns(signatures, |j| &values[j * rows..][..rows]);
        Ok(Self(Arc::new(Columns { rows, units: values, lengths, distinct, has_bias })))
    }

    /// A design whose entries are `entry(row, column)`.
    ///
    /// # Errors
    /// As for [`from_columns`](Self::from_columns), or if there is no memory for it.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> f64,
    ) -> Result<Self, Error> {
        let mut values = Vec::new();
        values.try_reserve_exact(rows.saturating_mul(columns)).map_err(|_| {
            Error::Shape(format!("a design of {rows} rows and {columns} columns is too large"))
        })?;
        for column in 0..columns {
            values.extend((0..rows).map(|row| entry(row, column)));
        }
        Self::from_columns(rows, values)
    }

    /// `N`
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// `M`, the bias included.
    pub fn columns(&self) -> usize {
        self.0.lengths.len()
    }

    /// Whether column 0 is constant and not zero.
    pub fn has_bias(&self) -> bool {
        self.0.has_bias
    }

    pub(crate) fn is_large(&self) -> bool {
        self.0.units.len() > LARGE
    }

    /// Column `j` divided by its length.
    pub(crate) fn unit(&self, j: usize) -> &[f64] {
        &self.0.units[j * self.rows()..][..self.rows()]
    }

    pub(crate) fn units(&self) -> DMatrixView<'_, f64> {
        DMatrixView::from_slice(&self.0.units, self.rows(), self.columns())
    }

    pub(crate) fn length(&self, j: usize) -> f64 {
        self.0.lengths[j]
    }

    /// One column for each direction: the first of any that are proportional, and no zero column.
    pub(crate) fn distinct(&self) -> &[usize] {
        &self.0.distinct
    }

    /// The inner product of every unit column with `vector`.
    pub(crate) fn project(&self, vector: &[f64]) -> Vec<f64> {
        self.project_all(&[vector])
    }

    /// [`project`](Self::project) for one vector after another, in one pass over the design.
    pub(crate) fn project_all(&self, vectors: &[&[f64]]) -> Vec<f64> {
        inner_products(&Vec::from_iter(self.0.units.chunks_exact(self.rows())), vectors)
    }

    /// The weighted sum of some unit columns.
    pub(crate) fn combine(&self, columns: &[usize], weights: &[f64]) -> Vec<f64> {
        combine(self.rows(), columns.iter().map(|&j| self.unit(j)), weights)
    }

    /// A copy of some unit columns, side by side.
    pub(crate) fn gather(&self, columns: &[usize]) -> DMatrix<f64> {
        let units: Vec<&[f64]> = columns.iter().map(|&j| self.unit(j)).collect();
        DMatrix::from_vec(self.rows(), columns.len(), units.concat())
    }

    pub(crate) fn check_columns(&self, gammas: usize) -> Result<(), Error> {
        if gammas == self.columns() {
            return Ok(());
        }
        Err(Error::Shape(format!("the design has {} columns but {gammas} gammas", self.columns())))
    }

    pub(crate) fn check_rows(&self, targets: usize) -> Result<(), Error> {
        if targets == self.rows() {
            return Ok(());
        }
        Err(Error::Shape(format!("the design has {} rows but {targets} targets", self.rows())))
    }
}

impl std::fmt::Debug for Design {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Design({} × {})", self.rows(), self.columns())
    }
}

pub(crate) fn check_magnitudes(name: &'static str, values: &[f64]) -> Result<(), Error> {
    values.iter().try_for_each(|&value| {
        check(name, value, value.abs() <= MAX_MAGNITUDE, "at most 1e60 in magnitude").map(drop)
    })
}

/// Scales `column` to length 1 and returns its former length, or clears it if it has none.
fn normalise(column: &mut [f64]) -> Result<Option<f64>, Error> {
    let length = dot(column, column).sqrt();
    if length.is_nan() || length > MAX_MAGNITUDE {
        check_magnitudes("a design entry", column)?;
    }
    if length < MAX_MAGNITUDE.recip() {
        column.fill(0.0);
        return Ok(None);
    }
    let scale = length.recip();
    for value in column {
        *value = if value.abs() < NEGLIGIBLE { 0.0 } else { *value * scale };
    }
    Ok(Some(length))
}

/// A unit vector without the symmetries that data tend to have.
fn probe(rows: usize) -> Vec<f64> {
    let raw: Vec<f64> = (1..=rows).map(|i| ((i as f64).powi(2)).sin()).collect();
    let length = dot(&raw, &raw).sqrt();
    raw.iter().map(|value| value / length).collect()
}

/// Proportional columns share their signature `|column · probe|`, so sorting brings them together.
fn distinct_columns<'a>(
    mut signatures: Vec<(f64, usize)>,
    unit: impl Fn(usize) -> &'a [f64],
) -> Vec<usize> {
    let parallel = |i: usize, j: usize| {
        [1.0, -1.0].into_iter().any(|sign: f64| {
            unit(i).iter().zip(unit(j)).all(|(x, y)| (x - sign * y).abs() <= SAME_DIRECTION)
        })
    };
    signatures.sort_by(|x, y| x.0.total_cmp(&y.0));
    let mut distinct = Vec::new();
    for alike in signatures.chunk_by_mut(|x, y| y.0 - x.0 <= SAME_DIRECTION) {
        alike.sort_by_key(|&(_, j)| j);
        let first = distinct.len();
        for &(_, j) in &*alike {
            if !distinct[first..].iter().any(|&i| parallel(i, j)) {
                distinct.push(j);
            }
        }
    }
    distinct.sort_unstable();
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_and_proportional_columns_are_not_distinct() {
        let columns = [[2.0, 2.0], [0.0, 0.0], [1.0, 3.0], [-7.0, -7.0], [1e-9, 3e-9], [1.0, 3.1]];
        let design = Design::from_columns(2, columns.concat()).unwrap();
        assert_eq!(design.distinct(), [0, 2, 5]);
        assert!(design.has_bias());
    }

    #[test]
    fn bad_shapes_and_entries_are_refused() {
        for (rows, values) in [(0, vec![]), (0, vec![1.0]), (2, vec![]), (2, vec![1.0; 3])] {
            assert!(matches!(Design::from_columns(rows, values), Err(Error::Shape(_))));
        }
        for value in [f64::NAN, f64::INFINITY, -1e61] {
            assert!(matches!(Design::from_columns(1, vec![value]), Err(Error::OutOfRange { .. })));
        }
        assert!(Design::from_fn(usize::MAX, 2, |_, _| 1.0).is_err());
    }
}
