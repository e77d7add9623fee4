//! Work too slow for a frame. A chapter asks for a job's outcome while it declares its controls;
//! the page has a worker compute whatever is missing, and natively it is computed in place.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sparse_bayes::{FitStatus, ReadOptions, Table};

use crate::Error;
use crate::cache::Cache;

/// A pure computation, described by its inputs.
pub trait Job: Serialize + DeserializeOwned + 'static {
    /// Unique among jobs. Only the latest outcome of each name is kept.
    const NAME: &'static str;
    type Outcome: Serialize + DeserializeOwned;

    fn attachment(&self) -> Option<&Attachment> {
        None
    }

    /// Lets a new outcome keep something of the one that it replaces.
    fn inherit(_outcome: &mut Self::Outcome, _earlier: &Self::Outcome) {}

    /// Returns a function that does one short step. A job can be cancelled between steps.
    fn start(self, cache: Cache) -> impl FnMut() -> JobStatus<Self::Outcome>;
}

/// A file that a job reads. The encoded job holds only its serial number, and so stays small.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Attachment {
    serial: u32,
    #[serde(skip)]
    bytes: OnceCell<Rc<Vec<u8>>>,
}

impl Attachment {
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn new(bytes: Vec<u8>) -> Self {
        use std::sync::atomic::{AtomicU32, Ordering};
        static MADE: AtomicU32 = AtomicU32::new(1);
        Self { serial: MADE.fetch_add(1, Ordering::Relaxed), bytes: Rc::new(bytes).into() }
    }

    /// For a file that the page holds outside the engine, and gives to the worker itself.
    #[cfg(target_arch = "wasm32")]
    pub fn held_elsewhere() -> Self {
        Self::new(Vec::new())
    }

    /// The one table that comes with the page, which is the same file in every figure.
    pub fn example(text: &str) -> Self {
        Self { serial: 0, bytes: Rc::new(Vec::from(text)).into() }
    }

    /// A lesson's table. Its serial follows from its text, so that an edited lesson keeps its fits.
    pub fn carried(text: &str, digest: u64) -> Self {
        const ABOVE_ALL_UPLOADS: u32 = 1 << 31;
        Self { serial: digest as u32 | ABOVE_ALL_UPLOADS, bytes: Rc::new(Vec::from(text)).into() }
    }

    /// Parsed once, for all the jobs that share the cache.
    pub fn table(
        &self,
        options: &ReadOptions,
        cache: &Cache,
    ) -> Result<Rc<Table>, sparse_bayes::Error> {
        let read = || Table::read_with(self.bytes(), options).map(Rc::new);
        Result::clone(&cache.get_or_make((self.serial, options.clone()), read))
    }

    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// Empty in a [`Finished`] job.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get().map_or(&[], |bytes| bytes)
    }
}

impl PartialEq for Attachment {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

/// What a running fit and the reader who waits for it tell each other. Other jobs leave it alone.
#[derive(Default)]
pub struct Exchange {
    /// Once there is a model to keep.
    pub status: Cell<Option<FitStatus>>,
    /// Whether the reader wants that model now.
    pub is_enough: Cell<bool>,
}

impl Exchange {
    pub fn of(cache: &Cache) -> Rc<Self> {
        cache.get_or_make((), Self::default)
    }
}

/// The share of the work done so far, or the outcome.
pub type JobStatus<Outcome> = ControlFlow<Outcome, f64>;
/// A started job, which ends with its outcome encoded.
pub type Running = Box<dyn FnMut() -> JobStatus<Result<Vec<u8>, Error>>>;

/// The latest outcome of one kind of job, and the job that it belongs to.
pub struct Finished<J: Job> {
    pub job: J,
    pub outcome: J::Outcome,
}

/// A [`Job`] with its type hidden, so that requests and outcomes can cross threads as bytes.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    start: fn(&[u8], &Runner) -> Result<Running, Error>,
    decode: Decoder,
}

type Decoder = fn(&[u8], &[u8], &Outcomes) -> Result<Rc<dyn Any>, Error>;

impl Kind {
    pub const fn of<J: Job>() -> Self {
        Self {
            name: J::NAME,
            start: |job, runner| {
                let job = decode::<J>(job)?;
                if let Some(attachment) = job.attachment() {
                    attachment.bytes.get_or_init(|| Rc::clone(&runner.file));
                }
                let mut step = job.start(runner.cache.clone());
                Ok(Box::new(move || step().map_break(|outcome| encode(&outcome))))
            },
            decode: |job, outcome, before| {
                let mut outcome = decode(outcome)?;
                if let Some(earlier) = before.latest::<J>() {
                    J::inherit(&mut outcome, &earlier.outcome);
                }
                Ok(Rc::new(Finished::<J> { job: decode(job)?, outcome }))
            },
        }
    }
}

/// Starts jobs, and keeps the latest file and their cache from one to the next.
#[derive(Default)]
pub struct Runner {
    pub file: Rc<Vec<u8>>,
    cache: Cache,
}

impl Runner {
    /// From the encoded job.
    pub fn start(&self, kind: Kind, job: &[u8]) -> Result<Running, Error> {
        self.exchange().status.take();
        self.exchange().is_enough.take();
        (kind.start)(job, self)
    }

    pub fn exchange(&self) -> Rc<Exchange> {
        Exchange::of(&self.cache)
    }

    /// Runs a job to its outcome on this thread.
    /// It gives none if `goes_on` stops it, or if its file is held elsewhere.
    pub fn run_while(
        &mut self,
        kind: Kind,
        request: &Request,
        goes_on: impl Fn() -> bool,
    ) -> Result<Option<Vec<u8>>, Error> {
        if let Some(attachment) = &request.attachment {
            let Some(file) = attachment.bytes.get() else { return Ok(None) };
            self.file = Rc::clone(file);
        }
        let mut step = self.start(kind, &request.job)?;
        while goes_on() {
            if let Some(outcome) = step().break_value() {
                return outcome.map(Some);
            }
        }
        Ok(None)
    }

    #[cfg(test)]
    pub fn run(&mut self, kind: Kind, request: &Request) -> Result<Vec<u8>, Error> {
        Ok(self.run_while(kind, request, || true)?.expect("the job's file is at hand"))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub name: &'static str,
    pub job: Vec<u8>,
    pub attachment: Option<Attachment>,
}

impl Request {
    pub fn of<J: Job>(job: &J) -> Self {
        let attachment = job.attachment().cloned();
        Self { name: J::NAME, job: encode(job).unwrap_or_default(), attachment }
    }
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
        let request = Request::of(job);
        let is_current = self.0.iter().any(|it| it.name == J::NAME && *it.job == request.job);
        (self.latest(), (!is_current).then_some(request))
    }

    pub fn latest<J: Job>(&self) -> Option<Rc<Finished<J>>> {
        Rc::clone(&self.0.iter().find(|stored| stored.name == J::NAME)?.finished).downcast().ok()
    }

    /// Takes the outcome of `request` from `other`, and says whether that had it.
    pub fn borrow_from(&mut self, other: &Self, request: &Request) -> bool {
        let answers = |it: &&Stored| it.name == request.name && *it.job == request.job;
        let Some(found) = other.0.iter().find(answers) else { return false };
        self.0.retain(|stored| stored.name != request.name);
        self.0.push(found.clone());
        true
    }

    pub fn store(&mut self, kind: Kind, job: Vec<u8>, outcome: &[u8]) -> Result<(), Error> {
        let finished = (kind.decode)(&job, outcome, self)?;
        self.0.retain(|stored| stored.name != kind.name);
        self.0.push(Stored { name: kind.name, job: job.into(), finished });
        Ok(())
    }
}

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_allocvec(value).map_err(|cause| Error::Internal(cause.to_string()))
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|cause| Error::Internal(cause.to_string()))
}
