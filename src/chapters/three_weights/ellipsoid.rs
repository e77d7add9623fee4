//! The level surface of a Gaussian, as the camera sees it.

use std::f64::consts::{FRAC_PI_2, TAU};

use nalgebra::Matrix3;

use super::camera::{Camera, Vector};
use super::patch::{Node, Patch};
use crate::figure::Point;
use crate::numerics::linspace;

/// Enough to keep chords within a third of a pixel of the curve at the sizes drawn.
const SPOKES: usize = 49;
const PER_SPOKE: usize = 9;

/// The unit ball, stretched by `axes` and moved to `centre`.
pub struct Ellipsoid {
    pub centre: Vector,
    /// Its columns are conjugate semi-axes, none of them 0.
    pub axes: Matrix3<f64>,
}

impl Ellipsoid {
    /// The half that faces the reader. `sight` is positive at the points that nothing hides.
    pub fn patch(&self, camera: &Camera, sight: &dyn Fn(Vector) -> f64) -> Patch {
        let (normals, [pole, across, up]) = (self.normals(), self.bearings(camera));
        let rings: Vec<_> = linspace(0.0, FRAC_PI_2, PER_SPOKE).map(f64::sin_cos).collect();
        let mut nodes = Vec::with_capacity(SPOKES * PER_SPOKE);
        for outwards in circle(across, up) {
            nodes.extend(rings.iter().map(|&(sin, cos)| {
                let unit = pole * cos + outwards * sin;
                let (w, normal) = (self.centre + self.axes * unit, (normals * unit).normalize());
                Node { at: camera.project(w), shade: camera.shade(normal), sight: sight(w) }
            }));
        }
        Patch::new(nodes, PER_SPOKE)
    }

    pub fn silhouette(&self, camera: &Camera) -> Vec<Point> {
        let [_, across, up] = self.bearings(camera);
        circle(across, up).map(|unit| self.project(unit, camera)).collect()
    }

    /// The near half of the ellipse that goes round one of its axes.
    pub fn girdle(&self, axis: usize, camera: &Camera) -> Vec<Point> {
        let ([pole, ..], normal) = (self.bearings(camera), Vector::ith(axis, 1.0));
        let end =
            pole.cross(&normal).try_normalize(0.0).unwrap_or(Vector::ith((axis + 1) % 3, 1.0));
        let half = circle(end, normal.cross(&end)).take(SPOKES / 2 + 1);
        half.map(|unit| self.project(unit, camera)).collect()
    }

    fn project(&self, unit: Vector, camera: &Camera) -> Point {
        camera.project(self.centre + self.axes * unit)
    }

    /// Takes a point of the unit ball to the direction of the normal there.
    fn normals(&self) -> Matrix3<f64> {
        let cofactors =
            |i: usize| self.axes.column((i + 1) % 3).cross(&self.axes.column((i + 2) % 3));
        Matrix3::from_columns(&[0, 1, 2].map(cofactors))
    }

    /// On the unit ball: the middle of the half in sight, and two directions at right angles to it.
    fn bearings(&self, camera: &Camera) -> [Vector; 3] {
        let pole = (self.normals().transpose() * camera.eye).normalize();
        let across = pole.cross(&Vector::ith(pole.iamin(), 1.0)).normalize();
        [pole, across, pole.cross(&across)]
    }
}

fn circle(across: Vector, up: Vector) -> impl Iterator<Item = Vector> {
    linspace(0.0, TAU, SPOKES).map(move |angle| across * angle.cos() + up * angle.sin())
}
