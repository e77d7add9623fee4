//! The noisy curves that `risk` and `laplace` fit.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use super::samples::{CLEAN, OUTLIERS};
use crate::data::synthetic::{SINC_REACH, normals, sinc};
use crate::figure::{Axis, Figure, Label, Line, Point, Role};
use crate::models::regularised::Basis;
use crate::numerics::linspace;

const NOISE_SD: f64 = 0.1;
/// The frame shows this much of the inputs on either side of 0.
pub const REACH: f64 = 10.5;
/// Puts a vertex every three or four pixels, and one on each end of the data.
const VERTICES: usize = 169;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Scene {
    Outliers,
    Clean,
    /// Thirteen inputs, each measured twice.
    Repeated,
    /// The true curve is 0.
    Noise,
}

impl Scene {
    /// Seed 1 gives the lecture's samples; any other draws the noise again and keeps the outliers.
    pub fn points(self, seed: u64) -> Vec<Point> {
        let exact = |x: f64| [x, self.truth(x)];
        let noiseless: Vec<Point> = match (self, seed) {
            (Self::Outliers, 1) => return OUTLIERS.to_vec(),
            (Self::Clean, 1) => return CLEAN.to_vec(),
            (Self::Outliers, _) => {
                let is_outlier = |[x, y]: Point| y - sinc(x) > 5.0 * NOISE_SD;
                OUTLIERS.map(|point| if is_outlier(point) { point } else { exact(point[0]) }).into()
            }
            (Self::Clean | Self::Noise, _) => CLEAN.map(|[x, _]| exact(x)).into(),
            (Self::Repeated, _) => {
                linspace(-SINC_REACH, SINC_REACH, 13).flat_map(|x| [exact(x); 2]).collect()
            }
        };
        noiseless.into_iter().zip(normals(seed)).map(|([x, y], z)| [x, y + NOISE_SD * z]).collect()
    }

    pub fn truth(self, x: f64) -> f64 {
        if self == Self::Noise { 0.0 } else { sinc(x) }
    }

    pub fn bumps(self) -> usize {
        if self == Self::Outliers { 15 } else { 22 }
    }

    /// Evenly spaced bumps, which overlap as much whatever their number.
    pub fn basis(self, bumps: usize) -> Basis {
        let sd = if self == Self::Outliers { 1.5 } else { 1.2 };
        let width = SQRT_2 * sd * (self.bumps() - 1) as f64 / (bumps - 1) as f64;
        Basis::Bumps { centres: linspace(-SINC_REACH, SINC_REACH, bumps).collect(), width }
    }

    pub fn axes(self) -> [Axis; 2] {
        let heights = match self {
            Self::Outliers => -0.6..2.55,
            Self::Clean | Self::Repeated => -0.7..1.45,
            Self::Noise => -0.6..0.6,
        };
        [Axis::linear("x", -REACH..REACH), Axis::linear("y", heights)]
    }

    /// The root mean square gap between a traced curve and the true one.
    pub fn error(self, curve: &[Point]) -> f64 {
        let within = curve.iter().filter(|point| point[0].abs() <= SINC_REACH);
        let squares = within.clone().map(|&[x, y]| (y - self.truth(x)).powi(2));
        (squares.sum::<f64>() / within.count() as f64).sqrt()
    }

    pub fn draw_truth(self, figure: &mut Figure) {
        figure.add(Line::new(Role::Compare, trace(|x| self.truth(x))).named("true curve"));
        let anchors = [-1.2, 1.2, -4.5, 4.5, -7.7, 7.7].map(|x| [x, self.truth(x)]);
        figure.add(Label::new(Role::Compare, "true curve", anchors).optional());
    }
}

/// A function across the frame.
pub fn trace(f: impl Fn(f64) -> f64) -> Vec<Point> {
    linspace(-REACH, REACH, VERTICES).map(|x| [x, f(x)]).collect()
}
