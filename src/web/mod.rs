//! The WebAssembly edge: a few generic calls, and none for any one chapter.

mod contents;
mod forecast;
mod lessons;
mod panels;
mod prose;
mod runner;
mod session;
mod stage;

use serde::Serialize;
use sparse_bayes::Table;
use wasm_bindgen::prelude::*;

use crate::figure::{Role, Theme};
use crate::lesson;
use crate::session::Article;

/// Each role's colour, for the page to use too.
#[wasm_bindgen(unchecked_return_type = "[Role, string][]")]
pub fn colours(dark: bool) -> Result<JsValue, JsError> {
    let roles = [Role::Prior, Role::Bound, Role::Data, Role::Compare, Role::Axis, Role::Background];
    to_js(&roles.map(|role| (role, theme(dark).hex(role))).to_vec())
}

/// Returns the reason if a file of this size would be refused, so that it need not be read.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Option<String> {
    Table::check_size(bytes as u64).err().map(|refusal| refusal.to_string())
}

#[wasm_bindgen(js_name = chapterProse, unchecked_return_type = "Article")]
pub fn chapter_prose(id: &str) -> Result<JsValue, JsError> {
    to_js(&Article::of(&lesson::chapter_prose(id), 1))
}

#[wasm_bindgen(unchecked_return_type = "Article")]
pub fn glossary() -> Result<JsValue, JsError> {
    to_js(&Article::of(&lesson::glossary(), 1))
}

fn theme(dark: bool) -> Theme {
    if dark { Theme::Dark } else { Theme::Light }
}

/// A panic reaches JavaScript as a bare trap, so its message goes to the console first.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}
