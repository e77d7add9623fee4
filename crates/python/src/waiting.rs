//! Long work, without the GIL and with an ear open for Ctrl+C.

use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult, Python};
use rayon::ThreadPoolBuilder;
use sparse_bayes::{Dataset, Error, Fit, FitOptions, FittedModel};

/// How long Python goes without a look at its signals.
const SLICE: Duration = Duration::from_millis(50);
/// With no more inputs than this, a fit's first steps are all short.
const FEW_CELLS: usize = 100_000;

fn exception(error: Error) -> PyErr {
    match error {
        Error::Internal(_) => PyRuntimeError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

fn panicked() -> Error {
    Error::Internal("the engine failed; please report this input".into())
}

/// Does `work` without the GIL. PyO3's own exception for a panic would pass `except Exception`.
pub fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    let outcome = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    py.check_signals()?;
    outcome.unwrap_or_else(|_| Err(panicked())).map_err(exception)
}

/// Takes steps for one slice of time. `None` if they have not ended by then.
pub fn briefly<T: Send>(
    py: Python<'_>,
    mut step: impl FnMut() -> ControlFlow<Result<T, Error>> + Send,
) -> PyResult<Option<T>> {
    detached(py, || {
        let start = Instant::now();
        while start.elapsed() < SLICE {
            if let Break(outcome) = step() {
                return outcome.map(Some);
            }
        }
        Ok(None)
    })
}

/// A fit that is large or outlasts one slice runs on other threads, since one step can take seconds.
pub fn finish(
    py: Python<'_>,
    data: Dataset,
    options: FitOptions,
    threads: usize,
) -> PyResult<FittedModel> {
    let mut begun = None;
    if data.inputs().len() <= FEW_CELLS {
        let fit = begun.insert(detached(py, || Fit::new(&data, options))?);
        if let Some(model) = briefly(py, || fit.step().map_continue(drop))? {
            return Ok(model);
        }
    }
    // A pool of its own, because rayon's global one would not survive a fork.
    let pool = ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build();
    let pool = pool.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
    let (sender, mut receiver) = channel();
    let waiter = Arc::new(());
    let interest = Arc::downgrade(&waiter);
    pool.spawn(move || {
        let mut fit = match begun.map_or_else(|| Fit::new(&data, options), Ok) {
            Ok(fit) => fit,
            Err(refusal) => return sender.send(Err(refusal)).unwrap_or_default(),
        };
        drop(data);
        while interest.strong_count() > 0 {
            if let Break(outcome) = fit.step_on_all_cores() {
                return sender.send(outcome).unwrap_or_default();
            }
        }
    });
    loop {
        let receiver = &mut receiver;
        let heard = detached(py, move || match receiver.recv_timeout(SLICE) {
            Ok(outcome) => outcome.map(Break),
            Err(RecvTimeoutError::Timeout) => Ok(Continue(())),
            Err(RecvTimeoutError::Disconnected) => Err(panicked()),
        });
        if let Break(model) = heard? {
            return Ok(model);
        }
    }
}
