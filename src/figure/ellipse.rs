//! Level curves of Gaussians in the plane.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use nalgebra::Matrix2;

use super::Point;
use crate::numerics::linspace;

/// Enough vertices to keep chords within a tenth of a pixel of the curve at the sizes drawn.
static CIRCLE: LazyLock<Vec<(f64, f64)>> =
    LazyLock::new(|| linspace(0.0, TAU, 97).map(f64::sin_cos).collect());
/// A semi-axis this long, infinity included, looks like a pair of parallel lines in any frame.
const LONGEST: f64 = 1e6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ellipse {
    pub centre: Point,
    pub semi_axes: [f64; 2],
    /// Of the first semi-axis.
    pub angle: f64,
}

impl Ellipse {
    /// The one-standard-deviation ellipse. The determinant is passed in because the caller can
    /// compute it without cancellation. An eigen-decomposition would turn a zero axis into rounding.
    pub fn from_covariance(centre: Point, matrix: [[f64; 2]; 2], determinant: f64) -> Self {
        let matrix = Matrix2::from(matrix);
        let skew = matrix.m11 - matrix.m22;
        let larger = (matrix.trace() + skew.hypot(2.0 * matrix.m12)) / 2.0;
        let smaller = if larger > 0.0 { determinant / larger } else { 0.0 };
        let angle = (2.0 * matrix.m12).atan2(skew) / 2.0;
        Self { centre, semi_axes: [larger.sqrt(), smaller.sqrt()], angle }
    }

    /// As [`from_covariance`](Self::from_covariance); a singular precision gives a band.
    pub fn from_precision(centre: Point, matrix: [[f64; 2]; 2], determinant: f64) -> Self {
        let inverse = Self::from_covariance(centre, matrix, determinant);
        Self { semi_axes: inverse.semi_axes.map(f64::recip), ..inverse }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { semi_axes: self.semi_axes.map(|length| length * factor), ..self }
    }

    /// A closed curve that starts on the first semi-axis.
    pub fn outline(&self) -> Vec<Point> {
        let [first, second] = self.semi_axes.map(|length| length.min(LONGEST));
        let ([x, y], (sin, cos)) = (self.centre, self.angle.sin_cos());
        let place = |&(up, across): &(f64, f64)| {
            let (along, aside) = (first * across, second * up);
            [x + cos * along - sin * aside, y + sin * along + cos * aside]
        };
        CIRCLE.iter().map(place).collect()
    }
}
