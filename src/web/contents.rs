//! The contents page and the search.

use wasm_bindgen::prelude::*;

use super::session::WebSession;
use super::to_js;

#[wasm_bindgen(unchecked_return_type = "Card[]")]
pub fn cards() -> Result<JsValue, JsError> {
    to_js(&crate::contents::cards())
}

#[wasm_bindgen(js_class = Session)]
impl WebSession {
    #[wasm_bindgen(unchecked_return_type = "Results")]
    pub fn search(&self, query: &str) -> Result<JsValue, JsError> {
        to_js(&self.session.search(query))
    }

    /// From now on `paint` leaves out words, ticks and handles.
    #[wasm_bindgen(js_name = paintThumbnails)]
    pub fn paint_thumbnails(&mut self) {
        self.panels.are_thumbnails = true;
    }
}
