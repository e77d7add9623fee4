//! The WebAssembly edge: a few generic calls, and none for any one chapter.

use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_sys::js_sys::{Array, Uint8Array};

use crate::chapters::job_kind;
use crate::export;
use crate::figure::layout::Picture;
use crate::figure::render::Look;
use crate::figure::render::canvas::Screen;
use crate::figure::render::svg;
use crate::figure::{Figure, Role, Theme};
use crate::jobs::{Attachment, Request, Running, Step};
use crate::lab::Notice;
use crate::lessons::Moves;
use crate::visit::Visit;

/// A canvas, and the figure last drawn on it.
struct Panel {
    name: String,
    screen: Screen,
    figure: Option<Rc<Figure>>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    visit: Visit,
    figures: Vec<Rc<Figure>>,
    panels: Vec<Panel>,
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
        self.visit.open(link).iter().map(Notice::sentence).collect()
    }

    /// As `open`, for undo and redo.
    pub fn restore(&mut self, link: &str) -> Vec<String> {
        self.visit.restore(link).iter().map(Notice::sentence).collect()
    }

    #[wasm_bindgen(js_name = choosePanel)]
    pub fn choose_panel(&mut self, name: &str) {
        self.visit.choose_panel(name);
    }

    /// Returns the reason if the text is refused.
    pub fn set(&mut self, key: &str, text: &str) -> Option<String> {
        self.visit.set(key, text).err()
    }

    pub fn slide(&mut self, key: &str, position: u32) -> Option<String> {
        self.visit.edit(|lab| lab.slide(key, position)).err()
    }

    /// Returns the reason if a file of this size would be refused, so that it need not be read.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(&self, bytes: f64) -> Option<String> {
        crate::Table::check_size(bytes as u64).err().map(|refusal| refusal.to_string())
    }

    /// Starts to read a table, as a job.
    pub fn upload(&mut self, name: String, bytes: Vec<u8>) {
        self.visit.edit(|lab| lab.upload(name, bytes));
    }

    pub fn download(&mut self) -> Option<String> {
        self.visit.lab().download()
    }

    pub fn cancel(&mut self) {
        self.visit.cancel();
    }

    pub fn reset(&mut self) {
        self.visit.reset();
    }

    /// Moves a handle to a point of its figure, in CSS pixels.
    pub fn drag(&mut self, figure: &str, handle: &str, x: f64, y: f64) {
        if let Some(picture) = self
            .panels
            .iter()
            .find(|panel| panel.name == figure)
            .and_then(|panel| panel.screen.picture())
        {
            self.visit.drag(handle, picture.data_at([x, y]));
        }
    }

    /// Computes the current state's page, and the figures that `paint` then draws.
    #[wasm_bindgen(unchecked_return_type = "Showing")]
    pub fn show(&mut self, with_folded: bool) -> Result<JsValue, JsError> {
        let (showing, view) = self.visit.show(with_folded);
        self.figures = view.figures.into_iter().map(Rc::new).collect();
        // A panel left behind would keep its bitmaps, and through its canvas a whole chapter's DOM.
        self.panels.retain(|panel| self.figures.iter().any(|figure| figure.name == panel.name));
        to_js(&showing)
    }

    /// Starts a beat's reveal, and returns how many seconds it should take.
    pub fn reveal(&mut self) -> f64 {
        self.visit.reveal();
        Moves::SECONDS
    }

    #[wasm_bindgen(js_name = playTo)]
    pub fn play_to(&mut self, share: f64) {
        self.visit.play_to(share);
    }

    #[wasm_bindgen(js_name = linkBefore)]
    pub fn link_before(&self) -> Option<String> {
        self.visit.link_before()
    }

    #[wasm_bindgen(js_name = setPresenting)]
    pub fn set_presenting(&mut self, present: bool) {
        self.visit.set_presenting(present);
    }

    #[wasm_bindgen(js_name = togglePin)]
    pub fn toggle_pin(&mut self) {
        self.visit.toggle_pin();
    }

    #[wasm_bindgen(js_name = sharedLink)]
    pub fn shared_link(&self) -> String {
        self.visit.shared_link()
    }

    pub fn embedding(&self, controls: Vec<String>, figures: Vec<String>) -> String {
        self.visit.embedding(controls, figures)
    }

    pub fn settings(&self) -> String {
        self.visit.settings()
    }

    /// One figure as `csv`, as `svg`, or as `bare` SVG without a caption.
    pub fn export(&self, name: &str, format: &str, address: &str) -> Result<String, JsError> {
        let (_, mut view) = self.visit.show(false);
        view.figures.retain(|figure| figure.name == name);
        let caption = export::caption(&self.visit, &view, address);
        let Some(figure) = view.figures.first() else { return Ok(String::new()) };
        Ok(match format {
            "csv" => export::table::csv(figure, &caption),
            "bare" => svg::sheet(&view.figures, "", Theme::Light)?,
            _ => svg::sheet(&view.figures, &caption, Theme::Light)?,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Menu")]
    pub fn menu(&self) -> Result<JsValue, JsError> {
        to_js(&self.visit.menu())
    }

    /// The job that the page waits for, if any: its name, its encoded input and its file's serial.
    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array, number | undefined] | undefined")]
    pub fn request(&self) -> Option<Array> {
        let request = self.visit.request()?;
        let serial = request.attachment.as_ref().map(Attachment::serial);
        Some(Array::of3(&request.name.into(), &Uint8Array::from(&request.job[..]), &serial.into()))
    }

    /// A copy of that job's file.
    #[wasm_bindgen(js_name = requestedFile)]
    pub fn requested_file(&self) -> Uint8Array {
        Uint8Array::from(self.visit.request().map_or(&[][..], Request::file))
    }

    #[wasm_bindgen(unchecked_return_type = "Aftermath")]
    pub fn finish(&mut self, name: &str, job: Vec<u8>, outcome: &[u8]) -> Result<JsValue, JsError> {
        to_js(&self.visit.finish(name, job, outcome)?)
    }

    /// Gives the figure of this name a canvas, in place of any it had.
    pub fn attach(&mut self, name: String, canvas: HtmlCanvasElement) -> Result<(), JsError> {
        self.panels.retain(|panel| panel.name != name);
        self.panels.push(Panel { name, screen: Screen::new(canvas)?, figure: None });
        Ok(())
    }

    /// Draws a figure at a size in CSS pixels. Returns its handles, or nothing if nothing changed.
    #[wasm_bindgen(unchecked_return_type = "PlacedHandle[] | undefined")]
    pub fn paint(&mut self, name: &str, width: f64, height: f64) -> Result<JsValue, JsError> {
        let figure = self.figures.iter().find(|figure| figure.name == name);
        let (figure, panel) = figure
            .zip(self.panels.iter_mut().find(|panel| panel.name == name))
            .ok_or_else(|| JsError::new("no such figure"))?;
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
    pub fn new(name: &str, job: &[u8], file: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self { running: (job_kind(name)?.start)(job, file)?, progress: 0.0 })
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
