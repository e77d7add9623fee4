//! How the reader looks at a figure: which part of a chapter, how closely, and at which curve.

use wasm_bindgen::prelude::*;

use super::session::WebSession;
use super::to_js;

#[wasm_bindgen(js_class = Session)]
impl WebSession {
    /// With every panel and control, whichever are on the stage.
    #[wasm_bindgen(js_name = wholePage, unchecked_return_type = "Page")]
    pub fn whole_page(&self) -> Result<JsValue, JsError> {
        to_js(&self.session.show(true).0.page)
    }

    #[wasm_bindgen(js_name = turnToPart)]
    pub fn turn_to_part(&mut self, part: usize) {
        self.session.turn_to_part(part);
    }

    #[wasm_bindgen(js_name = setBench)]
    pub fn set_bench(&mut self, is_bench: bool) {
        self.session.set_bench(is_bench);
    }

    /// As `startGlide`.
    #[wasm_bindgen(js_name = startPreset)]
    pub fn start_preset(&mut self, place: usize) -> f64 {
        self.session.start_preset(place)
    }

    pub fn morph(&mut self, key: &str, share: f64) {
        self.session.morph(key, share);
    }

    /// Keeps each plane's frame where it is, whatever its scene does.
    #[wasm_bindgen(js_name = holdFrames)]
    pub fn hold_frames(&mut self) {
        self.panels.hold_frames();
    }

    /// Says whether any was held.
    #[wasm_bindgen(js_name = releaseFrames)]
    pub fn release_frames(&mut self) -> bool {
        self.panels.release_frames()
    }

    /// Enlarges a plane by `factor` about a pixel, and then shifts it.
    pub fn zoom(&mut self, figure: &str, x: f64, y: f64, factor: f64, right: f64, down: f64) {
        self.panels.release_frames();
        let window = self.panels.picture(figure).map(|it| it.zoomed([x, y], factor, [right, down]));
        self.session.edit(|chapter| chapter.look_at(window));
    }

    #[wasm_bindgen(js_name = zoomOut)]
    pub fn zoom_out(&mut self) {
        self.panels.release_frames();
        self.session.edit(|chapter| chapter.look_at(None));
    }

    #[wasm_bindgen(js_name = pointedAt, unchecked_return_type = "Pointed | undefined")]
    pub fn pointed_at(&self, figure: &str, x: f64, y: f64) -> Result<JsValue, JsError> {
        to_js(&self.panels.pointed_at(figure, [x, y]))
    }
}
