//! Painting on an HTML canvas.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::Array;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::{FONT_FAMILY, HALO, Look, OVERSAMPLE, Surface, draw, font_weight, oversampled, paint};
use crate::Error;
use crate::figure::Role;
use crate::figure::layout::{Align, Picture, Shape, Text};

/// Replaces the canvas's content. Its bitmap may have any number of pixels for each CSS pixel.
pub fn render(canvas: &HtmlCanvasElement, picture: &Picture, look: Look) -> Result<(), Error> {
    let context = canvas.get_context("2d").map_err(failure)?.map(JsCast::unchecked_into);
    let (context, backend) = context
        .zip(CanvasBackend::with_canvas_object(canvas.clone()))
        .ok_or_else(|| Error::Draw("the browser gave no 2D canvas".into()))?;
    let mut surface = Canvas { context, backend, dashes: None, font: None };

    let [width, height] = picture.size.map(|side| side * OVERSAMPLE);
    let (across, down) = (f64::from(canvas.width()) / width, f64::from(canvas.height()) / height);
    let context = &surface.context;
    context.set_transform(across, 0.0, 0.0, down, 0.0, 0.0).map_err(failure)?;
    context.set_line_cap("round");
    context.set_line_join("round");
    context.set_line_dash(&Array::new()).map_err(failure)?;
    context.set_fill_style_str(&look.theme.hex(Role::Paper));
    context.fill_rect(0.0, 0.0, width, height);
    paint(&mut surface, &picture.shapes, look)
}

/// Remembers the context's settings, because each change crosses into JavaScript and is parsed.
struct Canvas {
    context: CanvasRenderingContext2d,
    backend: CanvasBackend,
    dashes: Option<[f64; 2]>,
    font: Option<(u16, f64)>,
}

impl Canvas {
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
        draw(&mut self.backend, shape, look)
    }

    fn text(&mut self, text: &Text, look: Look) -> Result<(), Error> {
        self.set_dashes(None)?;
        let context = &self.context;
        let font @ (weight, size) = (font_weight(text), oversampled(text.size));
        if self.font.replace(font) != Some(font) {
            context.set_font(&format!("{weight} {size}px {FONT_FAMILY}"));
        }
        context.set_text_align(match text.align {
            Align::Start => "left",
            Align::Middle => "center",
            Align::End => "right",
        });
        let (x, y) = (oversampled(text.at[0]), oversampled(text.baseline()));
        if text.strong {
            context.set_stroke_style_str(&format!("{}d9", look.theme.hex(Role::Paper)));
            context.set_line_width(oversampled(HALO));
            context.stroke_text(&text.text, x, y).map_err(failure)?;
        }
        let alpha = (255.0 * look.opacity(text.role)) as u8;
        context.set_fill_style_str(&format!("{}{alpha:02x}", look.theme.hex(text.role)));
        context.fill_text(&text.text, x, y).map_err(failure)
    }
}

fn failure(cause: JsValue) -> Error {
    Error::Draw(cause.as_string().unwrap_or_else(|| "the canvas refused a call".into()))
}
