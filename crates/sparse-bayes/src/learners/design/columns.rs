//! The stored columns of a design: scaled to length 1, and with their repeats found.

use super::{MAX_MAGNITUDE, check_magnitudes};
use crate::error::Error;
use crate::numerics::{dot, inner_products};

/// Smaller entries change no sum, but their products are subnormal, which is slow.
const NEGLIGIBLE: f64 = 1e-140;
/// Unit columns this close differ by the rounding of a file or of a change of units.
const SAME_DIRECTION: f64 = 1e-11;

pub struct Columns {
    /// The numbers in each column.
    pub depth: usize,
    /// Column by column, each divided by its length.
    units: Vec<f64>,
}

/// What is known of each column, however they are held.
pub struct Catalogue {
    /// 1 for a column of zeros.
    pub lengths: Vec<f64>,
    /// The columns that are neither zero nor proportional to an earlier one, in rising order.
    pub distinct: Vec<usize>,
    /// The same, as a flag for each column.
    pub is_distinct: Vec<bool>,
}

impl Catalogue {
    /// Each column that is not zero has a signature: the size of its `unit`'s product with the [`probe`].
    pub fn new<U: AsRef<[f64]>>(
        lengths: Vec<f64>,
        signatures: Vec<(f64, usize)>,
        unit: impl Fn(usize) -> U,
    ) -> Self {
        let distinct = distinct_columns(signatures, unit);
        let mut is_distinct = vec![false; lengths.len()];
        distinct.iter().for_each(|&j| is_distinct[j] = true);
        Self { lengths, distinct, is_distinct }
    }
}

impl Columns {
    pub fn new(depth: usize, mut units: Vec<f64>) -> Result<(Self, Catalogue), Error> {
        let probe = probe(depth);
        let (mut lengths, mut signatures) = (Vec::new(), Vec::new());
        for (j, column) in units.chunks_exact_mut(depth).enumerate() {
            let length = normalise(column)?;
            lengths.push(length.unwrap_or(1.0));
            signatures.extend(length.map(|_| (dot(column, &probe).abs(), j)));
        }
        let catalogue = Catalogue::new(lengths, signatures, |j| &units[j * depth..][..depth]);
        Ok((Self { depth, units }, catalogue))
    }

    pub fn unit(&self, j: usize) -> &[f64] {
        &self.units[j * self.depth..][..self.depth]
    }

    /// The inner product of every column with one vector after another.
    pub fn products(&self, vectors: &[&[f64]]) -> Vec<f64> {
        inner_products(&Vec::from_iter(self.units.chunks_exact(self.depth)), vectors)
    }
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
pub fn probe(rows: usize) -> Vec<f64> {
    let raw: Vec<f64> = (1..=rows).map(|i| ((i as f64).powi(2)).sin()).collect();
    let length = dot(&raw, &raw).sqrt();
    raw.iter().map(|value| value / length).collect()
}

/// Proportional columns share their signature `|column · probe|`, so sorting brings them together.
fn distinct_columns<U: AsRef<[f64]>>(
    mut signatures: Vec<(f64, usize)>,
    unit: impl Fn(usize) -> U,
) -> Vec<usize> {
    let parallel = |i: usize, j: usize| {
        let (one, other) = (unit(i), unit(j));
        [1.0, -1.0].into_iter().any(|sign: f64| {
            one.as_ref()
                .iter()
                .zip(other.as_ref())
                .all(|(x, y)| (x - sign * y).abs() <= SAME_DIRECTION)
        })
    };
    signatures.sort_by(|x, y| x.0.total_cmp(&y.0));
    let mut distinct = Vec::new();
    for alike in signatures.chunk_by_mut(|x, y| y.0 - x.0 <= SAME_DIRECTION) {
        alike.sort_unstable_by_key(|&(_, j)| j);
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
