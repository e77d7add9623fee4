//! The wall: the variances below b, which the hyperprior all but rules out.

use crate::figure::{Figure, Fill, Line, Role};

const OPACITY: f64 = 0.13;

/// Across these of the figure's axes, each of which is a γ with a slot for 0.
pub fn draw(figure: &mut Figure, b: f64, is_across: [bool; 2]) {
    if b == 0.0 {
        return;
    }
    let axes = [&figure.x, &figure.y];
    let [x, y] = [0, 1].map(|i| if is_across[i] { axes[i].fraction(b).min(1.0) } else { 0.0 });
    let ring = [[0.0, 0.0], [1.0, 0.0], [1.0, y], [x, y], [x, 1.0], [0.0, 1.0]];
    figure.add(Fill { in_frame: true, ..Fill::new(Role::Prior, OPACITY, ring) });
    let (right, top) = (figure.x.hi, figure.y.hi);
    let face = match is_across {
        [true, true] => vec![[b, top], [b, b], [right, b]],
        _ => vec![[b, top], [b, figure.y.lo]],
    };
    figure.add(Line::new(Role::Prior, face).width(2.5).named("the wall at b"));
}
