//! A study's fit, step by step, to its end or to where the reader stopped it.

use std::ops::ControlFlow;
use std::rc::Rc;

use sparse_bayes::{Error, FittedModel};

use super::study::Work;
use crate::jobs::{Exchange, JobStatus};

pub struct Fitted {
    pub model: FittedModel,
    /// The steps after which it was stopped, if it was. With them it can be made again.
    pub stopped_after: Option<usize>,
}

pub enum Ending {
    /// At its end, or when the reader has waited enough.
    WhenAsked(Rc<Exchange>),
    /// Where an earlier fit of the same study ended.
    Again { stopped_after: Option<usize> },
}

/// Returns a function that does a step of the fit, unless that has been made, and ends with what `finish` makes of it.
pub fn fitting<T>(
    work: Result<Rc<Work>, Error>,
    ending: Ending,
    finish: impl Fn(&Work, &Fitted) -> Result<T, Error>,
) -> impl FnMut() -> JobStatus<Result<T, Error>> {
    let (mut fit, mut steps, mut wanted) = (None, 0, None);
    if let Ending::Again { stopped_after } = ending {
        wanted = stopped_after;
    }
    let mut advance = move || -> Result<JobStatus<T>, Error> {
        let work = work.as_ref().map_err(Error::clone)?;
        if let Some(fitted) = work.fitted.borrow().as_ref().filter(|it| it.stopped_after == wanted)
        {
            return finish(work, fitted).map(JobStatus::Break);
        }
        let running = match &mut fit {
            Some(running) => running,
            None => fit.insert(work.start_fit()?),
        };
        steps += 1;
        let (model, stopped_after) = match running.step() {
            ControlFlow::Break(model) => (model?, None),
            ControlFlow::Continue(share) => {
                let is_enough = match &ending {
                    Ending::WhenAsked(exchange) => {
                        exchange.status.set(running.status());
                        exchange.is_enough.get()
                    }
                    Ending::Again { stopped_after } => *stopped_after == Some(steps),
                };
                match is_enough.then(|| running.interrupted()).flatten() {
                    Some(model) => (model, Some(steps)),
                    None => return Ok(JobStatus::Continue(share)),
                }
            }
        };
        work.fitted.replace(Some(Fitted { model, stopped_after }));
        (fit, wanted) = (None, stopped_after);
        Ok(JobStatus::Continue(1.0))
    };
    move || {
        advance().map_or_else(|refusal| JobStatus::Break(Err(refusal)), |step| step.map_break(Ok))
    }
}
