//! The benchmark as a WebAssembly module of its own, so that the page carries none of it.

#![cfg(target_arch = "wasm32")]

mod measure;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Times `rvm` or `svm` on a problem. The problem and the outcome are JSON.
#[wasm_bindgen]
pub fn measure(model: &str, problem: &str) -> Result<String, JsError> {
    let outcome = measure::measure(model, problem, || now() / 1e3)
        .map_err(|error| JsError::new(&error.to_string()))?;
    Ok(serde_json::to_string(&outcome)?)
}
