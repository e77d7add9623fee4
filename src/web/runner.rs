//! Running jobs, usually in the worker.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::jobs::{Runner, Running, Step};
use crate::session::job_kind;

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
        self.running = Some(self.runner.start(job_kind(name)?, job)?);
        self.progress = 0.0;
        Ok(())
    }

    pub fn stop(&mut self) {
        self.running = None;
    }

    /// Does one short step. The last one returns the encoded outcome.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        match self.running.as_mut().ok_or_else(|| JsError::new("no job is running"))?() {
            Step::Continue(progress) => self.progress = progress,
            Step::Break(outcome) => return Ok(Some(outcome?)),
        }
        Ok(None)
    }
}
