//! Lessons from outside the page: opening, previewing, checking and marking them.

use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Array, Uint8Array};

use super::to_js;
use crate::homework::{ClassResults, KeyText, Marking, PickedFile};
use crate::jobs::{decode, encode};
use crate::lesson::{
    BUILT_IN, Fault, LessonCheck, LessonFile, MOST_BYTES, TEMPLATE, homework_edit, lesson_text,
    title_of,
};
use crate::session::{Article, Origin, SharedData, Store};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(
        typescript_type = "{ recall(name: string): string | undefined; remember(name: string, text: string): unknown; forget(name: string): void; names(start: string): string[]; isFailing(): boolean }"
    )]
    pub type PageStore;
    #[wasm_bindgen(method, js_name = recall)]
    fn get(this: &PageStore, name: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = remember)]
    fn set(this: &PageStore, name: &str, text: &str);
    #[wasm_bindgen(method, js_name = forget)]
    fn remove(this: &PageStore, name: &str);
    #[wasm_bindgen(method, js_name = names)]
    fn listed(this: &PageStore, start: &str) -> Vec<String>;
    #[wasm_bindgen(method, js_name = isFailing)]
    fn fails(this: &PageStore) -> bool;
}

impl Store for PageStore {
    fn recall(&self, name: &str) -> Option<String> {
        self.get(name)
    }

    fn remember(&self, name: &str, text: &str) {
        self.set(name, text);
    }

    fn forget(&self, name: &str) {
        self.remove(name);
    }

    fn names(&self, start: &str) -> Vec<String> {
        self.listed(start)
    }

    fn is_failing(&self) -> bool {
        self.fails()
    }
}

/// A refusal is no exception, which the page would take for a failure of the engine.
#[derive(Serialize, tsify::Tsify)]
#[serde(untagged)]
pub enum Reply<T> {
    Given { value: T },
    Refused { refusal: String },
}

pub fn reply<T: Serialize>(result: Result<T, String>) -> Result<JsValue, JsError> {
    to_js(&result.map_or_else(|refusal| Reply::Refused { refusal }, |value| Reply::Given { value }))
}

#[derive(Serialize, tsify::Tsify)]
pub struct LessonLinks {
    /// Carries the lesson, unless that is too long.
    packed: Option<String>,
    /// Opens it in a page that has it.
    kept: String,
}

#[wasm_bindgen(js_name = SharedData)]
pub struct WebSharedData(pub(super) SharedData);

#[wasm_bindgen(js_class = SharedData)]
impl WebSharedData {
    /// Without stores, nothing outlasts it.
    #[wasm_bindgen(constructor)]
    pub fn new(variant: u32, store: Option<PageStore>, tab_store: Option<PageStore>) -> Self {
        let mut shared = SharedData::default();
        shared.variant = variant.into();
        if let Some((store, tab_store)) = store.zip(tab_store) {
            (shared.store, shared.tab_store) = (Rc::new(store), Rc::new(tab_store));
        }
        Self(shared)
    }

    #[wasm_bindgen(unchecked_return_type = "Reply<LessonLinks>")]
    pub fn keep(&self, text: &str) -> Result<JsValue, JsError> {
        reply(LessonFile::read(text).and_then(|file| {
            if file.lesson.title.is_empty() && file.lesson.steps.is_empty() {
                return Err("it has no title (a line with #) and no step (one with ##), so it is not a lesson".into());
            }
            let file = self.0.keep_stored(file);
            Ok(LessonLinks {
                packed: file.packed().map(|_| Origin::Packed(Rc::clone(&file)).link()),
                kept: Origin::Kept(file).link(),
            })
        }))
    }

    /// Makes a draft its only lesson. Returns it as an article, and its link.
    #[wasm_bindgen(unchecked_return_type = "Reply<[Article, string]>")]
    pub fn preview(&self, text: &str) -> Result<JsValue, JsError> {
        reply(LessonFile::read(text).map(|file| {
            self.0.forget_lessons();
            let file = self.0.keep(file);
            let article = Article::of(&file.lesson_for(self.0.variant), self.0.variant);
            (article, Origin::Kept(file).link())
        }))
    }

    /// The texts of the lessons that have been opened, the latest first.
    pub fn texts(&self) -> Vec<String> {
        self.0.lessons().iter().map(|file| file.text.clone()).collect()
    }
}

/// More of a lesson's or a hand-in's file than this need not be read in order to refuse it.
#[wasm_bindgen(js_name = bytesToRead)]
pub fn bytes_to_read() -> usize {
    2 * MOST_BYTES + 1
}

#[wasm_bindgen(js_name = lessonText, unchecked_return_type = "Reply<string>")]
pub fn text_of_lesson(bytes: &[u8]) -> Result<JsValue, JsError> {
    reply(lesson_text(bytes))
}

/// Empty if it has none.
#[wasm_bindgen(js_name = lessonTitle)]
pub fn lesson_title(text: &str) -> String {
    title_of(text)
}

/// What makes a draft homework, or no longer so.
#[wasm_bindgen(js_name = homeworkEdit, unchecked_return_type = "LineEdit")]
pub fn edit_for_homework(text: &str, is_homework: bool) -> Result<JsValue, JsError> {
    to_js(&homework_edit(text, is_homework))
}

/// What a draft can start from, each with its name. The template comes first.
#[wasm_bindgen(unchecked_return_type = "[name: string, text: string][]")]
pub fn starters() -> Result<JsValue, JsError> {
    let built_in = BUILT_IN.iter().map(|entry| (entry.name, entry.file.text()));
    to_js(&Vec::from_iter([("The template", TEMPLATE.text())].into_iter().chain(built_in)))
}

/// The input of the job `lesson-check`.
#[wasm_bindgen(js_name = checkJob)]
pub fn check_job(text: String, runs_fits: bool) -> Result<Vec<u8>, JsError> {
    Ok(encode(&LessonCheck { text, runs_fits })?)
}

#[wasm_bindgen(js_name = faultsOf, unchecked_return_type = "Fault[]")]
pub fn faults_of(outcome: &[u8]) -> Result<JsValue, JsError> {
    to_js(&decode::<Vec<Fault>>(outcome)?)
}

/// What hand-ins for this text name it by. None unless it is homework that asks something.
#[wasm_bindgen(js_name = editionOf)]
pub fn edition_of(text: &str) -> Option<String> {
    let file = LessonFile::read(text).ok()?;
    (file.lesson.is_homework && file.lesson.questions().next().is_some()).then_some(file.edition)
}

/// Why `text` cannot mark the hand-ins for `earlier`, if it cannot.
#[wasm_bindgen]
pub fn departure(text: &str, earlier: &str) -> Option<String> {
    LessonFile::read(text).ok()?.lesson.departure_from(&LessonFile::read(earlier).ok()?.lesson)
}

/// The input of the job `marking`.
#[wasm_bindgen(js_name = markingJob)]
pub fn marking_job(
    #[wasm_bindgen(unchecked_param_type = "[name: string, bytes: Uint8Array, time: number][]")]
    files: Vec<Array>,
    #[wasm_bindgen(unchecked_param_type = "KeyText[]")] lessons: JsValue,
    #[wasm_bindgen(unchecked_param_type = "[edition: string, id: string][]")] matches: JsValue,
) -> Result<Vec<u8>, JsError> {
    let files = files.iter().map(|file| PickedFile {
        name: file.get(0).as_string().unwrap_or_default(),
        bytes: Uint8Array::from(file.get(1)).to_vec(),
        time: file.get(2).as_f64().unwrap_or(0.0),
    });
    let lessons: Vec<KeyText> = serde_wasm_bindgen::from_value(lessons)?;
    let matches = serde_wasm_bindgen::from_value(matches)?;
    Ok(encode(&Marking { files: files.collect(), lessons, matches })?)
}

#[wasm_bindgen(js_name = marksOf, unchecked_return_type = "[marks: ClassResults, csv: string]")]
pub fn marks_of(outcome: &[u8]) -> Result<JsValue, JsError> {
    let marks: ClassResults = decode(outcome)?;
    to_js(&(&marks, marks.csv()))
}
