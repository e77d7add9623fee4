//! What lies under the pointer, and what a zoom about it would show.

use super::Picture;
use crate::figure::{Axis, Figure, Framing, Mark, Point, Role};
use crate::notation::{decimals, number};
use crate::numerics::argmax;

/// How near the pointer must come, in pixels.
const REACH: f64 = 10.0;
/// A point on a curve is what the reader means, so it counts as this much nearer.
const FAVOUR_OF_DOTS: f64 = 5.0;

/// Of a plane's height, in its own units. Past these its curves would show their corners.
const HEIGHTS: [f64; 2] = [0.1, 200.0];
/// How far from the origin the middle of a plane may be panned.
const FURTHEST: f64 = 500.0;

#[derive(Debug, Clone, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pointed {
    pub name: String,
    /// Its coordinates, in words. A picture without axes has none.
    pub value: String,
    pub role: Role,
    /// The pixel that they are of.
    pub x: f64,
    pub y: f64,
}

impl Picture {
    /// A plane's two ranges, once it is enlarged by `factor` about a pixel and then shifted.
    pub fn zoomed(&self, about: Point, factor: f64, [right, down]: Point) -> [f64; 4] {
        let height = self.y.hi - self.y.lo;
        let shrink = (height / factor).clamp(HEIGHTS[0], HEIGHTS[1].max(height)) / height;
        let per_pixel = shrink * height / self.frame.height();
        let places = 1 - per_pixel.log10().floor() as i32;
        let (fixed, shift) = (self.data_at(about), [-right * per_pixel, down * per_pixel]);
        let [x, y] = [(&self.x, 0), (&self.y, 1)].map(|(axis, i)| {
            let middle = fixed[i] + shrink * (axis.lo.midpoint(axis.hi) - fixed[i]) + shift[i];
            let half = shrink * (axis.hi - axis.lo) / 2.0;
            [-half, half].map(|end| decimals(middle.clamp(-FURTHEST, FURTHEST) + end, places))
        });
        [x[0], x[1], y[0], y[1]]
    }

    /// The nearest point of a named curve or dot, in the figure that this pictures.
    pub fn pointed_at(&self, figure: &Figure, pointer: Point) -> Option<Pointed> {
        let pixel = |point: Point| self.frame.pixel(self.fraction(point));
        let nearest = |(name, role, places, favour): (_, _, Vec<Point>, f64)| {
            let distance = |at: &Point| (at[0] - pointer[0]).hypot(at[1] - pointer[1]);
            let near = places
                .into_iter()
                .filter(|at| self.frame.nearest(*at) == *at && distance(at) < REACH);
            let at = argmax(near, |at| -distance(at))?;
            Some((name, role, at, distance(&at) - favour))
        };
        let candidates = figure.marks.iter().filter_map(|mark| match mark {
            Mark::Line(line) if !line.name.is_empty() => {
                let feet =
                    line.points.windows(2).map(|it| foot(pointer, pixel(it[0]), pixel(it[1])));
                Some((&line.name, line.role, feet.collect(), 2.0 * line.opacity))
            }
            Mark::Dots(dots) if !dots.name.is_empty() => {
                let places = dots.points.iter().copied().map(pixel);
                Some((&dots.name, dots.role, places.collect(), FAVOUR_OF_DOTS))
            }
            _ => None,
        });
        let (name, role, at @ [x, y], _) = argmax(candidates.filter_map(nearest), |it| -it.3)?;
        let readings = [(&self.x, self.frame.width()), (&self.y, self.frame.height())]
            .into_iter()
            .zip(self.data_at(at))
            .filter(|_| figure.framing != Framing::Bare)
            .map(|((axis, pixels), value)| reading(axis, value, pixels));
        Some(Pointed {
            name: name.to_string(),
            value: Vec::from_iter(readings).join(", "),
            role,
            x,
            y,
        })
    }
}

/// `w = 1.25`, where the trip to pixels and back has not turned a 0 into a speck.
fn reading(axis: &Axis, value: f64, pixels: f64) -> String {
    let is_speck = axis.is_linear() && value.abs() < 1e-6 * (axis.hi - axis.lo) / pixels;
    let text = axis.category(value).unwrap_or_else(|| number(if is_speck { 0.0 } else { value }));
    match axis.quantity.unwrap_or(&axis.title) {
        "" => text,
        name if name.contains(['=', ':']) => format!("{name}: {text}"),
        name => format!("{name} = {text}"),
    }
}

/// The point of a segment that is nearest to `point`.
fn foot(point: Point, from: Point, to: Point) -> Point {
    let along = [to[0] - from[0], to[1] - from[1]];
    let projection = (point[0] - from[0]) * along[0] + (point[1] - from[1]) * along[1];
    let share = (projection / (along[0] * along[0] + along[1] * along[1])).clamp(0.0, 1.0);
    [from[0] + share * along[0], from[1] + share * along[1]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::Line;

    #[test]
    fn a_zoom_keeps_the_point_under_the_pointer() {
        let plane = |[left, right, bottom, top]: [f64; 4]| {
            let figure = Figure::new(
                "f",
                "",
                Axis::linear("x", left..right),
                Axis::linear("y", bottom..top),
            );
            Picture::new(&figure.frameless(), [600.0, 400.0])
        };
        let (whole, pointer) = (plane([-5.0, 7.0, -3.0, 4.0]), [420.0, 130.0]);
        let near = plane(whole.zoomed(pointer, 2.0, [30.0, -20.0]));
        let (before, after) = (whole.data_at(pointer), near.data_at([450.0, 110.0]));
        assert!((before[0] - after[0]).hypot(before[1] - after[1]) < 0.01);
        assert!(((whole.y.hi - whole.y.lo) / (near.y.hi - near.y.lo) - 2.0).abs() < 0.01);
    }

    #[test]
    fn a_named_curve_gives_its_name_and_its_value() {
        let mut figure =
            Figure::new("f", "", Axis::linear("w", 0.0..4.0), Axis::linear("p", 0.0..8.0));
        figure.add(Line::new(Role::Prior, [[0.0, 0.0], [2.0, 4.0], [f64::NAN; 2]]).named("double"));
        figure.add(Line::new(Role::Data, [[0.0, 7.0], [4.0, 7.0]]));
        let picture = Picture::new(&figure, [500.0, 400.0]);
        let at = |point: Point| {
            let pointed = picture.pointed_at(&figure, picture.frame.pixel(picture.fraction(point)));
            pointed.map(|it| format!("{}: {}", it.name, it.value))
        };
        assert_eq!(at([1.5, 3.0]).unwrap(), "double: w = 1.5, p = 3");
        assert_eq!([at([3.0, 6.0]), at([1.0, 7.0])], [None, None]);
    }
}
