//! The WebAssembly edge: a few generic calls, and none for any one chapter.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::figure::layout::Picture;
use crate::figure::render::{Look, canvas};
use crate::figure::{Figure, Role, Theme};
use crate::lab::{Lab, Notice};

/// What a canvas shows now.
struct Painted {
    figure: Figure,
    picture: Picture,
    look: Look,
    bitmap: [u32; 2],
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    lab: Lab,
    figures: Vec<Figure>,
    painted: Vec<Painted>,
    look: Look,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        // A panic reaches JavaScript as a bare trap, so its message goes to the console first.
        std::panic::set_hook(Box::new(|panic| {
            web_sys::console::error_1(&panic.to_string().into())
        }));
        Self::default()
    }

    /// Returns a sentence for each repair.
    pub fn open(&mut self, link: &str) -> Vec<String> {
        self.painted.clear();
        self.lab.open(link).iter().map(Notice::sentence).collect()
    }

    /// Returns the reason if the text is refused.
    pub fn set(&mut self, key: &str, text: &str) -> Option<String> {
        self.lab.set(key, text).err()
    }

    pub fn slide(&mut self, key: &str, position: u32) -> Option<String> {
        self.lab.slide(key, position).err()
    }

    pub fn reset(&mut self) {
        self.lab.reset();
    }

    /// Moves a handle to a point of its figure, in CSS pixels.
    pub fn drag(&mut self, figure: &str, handle: &str, x: f64, y: f64) {
        if let Some(painted) = self.painted.iter().find(|painted| painted.figure.name == figure) {
            self.lab.drag(handle, painted.picture.data_at([x, y]));
        }
    }

    /// Computes the current state's page, and the figures that `paint` then draws.
    #[wasm_bindgen(unchecked_return_type = "Page")]
    pub fn page(&mut self) -> Result<JsValue, JsError> {
        let view = self.lab.view();
        let page = to_js(&self.lab.page(&view));
        self.figures = view.figures;
        page
    }

    /// Draws a figure at a size in CSS pixels. Returns its handles, or nothing if nothing changed.
    #[wasm_bindgen(unchecked_return_type = "PlacedHandle[] | undefined")]
    pub fn paint(
        &mut self,
        name: &str,
        target: &HtmlCanvasElement,
        width: f64,
        height: f64,
    ) -> Result<JsValue, JsError> {
        let figure = self
            .figures
            .iter()
            .find(|figure| figure.name == name)
            .ok_or_else(|| JsError::new("no such figure"))?;
        let (look, bitmap) = (self.look, [target.width(), target.height()]);
        if let Some(index) = self.painted.iter().position(|old| old.figure.name == name) {
            let old = &self.painted[index];
            if (old.look, old.bitmap, old.picture.size) == (look, bitmap, [width, height])
                && old.figure == *figure
            {
                return Ok(JsValue::UNDEFINED);
            }
            self.painted.swap_remove(index);
        }
        let picture = Picture::new(figure, [width, height]);
        canvas::render(target, &picture, look)?;
        let handles = to_js(&picture.handles);
        self.painted.push(Painted { figure: figure.clone(), picture, look, bitmap });
        handles
    }

    /// Returns each role's colour, for the page to use too.
    #[wasm_bindgen(js_name = setTheme, unchecked_return_type = "[Role, string][]")]
    pub fn set_theme(&mut self, dark: bool) -> Result<JsValue, JsError> {
        self.look.theme = if dark { Theme::Dark } else { Theme::Light };
        let roles = [Role::Prior, Role::Bound, Role::Data, Role::Compare, Role::Axis, Role::Paper];
        to_js(&roles.map(|role| (role, self.look.theme.hex(role))).to_vec())
    }

    /// Dims all but one role; any other text restores them.
    pub fn highlight(&mut self, role: JsValue) {
        self.look.highlight = serde_wasm_bindgen::from_value(role).ok();
    }
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}
