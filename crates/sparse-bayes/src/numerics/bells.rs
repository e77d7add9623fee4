//! Gaussian bells `exp(−d²/r²)` by the thousand, and the squared distances that they start from.

use std::f64::consts::LOG2_E;

use fearless_simd::{f64x4, prelude::*};

use super::lanes::{load, unrolled, vectorised};

/// `exp(−300)` changes no sum, and products of smaller values are subnormal, which is slow.
const MAX_EXPONENT: f64 = 300.0;
/// log 2 in two parts, of which the first has exact whole multiples (Cody and Waite).
const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
/// Adding 1.5 × 2⁵² rounds to a whole number in the lowest bits; 1023 biases it as an exponent.
const ROUNDER: f64 = 6_755_399_441_055_744.0 + 1023.0;
/// `1/2!` to `1/13!`. The next term of the series is under 1e-17 within ±(log 2)/2.
const SERIES: [f64; 12] = {
    let (mut series, mut k) = ([0.5; 12], 1);
    while k < 12 {
        series[k] = series[k - 1] / (k + 2) as f64;
        k += 1;
    }
    series
};

/// Turns each squared distance `d²` into `exp(−d²/r²)`, to the last place, or 0 below `exp(−300)`.
pub fn bells(squares: &mut [f64], width: f64) {
    // Finite, so that a distance of zero gives 1 at any width.
    let inverse = width.recip().min(f64::MAX);
    let (whole, rest) = squares.as_chunks_mut::<4>();
    let mut padded = [0.0; 4];
    rest.iter().zip(&mut padded).for_each(|(rest, padded)| *padded = *rest);
    let last = if rest.is_empty() { &mut [] } else { std::slice::from_mut(&mut padded) };
    vectorised!(simd => for part in [whole, last] {
        for four in part {
            exp(simd, load(simd, four) * inverse * -inverse).store_array(four);
        }
    });
    rest.iter_mut().zip(padded).for_each(|(rest, padded)| *rest = padded);
}

/// `eˣ = 2ⁿeʳ` for `x ≤ 0`. The series is summed by Estrin's scheme, whose chains are short.
#[inline(always)]
fn exp<S: Simd>(simd: S, x: f64x4<S>) -> f64x4<S> {
    let rounded = x * LOG2_E + ROUNDER;
    let n = rounded - ROUNDER;
    let r = x - n * LN_2[0] - n * LN_2[1];
    let square = r * r;
    let fourth = square * square;
    let mut sums = [r; 3];
    unrolled!(k in [0, 1, 2] {
        let c = &SERIES[4 * k..];
        sums[k] = (r * c[1] + c[0]) + (r * c[3] + c[2]) * square;
    });
    let series = (sums[0] + (sums[1] + sums[2] * fourth) * fourth) * square + r + 1.0;
    let value = series * f64x4::from_bits(rounded.to_bits() << 52);
    x.simd_lt(-MAX_EXPONENT).select(f64x4::splat(simd, 0.0), value)
}

/// Points in groups of 16, each group coordinate by coordinate, so that a lane follows one point.
#[derive(Debug, Clone)]
pub struct Panels(Vec<[[f64; 4]; 4]>);

impl Panels {
    pub const POINTS: usize = 16;

    /// From whole points, listed one after another.
    pub fn new(coordinates: &[f64], dimension: usize) -> Self {
        let groups = (coordinates.len() / dimension).div_ceil(Self::POINTS);
        let mut panels = vec![[[0.0; 4]; 4]; groups * dimension];
        for (i, point) in coordinates.chunks_exact(dimension).enumerate() {
            for (panel, &value) in panels[i / Self::POINTS * dimension..].iter_mut().zip(point) {
                panel.as_flattened_mut()[i % Self::POINTS] = value;
            }
        }
        Self(panels)
    }

    /// Fills `squares` with `|x − centre|²` for the points from `first`, which must start a group.
    pub fn squared_distances(&self, centre: &[f64], first: usize, squares: &mut [f64]) {
        let groups = self.0[first / Self::POINTS * centre.len()..].chunks_exact(centre.len());
        vectorised!(simd => for (group, squares) in groups.zip(squares.chunks_mut(Self::POINTS)) {
            let mut sums = [f64x4::splat(simd, 0.0); 4];
            for (panel, &centre) in group.iter().zip(centre) {
                unrolled!(k in [0, 1, 2, 3] {
                    let difference = load(simd, &panel[k]) - centre;
                    sums[k] += difference * difference;
                });
            }
            if let ([a, b, c, d], _) = squares.as_chunks_mut() {
                unrolled!(k in [0, 1, 2, 3] { sums[k].store_array([&mut *a, b, c, d][k]); });
            } else {
                let sums = sums.map(|sum| sum.to_array());
                squares.copy_from_slice(&sums.as_flattened()[..squares.len()]);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::{linspace, squared_distance};

    #[test]
    fn a_bell_is_within_one_place_of_the_exponential() {
        let squares = Vec::from_iter(linspace(0.0, 17.3, 20_001).map(|d| d * d));
        let mut values = squares.clone();
        bells(&mut values, 1.0);
        for (square, value) in squares.iter().zip(values) {
            assert!(value.to_bits().abs_diff((-square).exp().to_bits()) <= 1, "at {square}");
        }
    }

    #[test]
    fn extreme_distances_and_widths_give_zero_or_one() {
        for (width, want) in [(5e-324, [1.0, 0.0, 0.0]), (1.0, [1.0, 0.0, 0.0]), (1e300, [1.0; 3])]
        {
            let mut values = [0.0, 301.0, 1e125];
            bells(&mut values, width);
            assert_eq!(values, want);
        }
    }

    #[test]
    fn panels_give_the_distances_of_a_last_short_group() {
        let x = Vec::from_iter((0..37 * 9).map(|i| f64::from(i * i % 13)));
        let mut squares = [0.0; 21];
        Panels::new(&x, 9).squared_distances(&x[..9], 16, &mut squares);
        let want = x.chunks(9).skip(16).map(|point| squared_distance(point, &x[..9]));
        assert_eq!(squares.to_vec(), Vec::from_iter(want));
    }
}
