//! A figure as a small picture: its ink, with no words, ticks or handles.

use super::labels::Space;
use super::{Picture, Rect, axes};
use crate::figure::{Dots, Figure, Framing, Line, Mark, Motion, Point, Role};

/// Of the height, around a plot. A plane runs to the edges, as a map does.
const MARGIN: f64 = 0.09;

impl Picture {
    pub fn thumbnail(figure: &Figure, size: Point) -> Self {
        let is_plane = matches!(figure.framing, Framing::Plane | Framing::Bare);
        let margin = if is_plane { 0.0 } else { MARGIN * size[1] };
        let frame = Rect::new([margin; 2], size.map(|side| (side - 2.0 * margin).max(1.0)));
        let stretched = || [figure.x.clone(), figure.y.clone()];
        let [x, y] = if is_plane { axes::filling(figure, frame) } else { stretched() };
        let (axes, shapes, handles) = Default::default();
        let mut picture = Self { size, frame, axes, shapes, handles, x, y, font_size: 0.0 };
        let space = &mut Space::new(frame, frame.right);
        // Without their names, rows need a line to be seen as rows.
        for row in (0..).map(f64::from).take_while(|&row| figure.y.category(row).is_some()) {
            let ends = [0.0, 1.0].map(|side| [figure.x.value(side), row]);
            picture.add_line(&Line::guide(Role::Axis, ends), space);
        }
        for mark in &figure.marks {
            match mark {
                Mark::Line(line) => picture.add_line(line, space),
                Mark::Fill(fill) => picture.add_fill(fill, space),
                Mark::Dots(dots) => picture.add_dots(dots, space),
                // These are data, which happen to be movable.
                Mark::Handle(it) if it.role == Role::Data && it.motion != Motion::Turn => {
                    picture.add_dots(&Dots::new(it.role, it.symbol, [it.at]), space)
                }
                Mark::Handle(_) | Mark::Arrow(_) | Mark::Bars(_) | Mark::Label(_) => {}
            }
        }
        picture
    }
}
