//! The best Gaussian: a glassy shell, and once it is flat a solid core that the sheets can hide.

use std::f64::consts::FRAC_PI_2;

use nalgebra::Matrix3;

use super::camera::{Camera, Vector};
use super::ellipsoid::Ellipsoid;
use super::patch::Finish;
use crate::figure::{Dash, Dots, Figure, Fill, Line, Point, Role, Symbol};
use crate::numerics::linspace;

/// In standard deviations: its density there is 1/e of its peak, and a pancake just reaches the fit.
const RADIUS: f64 = std::f64::consts::SQRT_2;
/// Semi-axes are drawn between these: too thin to see, and far beyond the picture.
const DRAWN: [f64; 2] = [1e-4, 1e4];
/// As its thinnest semi-axis falls from this to 0, the core takes over from the shell.
const FLAT_BELOW: f64 = 1.5;
/// A semi-axis shorter than this is a few pixels, and lines must do the work of surfaces.
const SLIM_BELOW: f64 = 0.45;

pub struct Gaussian {
    pub semi_axes: Vector,
    shell: Ellipsoid,
    /// From 0 for a ball to 1 for a pancake.
    flatness: f64,
}

impl Gaussian {
    pub fn new(gamma: [f64; 3]) -> Self {
        let semi_axes = Vector::from(gamma).map(|gamma| RADIUS * gamma.sqrt());
        let drawn = semi_axes.map(|length| length.clamp(DRAWN[0], DRAWN[1]));
        let shell = Ellipsoid { centre: Vector::zeros(), axes: Matrix3::from_diagonal(&drawn) };
        Self { semi_axes, shell, flatness: thinness(drawn.min(), FLAT_BELOW) }
    }

    /// The quarter of the core that lies on the far wall of an octant, if one does.
    pub fn draw_core(&self, figure: &mut Figure, signs: Vector, camera: &Camera) {
        let thin = self.semi_axes.imin();
        if self.flatness == 0.0 || signs[thin] != camera.eye[thin].signum() {
            return;
        }
        let [one, other] = [1, 2].map(|step| (thin + step) % 3);
        let [one, other] = [one, other].map(|i| self.shell.axes.column(i) * signs[i]);
        let arc: Vec<Point> = linspace(0.0, FRAC_PI_2, 17)
            .map(|angle| camera.project(one * angle.cos() + other * angle.sin()))
            .collect();
        // A needle has no area to catch the eye, so it gets more ink.
        let slimness = thinness(one.norm().min(other.norm()), SLIM_BELOW);
        let opacity = (0.4 + 0.4 * slimness) * self.flatness;
        let quarter = Fill::new(Role::Bound, opacity, arc.iter().copied().chain([[0.0; 2]]));
        figure.add(Fill { backing: 0.9 * self.flatness, ..quarter });
        let rim = Line::new(Role::Bound, arc).dash(Dash::Solid).width(2.25 + 2.0 * slimness);
        figure.add(rim.opacity(self.sharpness()));
    }

    /// How far the core's rim has come to be the silhouette.
    fn sharpness(&self) -> f64 {
        thinness(self.semi_axes.min(), SLIM_BELOW)
    }

    pub fn draw_shell(&self, figure: &mut Figure, camera: &Camera) {
        let roundness = 1.0 - self.flatness;
        let finish = Finish {
            role: Role::Bound,
            backing: 0.6 * roundness,
            tones: [0.13 + 0.07 * roundness, 0.13 + 0.72 * roundness],
            coats: 1 + (15.0 * roundness) as usize,
        };
        figure.extend(self.shell.patch(camera, &|_| 1.0).coats(finish));
        let girdles = (0..3).map(|axis| self.shell.girdle(axis, camera));
        figure.extend(girdles.map(|girdle| Line::guide(Role::Bound, girdle).opacity(0.45)));
        let outline = Line::new(Role::Bound, self.shell.silhouette(camera)).dash(Dash::Solid);
        let opacity = 1.0 - 0.5 * self.sharpness();
        figure.add(outline.width(1.5).opacity(opacity).named("best Gaussian"));
        if self.semi_axes.max() < SLIM_BELOW {
            figure.add(Dots::new(Role::Bound, Symbol::Dot, [[0.0; 2]]).radius(5.0));
        }
    }
}

/// 1 for a length of 0, easing to 0 at `limit`.
fn thinness(length: f64, limit: f64) -> f64 {
    (1.0 - (length / limit).powi(2)).max(0.0)
}
