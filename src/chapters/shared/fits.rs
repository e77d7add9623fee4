//! Running a series of fits inside one job.

use sparse_bayes::{Dataset, Error, Fit, FitOptions, FittedModel, Limits};

use crate::jobs::JobStatus;

/// A fit to make, and the rows to test it on.
pub struct Trial {
    pub train: Dataset,
    pub test: Dataset,
    pub options: FitOptions,
}

/// The method as the lectures teach it: whatever is not set here is not chosen behind the reader's back.
pub fn textbook() -> FitOptions {
    FitOptions::default()
        .standardize(false)
        .centre_far_inputs(false)
        .tune_svm(false)
        .calibrate(false)
}

/// Fits `count` trials in turn, and ends with what `summarise` makes of each, or the first refusal.
pub fn in_turn<T>(
    count: usize,
    trial: impl Fn(usize) -> Result<Trial, Error>,
    summarise: impl Fn(Trial, FittedModel) -> Result<T, Error>,
) -> impl FnMut() -> JobStatus<Result<Vec<T>, String>> {
    let (mut done, mut current): (Vec<T>, Option<(Trial, Fit)>) = (Vec::new(), None);
    let mut advance = move || -> Result<JobStatus<Vec<T>>, Error> {
        let mut share = 0.0;
        match current.take() {
            None if done.len() == count => return Ok(JobStatus::Break(std::mem::take(&mut done))),
            None => {
                let trial = trial(done.len())?;
                let fit = Fit::new(&trial.train, trial.options.limits(Limits::Browser))?;
                current = Some((trial, fit));
            }
            Some((trial, mut fit)) => match fit.step() {
                JobStatus::Continue(progress) => (share, current) = (progress, Some((trial, fit))),
                JobStatus::Break(model) => done.push(summarise(trial, model?)?),
            },
        }
        Ok(JobStatus::Continue((done.len() as f64 + share) / count as f64))
    };
    move || {
        advance().map_or_else(
            |refusal| JobStatus::Break(Err(refusal.to_string())),
            |step| step.map_break(Ok),
        )
    }
}
