//! The inner products of many vectors with many others.

use fearless_simd::{f64x4, prelude::*};

use super::lanes::{fours, load, total, unrolled, vectorised};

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
        let group = [group[0], group[1 % count], group[2 % count], group[3 % count]];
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::dot;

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
