//! The frame and its axes.

use std::ops::Range;

use super::{Align, COMPACT_BELOW, Paint, Picture, Rect, Shape, Text, bars};
use crate::figure::{Axis, Figure, Mark, Point, Role};

/// The room around a frame.
struct Margins {
    top: f64,
    right: f64,
    bottom: f64,
    /// Fits the usual tick labels, so that the frame holds still while they change.
    left: f64,
    left_of_square: f64,
}

impl Margins {
    fn at(width: f64) -> Self {
        if width < COMPACT_BELOW {
            Self { top: 24.0, right: 7.0, bottom: 34.0, left: 24.0, left_of_square: 22.0 }
        } else {
            Self { top: 30.0, right: 13.0, bottom: 42.0, left: 42.0, left_of_square: 28.0 }
        }
    }
}

const TICK: f64 = 4.0;
/// Pixels for each tick, across and up.
const TICK_ROOM: Point = [46.0, 42.0];
const PLANE_TICK_ROOM: f64 = 27.0;

/// Where the frame goes, and the room beside it for bars if there is any.
pub(super) fn frame(
    figure: &Figure,
    [width, height]: Point,
    font_size: f64,
) -> (Rect, Option<Rect>) {
    let margins @ Margins { top, .. } = Margins::at(width);
    let tall = height - top - margins.bottom;
    let ticks = figure.y.ticks((tall / TICK_ROOM[1]) as usize);
    let widest = ticks.iter().map(|(_, text)| Text::width(text, font_size)).fold(0.0, f64::max);
    let usual = if figure.square { margins.left_of_square } else { margins.left };
    let left = (widest + TICK + 5.0).ceil().clamp(usual, width / 3.0);
    let wide = width - left - margins.right;
    if !figure.square {
        return (Rect::new([left, top], [wide, tall]), None);
    }
    let side = wide.min(tall).floor();
    let spare = wide - side;
    let has_bars = figure.marks.iter().any(|mark| matches!(mark, Mark::Bars(_)));
    let at_left = Rect::new([left, top], [side; 2]);
    match bars::room_beside(at_left, spare).filter(|_| has_bars) {
        Some(room) => (at_left, Some(room)),
        None => (Rect::new([left + (spare / 2.0).floor(), top], [side; 2]), None),
    }
}

/// The figure's linear axes, widened about their middles to fill `size` at equal scales.
pub(super) fn filling(Figure { x, y, .. }: &Figure, size: Point) -> [Axis; 2] {
    let per_pixel = ((x.hi - x.lo) / size[0]).max((y.hi - y.lo) / size[1]);
    [(x, size[0]), (y, size[1])].map(|(axis, pixels)| {
        let (middle, half) = (axis.lo.midpoint(axis.hi), per_pixel * pixels / 2.0);
        Axis::linear("", middle - half..middle + half)
    })
}

impl Picture {
    pub(super) fn add_axes(&mut self) {
        let (frame, size) = (self.frame, self.font_size);
        let margins = Margins::at(self.size[0]);
        let is_plane = frame.width() == frame.height();
        let most = if is_plane {
            [(frame.width() / if self.x.is_linear() { PLANE_TICK_ROOM } else { TICK_ROOM[1] })
                as usize; 2]
        } else {
            [(frame.width() / TICK_ROOM[0]) as usize + 1, (frame.height() / TICK_ROOM[1]) as usize]
        };
        // Half-pixel positions keep hairlines sharp.
        let sharp = |position: f64| position.floor() + 0.5;
        let (left, bottom) = (sharp(frame.left - 1.0), sharp(frame.bottom));
        let across = Ruler {
            axis: &self.x,
            ticks: self.x.ticks(most[0]),
            place: &|t, depth| {
                [sharp(frame.pixel([t, 0.0])[0].min(frame.right - 0.5)), bottom - depth]
            },
        };
        let up = Ruler {
            axis: &self.y,
            ticks: self.y.ticks(most[1]),
            place: &|t, depth| [left + depth, sharp(frame.pixel([0.0, t])[1])],
        };
        let mut shapes =
            across.lines(frame.height(), !is_plane && !self.x.is_linear(), self.x.crosses_zero());

        let mut last_end = f64::NEG_INFINITY;
        for ([x, y], text) in across.labels(-margins.bottom / 3.0) {
            let half = Text::width(text, size) / 2.0;
            let centre = x.min(self.size[0] - half).max(half);
            if centre - half > last_end + 3.0 {
                shapes.push(Text::new(text, [centre, y], Align::Middle, size).into());
                last_end = centre + half;
            }
        }
        let below = [
            frame.left.midpoint(frame.right),
            bottom + margins.bottom - 11.0 * size.min(12.0) / 12.0,
        ];
        shapes.push(Text::new(&self.x.title, below, Align::Middle, size + 1.0).into());

        let mut upright =
            up.lines(frame.width(), !is_plane, self.x.crosses_zero() && self.y.crosses_zero());
        upright.extend(
            up.labels(-TICK - 3.0).map(|(at, text)| Text::new(text, at, Align::End, size).into()),
        );
        let above = [
            (frame.left - margins.left).max(0.0) + if is_plane { 10.0 } else { 0.0 },
            margins.top - 19.0_f64.min(1.5 * size + 1.0),
        ];
        upright.push(Text::new(&self.y.title, above, Align::Start, size + 1.0).into());
        self.axes = [shapes, upright];
    }
}

/// One axis, whichever way it runs.
struct Ruler<'a> {
    axis: &'a Axis,
    ticks: Vec<(f64, String)>,
    /// The pixel at a fraction along the axis and a depth into the frame.
    place: &'a dyn Fn(f64, f64) -> Point,
}

impl Ruler<'_> {
    fn labels(&self, depth: f64) -> impl Iterator<Item = (Point, &str)> {
        self.ticks.iter().map(move |(value, text)| {
            ((self.place)(self.axis.fraction(*value), depth), text.as_str())
        })
    }

    fn lines(&self, frame_depth: f64, has_grid: bool, marks_zero: bool) -> Vec<Shape> {
        let Self { axis, place, .. } = *self;
        let fractions = || self.ticks.iter().map(|(value, _)| axis.fraction(*value));
        let hairline = |points: Vec<Point>, opacity: f64| {
            Shape::stroke(points, Paint(Role::Axis, opacity), 1.0)
        };
        // Each path costs several calls into the browser, so parallel lines are drawn as one comb.
        let tooth = |t: f64, depth: f64| [place(t, 0.0), place(t, depth), place(t, 0.0)];
        let mut lines = Vec::new();
        if has_grid {
            lines.push(hairline(fractions().flat_map(|t| tooth(t, frame_depth)).collect(), 0.05));
        }
        if marks_zero {
            lines.push(hairline(tooth(axis.fraction(0.0), frame_depth)[..2].to_vec(), 0.2));
        }
        // The line breaks after a strip for zero.
        let stretches = if axis.has_zero_strip() {
            vec![Axis::ZERO_STRIP, Axis::AFTER_ZERO..1.0]
        } else {
            vec![Range { start: 0.0, end: 1.0 }]
        };
        for Range { start, end } in stretches {
            let on_stretch = fractions().filter(|t| (start - 1e-6..end + 1e-6).contains(t));
            let teeth = on_stretch.flat_map(|t| tooth(t, -TICK));
            lines.push(hairline(
                [place(start, 0.0)].into_iter().chain(teeth).chain([place(end, 0.0)]).collect(),
                0.6,
            ));
        }
        lines
    }
}
