//! A lesson's words, as the page needs them outside its tokens.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::lesson::{self, LessonFile, Piece};

/// Text and TeX by turns.
#[wasm_bindgen(js_name = sentenceParts)]
pub fn sentence_parts(sentence: &str) -> Vec<String> {
    let parts = lesson::pieces(sentence).into_iter().map(|piece| match piece {
        Piece::Text(part) | Piece::Formula { tex: part, .. } => part.into(),
    });
    parts.collect()
}

/// For the editor to typeset: those of answers too.
#[wasm_bindgen(js_name = formulasOf, unchecked_return_type = "Formula[]")]
pub fn formulas_of(text: &str) -> Result<JsValue, JsError> {
    let file = LessonFile::read(text);
    to_js(&file.as_ref().map_or(&[][..], |file| &file.lesson.formulas))
}

#[wasm_bindgen(js_name = withoutComments)]
pub fn without_comments(text: &str) -> String {
    lesson::without_comments(text)
}
