//! The one renderer, and the only code that imports plotters.

#[cfg(target_arch = "wasm32")]
pub mod canvas;
pub mod svg;

use std::ops::Range;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{Color, DrawingBackend, RGBColor, ShapeStyle};

use super::layout::{Paint, Shape, Text};
use super::{Dash, Point, Role, Theme};
use crate::Error;

/// Plotters has integer coordinates, so everything is drawn this much larger and scaled back.
const OVERSAMPLE: f64 = 8.0;
/// The outline of strong text, in CSS pixels.
const HALO: f64 = 3.5;
/// The opacity of the other roles while one is highlighted.
const DIMMED: f64 = 0.18;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Look {
    pub theme: Theme,
    pub highlight: Option<Role>,
}

impl Look {
    fn opacity(self, role: Role) -> f64 {
        let stands_out = self
            .highlight
            .is_none_or(|chosen| [chosen, Role::Axis, Role::Background].contains(&role));
        if stands_out { 1.0 } else { DIMMED }
    }
}

/// A canvas or an SVG document.
trait Surface {
    /// Draws a shape other than text, with this oversampled dash pattern.
    fn shape(&mut self, shape: &Shape, dashes: Option<[f64; 2]>, look: Look) -> Result<(), Error>;
    fn text(&mut self, text: &Text, look: Look) -> Result<(), Error>;
}

/// Text goes on top, grouped by font, since changing a canvas's font is slow.
fn paint<'a>(
    surface: &mut impl Surface,
    shapes: impl Iterator<Item = &'a Shape>,
    look: Look,
) -> Result<(), Error> {
    let mut texts = Vec::new();
    for shape in shapes {
        // In line widths. Dots are square, because round caps are slow to rasterise.
        let dashes = |pattern: [f64; 2], width: f64| Some(pattern.map(|x| x * width * OVERSAMPLE));
        match *shape {
            Shape::Text(ref text) => texts.push(text),
            Shape::Path { dash: Dash::Dashed, width, .. } => {
                surface.shape(shape, dashes([3.0, 1.75], width), look)?
            }
            Shape::Path { dash: Dash::Dotted, width, .. } => {
                surface.shape(shape, dashes([1.0, 1.625], width), look)?
            }
            _ => surface.shape(shape, None, look)?,
        }
    }
    texts.sort_by(|one, other| one.strong.cmp(&other.strong).then(one.size.total_cmp(&other.size)));
    texts.into_iter().try_for_each(|text| surface.text(text, look))
}

/// Any shape but text, through plotters.
fn draw(backend: &mut impl DrawingBackend, shape: &Shape, look: Look) -> Result<(), Error> {
    let pixel = |&[x, y]: &Point| (oversampled(x) as i32, oversampled(y) as i32);
    let drawn = match shape {
        Shape::Path { points, paint, width, .. } => {
            backend.draw_path(points.iter().map(pixel), &look.style(*paint, *width))
        }
        Shape::Polygon { points, paint } => {
            backend.fill_polygon(points.iter().map(pixel), &look.style(*paint, 0.0))
        }
        Shape::Circle { centre, radius, paint, width } => {
            let style = look.style(*paint, width.unwrap_or(0.0));
            backend.draw_circle(pixel(centre), oversampled(*radius) as u32, &style, width.is_none())
        }
        Shape::Text(_) => Ok(()),
    };
    drawn.map_err(|error| Error::Draw(error.to_string()))
}

impl Look {
    fn style(self, Paint(role, opacity): Paint, width: f64) -> ShapeStyle {
        let [red, green, blue] = self.theme.rgb(role);
        let color = RGBColor(red, green, blue).mix(opacity * self.opacity(role));
        color.stroke_width(oversampled(width) as u32)
    }
}

fn oversampled(length: f64) -> f64 {
    // Unlike `round`, this is one instruction in WebAssembly.
    (length * OVERSAMPLE + 0.5).floor()
}

/// At most `most` round numbers in a finite range.
pub(super) fn round_values(range: Range<f64>, most: usize) -> Vec<f64> {
    // Plotters compares with an absolute epsilon, so it only sees ranges about 1 wide.
    let unit = 10_f64.powf((range.end - range.start).log10().floor());
    let scaled = RangedCoordf64::from(range.start / unit..range.end / unit).key_points(most);
    scaled.into_iter().map(|value| value * unit).collect()
}
