//! The job that runs every method on one sample, and what it shows after a number of sweeps.

use std::ops::ControlFlow::{Break, Continue};

use serde::{Deserialize, Serialize};

use super::births::{Births, Source};
use crate::cache::Cache;
use crate::figure::{Grid, Point};
use crate::jobs::{Job, JobStatus};
use crate::models::mixture::{Estimate, Exact, Mixture, Moments, Pair, Rule};
use crate::numerics::linspace;

/// Every method gets the same number of passes over the data.
pub const SWEEPS: usize = 2000;
/// The shares of the exact posterior that are shaded, the outermost first.
pub const SHARES: [f64; 3] = [0.95, 0.75, 0.4];
pub const REGION_NAMES: [&str; 3] = ["95% region, exact", "75% region, exact", "40% region, exact"];
/// A marginal is drawn this many of its standard deviations to either side.
pub const REACH: f64 = 4.0;
/// Sweeps of the sampler in one step of the job.
const BATCH: usize = 250;

#[derive(Serialize, Deserialize)]
pub struct Study {
    pub source: Source,
    pub start: Pair,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub births: Births,
    pub log_evidence: f64,
    /// The heavier mean, on one peak.
    pub peak: Marginal,
    /// The boys' mean, over both.
    pub whole: Marginal,
    /// The rings around each of the [`SHARES`].
    pub regions: Vec<Vec<Vec<Point>>>,
    pub likelihood: Vec<Estimate>,
    pub mode: Vec<Estimate>,
    pub variational: Vec<Estimate>,
    /// For the last variational estimate.
    pub kl_over_means: f64,
    pub draws: Vec<Pair>,
}

/// The part of the findings that depends on the data alone, and so serves a whole drag of the start.
#[derive(Clone)]
struct Survey {
    log_evidence: f64,
    peak: Marginal,
    whole: Marginal,
    regions: Vec<Vec<Vec<Point>>>,
}

impl Survey {
    fn of(model: &Mixture) -> Self {
        let exact = model.exact();
        Self {
            log_evidence: exact.log_evidence,
            peak: Marginal::new(&exact, true),
            whole: Marginal::new(&exact, false),
            regions: regions(&exact),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Marginal {
    pub moments: Moments,
    /// The density of the first of the pair, once standardised.
    pub curve: Vec<Point>,
}

impl Marginal {
    fn new(exact: &Exact, folded: bool) -> Self {
        let moments = if folded { exact.peak() } else { exact.whole() };
        let (mean, sd) = (moments.mean[0], moments.sd[0]);
        let point = |z: f64| [z, sd * exact.marginal(mean + sd * z, folded)];
        // Two narrow peaks need more points than one broad one.
        Self {
            moments,
            curve: linspace(-REACH, REACH, if folded { 97 } else { 321 }).map(point).collect(),
        }
    }
}

impl Job for Study {
    const NAME: &'static str = "mixture";
    type Outcome = Findings;

    fn start(self, cache: Cache) -> impl FnMut() -> JobStatus<Findings> {
        let model = self.source.births().model();
        let mut chain = model.gibbs(self.start, self.seed);
        let (mut draws, mut climbs) = (Vec::new(), Vec::new());
        move || {
            if draws.len() < SWEEPS {
                draws.extend(chain.by_ref().take(BATCH));
            } else if let Some(&rule) =
                [Rule::Likelihood, Rule::Mode, Rule::Variational].get(climbs.len())
            {
                climbs.push(model.climb(rule, self.start).take(SWEEPS).collect());
            } else {
                let climbs = [0, 1, 2].map(|i| std::mem::take(&mut climbs[i]));
                let survey = cache.get_or_make(self.source, || Survey::of(&model));
                return Break(self.conclude(&model, &survey, climbs, std::mem::take(&mut draws)));
            }
            Continue((draws.len() / BATCH + climbs.len()) as f64 / (SWEEPS / BATCH + 4) as f64)
        }
    }
}

impl Study {
    fn conclude(
        &self,
        model: &Mixture,
        survey: &Survey,
        climbs: [Vec<Estimate>; 3],
        draws: Vec<Pair>,
    ) -> Findings {
        let Survey { log_evidence, peak, whole, regions } = survey.clone();
        let [likelihood, mode, variational] = climbs;
        Findings {
            births: self.source.births(),
            log_evidence,
            peak,
            whole,
            regions,
            kl_over_means: model.kl_over_means(after(&variational, SWEEPS), log_evidence),
            likelihood,
            mode,
            variational,
            draws,
        }
    }
}

/// Traced in the grid's own coordinates with the mirror half unfolded, then turned onto the plane.
fn regions(exact: &Exact) -> Vec<Vec<Vec<Point>>> {
    let rows = exact.half_gaps.len();
    let mirrored = exact.half_gaps.iter().rev().map(|d| -d);
    let half_gaps = mirrored.chain(exact.half_gaps.iter().copied()).collect();
    let grid = Grid::new(exact.centres.clone(), half_gaps, |i, j| match j.checked_sub(rows) {
        Some(row) => exact.log_densities(i, row)[0],
        None => exact.log_densities(i, rows - 1 - j)[1],
    });
    let turn = |ring: Vec<Point>| ring.into_iter().rev().map(|[c, d]| [c + d, c - d]).collect();
    SHARES.map(|share| grid.above(exact.level(share)).into_iter().map(turn).collect()).into()
}

/// Where a climb stands after at least one sweep. One that has come to rest stays there.
pub fn after(climb: &[Estimate], sweeps: usize) -> &Estimate {
    &climb[sweeps.min(climb.len()) - 1]
}

/// The findings as they stood after some sweeps.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub study: &'a Study,
    pub found: &'a Findings,
    pub sweeps: usize,
}

impl<'a> Moment<'a> {
    pub fn q(self) -> &'a Estimate {
        after(&self.found.variational, self.sweeps)
    }

    pub fn draws(self) -> &'a [Pair] {
        &self.found.draws[..self.sweeps]
    }

    /// The draws without the first tenth, which remembers the start.
    pub fn kept_draws(self) -> &'a [Pair] {
        &self.draws()[self.sweeps / 10..]
    }

    /// How often the chain has crossed the diagonal.
    pub fn swaps(self) -> usize {
        self.draws().windows(2).filter(|w| (w[0][0] > w[0][1]) != (w[1][0] > w[1][1])).count()
    }

    /// Whether any shaded region of the exact posterior falls into a part and its mirror image.
    pub fn has_two_peaks(self) -> bool {
        self.found.regions.iter().any(|rings| rings.len() > 1)
    }

    /// A swap is not enough: the chain may cross the diagonal and turn straight back.
    pub fn has_visited_both_peaks(self) -> bool {
        let [heavier, lighter] = self.found.peak.moments.mean;
        let is_near = |w: &Pair, side: f64| side * (w[0] - w[1]) > (heavier - lighter) / 2.0;
        [1.0, -1.0].into_iter().all(|side| self.draws().iter().any(|w| is_near(w, side)))
    }

    /// Over the means and the labels together.
    pub fn kl(self) -> f64 {
        self.found.log_evidence - self.q().objective
    }

    pub fn spread_ratio(self) -> f64 {
        self.q().spread_ratio(&self.found.peak.moments)[0]
    }

    pub fn whole_spread_ratio(self) -> f64 {
        self.q().sd()[0] / self.found.whole.moments.sd[0]
    }
}
