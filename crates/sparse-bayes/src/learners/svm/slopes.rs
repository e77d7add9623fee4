//! The dual's slope along each coefficient, and the two passes over them that make up a step.
//!
//! A pass tests four points at once, and looks at them one by one only if one beats the best so
//! far. That is rare, and makes the choice exactly that of a plain loop.

use fearless_simd::{f64x4, prelude::*};

use crate::numerics::lanes::{fours, load, vectorised};

/// Stands in for the zero curvature between equal points, relative to the kernel's diagonal.
const MIN_CURVATURE: f64 = 1e-12;

#[derive(Debug, Clone)]
pub struct Slopes {
    quads: Vec<Quad>,
    min_curvature: f64,
}

/// Four points. Those that pad the last quad can neither rise nor fall.
#[derive(Debug, Clone)]
#[repr(align(32))]
struct Quad {
    /// `y − Ka`
    residual: [f64; 4],
    /// Added to the residual, the slope as `aᵢ` rises: −∞ at the top of its box.
    rise_shift: [f64; 4],
    /// The same just below `aᵢ`: +∞ at the bottom of its box.
    fall_shift: [f64; 4],
    diagonal: [f64; 4],
}

/// The dual is at its maximum when the steepest rise is no steeper than the cheapest fall.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extremes {
    pub riser: usize,
    pub rise: f64,
    pub fall: f64,
}

impl Slopes {
    /// At `a = 0`, with every coefficient stuck until it is given its shifts.
    pub fn new(targets: &[f64], diagonal: &[f64]) -> Self {
        let quad = |(targets, diagonal)| Quad {
            residual: padded(targets),
            rise_shift: [f64::NEG_INFINITY; 4],
            fall_shift: [f64::INFINITY; 4],
            diagonal: padded(diagonal),
        };
        let largest = diagonal.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let quads = targets.chunks(4).zip(diagonal.chunks(4)).map(quad).collect();
        Self { quads, min_curvature: MIN_CURVATURE * largest }
    }

    pub fn residual(&self, point: usize) -> f64 {
        self.quads[point / 4].residual[point % 4]
    }

    pub fn set_shifts(&mut self, point: usize, rise: f64, fall: f64) {
        let quad = &mut self.quads[point / 4];
        (quad.rise_shift[point % 4], quad.fall_shift[point % 4]) = (rise, fall);
    }

    /// Follows a move of `length` from the coefficient of column `fallen` to that of `risen`.
    pub fn transfer(&mut self, length: f64, risen: &[f64], fallen: &[f64]) -> Extremes {
        let (risen, fallen, quads) = (Column::new(risen), Column::new(fallen), &mut self.quads[..]);
        vectorised!(simd => {
            let mut best = Extremes { riser: 0, rise: f64::NEG_INFINITY, fall: f64::INFINITY };
            for (at, quad) in quads.iter_mut().enumerate() {
                let change = (risen.load(simd, at) - fallen.load(simd, at)) * length;
                let residual = load(simd, &quad.residual) - change;
                residual.store_array(&mut quad.residual);
                let rise = residual + load(simd, &quad.rise_shift);
                let fall = residual + load(simd, &quad.fall_shift);
                if (rise.simd_gt(best.rise) | fall.simd_lt(best.fall)).any_true() {
                    for (lane, (rise, fall)) in rise.to_array().into_iter().zip(fall.to_array()).enumerate() {
                        if rise > best.rise {
                            (best.riser, best.rise) = (4 * at + lane, rise);
                        }
                        if fall < best.fall {
                            best.fall = fall;
                        }
                    }
                }
            }
            best
        })
    }

    /// The coefficient whose fall would gain most beside the riser, and how far but for the boxes.
    pub fn partner(&self, extremes: Extremes, risers_column: &[f64]) -> (usize, f64) {
        let Extremes { riser, rise, .. } = extremes;
        let (own, column) = (self.quads[riser / 4].diagonal[riser % 4], Column::new(risers_column));
        vectorised!(simd => {
            let (mut best, mut best_gain) = ((riser, 0.0), 0.0);
            for (at, quad) in self.quads.iter().enumerate() {
                let fall = load(simd, &quad.residual) + load(simd, &quad.fall_shift);
                let slope = (f64x4::splat(simd, rise) - fall).max(0.0);
                let curvature = load(simd, &quad.diagonal) + own - column.load(simd, at) * 2.0;
                let curvature = curvature.max(self.min_curvature);
                if (slope * slope).simd_gt(curvature * best_gain).any_true() {
                    let gains = (slope * slope / curvature).to_array();
                    for (lane, gain) in gains.into_iter().enumerate() {
                        if gain > best_gain {
                            (best, best_gain) = ((4 * at + lane, slope[lane] / curvature[lane]), gain);
                        }
                    }
                }
            }
            best
        })
    }
}

/// A column of the kernel in fours, with zeros past its end.
struct Column<'a> {
    whole: &'a [[f64; 4]],
    last: [f64; 4],
}

impl<'a> Column<'a> {
    fn new(values: &'a [f64]) -> Self {
        let (whole, rest) = fours(values);
        Self { whole, last: padded(rest) }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> f64x4<S> {
        load(simd, self.whole.get(at).unwrap_or(&self.last))
    }
}

fn padded(values: &[f64]) -> [f64; 4] {
    std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0))
}
