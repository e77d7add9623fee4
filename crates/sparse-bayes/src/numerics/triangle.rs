//! Cholesky's factor of a precision matrix, and its inverse.

use super::tiles::{Row, WIDE, row_of, strip_of, tile};
use super::{add_columns, add_scaled, dot};

/// A larger triangle is made in bands of rows, and all that is finished acts on a band at once.
const SMALL: usize = 96;

/// The upper triangular `U` of `H = UᵀU`, row by row, with zeros below the diagonal.
pub struct Triangle {
    size: usize,
    entries: Vec<f64>,
}

impl Triangle {
    /// From `H(i, j)` with `j ≤ i`. `None` if a pivot is under `least` times its entry of `H`.
    pub fn cholesky(size: usize, h: impl Fn(usize, usize) -> f64, least: f64) -> Option<Self> {
        let (mut entries, mut weights) = (vec![0.0; size * size], Vec::with_capacity(size));
        let band = band_height(size);
        let mut finished: Vec<Vec<Row>> = vec![Vec::new(); size.div_ceil(WIDE)];
        for (top, rows) in (0..).step_by(band).zip(entries.chunks_mut((band * size).max(1))) {
            for (j, row) in (top..).zip(rows.chunks_exact_mut(size)) {
                row[j..].iter_mut().zip(j..).for_each(|(entry, i)| *entry = h(i, j));
            }
            for (left, strip) in
                (top..).step_by(WIDE).zip(&finished[top / WIDE..]).filter(|_| top > 0)
            {
                for (row, part) in
                    rows.chunks_exact_mut(size).zip(tile(&finished[top / WIDE], strip))
                {
                    row[left..].iter_mut().zip(part).for_each(|(entry, part)| *entry -= part);
                }
            }
            for j in top..size.min(top + band) {
                let (above, rest) = rows.split_at_mut((j - top) * size);
                let row = &mut rest[..size];
                weights.clear();
                weights.extend((0..j - top).map(|k| -above[k * size + j]));
                let first = whole_fours_from(j, size);
                add_columns(&mut row[first..], above.get(first..).unwrap_or(&[]), size, &weights);
                row[first.min(top)..j].fill(0.0);
                if row[j] < least * h(j, j) {
                    return None;
                }
                let scale = row[j].sqrt().recip();
                row[j..].iter_mut().for_each(|entry| *entry *= scale);
            }
            for (left, strip) in
                (0..).step_by(WIDE).zip(&mut finished).filter(|it| it.0 >= top + band)
            {
                strip.extend(rows.chunks_exact(size).map(|row| row_of(&row[left..])));
            }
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
        let (size, band) = (self.size, band_height(self.size));
        let strips = (0..size).step_by(WIDE).filter(|_| band < size);
        let mut finished =
            Vec::from_iter(strips.map(|left| vec![[0.0; WIDE]; size.min(left + WIDE)]));
        let (mut inverse, mut rows) = (vec![Vec::new(); size], Vec::new());
        for top in (0..size).step_by(band).rev() {
            let end = size.min(top + band);
            rows.clear();
            rows.resize((end - top) * size, 0.0);
            let weights = strip_of(&Vec::from_iter((top..end).map(|i| &self.row(i)[end - i..])));
            for (left, strip) in (0..).step_by(WIDE).zip(&finished).filter(|it| it.0 >= end) {
                for (row, part) in rows.chunks_exact_mut(size).zip(tile(&weights, &strip[end..])) {
                    row[left..].iter_mut().zip(part).for_each(|(entry, part)| *entry = part);
                }
            }
            self.invert_band(top, &mut rows);
            for (i, row) in (top..).zip(rows.chunks_exact(size)) {
                for (left, strip) in (0..).step_by(WIDE).zip(&mut finished).skip(top / WIDE) {
                    strip[i] = row_of(&row[left..]);
                }
                inverse[i] = row.to_vec();
            }
        }
        inverse
    }

    /// Finishes the rows of `U⁻¹` from `top` on, which hold the sums over the rows below the band.
    fn invert_band(&self, top: usize, rows: &mut [f64]) {
        /// Rows combined at once. Each group skips the zeros that all its rows begin with.
        const GROUP: usize = 16;
        let (size, end) = (self.size, top + rows.len() / self.size);
        for i in (top..end).rev() {
            let (row, below) = rows[(i - top) * size..].split_at_mut(size);
            row[i] = -1.0;
            for (group, weights) in self.row(i)[1..end - i].chunks(GROUP).enumerate() {
                let first = whole_fours_from(i + 1 + group * GROUP, size);
                let below = &below[group * GROUP * size + first..];
                add_columns(&mut row[first..], below, size, weights);
            }
            let scale = -self.row(i)[0].recip();
            row[i..].iter_mut().for_each(|entry| *entry *= scale);
        }
    }

    /// From the diagonal on.
    fn row(&self, i: usize) -> &[f64] {
        &self.entries[i * self.size..][i..self.size]
    }
}

fn band_height(size: usize) -> usize {
    if size > SMALL { WIDE } else { size.max(1) }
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
        for size in (0..40).chain(SMALL..SMALL + 35) {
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
