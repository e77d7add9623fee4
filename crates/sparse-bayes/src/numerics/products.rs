//! Products of two matrices, in tiles that fill the registers.

use fearless_simd::{f64x4, prelude::*};

use super::lanes::{fours, load, total, unrolled, vectorised};
use super::{add_combination, add_scaled};

/// `XᵀY` column by column: `x[i] · y[j]` is at `j * x.len() + i`. All must have one length.
///
/// Each of `x` is read once and all of `y` many times, so `y` should be the smaller set.
pub fn inner_products(x: &[&[f64]], y: &[&[f64]]) -> Vec<f64> {
    let mut products = vec![0.0; x.len() * y.len()];
    let (pairs, odd) = y.as_chunks::<2>();
    vectorised!(simd => for first in (0..x.len()).step_by(4) {
        // A short last group repeats a vector, and drops the extra products.
        let count = (x.len() - first).min(4);
        let group = &x[first..first + count];
        let group = [group[0], group[1.min(count - 1)], group[2.min(count - 1)], group[count - 1]];
        let mut at = first;
        for &pair in pairs {
            for sums in tile(simd, group, pair) {
                store(&mut products[at..at + count], sums);
                at += x.len();
            }
        }
        if let &[last] = odd {
            store(&mut products[at..at + count], tile(simd, group, [last])[0]);
        }
    });
    products
}

/// Removes from `vector` its parts along an orthonormal `basis`, and returns their lengths.
pub fn orthogonalise(vector: &mut [f64], basis: &[Vec<f64>]) -> Vec<f64> {
    let basis = Vec::from_iter(basis.iter().map(Vec::as_slice));
    let mut lengths = vec![0.0; basis.len()];
    // Once leaves a small remainder far from orthogonal; twice is enough.
    for _ in 0..2 {
        let mut parts = inner_products(&basis, &[vector]);
        add_scaled(&mut lengths, 1.0, &parts);
        parts.iter_mut().for_each(|part| *part = -*part);
        add_combination(vector, &mut basis.iter().copied(), &parts);
    }
    lengths
}

#[inline(always)]
fn store(place: &mut [f64], sums: [f64; 4]) {
    match place.first_chunk_mut() {
        Some(all) => *all = sums,
        None => place.copy_from_slice(&sums[..place.len()]),
    }
}

/// Four vectors against one or two: as many sums as the registers hold.
#[inline(always)]
fn tile<S: Simd, const N: usize>(simd: S, x: [&[f64]; 4], y: [&[f64]; N]) -> [[f64; 4]; N] {
    let length = y[0].len();
    let count = length / 4;
    let (a, b) = (&fours(x[0]).0[..count], &fours(x[1]).0[..count]);
    let (c, d) = (&fours(x[2]).0[..count], &fours(x[3]).0[..count]);
    let (first, last) = (&fours(y[0]).0[..count], &fours(y[N - 1]).0[..count]);
    let mut sums = [[f64x4::splat(simd, 0.0); 4]; N];
    for i in 0..count {
        let (first, last) = (load(simd, &first[i]), load(simd, &last[i]));
        unrolled!(k in [0, 1, 2, 3] {
            let x = load(simd, &[a, b, c, d][k][i]);
            sums[0][k] += x * first;
            if N == 2 {
                sums[N - 1][k] += x * last;
            }
        });
    }
    let mut totals = [[0.0; 4]; N];
    unrolled!(k in [0, 1, 2, 3] {
        totals[0][k] = total(sums[0][k]);
        totals[N - 1][k] = total(sums[N - 1][k]);
    });
    for (totals, y) in totals.iter_mut().zip(y) {
        for (i, y) in y.iter().enumerate().skip(4 * count) {
            unrolled!(k in [0, 1, 2, 3] { totals[k] += x[k][i] * y; });
        }
    }
    totals
}

/// `|Rx|²` for each of the `count` rows `x` of a matrix. Both matrices are given by their columns.
///
/// Zeros at the ends of the rows of `R` cost nothing, which halves the work for a triangle.
pub fn squared_lengths(r: &[Vec<f64>], x: &[&[f64]], count: usize) -> Vec<f64> {
    let depth = r.first().map_or(0, Vec::len);
    let band = |first: usize| {
        let mut band = Vec::from_iter(r.iter().map(|column| padded::<4>(&column[first..])));
        band.truncate(band.iter().rposition(|four| *four != [0.0; 4]).map_or(0, |last| last + 1));
        band
    };
    let bands = Vec::from_iter((0..depth).step_by(4).map(band));
    let (mut lengths, mut panel) = (Vec::with_capacity(count + 8), vec![[0.0; 8]; x.len()]);
    vectorised!(simd => for first in (0..count).step_by(8) {
        for (eight, column) in panel.iter_mut().zip(x) {
            *eight = padded(&column[first..]);
        }
        let zero = f64x4::splat(simd, 0.0);
        let mut squares = [zero; 2];
        for band in &bands {
            let mut sums = [[zero; 2]; 4];
            for (r, eight) in band.iter().zip(&panel) {
                let (low, high) = (load(simd, &fours(eight).0[0]), load(simd, &fours(eight).0[1]));
                unrolled!(k in [0, 1, 2, 3] {
                    sums[k][0] += low * r[k];
                    sums[k][1] += high * r[k];
                });
            }
            unrolled!(k in [0, 1, 2, 3] {
                squares[0] += sums[k][0] * sums[k][0];
                squares[1] += sums[k][1] * sums[k][1];
            });
        }
        lengths.extend_from_slice([squares[0].to_array(), squares[1].to_array()].as_flattened());
    });
    lengths.truncate(count);
    lengths
}

/// The first `N` values, with zeros for any that are missing.
#[inline(always)]
pub(super) fn padded<const N: usize>(values: &[f64]) -> [f64; N] {
    if let Some(whole) = values.first_chunk() {
        return *whole;
    }
    let mut padded = [0.0; N];
    padded[..values.len()].copy_from_slice(values);
    padded
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::dot;

    #[test]
    fn squared_lengths_are_those_of_the_products() {
        let entry = |i: usize, j: usize| ((i * 7 + j * j) % 5) as f64;
        for (size, count) in [(0, 3), (1, 1), (5, 8), (9, 19)] {
            let column = |j| (0..=size).map(|i| if i < j { 0.0 } else { entry(i, j) }).collect();
            let r: Vec<Vec<f64>> = (0..size).map(column).collect();
            let x: Vec<Vec<f64>> =
                (0..size).map(|j| (0..count).map(|i| entry(j, i)).collect()).collect();
            let product =
                |row: usize, i: usize| (0..size).map(|j| r[j][i] * x[j][row]).sum::<f64>();
            let want =
                (0..count).map(|row| (0..=size).map(|i| product(row, i).powi(2)).sum::<f64>());
            let got = squared_lengths(&r, &Vec::from_iter(x.iter().map(Vec::as_slice)), count);
            assert_eq!(got, Vec::from_iter(want));
        }
    }

    #[test]
    fn every_shape_gives_each_pair_its_dot_product() {
        let numbers = Vec::from_iter((0..200).map(|i| f64::from(i * i % 11)));
        for length in 1..14 {
            let vectors = Vec::from_iter(numbers.chunks_exact(length));
            for (rows, columns) in (0..10).flat_map(|rows| (0..4).map(move |c| (rows, c))) {
                let (x, y) = (&vectors[..rows], &vectors[10..10 + columns]);
                let want = y.iter().flat_map(|y| x.iter().map(move |x| dot(x, y)));
                assert_eq!(inner_products(x, y), Vec::from_iter(want));
            }
        }
    }
}
