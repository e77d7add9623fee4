//! The frame and its axes.

use super::{Align, Paint, Picture, Rect, Shape, Text};
use crate::figure::{Axis, Figure, Mark, Point, Role};

const TOP: f64 = 28.0;
const RIGHT: f64 = 13.0;
const BOTTOM: f64 = 40.0;
/// Fits the usual tick labels, so that the frame holds still while they change.
const LEFT: f64 = 42.0;
const LEFT_OF_SQUARE: f64 = 28.0;
const TICK: f64 = 4.0;
/// Pixels for each tick, across and up.
const TICK_ROOM: Point = [46.0, 36.0];
/// The widths that bars may take beside a square frame, and their distance from it.
const ASIDE: std::ops::Range<f64> = 180.0..300.0;
const ASIDE_GAP: f64 = 32.0;

/// Where the frame goes, and the room beside it for bars if there is any.
pub(super) fn frame(
    figure: &Figure,
    [width, height]: Point,
    font_size: f64,
) -> (Rect, Option<Rect>) {
    let tall = height - TOP - BOTTOM;
    let ticks = figure.y.ticks((tall / TICK_ROOM[1]) as usize);
    let widest = ticks.iter().map(|(_, text)| Text::width(text, font_size)).fold(0.0, f64::max);
    let usual = if figure.square { LEFT_OF_SQUARE } else { LEFT };
    let left = (widest + TICK + 5.0).ceil().clamp(usual, width / 3.0);
    let wide = width - left - RIGHT;
    if !figure.square {
        return (Rect::new([left, TOP], [wide, tall]), None);
    }
    let side = wide.min(tall).floor();
    let spare = wide - side;
    let has_bars = figure.marks.iter().any(|mark| matches!(mark, Mark::Bars(_)));
    let aside = (spare - ASIDE_GAP).min(ASIDE.end);
    if has_bars && aside >= ASIDE.start {
        let frame = Rect::new([left, TOP], [side; 2]);
        (frame, Some(Rect::new([frame.right + ASIDE_GAP, TOP], [aside, side])))
    } else {
        (Rect::new([left + (spare / 2.0).floor(), TOP], [side; 2]), None)
    }
}

impl Picture {
    pub(super) fn add_axes(&mut self) {
        let (frame, size) = (self.frame, self.font_size);
        let rule = |from: Point, to: Point, opacity: f64| {
            Shape::stroke([from, to], Paint(Role::Axis, opacity), 1.0)
        };
        // Half-pixel positions keep hairlines sharp.
        let sharp = |position: f64| position.floor() + 0.5;
        let (left, bottom) = (sharp(frame.left - 1.0), sharp(frame.bottom));
        // The grid of a plane is only its two axes through the origin.
        let is_plane = frame.width() == frame.height();
        let grid = |axis: &Axis, value: f64| match (
            value == 0.0 && axis.is_linear() && axis.lo < 0.0,
            is_plane,
        ) {
            (true, _) => Some(0.22),
            (false, false) => Some(0.09),
            (false, true) => None,
        };

        let mut shapes = Vec::new();
        let mut last_end = f64::NEG_INFINITY;
        for (value, text) in self.x.ticks((frame.width() / TICK_ROOM[0]) as usize + 1) {
            let x = sharp(frame.pixel([self.x.fraction(value), 0.0])[0].min(frame.right - 0.5));
            shapes.push(rule([x, bottom], [x, bottom + TICK], 0.6));
            if value == 0.0 || !self.x.is_linear() {
                shapes.extend(
                    grid(&self.x, value).map(|opacity| rule([x, frame.top], [x, bottom], opacity)),
                );
            }
            let half = Text::width(&text, size) / 2.0;
            let centre = x.min(self.size[0] - half);
            if centre - half > last_end + 3.0 {
                shapes.push(Text::new(text, [centre, bottom + 14.0], Align::Middle, size).into());
                last_end = centre + half;
            }
        }
        for (value, text) in self.y.ticks((frame.height() / TICK_ROOM[1]) as usize) {
            let y = sharp(frame.pixel([0.0, self.y.fraction(value)])[1]);
            shapes.push(rule([left - TICK, y], [left, y], 0.6));
            shapes.extend(
                grid(&self.y, value).map(|opacity| rule([left, y], [frame.right, y], opacity)),
            );
            shapes.push(Text::new(text, [left - TICK - 3.0, y], Align::End, size).into());
        }
        for [from, to] in stretches(&self.x) {
            shapes.push(rule(
                [frame.pixel([from, 0.0])[0], bottom],
                [frame.pixel([to, 0.0])[0], bottom],
                0.6,
            ));
        }
        for [from, to] in stretches(&self.y) {
            shapes.push(rule(
                [left, frame.pixel([0.0, from])[1]],
                [left, frame.pixel([0.0, to])[1]],
                0.6,
            ));
        }
        let below = [frame.left.midpoint(frame.right), bottom + 31.0];
        shapes.push(Text::new(&self.x.title, below, Align::Middle, size + 1.0).into());
        let above = [(frame.left - LEFT).max(0.0) + if is_plane { 10.0 } else { 0.0 }, 11.0];
        shapes.push(Text::new(&self.y.title, above, Align::Start, size + 1.0).into());
        self.shapes.extend(shapes);
    }
}

/// The axis line breaks between the strip for zero and the rest.
fn stretches(axis: &Axis) -> Vec<[f64; 2]> {
    if axis.has_zero_strip() {
        vec![[Axis::ZERO_STRIP.start, Axis::ZERO_STRIP.end], [Axis::AFTER_ZERO, 1.0]]
    } else {
        vec![[0.0, 1.0]]
    }
}
