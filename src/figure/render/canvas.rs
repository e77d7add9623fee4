//! Painting on an HTML canvas.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::Array;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::{HALO, Look, OVERSAMPLE, Surface, draw, oversampled, paint};
use crate::Error;
use crate::figure::layout::{Align, Paint, Picture, Rect, Shape, Text};
use crate::figure::{Point, Role};

const FONT_FAMILY: &str = "'Lab Sans', Inter, system-ui, sans-serif";

/// A canvas on the page, and what it shows. Its bitmap may have any density.
pub struct Screen {
    target: HtmlCanvasElement,
    /// Kept between frames, along with the font and other settings that it holds.
    surface: Option<Canvas>,
    shown: Option<(Picture, Setting)>,
    backdrop: Backdrop,
}

/// A hidden copy of what holds still under the rest: the background, the axes, and the first few shapes.
struct Backdrop {
    canvas: HtmlCanvasElement,
    /// Of the picture on show, what it holds.
    holds: Option<Still>,
}

/// What two pictures have in common, from the bottom up.
#[derive(Clone, Copy, PartialEq)]
struct Still {
    axes: [bool; 2],
    shapes: usize,
}

impl Still {
    const NOTHING: Self = Self { axes: [false; 2], shapes: 0 };

    fn between(old: &Picture, new: &Picture) -> Self {
        let axes = [0, 1].map(|i| old.axes[i] == new.axes[i]);
        let pairs = old.shapes.iter().zip(&new.shapes).filter(|_| axes == [true; 2]);
        // Text lies over every shape, whatever its place in the list.
        let same =
            pairs.take_while(|(old, new)| !matches!(new, Shape::Text(_)) && look_alike(old, new));
        Self { axes, shapes: same.count() }
    }

    /// The axes and then the shapes that it covers, or that it does not.
    fn paint(
        self,
        is_covered: bool,
        picture: &Picture,
        on: &mut Canvas,
        look: Look,
    ) -> Result<(), Error> {
        let axes = picture.axes.iter().zip(self.axes).filter(|(_, is)| *is == is_covered);
        paint(on, axes.flat_map(|(axis, _)| axis), look)?;
        let (covered, rest) = picture.shapes.split_at(self.shapes);
        paint(on, if is_covered { covered } else { rest }.iter(), look)
    }
}

/// Whether the two would be painted the same, though their points may differ by less than is drawn.
fn look_alike(one: &Shape, other: &Shape) -> bool {
    let meet = |these: &[Point], those: &[Point]| {
        let drawn = |point: &Point| point.map(oversampled);
        these.iter().map(drawn).eq(those.iter().map(drawn))
    };
    match (one, other) {
        (
            Shape::Path { points, paint, width, dash },
            Shape::Path { points: those, paint: p, width: w, dash: d },
        ) => (paint, width, dash) == (p, w, d) && meet(points, those),
        (Shape::Polygon { points, paint }, Shape::Polygon { points: those, paint: p }) => {
            paint == p && meet(points, those)
        }
        (
            Shape::Circle { centre, radius, paint, width },
            Shape::Circle { centre: c, radius: r, paint: p, width: w },
        ) => (radius, paint, width) == (r, p, w) && meet(&[*centre], &[*c]),
        _ => one == other,
    }
}

/// What a bitmap depends on besides the shapes.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    size: Point,
    bitmap: [u32; 2],
    look: Look,
}

impl Screen {
    pub fn new(target: HtmlCanvasElement) -> Result<Self, Error> {
        let canvas = target.clone_node().map_err(failure)?.unchecked_into();
        Ok(Self { target, surface: None, shown: None, backdrop: Backdrop { canvas, holds: None } })
    }

    pub fn picture(&self) -> Option<&Picture> {
        self.shown.as_ref().map(|(picture, _)| picture)
    }

    /// Whether the same figure would look the same as it does now.
    pub fn is_set_for(&self, size: Point, look: Look) -> bool {
        self.shown.as_ref().is_some_and(|(_, setting)| *setting == self.setting(size, look))
    }

    pub fn show(&mut self, picture: Picture, look: Look) -> Result<(), Error> {
        let setting = self.setting(picture.size, look);
        let before = self.shown.take().filter(|(_, old)| *old == setting);
        let still =
            before.as_ref().map_or(Still::NOTHING, |(old, _)| Still::between(old, &picture));
        let is_same = before.as_ref().is_some_and(|(old, _)| {
            let [old, new] = [old, &picture].map(|it| &it.shapes[still.shapes..]);
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| look_alike(old, new))
        });
        if !is_same || still.axes != [true; 2] {
            // Resizing a canvas resets its context.
            let kept = self.surface.take().filter(|_| before.is_some());
            let mut surface = kept.map_or_else(|| Canvas::new(&self.target, setting), Ok)?;
            let laid = self.backdrop.lay(still, &picture, setting, &mut surface)?;
            laid.paint(false, &picture, &mut surface, look)?;
            surface.set_dashes(None)?;
            self.surface = Some(surface);
        }
        self.shown = Some((picture, setting));
        Ok(())
    }

    fn setting(&self, size: Point, look: Look) -> Setting {
        Setting { size, bitmap: [self.target.width(), self.target.height()], look }
    }
}

impl Backdrop {
    /// Fewer shapes than this are quicker to paint than to add to it.
    const WORTH_ADDING: usize = 3;

    /// Covers `surface` with as much as it can of what is `still`, and returns how much that is.
    fn lay(
        &mut self,
        still: Still,
        picture: &Picture,
        setting: Setting,
        surface: &mut Canvas,
    ) -> Result<Still, Error> {
        let is_usable = |held: &Still| {
            held.axes == still.axes
                && (held.shapes..held.shapes + Self::WORTH_ADDING).contains(&still.shapes)
        };
        let held = match self.holds.take().filter(is_usable) {
            _ if still == Still::NOTHING => return surface.clear(setting).map(|()| still),
            Some(held) => held,
            None => {
                self.canvas.set_width(setting.bitmap[0]);
                self.canvas.set_height(setting.bitmap[1]);
                let mut hidden = Canvas::new(&self.canvas, setting)?;
                hidden.clear(setting)?;
                still.paint(true, picture, &mut hidden, setting.look)?;
                still
            }
        };
        let [width, height] = setting.size.map(|side| side * OVERSAMPLE);
        let context = &surface.context;
        context
            .draw_image_with_html_canvas_element_and_dw_and_dh(
                &self.canvas,
                0.0,
                0.0,
                width,
                height,
            )
            .map_err(failure)?;
        self.holds = Some(held);
        Ok(held)
    }
}

impl Drop for Screen {
    /// Safari limits the memory of all canvases, and counts one until it has been collected.
    fn drop(&mut self) {
        self.backdrop.canvas.set_width(0);
    }
}

/// Plotters draws the shapes. It has no dashes, and its text has no outline and only two weights, so
/// those go to the context itself, whose settings are remembered since each change is parsed.
struct Canvas {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    dashes: Option<[f64; 2]>,
    font: Option<(u16, f64)>,
    align: Option<Align>,
    /// Of the last thing drawn, if that was text.
    ink: Option<Role>,
}

impl Canvas {
    fn new(
        canvas: &HtmlCanvasElement,
        Setting { size, bitmap, .. }: Setting,
    ) -> Result<Self, Error> {
        let context = canvas
            .get_context("2d")
            .map_err(failure)?
            .map(JsCast::unchecked_into::<CanvasRenderingContext2d>);
        let (context, backend) = context
            .zip(CanvasBackend::with_canvas_object(canvas.clone()))
            .ok_or_else(|| Error::Draw("the browser gave no 2D canvas".into()))?;
        let [across, down] = [0, 1].map(|i| f64::from(bitmap[i]) / (size[i] * OVERSAMPLE));
        context.set_transform(across, 0.0, 0.0, down, 0.0, 0.0).map_err(failure)?;
        // Round joins cost a tenth of the painting, and do not show on a smooth curve.
        context.set_miter_limit(2.0);
        context.set_image_smoothing_enabled(false);
        Ok(Self { backend, context, dashes: None, font: None, align: None, ink: None })
    }

    fn clear(&mut self, Setting { size, look, .. }: Setting) -> Result<(), Error> {
        self.shape(
            &Shape::rect(
                Rect::new([-1.0; 2], size.map(|side| side + 2.0)),
                Paint(Role::Background, 1.0),
            ),
            None,
            look,
        )
    }

    fn set_dashes(&mut self, dashes: Option<[f64; 2]>) -> Result<(), Error> {
        if std::mem::replace(&mut self.dashes, dashes) == dashes {
            return Ok(());
        }
        let pattern: Array = dashes.into_iter().flatten().map(JsValue::from).collect();
        self.context.set_line_dash(&pattern).map_err(failure)
    }
}

impl Surface for Canvas {
    fn shape(&mut self, shape: &Shape, dashes: Option<[f64; 2]>, look: Look) -> Result<(), Error> {
        self.set_dashes(dashes)?;
        self.ink = None;
        draw(&mut self.backend, shape, look)
    }

    fn text(&mut self, text: &Text, look: Look) -> Result<(), Error> {
        self.set_dashes(None)?;
        let context = &self.context;
        let font @ (weight, size) = (if text.strong { 550 } else { 400 }, oversampled(text.size));
        if self.font.replace(font) != Some(font) {
            context.set_font(&format!("{weight} {size}px {FONT_FAMILY}"));
        }
        if self.align.replace(text.align) != Some(text.align) {
            context.set_text_align(match text.align {
                Align::Start => "left",
                Align::Middle => "center",
                Align::End => "right",
            });
        }
        let (x, y) = (oversampled(text.at[0]), oversampled(text.baseline()));
        let css = |role: Role, opacity: f64| {
            format!("{}{:02x}", look.theme.hex(role), (255.0 * opacity * look.opacity(role)) as u8)
        };
        if self.ink.is_none() {
            context.set_stroke_style_str(&css(Role::Background, 0.85));
            context.set_line_width(oversampled(HALO));
        }
        if self.ink.replace(text.role) != Some(text.role) {
            context.set_fill_style_str(&css(text.role, 1.0));
        }
        if text.halo {
            context.stroke_text(&text.text, x, y).map_err(failure)?;
        }
        context.fill_text(&text.text, x, y).map_err(failure)
    }
}

fn failure(cause: JsValue) -> Error {
    Error::Draw(cause.as_string().unwrap_or_else(|| "the canvas refused a call".into()))
}
