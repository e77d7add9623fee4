//! The prior's level surface ∏(b + wᵢ²/2) = constant, inside the box |wᵢ| ≤ 8.
//!
//! In the coordinates yᵢ = log(1 + wᵢ²/2b) each octant of it is a flat triangle, Σyᵢ = level, whose
//! corners the box cuts off. So a straight line in y never leaves the surface.

use std::f64::consts::PI;

use super::camera::{Camera, Vector};
use super::patch::{GAP, Node, Patch};
use crate::figure::Point;
use crate::numerics::linspace;

pub const BOX: f64 = 8.0;
/// The arms are never shorter than this. At `STARRY_B` that makes the plainest star.
const SHORTEST_ARM: f64 = 6.5;
const STARRY_B: f64 = 0.25;
/// Stands in for b = 0: the sheets are then far thinner than a pixel.
const LEAST_B: f64 = 1e-30;
/// Steps of the mesh: along a spoke, along a cut by the box, and along half a web's edge.
const SPOKE_STEPS: usize = 12;
const CUT_STEPS: usize = 8;
const WEB_STEPS: usize = 10;
/// Trial points along a line, among which its nodes are spaced.
const TRIALS: usize = 40;
/// A radian of bending needs as many nodes as this much length.
const LENGTH_PER_RADIAN: f64 = 3.0;
/// The six orders of the axes, each the mirror image of the last, which go once round an octant.
const WEDGES: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [2, 0, 1], [2, 1, 0], [1, 2, 0], [0, 2, 1]];

#[derive(Debug, Clone, Copy)]
pub struct Star {
    b: f64,
    /// Σyᵢ on the surface.
    level: f64,
}

impl Star {
    /// The smallest that holds an ellipsoid with these semi-axes, unless that is too small to show
    /// the prior's shape.
    pub fn holding(b: f64, semi_axes: Vector) -> Self {
        let star = Self { b: b.max(LEAST_B), level: 0.0 };
        Self { level: star.least_level().max(star.highest_level_on(semi_axes)), ..star }
    }

    /// Below `STARRY_B` the constant falls as √b, as it does round a pancake, so webs grow for any data.
    fn least_level(self) -> f64 {
        let blunt = Self { b: self.b.max(STARRY_B), ..self };
        // The constant is b³ exp(level).
        blunt.y(SHORTEST_ARM) + (3.0 - 0.5) * (blunt.b / self.b).ln()
    }

    /// Shares out Σ(wᵢ/semi-axisᵢ)² = 1 by water-filling, among the one, two or three longest axes.
    fn highest_level_on(self, semi_axes: Vector) -> f64 {
        let mut floors: [f64; 3] = semi_axes.map(|length| 2.0 * self.b / (length * length)).into();
        floors.sort_by(f64::total_cmp);
        let filled = |floors: &[f64]| {
            let water = (1.0 + floors.iter().sum::<f64>()) / floors.len() as f64;
            let is_covered = floors.iter().all(|&floor| floor < water);
            if is_covered { floors.iter().map(|floor| (water / floor).ln()).sum() } else { 0.0 }
        };
        (1..=3).map(|count| filled(&floors[..count])).fold(0.0, f64::max)
    }

    fn y(self, w: f64) -> f64 {
        (w * w / (2.0 * self.b)).ln_1p()
    }

    fn w(self, y: f64) -> f64 {
        (2.0 * self.b * y.max(0.0).exp_m1()).sqrt()
    }

    #[cfg(test)]
    pub fn holds(self, w: Vector) -> bool {
        w.map(|w| self.y(w)).sum() <= self.level
    }

    /// How far the arms reach within the box.
    pub fn tip(self) -> f64 {
        self.w(self.level.min(self.y(BOX)))
    }

    pub fn is_cut(self) -> bool {
        self.level > self.y(BOX)
    }

    /// Whether its waist lies outside the straight line from tip to tip.
    pub fn is_rounded(self) -> bool {
        2.0 * self.w(self.level / 2.0) >= self.w(self.level)
    }

    /// Positive where the line from `w` to the reader passes through no web, and about as large as
    /// the distance by which it misses them.
    pub fn sight(self, w: Vector, eye: Vector) -> f64 {
        /// More than a mesh's step, so that no edge of sight depends on distances beyond it.
        const CLEAR: f64 = 1.0;
        let past_web = |i: usize| {
            let ahead = w[i] * eye[i].signum();
            if ahead >= CLEAR || eye[i] == 0.0 {
                return CLEAR;
            }
            let crossing = (w - eye * (w[i] / eye[i])).abs();
            let (one, other) = (crossing[(i + 1) % 3], crossing[(i + 2) % 3]);
            let (long, short) = (one.max(other), one.min(other));
            let beside = short - self.w(self.level - self.y(long));
            ahead.max(beside).max(long - self.tip())
        };
        (0..3).map(past_web).fold(CLEAR, f64::min)
    }

    /// The point of the surface at `y`, and its outward normal.
    fn vertex(self, y: Vector) -> [Vector; 2] {
        let w = y.map(|y| self.w(y));
        [w, w.map(|w| w / (self.b + w * w / 2.0)).normalize()]
    }

    /// Points of a straight line in y, closest where the surface bends most.
    fn spread(self, from: Vector, to: Vector, steps: usize) -> Vec<Vector> {
        // Near y = 0 the weight goes as √y, which this easing undoes.
        let at = |t: f64| from.lerp(&to, (1.0 - (PI * t).cos()) / 2.0);
        let trials: Vec<_> = linspace(0.0, 1.0, TRIALS + 1).map(|t| self.vertex(at(t))).collect();
        let mut lengths = vec![0.0];
        for (pair, place) in trials.windows(2).zip(0..) {
            let [moved, bent] = [0, 1].map(|i| (pair[1][i] - pair[0][i]).norm());
            lengths.push(lengths[place] + moved + LENGTH_PER_RADIAN * bent + f64::EPSILON);
        }
        let inner = (1..steps).map(|step| {
            let length = lengths[TRIALS] * step as f64 / steps as f64;
            let past = lengths.partition_point(|&it| it < length).clamp(1, TRIALS);
            let short = (lengths[past] - length) / (lengths[past] - lengths[past - 1]);
            at((past as f64 - short) / TRIALS as f64)
        });
        [from].into_iter().chain(inner).chain([to]).collect()
    }

    /// Where the box cuts the wedge w₁ ≥ w₂ ≥ w₃, from the diagonal w₂ = w₃ to a corner.
    fn cut(self, corner: Vector) -> Vec<Vector> {
        /// A cut this long in y is flat to half a degree from its middle on, a pixel or so from the crease.
        const SHARP_FROM: f64 = 10.0;
        let middle = corner.y.midpoint(corner.z);
        let diagonal = Vector::new(corner.x, middle, middle);
        if corner.y - middle < SHARP_FROM {
            return self.spread(diagonal, corner, CUT_STEPS);
        }
        // Without a node there, a sharp crease's shade would smear across the sheet.
        let flat = diagonal.lerp(&corner, 0.5);
        [self.spread(diagonal, flat, CUT_STEPS / 2), vec![corner]].concat()
    }

    pub fn mesh(self) -> Mesh {
        let wall = self.y(BOX);
        // At three times that it fills the box.
        let level = self.level.min(3.0 * wall);
        let (arm, web) = (level.min(wall), level / 2.0);
        let rest = level - arm;
        // A wedge's rim runs along the cut to this corner, and then along a web's edge.
        let corner = Vector::new(arm, rest.min(arm), (rest - arm).max(0.0));
        let mut rim = if self.is_cut() { self.cut(corner) } else { vec![corner] };
        let cut = rim.iter().map(|&y| self.vertex(y)[0]).collect();
        if web < wall {
            rim.extend(&self.spread(corner, Vector::new(web, web, 0.0), WEB_STEPS)[1..]);
        }
        let spoke = |&end: &Vector| {
            let line = self.spread(Vector::repeat(level / 3.0), end, SPOKE_STEPS);
            line.into_iter().map(|y| self.vertex(y)).collect()
        };
        let wedge: Vec<Vec<[Vector; 2]>> = rim.iter().map(spoke).collect();
        let mut octant = Vec::new();
        for (place, order) in WEDGES.into_iter().enumerate() {
            let last = wedge.len() - 1;
            for step in usize::from(place > 0)..=last {
                let spoke = &wedge[if place % 2 == 0 { step } else { last - step }];
                let reorder = |v: Vector| Vector::from(order.map(|i| v[i]));
                octant.extend(spoke.iter().map(|vertex| vertex.map(reorder)));
            }
        }
        Mesh { star: self, octant, cut }
    }
}

/// The part of a star where every weight is positive. The rest is its mirror images.
pub struct Mesh {
    star: Star,
    /// Points and their normals, spoke by spoke.
    octant: Vec<[Vector; 2]>,
    /// An eighth of the outline of the cut at w₁ = 8, from its diagonal.
    cut: Vec<Vector>,
}

impl Mesh {
    /// The octant with these signs.
    pub fn patch(&self, signs: Vector, camera: &Camera) -> Patch {
        let camera = camera.mirrored(signs);
        let node = |&[w, normal]: &[Vector; 2]| Node {
            at: camera.project(w),
            shade: camera.shade(normal),
            sight: camera.facing(normal),
        };
        Patch::new(self.octant.iter().map(node).collect(), SPOKE_STEPS + 1)
    }

    /// The webs' edges, with gaps where they are out of sight. Each is Figure 2's star.
    pub fn ribs(&self, camera: &Camera) -> Vec<Point> {
        /// Lifts a rib off its own web.
        const LIFT: f64 = 1e-3;
        let rim = self.octant.iter().skip(SPOKE_STEPS).step_by(SPOKE_STEPS + 1);
        let mut points = Vec::new();
        for camera in camera.octants().map(|signs| camera.mirrored(signs)) {
            points.extend(rim.clone().map(|&[w, normal]| {
                // Two octants share each rib, and the nearer one draws it.
                let is_seen = (0..3).any(|i| w[i] == 0.0 && camera.eye[i].is_sign_positive())
                    && camera.facing(normal) > 0.0
                    && self.star.sight(w + camera.eye * LIFT, camera.eye) > 0.0;
                if is_seen { camera.project(w) } else { GAP }
            }));
            points.push(GAP);
        }
        points
    }

    /// The flat face that the box leaves on the reader's side of an axis, and its normal.
    pub fn cut(&self, axis: usize, camera: &Camera) -> (Vec<Point>, Vector) {
        let normal = Vector::ith(axis, camera.eye[axis].signum());
        let eighth = self.cut.iter().map(|w| [w[1], w[2]]);
        let quarter = eighth.clone().rev().chain(eighth.map(|[x, y]| [y, x]));
        let turns = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        let mut ring = Vec::new();
        for [cos, sin] in turns {
            ring.extend(quarter.clone().map(|[x, y]| {
                let mut w = normal * BOX;
                (w[(axis + 1) % 3], w[(axis + 2) % 3]) = (cos * x - sin * y, sin * x + cos * y);
                camera.project(w)
            }));
        }
        ring.extend(ring.first().copied());
        (ring, normal)
    }
}
