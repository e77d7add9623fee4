//! How RVM regression on columns climbs: by which rule, from where, and under which hyperpriors.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::options::{Basis, FitOptions, MAX_COLUMNS_ALL_KEPT, Model};
use crate::dataset::{Dataset, Task};
use crate::error::Error;
use crate::learners::design::Design;
use crate::learners::prior::Prior;
use crate::learners::rvm::RvmModel;
use crate::learners::sbl::{Method, Noise, Sbl, SblOptions};
use crate::learners::stop::Stop;
use crate::numerics::{dot, mean_and_sd};

/// Where the climb of the evidence begins. Its maxima are local, so this can decide which is found.
///
/// ```
/// use sparse_bayes::{Basis, Dataset, Fit, FitOptions, Method, Start};
///
/// let inputs = vec![0.0, 1.0, 1.0, -1.0, 2.0, -1.0, 3.0, 1.0, 4.0, 0.0];
/// let data = Dataset::regression(inputs, 2, vec![1.01, 3.02, 4.98, 6.99, 9.0])?;
/// let textbook = FitOptions::default().method(Method::Em).start(Start::EveryColumn);
/// assert_eq!(Fit::new(&data, textbook.basis(Basis::Columns))?.run()?.kept(), [0]);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Start {
    /// From the rule's own end and, with at least three columns for every four rows, from the other
    /// as well. The better maximum is kept. The sequential rule's own end is the empty one.
    #[default]
    BothEnds,
    /// With every `γ` at 0, or as small as `b` allows.
    Empty,
    /// With every `γ` equal.
    EveryColumn,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Climbing {
    method: Method,
    start: Start,
    /// `c` and `d`.
    noise_prior: [f64; 2],
}

impl FitOptions {
    /// The rule of RVM regression on columns, by default the sequential one. The others take at most 500 columns.
    pub fn method(self, method: Method) -> Self {
        Self { climbing: Climbing { method, ..self.climbing }, ..self }
    }

    /// Where RVM regression on columns starts. From every column it takes at most 500 of them.
    pub fn start(self, start: Start) -> Self {
        Self { climbing: Climbing { start, ..self.climbing }, ..self }
    }

    /// The [hyperprior](Noise::learned) on the noise that RVM regression on columns learns, by default 0 and 0. It is
    /// worth `2c` more rows whose squared errors sum to `2d`. As for `b`, the targets count as standardised if the inputs are.
    /// Held-out rows do not overrule a noise that has one.
    pub fn noise_prior(self, c: f64, d: f64) -> Self {
        Self { climbing: Climbing { noise_prior: [c, d], ..self.climbing }, ..self }
    }

    /// The defaults, for a model that has no use for these settings.
    fn climbing(&self) -> Climbing {
        let applies = self.model == Model::Rvm && self.basis == Basis::Columns;
        if applies { self.climbing } else { Climbing::default() }
    }

    pub(super) fn tries_both_ends(&self) -> bool {
        self.climbing().start == Start::BothEnds && !(self.is_on_a_kernel() || self.is_for_a_fold)
    }

    pub(super) fn has_noise_prior(&self) -> bool {
        self.climbing().noise_prior != [0.0; 2]
    }

    /// Whether it needs [`Sbl`], which is slower than the relevance vector machine but takes any settings.
    pub(super) fn needs_textbook(&self) -> bool {
        self.has_prior() || self.climbing().holds_every_column()
    }

    pub(super) fn check_climbing(&self, data: &Dataset) -> Result<(), Error> {
        let [c, d] = self.climbing.noise_prior;
        Noise::learned(c, d)?;
        let (columns, is_regression) = (data.dimension(), data.task() == Task::Regression);
        if is_regression && self.climbing().holds_every_column() && columns > MAX_COLUMNS_ALL_KEPT {
            return Err(Error::Shape(format!(
                "EM, MacKay's rule and a start from every column take at most {MAX_COLUMNS_ALL_KEPT} columns, got {columns}"
            )));
        }
        Ok(())
    }

    /// The noise that is given, or else its hyperprior for the targets `t`.
    pub(super) fn noise(&self, t: &[f64]) -> Result<Noise, Error> {
        let [c, d] = self.climbing().noise_prior;
        self.noise_sd.map_or_else(
            || Noise::learned(c, d * self.unit_of_variance(t)),
            |sd| Noise::given(sd * sd),
        )
    }

    /// For standardised targets, `b` and `d` are in units of their variance.
    fn unit_of_variance(&self, t: &[f64]) -> f64 {
        let (_, sd) = mean_and_sd(t.iter().copied());
        if self.is_standardizing() && sd > 0.0 { sd * sd } else { 1.0 }
    }
}

impl Climbing {
    fn holds_every_column(self) -> bool {
        self.method != Method::Sequential || self.start == Start::EveryColumn
    }
}

/// The textbook's learner from one end, or from each in turn.
pub struct Textbook {
    climbs: Vec<Sbl>,
    /// What was taken out of the targets, so that `b` does not act on their mean.
    mean: f64,
}

impl Textbook {
    pub fn new(design: &Design, t: &[f64], options: &FitOptions) -> Result<Self, Error> {
        let ([a, b], Climbing { method, start, .. }) = (options.prior, options.climbing());
        let is_centred = options.has_prior() && !options.omits_bias;
        let mean = if is_centred { mean_and_sd(t.iter().copied()).0 } else { 0.0 };
        let centred = Vec::from_iter(t.iter().map(|t| t - mean));
        // At b = 0 < a no step is taken and no weight is left, so all that remains is noise.
        let left = dot(&centred, &centred) / t.len() as f64;
        let is_all_noise = b == 0.0 && a > 0.0 && left > 0.0 && options.noise_sd.is_none();
        let noise = if is_all_noise { Noise::given(left)? } else { options.noise(t)? };
        let prior = Prior::new(a, b * options.unit_of_variance(t))?;
        let settings = SblOptions::default().prior(prior).noise(noise).method(method);
        let own_end = method != Method::Sequential;
        let are_full: &[bool] = match start {
            Start::BothEnds if options.tries_both_ends() && design.is_wide() => {
                &[own_end, !own_end]
            }
            Start::BothEnds => &[own_end],
            Start::Empty => &[false],
            Start::EveryColumn => &[true],
        };
        let climb = |&is_full| Sbl::new(design, &centred, settings.clone().starts_full(is_full));
        Ok(Self { climbs: are_full.iter().map(climb).collect::<Result<_, _>>()?, mean })
    }

    pub fn step(&mut self) -> ControlFlow<Stop> {
        if let Some(climb) = self.climbs.iter_mut().find(|climb| climb.stop().is_none()) {
            let _ = climb.step();
            return ControlFlow::Continue(());
        }
        self.best().stop().map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }

    pub fn progress(&self) -> f64 {
        let done = |climb: &Sbl| match climb.stop() {
            Some(_) => 1.0,
            None => 1.0 - 1.0 / (1.0 + climb.steps() as f64 / climb.state().gamma.len() as f64),
        };
        self.climbs.iter().map(done).sum::<f64>() / self.climbs.len() as f64
    }

    pub fn kept(&self) -> &[usize] {
        &self.best().state().kept
    }

    pub fn model(&self) -> RvmModel {
        RvmModel::of_state(self.best().state()).raised_by(self.mean)
    }

    /// The first climb, unless the second has ended higher.
    fn best(&self) -> &Sbl {
        let first = &self.climbs[0];
        let is_higher =
            |second: &&Sbl| second.stop().is_some() && second.objective() > first.objective();
        self.climbs.get(1).filter(is_higher).unwrap_or(first)
    }
}
