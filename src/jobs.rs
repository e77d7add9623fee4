//! Work too slow for a frame. A chapter asks for a job's outcome while it declares its controls;
//! the page has a worker compute whatever is missing, and natively it is computed in place.

use std::any::Any;
use std::ops::ControlFlow;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// A pure computation, described by its inputs.
pub trait Job: Serialize + DeserializeOwned + 'static {
    /// Unique among jobs. Only the latest outcome of each name is kept.
    const NAME: &'static str;
    type Outcome: Serialize + DeserializeOwned;

    /// Returns a function that does one short step. A job can be cancelled between steps.
    fn start(self) -> impl FnMut() -> Step<Self::Outcome>;
}

/// The share of the work done so far, or the outcome.
pub type Step<Outcome> = ControlFlow<Outcome, f64>;
/// A started job, which ends with its outcome encoded.
pub type Running = Box<dyn FnMut() -> Step<Result<Vec<u8>, Error>>>;

/// The latest outcome of one kind of job, and the job that it belongs to.
pub struct Finished<J: Job> {
    pub job: J,
    pub outcome: J::Outcome,
}

/// A [`Job`] with its type hidden, so that requests and outcomes can cross threads as bytes.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub start: fn(&[u8]) -> Result<Running, Error>,
    decode: Decoder,
}

type Decoder = fn(&[u8], &[u8]) -> Result<Rc<dyn Any>, Error>;

impl Kind {
    pub const fn of<J: Job>() -> Self {
        Self {
            name: J::NAME,
            start: |job| {
                let mut step = decode::<J>(job)?.start();
                Ok(Box::new(move || step().map_break(|outcome| encode(&outcome))))
            },
            decode: |job, outcome| {
                Ok(Rc::new(Finished::<J> { job: decode(job)?, outcome: decode(outcome)? }))
            },
        }
    }

    /// Runs a job to its end on this thread.
    pub fn run(self, job: &[u8]) -> Result<Vec<u8>, Error> {
        let mut step = (self.start)(job)?;
        loop {
            if let Some(outcome) = step().break_value() {
                return outcome;
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub name: &'static str,
    pub job: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Outcomes(Vec<Stored>);

#[derive(Clone)]
struct Stored {
    name: &'static str,
    job: Rc<[u8]>,
    /// Its [`Finished`].
    finished: Rc<dyn Any>,
}

impl Outcomes {
    /// The latest outcome of this kind, and a request unless that is the outcome of `job` itself.
    pub fn look_up<J: Job>(&self, job: &J) -> (Option<Rc<Finished<J>>>, Option<Request>) {
        let job = encode(job).unwrap_or_default();
        let is_current = self.0.iter().any(|stored| stored.name == J::NAME && *stored.job == job);
        (self.latest(), (!is_current).then_some(Request { name: J::NAME, job }))
    }

    pub fn latest<J: Job>(&self) -> Option<Rc<Finished<J>>> {
        Rc::clone(&self.0.iter().find(|stored| stored.name == J::NAME)?.finished).downcast().ok()
    }

    pub fn store(&mut self, kind: Kind, job: Vec<u8>, outcome: &[u8]) -> Result<(), Error> {
        let finished = (kind.decode)(&job, outcome)?;
        self.0.retain(|stored| stored.name != kind.name);
        self.0.push(Stored { name: kind.name, job: job.into(), finished });
        Ok(())
    }
}

fn encode(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_allocvec(value).map_err(|cause| Error::Internal(cause.to_string()))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|cause| Error::Internal(cause.to_string()))
}
