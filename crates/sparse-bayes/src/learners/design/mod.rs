//! The design matrix `Φ`, checked and normalised once for any number of fits.

mod columns;
mod low_rank;
mod pivoted;
mod separable;

use std::sync::{Arc, OnceLock};

use nalgebra::DMatrix;

use self::columns::{Catalogue, Columns};
pub(crate) use self::low_rank::LowRankBuilder;
use self::separable::Separable;
use crate::error::{Error, check};
use crate::numerics::{Strips, combine, inner_products};

/// Variances are squared ratios of targets to columns, and must stay within a double's 1e±308.
pub(crate) const MAX_MAGNITUDE: f64 = 1e60;
/// A design with more entries has outgrown the cache, and passes over it are worth saving.
const LARGE: usize = 500_000;
/// With fewer columns for each row, the data tell them apart and every start leads to one maximum.
const WIDE: f64 = 0.75;

/// An `N × M` design matrix `Φ`: one row for each target, one column for each weight.
///
/// A constant, non-zero column 0 is taken as the bias. Clones share the numbers, so several
/// learners can work on one large matrix.
///
/// ```
/// let x = [0.5, 1.0, 2.0];
/// let line = sparse_bayes::Design::from_fn(3, 2, |row, column| [1.0, x[row]][column])?;
/// assert_eq!((line.rows(), line.columns(), line.has_bias()), (3, 2, true));
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Clone)]
pub struct Design(Arc<Shared>);

struct Shared {
    rows: usize,
    form: Form,
    catalogue: Catalogue,
    has_bias: bool,
}

/// How the unit columns are held.
enum Form {
    Whole(Columns),
    /// As their coordinates in a basis.
    InBasis(Columns, Basis),
    Separable(Separable),
}

/// A few orthonormal directions that span every column.
struct Basis {
    directions: Vec<Vec<f64>>,
    /// The unit columns that have been asked for in full.
    expanded: Vec<OnceLock<Vec<f64>>>,
}

impl Basis {
    fn directions(&self) -> impl Iterator<Item = &[f64]> {
        self.directions.iter().map(Vec::as_slice)
    }
}

impl Design {
    /// A design from its `values`, listed column by column. It keeps their memory.
    ///
    /// A column shorter than 1e-60 counts as zero.
    ///
    /// # Errors
    /// If there are no rows or no columns, the values do not fill whole columns, or one is not
    /// finite or exceeds 1e60 in magnitude.
    pub fn from_columns(rows: usize, values: Vec<f64>) -> Result<Self, Error> {
        if values.is_empty() || !values.len().is_multiple_of(rows) {
            return Err(Error::Shape(format!(
                "a design needs one or more whole columns, got {} values for {rows} rows",
                values.len()
            )));
        }
        let has_bias = values[..rows].iter().all(|&value| value == values[0])
            && values[0].abs() >= MAX_MAGNITUDE.recip();
        let (columns, catalogue) = Columns::new(rows, values)?;
        Ok(Self(Arc::new(Shared { rows, form: Form::Whole(columns), catalogue, has_bias })))
    }

    /// A design with a bias, from each column's `coordinates` along orthonormal `directions`.
    fn in_basis(directions: Vec<Vec<f64>>, coordinates: Vec<f64>) -> Result<Self, Error> {
        let (rows, (columns, catalogue)) =
            (directions[0].len(), Columns::new(directions.len(), coordinates)?);
        let basis = Basis { directions, expanded: vec![OnceLock::new(); catalogue.lengths.len()] };
        Ok(Self(Arc::new(Shared {
            rows,
            form: Form::InBasis(columns, basis),
            catalogue,
            has_bias: true,
        })))
    }

    /// A design with a bias, which is held as a product of two kernels.
    fn separable(rows: usize, columns: Separable, catalogue: Catalogue) -> Self {
        Self(Arc::new(Shared { rows, form: Form::Separable(columns), catalogue, has_bias: true }))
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
        self.0.catalogue.lengths.len()
    }

    /// Whether column 0 is constant and not zero.
    pub fn has_bias(&self) -> bool {
        self.0.has_bias
    }

    pub(crate) fn is_large(&self) -> bool {
        self.rows().saturating_mul(self.columns()) > LARGE
    }

    /// Whether its columns outnumber its rows, or nearly.
    pub(crate) fn is_wide(&self) -> bool {
        self.distinct().len() as f64 >= WIDE * self.rows() as f64
    }

    /// Whether the columns are held as factors, which makes their cross-products cheap.
    pub(crate) fn is_factored(&self) -> bool {
        !matches!(self.0.form, Form::Whole(_))
    }

    /// Column `j` divided by its length.
    pub(crate) fn unit(&self, j: usize) -> &[f64] {
        let Form::InBasis(columns, basis) = &self.0.form else { return self.stored(j) };
        basis.expanded[j].get_or_init(|| combine(self.rows(), basis.directions(), columns.unit(j)))
    }

    pub(crate) fn length(&self, j: usize) -> f64 {
        self.0.catalogue.lengths[j]
    }

    /// One column for each direction: the first of any that are proportional, and no zero column.
    pub(crate) fn distinct(&self) -> &[usize] {
        &self.0.catalogue.distinct
    }

    pub(crate) fn is_distinct(&self, j: usize) -> bool {
        self.0.catalogue.is_distinct[j]
    }

    /// The inner product of every unit column with `vector`.
    pub(crate) fn project(&self, vector: &[f64]) -> Vec<f64> {
        self.project_all(&[vector])
    }

    /// [`project`](Self::project) for one vector after another, in one pass over the design.
    pub(crate) fn project_all(&self, vectors: &[&[f64]]) -> Vec<f64> {
        let Form::InBasis(columns, basis) = &self.0.form else {
            return self.stored_products(vectors);
        };
        let along = inner_products(&Vec::from_iter(basis.directions()), vectors);
        columns.products(&Vec::from_iter(along.chunks_exact(columns.depth)))
    }

    /// The inner product of every unit column with each of these.
    pub(crate) fn cross_products(&self, columns: &[usize]) -> Vec<f64> {
        self.stored_products(&Vec::from_iter(columns.iter().map(|&j| self.stored(j))))
    }

    /// `ΦᵀΦ` for some columns.
    pub(crate) fn gram(&self, columns: &[usize]) -> Vec<f64> {
        Strips::of_columns(&Vec::from_iter(columns.iter().map(|&j| self.stored(j)))).gram()
    }

    /// A unit column or, in a basis, its coordinates.
    fn stored(&self, j: usize) -> &[f64] {
        match &self.0.form {
            Form::Whole(columns) | Form::InBasis(columns, _) => columns.unit(j),
            Form::Separable(separable) => separable.unit(j),
        }
    }

    fn stored_products(&self, vectors: &[&[f64]]) -> Vec<f64> {
        match &self.0.form {
            Form::Whole(columns) | Form::InBasis(columns, _) => columns.products(vectors),
            Form::Separable(separable) => separable.products(vectors),
        }
    }

    /// The weighted sum of some unit columns.
    pub(crate) fn combine(&self, columns: &[usize], weights: &[f64]) -> Vec<f64> {
        let sum = combine(self.stored(0).len(), columns.iter().map(|&j| self.stored(j)), weights);
        let Form::InBasis(_, basis) = &self.0.form else { return sum };
        combine(self.rows(), basis.directions(), &sum)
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
