//! Running jobs, usually in the worker.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use web_sys::js_sys::{Array, Uint8Array};

use super::to_js;
use crate::chapters::MadeFile;
use crate::homework::Marking;
use crate::jobs::{Attachment, JobStatus, Kind, Request, Runner, Running, decode};
use crate::lesson::LessonCheck;
use crate::open_chapter::job_kind;

/// Runs one job at a time.
#[wasm_bindgen]
#[derive(Default)]
pub struct JobRunner {
    runner: Runner,
    running: Option<Running>,
    /// From 0 to 1.
    #[wasm_bindgen(readonly)]
    pub progress: f64,
}

#[wasm_bindgen]
impl JobRunner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The file for the jobs that follow.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, bytes: Vec<u8>) {
        self.runner.file = Rc::new(bytes);
    }

    pub fn start(&mut self, name: &str, job: &[u8]) -> Result<(), JsError> {
        let standalone = [Kind::of::<LessonCheck>(), Kind::of::<Marking>()];
        let kind = standalone.into_iter().find(|kind| kind.name == name);
        self.running = Some(self.runner.start(kind.map_or_else(|| job_kind(name), Ok)?, job)?);
        self.progress = 0.0;
        Ok(())
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// What a fit holds so far, once it can be kept.
    #[wasm_bindgen(js_name = soFar)]
    pub fn so_far(&self) -> Option<String> {
        self.runner.exchange().status.get().map(|status| status.to_string())
    }

    /// Has a fit end with the model as it stands.
    pub fn keep(&self) {
        self.runner.exchange().is_enough.set(true);
    }

    /// Does one short step. The last one returns the encoded outcome.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        match self.running.as_mut().ok_or_else(|| JsError::new("no job is running"))?() {
            JobStatus::Continue(progress) => self.progress = progress,
            JobStatus::Break(outcome) => return Ok(Some(outcome?)),
        }
        Ok(None)
    }
}

/// Its name, its encoded input and its file's serial.
pub fn job_for_page(request: &Request) -> Array {
    let serial = request.attachment.as_ref().map(Attachment::serial);
    Array::of3(&request.name.into(), &Uint8Array::from(&request.job[..]), &serial.into())
}

pub fn file_of(request: Option<&Request>) -> Uint8Array {
    let attachment = request.and_then(|request| request.attachment.as_ref());
    Uint8Array::from(attachment.map_or(&[][..], Attachment::bytes))
}

/// From the start of a job's outcome that ends in a file: its report, and the file's length in bytes.
#[wasm_bindgen(js_name = fileHead, unchecked_return_type = "[report: FileReport, length: number]")]
pub fn file_head(start: &[u8]) -> Result<JsValue, JsError> {
    // A text is encoded as its length, and then its bytes.
    to_js(&decode::<MadeFile<u32>>(start)?)
}
