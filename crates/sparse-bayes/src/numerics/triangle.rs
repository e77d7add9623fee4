//! Cholesky's factor of a precision matrix, and its inverse.

use super::{add_columns, add_scaled, dot};

/// The upper triangular `U` of `H = UᵀU`, row by row, with zeros below the diagonal.
pub struct Triangle {
    size: usize,
    entries: Vec<f64>,
}

impl Triangle {
    /// From `H(i, j)` with `j ≤ i`. `None` if a pivot is under `least` times its entry of `H`.
    pub fn cholesky(size: usize, h: impl Fn(usize, usize) -> f64, least: f64) -> Option<Self> {
        let (mut entries, mut weights) = (vec![0.0; size * size], Vec::with_capacity(size));
        for j in 0..size {
            let (above, rest) = entries.split_at_mut(j * size);
            let row = &mut rest[..size];
            row[j..].iter_mut().zip(j..).for_each(|(entry, i)| *entry = h(i, j));
            let smallest = least * row[j];
            weights.clear();
            weights.extend((0..j).map(|k| -above[k * size + j]));
            let first = whole_fours_from(j, size);
            add_columns(&mut row[first..], &above[first..], size, &weights);
            row[first..j].fill(0.0);
            if row[j] < smallest {
                return None;
            }
            let scale = row[j].sqrt().recip();
            row[j..].iter_mut().for_each(|entry| *entry *= scale);
        }
        Some(Self { size, entries })
    }

    /// From the columns of `U`, each down to the diagonal.
    pub fn from_columns(columns: &[Vec<f64>]) -> Self {
        let size = columns.len();
        let entry = |k: usize| columns[k % size].get(k / size).copied().unwrap_or(0.0);
        Self { size, entries: (0..size * size).map(entry).collect() }
    }

    /// `log |H|`
    pub fn log_determinant(&self) -> f64 {
        (0..self.size).map(|i| 2.0 * self.row(i)[0].ln()).sum()
    }

    /// `U⁻ᵀx`
    pub fn solve_transposed(&self, mut x: Vec<f64>) -> Vec<f64> {
        for i in 0..self.size {
            x[i] /= self.row(i)[0];
            let solved = x[i];
            add_scaled(&mut x[i + 1..], -solved, &self.row(i)[1..]);
        }
        x
    }

    /// `U⁻¹x`
    pub fn solve(&self, mut x: Vec<f64>) -> Vec<f64> {
        for i in (0..self.size).rev() {
            x[i] = (x[i] - dot(&self.row(i)[1..], &x[i + 1..])) / self.row(i)[0];
        }
        x
    }

    /// The rows of `U⁻¹`.
    pub fn inverse(&self) -> Vec<Vec<f64>> {
        /// Rows combined at once. Each group skips the zeros that all its rows begin with.
        const GROUP: usize = 16;
        let (size, mut inverse) = (self.size, vec![0.0; self.entries.len()]);
        for i in (0..size).rev() {
            let (row, below) = inverse[i * size..].split_at_mut(size);
            row[i] = -1.0;
            for (group, weights) in self.row(i)[1..].chunks(GROUP).enumerate() {
                let first = whole_fours_from(i + 1 + group * GROUP, size);
                add_columns(
                    &mut row[first..],
                    &below[group * GROUP * size + first..],
                    size,
                    weights,
                );
            }
            let scale = -self.row(i)[0].recip();
            row[i..].iter_mut().for_each(|entry| *entry *= scale);
        }
        inverse.chunks_exact(size.max(1)).map(<[f64]>::to_vec).collect()
    }

    /// From the diagonal on.
    fn row(&self, i: usize) -> &[f64] {
        &self.entries[i * self.size..][i..self.size]
    }
}

/// `first`, or a little earlier if that leaves whole fours up to `size`, which are quicker.
fn whole_fours_from(first: usize, size: usize) -> usize {
    size.checked_sub((size - first).next_multiple_of(4)).unwrap_or(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `min(i, j) + 1` is `UᵀU` for a triangle of ones, whose inverse takes differences.
    #[test]
    fn a_triangle_of_ones_is_recovered_and_inverted_at_every_size() {
        for size in 0..40 {
            let upper = Triangle::cholesky(size, |_, j| (j + 1) as f64, 0.0).unwrap();
            assert_eq!(upper.log_determinant(), 0.0);
            for (i, row) in upper.inverse().into_iter().enumerate() {
                let want = (0..size).map(|j| f64::from(j == i) - f64::from(j == i + 1));
                assert_eq!(row, Vec::from_iter(want));
            }
        }
    }

    #[test]
    fn a_singular_matrix_is_refused() {
        assert!(Triangle::cholesky(2, |_, _| 1.0, 1e-9).is_none());
    }
}
