//! Predicting new rows, which belong to no session.

use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;

use super::runner::job_for_page;
use super::to_js;
use crate::chapters::Forecast;
use crate::controls::{Form, Memory, Sheets, State};
use crate::figure::Role;
use crate::jobs::{Attachment, Request};

/// How one file of new rows is read.
#[wasm_bindgen]
#[derive(Default)]
pub struct NewRows {
    state: State,
    sheets: Sheets,
    memory: Memory,
}

#[wasm_bindgen]
impl NewRows {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = setSheets)]
    pub fn set_sheets(&mut self, names: Vec<String>) {
        self.sheets.names = names;
    }

    /// Returns the reason if the text is refused.
    pub fn set(&mut self, key: &str, text: &str) -> Option<String> {
        let mut next = self.state.clone();
        next.set(key, text);
        let mut form = form_of(&mut next, &self.memory);
        form.typed = Some(key);
        let _ = form.reading(&self.sheets);
        let refusal = form.repairs.first().map(|it| format!("{key} {}", it.problem));
        if refusal.is_none() {
            self.state = next;
        }
        refusal
    }

    /// Takes up a note's offer.
    pub fn accept(&mut self, key: &str, value: &str) -> Option<String> {
        let mut form = form_of(&mut self.state, &self.memory);
        let _ = form.reading(&self.sheets);
        let control = form.groups.iter().flat_map(|it| &it.controls).find(|it| it.key == key)?;
        let text = control.text_for_offer(value);
        self.set(key, &text)
    }

    /// The controls that apply.
    #[wasm_bindgen(unchecked_return_type = "Group[]")]
    pub fn groups(&mut self) -> Result<JsValue, JsError> {
        let mut form = form_of(&mut self.state, &self.memory);
        let _ = form.reading(&self.sheets);
        form.groups.iter_mut().for_each(|group| group.controls.retain(|it| !it.disabled));
        to_js(&form.groups)
    }

    /// The job that predicts them. Its file is the model's bytes, and then the table's.
    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array, number | undefined]")]
    pub fn job(&mut self, model_name: String, model_length: usize, table_name: String) -> Array {
        job_for_page(&Request::of(&Forecast {
            files: Attachment::held_elsewhere(),
            model_length,
            names: [model_name, table_name],
            reading: form_of(&mut self.state, &self.memory).reading(&self.sheets),
        }))
    }
}

fn form_of<'s>(state: &'s mut State, memory: &'s Memory) -> Form<'s> {
    let mut form = Form::new(state, memory);
    form.group("Table", Role::Data);
    form
}
