//! The part of the weight plane that must be seen.

use super::WEIGHTS;
use crate::controls::Form;
use crate::figure::{Axis, Figure, Point};
use crate::models::two_weights::Likelihood;

/// Of a likelihood that is a band or very broad, so much either side of its centre is shown.
const MOST_HALF_WIDTH: f64 = 3.0;
/// Beyond this the star would be a speck, and the likelihood is left outside.
const FURTHEST: f64 = 40.0;
const MARGIN: f64 = 0.25;

/// The least and the greatest of each weight.
#[derive(Debug, Clone, Copy)]
pub struct Window(pub [[f64; 2]; 2]);

impl Window {
    /// Enough to show the star's waist, and the handle of any γ₁ up to about 28.
    pub const LEAST: Self = Self([[-5.3, 3.0], [-2.5, 2.5]]);

    /// The reader's own, if they have zoomed or panned.
    pub fn declare(form: &mut Form) -> Option<Self> {
        form.window().map(Self)
    }

    /// Widened to hold a likelihood's outline, `radius` standard deviations out.
    pub fn with(
        self,
        Likelihood { centre, precision, determinant, .. }: Likelihood,
        radius: f64,
    ) -> Self {
        Self([0, 1].map(|i| {
            let deviation = (precision[1 - i][1 - i] / determinant).sqrt();
            let half = (radius * deviation).min(MOST_HALF_WIDTH) + MARGIN;
            let middle = centre[i].clamp(-FURTHEST, FURTHEST);
            [self.0[i][0].min(middle - half), self.0[i][1].max(middle + half)]
        }))
    }

    pub fn figure(self, name: &'static str, title: &str) -> Figure {
        let [x, y] = [0, 1].map(|i| Axis::linear(WEIGHTS[i], self.0[i][0]..self.0[i][1]));
        Figure::new(name, title, x, y).plane()
    }

    /// The point at these fractions of it, from its bottom left.
    pub fn at(self, fractions: Point) -> Point {
        [0, 1].map(|i| self.0[i][0] + fractions[i] * (self.0[i][1] - self.0[i][0]))
    }

    pub fn contains(self, point: Point) -> bool {
        (0..2).all(|i| (self.0[i][0]..=self.0[i][1]).contains(&point[i]))
    }

    pub fn height(self) -> f64 {
        self.0[1][1] - self.0[1][0]
    }

    /// How far from the origin its furthest side lies.
    pub fn reach(self) -> f64 {
        self.0.as_flattened().iter().fold(0.0, |reach, end| end.abs().max(reach))
    }
}
