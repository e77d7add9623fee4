//! The WebAssembly edge: a few generic calls, and none for any one chapter.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_sys::js_sys::{Array, Uint8Array};

use crate::chapters::job_kind;
use crate::figure::layout::Picture;
use crate::figure::render::Look;
use crate::figure::render::canvas::Screen;
use crate::figure::{Figure, Role, Theme};
use crate::jobs::{Running, Step};
use crate::lab::{Lab, Notice};

/// A canvas, and the figure last drawn on it.
struct Panel {
    screen: Screen,
    figure: Option<Rc<Figure>>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    lab: Lab,
    figures: Vec<Rc<Figure>>,
    panels: BTreeMap<String, Panel>,
    look: Look,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns a sentence for each repair.
    pub fn open(&mut self, link: &str) -> Vec<String> {
        self.lab.open(link).iter().map(Notice::sentence).collect()
    }

    /// Returns the reason if the text is refused.
    pub fn set(&mut self, key: &str, text: &str) -> Option<String> {
        self.lab.set(key, text).err()
    }

    pub fn slide(&mut self, key: &str, position: u32) -> Option<String> {
        self.lab.slide(key, position).err()
    }

    /// Returns the reason if a file of this size would be refused, so that it need not be read.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(&self, bytes: f64) -> Option<String> {
        crate::Table::check_size(bytes as u64).err().map(|refusal| refusal.to_string())
    }

    /// Returns the reason if the table is refused.
    pub fn upload(&mut self, name: &str, bytes: &[u8]) -> Option<String> {
        self.lab.upload(name, bytes).err().map(|refusal| refusal.to_string())
    }

    pub fn download(&self) -> Option<String> {
        self.lab.download()
    }

    pub fn cancel(&mut self) {
        self.lab.cancel();
    }

    pub fn reset(&mut self) {
        self.lab.reset();
    }

    /// Moves a handle to a point of its figure, in CSS pixels.
    pub fn drag(&mut self, figure: &str, handle: &str, x: f64, y: f64) {
        if let Some(picture) = self.panels.get(figure).and_then(|panel| panel.screen.picture()) {
            self.lab.drag(handle, picture.data_at([x, y]));
        }
    }

    /// Computes the current state's page, and the figures that `paint` then draws.
    #[wasm_bindgen(unchecked_return_type = "Page")]
    pub fn page(&mut self, with_folded: bool) -> Result<JsValue, JsError> {
        let view = self.lab.view();
        let page = to_js(&self.lab.page(&view, with_folded));
        self.figures = view.figures.into_iter().map(Rc::new).collect();
        page
    }

    #[wasm_bindgen(unchecked_return_type = "Menu")]
    pub fn menu(&self) -> Result<JsValue, JsError> {
        to_js(&self.lab.menu())
    }

    /// The job that the page waits for, if any: its name and its encoded input.
    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array] | undefined")]
    pub fn request(&self) -> Option<Array> {
        let request = self.lab.request()?;
        Some(Array::of2(&request.name.into(), &Uint8Array::from(&request.job[..])))
    }

    pub fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<(), JsError> {
        Ok(self.lab.finish(name, job, outcome)?)
    }

    /// Gives the figure of this name a canvas, in place of any it had.
    pub fn attach(&mut self, name: String, canvas: HtmlCanvasElement) -> Result<(), JsError> {
        self.panels.insert(name, Panel { screen: Screen::new(canvas)?, figure: None });
        Ok(())
    }

    /// Draws a figure at a size in CSS pixels. Returns its handles, or nothing if nothing changed.
    #[wasm_bindgen(unchecked_return_type = "PlacedHandle[] | undefined")]
    pub fn paint(&mut self, name: &str, width: f64, height: f64) -> Result<JsValue, JsError> {
        let figure = self.figures.iter().find(|figure| figure.name == name);
        let (figure, panel) =
            figure.zip(self.panels.get_mut(name)).ok_or_else(|| JsError::new("no such figure"))?;
        if panel.figure.as_ref() == Some(figure)
            && panel.screen.is_set_for([width, height], self.look)
        {
            return Ok(JsValue::UNDEFINED);
        }
        let picture = Picture::new(figure, [width, height]);
        let handles = to_js(&picture.handles);
        panel.screen.show(picture, self.look)?;
        panel.figure = Some(Rc::clone(figure));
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

/// One job under way, usually in the worker.
#[wasm_bindgen]
pub struct Runner {
    running: Running,
    /// From 0 to 1.
    #[wasm_bindgen(readonly)]
    pub progress: f64,
}

#[wasm_bindgen]
impl Runner {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, job: &[u8]) -> Result<Self, JsError> {
        Ok(Self { running: (job_kind(name)?.start)(job)?, progress: 0.0 })
    }

    /// Does one short step. The last one returns the encoded outcome.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        match (self.running)() {
            Step::Continue(progress) => self.progress = progress,
            Step::Break(outcome) => return Ok(Some(outcome?)),
        }
        Ok(None)
    }
}

/// A panic reaches JavaScript as a bare trap, so its message goes to the console first.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}
