//! Products of large matrices, from copies laid out in strips that the cache can hold.
//!
//! Each entry is summed in the order of its terms, so the width of the registers changes no bit.

use fearless_simd::prelude::*;

use super::lanes::{unrolled, vectorised};

/// The columns of a strip.
pub const WIDE: usize = 16;
/// So many rows of two strips fit in the nearest cache.
const DEEP: usize = 64;

pub type Row = [f64; WIDE];
pub type Tile = [Row; WIDE];

/// `AᵀB` for two strips. The shorter decides.
pub fn tile(a: &[Row], b: &[Row]) -> Tile {
    let mut sums = [[0.0; WIDE]; WIDE];
    vectorised!(simd => for (a, b) in a.chunks(DEEP).zip(b.chunks(DEEP)) {
        add_products(simd, &mut sums, a, b);
    });
    sums
}

#[inline(always)]
fn add_products<S: Simd>(simd: S, sums: &mut Tile, a: &[Row], b: &[Row]) {
    let lanes = S::f64s::LEN;
    for (band, sums) in sums.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for low in (0..WIDE).step_by(2 * lanes) {
            let places = [low, low + lanes];
            let mut held = [[S::f64s::splat(simd, 0.0); 2]; 4];
            unrolled!(k in [0, 1, 2, 3] { unrolled!(half in [0, 1] {
                held[k][half] = S::f64s::from_slice(simd, &sums[k][places[half]..][..lanes]);
            }); });
            for (a, b) in a.iter().zip(b) {
                let first = S::f64s::from_slice(simd, &b[places[0]..][..lanes]);
                let second = S::f64s::from_slice(simd, &b[places[1]..][..lanes]);
                unrolled!(k in [0, 1, 2, 3] {
                    let weight = S::f64s::splat(simd, a[4 * band + k]);
                    held[k][0] += first * weight;
                    held[k][1] += second * weight;
                });
            }
            unrolled!(k in [0, 1, 2, 3] { unrolled!(half in [0, 1] {
                held[k][half].store_slice(&mut sums[k][places[half]..][..lanes]);
            }); });
        }
    }
}

/// The first values, with zeros for any that are missing.
pub fn row_of(values: &[f64]) -> Row {
    super::products::padded(values)
}

/// The strip whose columns are these vectors, of which there are at most [`WIDE`].
pub fn strip_of(columns: &[&[f64]]) -> Vec<Row> {
    let mut strip = vec![[0.0; WIDE]; columns.first().map_or(0, |column| column.len())];
    for (first, rows) in (0..).step_by(DEEP).zip(strip.chunks_mut(DEEP)) {
        for (place, column) in columns.iter().enumerate() {
            rows.iter_mut().zip(&column[first..]).for_each(|(row, &value)| row[place] = value);
        }
    }
    strip
}

/// A matrix in strips. The zero rows at either end of a strip cost nothing, which suits a triangle.
pub struct Strips {
    width: usize,
    /// Each with the number of its first row.
    strips: Vec<(usize, Vec<Row>)>,
}

impl Strips {
    pub fn of_columns(columns: &[&[f64]]) -> Self {
        Self::trimmed(columns.len(), columns.chunks(WIDE).map(strip_of))
    }

    pub fn of_rows(rows: &[Vec<f64>], width: usize) -> Self {
        let strip = |first: usize| rows.iter().map(|row| row_of(&row[first..])).collect();
        Self::trimmed(width, (0..width).step_by(WIDE).map(strip))
    }

    fn trimmed(width: usize, strips: impl Iterator<Item = Vec<Row>>) -> Self {
        let trim = |mut strip: Vec<Row>| {
            let is_used = |row: &Row| *row != [0.0; WIDE];
            strip.truncate(strip.iter().rposition(is_used).map_or(0, |last| last + 1));
            let first = strip.iter().position(is_used).unwrap_or(0);
            strip.drain(..first);
            (first, strip)
        };
        Self { width, strips: strips.map(trim).collect() }
    }

    fn tile(&self, own: usize, other: &Self, its: usize) -> Tile {
        let (a, b) = (&self.strips[own], &other.strips[its]);
        let [a, b] = [a, b].map(|(first, rows)| rows.get(a.0.max(b.0) - first..).unwrap_or(&[]));
        tile(a, b)
    }

    /// The rows of `AᵀB`.
    pub fn transposed_times(&self, other: &Self) -> Vec<Vec<f64>> {
        let mut rows = vec![Vec::new(); self.width];
        for (own, rows) in rows.chunks_mut(WIDE).enumerate() {
            for its in 0..other.strips.len() {
                let (tile, used) = (self.tile(own, other, its), WIDE.min(other.width - its * WIDE));
                rows.iter_mut().zip(&tile).for_each(|(row, part)| row.extend(&part[..used]));
            }
        }
        rows
    }

    /// `AᵀA`, of which only half is computed.
    pub fn gram(&self) -> Vec<f64> {
        let size = self.width;
        let mut products = vec![0.0; size * size];
        for (own, its) in
            (0..self.strips.len()).flat_map(|own| (0..=own).map(move |its| (own, its)))
        {
            for (i, row) in (own * WIDE..size).zip(&self.tile(own, self, its)) {
                for (j, &product) in (its * WIDE..size).zip(row) {
                    (products[i * size + j], products[j * size + i]) = (product, product);
                }
            }
        }
        products
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::dot;

    #[test]
    fn whole_numbers_multiply_exactly_at_every_shape_and_between_zeros() {
        for (depth, width) in [(0, 3), (1, 1), (5, 16), (70, 17), (131, 50)] {
            let entry = |k: usize, j: usize| {
                if k < 2 * j || k > 9 * j { 0.0 } else { ((k * k + j) % 7) as f64 }
            };
            let columns =
                Vec::from_iter((0..width).map(|j| Vec::from_iter((0..depth).map(|k| entry(k, j)))));
            let rows =
                Vec::from_iter((0..depth).map(|k| Vec::from_iter((0..width).map(|j| entry(k, j)))));
            let want =
                Vec::from_iter(columns.iter().flat_map(|x| columns.iter().map(|y| dot(x, y))));
            let strips = Strips::of_columns(&Vec::from_iter(columns.iter().map(Vec::as_slice)));
            assert_eq!(strips.gram(), want);
            assert_eq!(Strips::of_rows(&rows, width).transposed_times(&strips).concat(), want);
        }
    }
}
