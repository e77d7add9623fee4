//! Where the reader looks from, and the parallel projection that follows.

use nalgebra::Vector3;

use crate::controls::{Domain, Form, State};
use crate::figure::{Handle, Motion, Point, Role};
use crate::notation::{decimals, number};

/// A point or a direction in the space of the weights.
pub type Vector = Vector3<f64>;

const HANDLE: &str = "view";
/// A drag across the whole picture shows the far side.
const DEGREES_PER_UNIT: f64 = 8.0;
/// Towards the lamp, which moves with the reader: right, up and out of the picture.
const LAMP: [f64; 3] = [0.36, 0.64, 0.68];
/// Shade goes on deepening past the edge of the light, so that the dark side keeps its form.
const DARKEST_COSINE: f64 = -0.6;

#[derive(Debug, Clone, Copy)]
pub struct Camera {
    /// In degrees, about the w₃ axis.
    turn: f64,
    /// In degrees, above the sheet w₃ = 0.
    tilt: f64,
    right: Vector,
    up: Vector,
    /// Towards the reader.
    pub eye: Vector,
    lamp: Vector,
}

impl Camera {
    pub fn declare(form: &mut Form) -> Self {
        form.group("View", Role::Compare);
        let turn = form.linear("turn", "turn", -179.0..=180.0, 1.0).hint("degrees").default(27.0);
        let tilt = form.linear("tilt", "tilt", -90.0..=90.0, 1.0).hint("degrees");
        let tilt = tilt.accepting(Domain::Between(-90.0, 90.0)).default(20.0);
        form.selectors(&["turn", "tilt"]);
        Self::new(turn, tilt)
    }

    /// At 0 and 0 the w₂ axis points at the reader.
    pub fn new(turn: f64, tilt: f64) -> Self {
        let ((sin, cos), (rise, level)) =
            (turn.to_radians().sin_cos(), tilt.to_radians().sin_cos());
        let (right, eye) =
            (Vector::new(-cos, sin, 0.0), Vector::new(sin * level, cos * level, rise));
        let up = eye.cross(&right);
        Self { turn, tilt, right, up, eye, lamp: right * LAMP[0] + up * LAMP[1] + eye * LAMP[2] }
    }

    pub fn project(&self, w: Vector) -> Point {
        [dot(&self.right, &w), dot(&self.up, &w)]
    }

    /// From 0 where a surface faces the lamp to about 1 where it faces away.
    pub fn shade(&self, normal: Vector) -> f64 {
        (1.0 - dot(&self.lamp, &normal)) / (1.0 - DARKEST_COSINE)
    }

    /// Positive where a surface faces the reader.
    pub fn facing(&self, normal: Vector) -> f64 {
        dot(&self.eye, &normal)
    }

    /// Sees the positive octant as this one sees the octant with these signs.
    pub fn mirrored(&self, signs: Vector) -> Self {
        let [right, up, eye, lamp] =
            [self.right, self.up, self.eye, self.lamp].map(|it| it.component_mul(&signs));
        Self { right, up, eye, lamp, ..*self }
    }

    /// The signs of the weights in each octant, with every octant after those that it can hide.
    /// The furthest is left out, since all of the star there faces away.
    pub fn octants(&self) -> [Vector; 7] {
        let near = self.eye.map(f64::signum);
        [6, 5, 3, 4, 2, 1, 0]
            .map(|far| Vector::from_fn(|i, _| if far >> i & 1 == 1 { -near[i] } else { near[i] }))
    }

    pub fn angles(&self) -> String {
        format!("turned {}° and tilted {}°", number(self.turn), number(self.tilt))
    }

    pub fn handle(&self, at: Point) -> Handle {
        Handle::new(HANDLE, Role::Axis, Motion::Turn, at).named("The view", self.angles())
    }

    /// The near side follows the hand.
    pub fn drag(&self, handle: &str, [right, up]: Point, state: &mut State) {
        if handle == HANDLE {
            let turn = 180.0 - (180.0 - self.turn - DEGREES_PER_UNIT * right).rem_euclid(360.0);
            let tilt = (self.tilt - DEGREES_PER_UNIT * up).clamp(-90.0, 90.0);
            state.set_number("turn", decimals(turn, 1));
            state.set_number("tilt", decimals(tilt, 1));
        }
    }
}

/// Runs for every node of a mesh, and nalgebra's own is slow in an engine optimised for size.
#[inline(always)]
fn dot(u: &Vector, v: &Vector) -> f64 {
    u.x * v.x + u.y * v.y + u.z * v.z
}
