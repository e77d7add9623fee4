//! Boys and girls with the sexes unrecorded: EM, Gibbs and variational Bayes beside the exact posterior.

mod births;
mod compare;
mod fit;
mod growth;
mod study;
#[cfg(test)]
mod tests;
mod verdict;

use std::rc::Rc;

use self::births::{PRIOR_MEAN, Source};
use self::growth::Growth;
use self::study::{Moment, SWEEPS, Study};
use super::{About, Chapter, Verdict, View};
use crate::controls::{Choice, Domain, Form, ShownIn, State, exactly};
use crate::figure::{Point, Rank, Role};
use crate::jobs::{Finished, Kind};
use crate::notation::round;
use crate::numerics::milestones;

const WAITING: &str = "The methods are still running.";
/// A sample in which Gibbs swaps now and then, and the realistic scene merges. Not every seed's does.
const SEED: u32 = 4;
const START: Point = [4.4, 3.7];
/// A start dragged this near the diagonal, in kilograms, lands on it: no hand could hit it exactly.
const SNAP: f64 = 0.03;
static SIZES: [f64; 21] = [
    10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 80.0, 100.0, 120.0, 150.0, 200.0, 250.0,
    300.0, 400.0, 500.0, 600.0, 800.0, 1000.0,
];

#[derive(Clone, Copy)]
enum Method {
    Em,
    Mode,
    Variational,
    Gibbs,
}

#[derive(Clone, Copy, PartialEq)]
enum Comparison {
    Spread,
    Trace,
    Work,
    Growth,
}

static METHODS: [(Choice, Method); 4] = [
    (Choice { id: "em", label: "EM, maximum likelihood" }, Method::Em),
    (Choice { id: "mode", label: "EM, posterior mode" }, Method::Mode),
    (Choice { id: "variational", label: "Variational Bayes" }, Method::Variational),
    (Choice { id: "gibbs", label: "Gibbs sampler" }, Method::Gibbs),
];
static COMPARISONS: [(Choice, Comparison); 4] = [
    (Choice { id: "spread", label: "Spreads, close up" }, Comparison::Spread),
    (Choice { id: "trace", label: "Gibbs’s trace" }, Comparison::Trace),
    (Choice { id: "work", label: "Error against work" }, Comparison::Work),
    (Choice { id: "growth", label: "Width against n" }, Comparison::Growth),
];
static DATA: [(Choice, Option<Source>); 3] = [
    (Choice { id: "simulated", label: "Simulated" }, None),
    (
        Choice { id: "births14", label: "US births, 2014" },
        Some(Source::Recorded { full_term: false }),
    ),
    (
        Choice { id: "full_term", label: "Those at full term" },
        Some(Source::Recorded { full_term: true }),
    ),
];

pub struct Mixture;

pub struct Params {
    job: Study,
    method: Method,
    comparison: Comparison,
    sweeps: usize,
    /// These may lag behind a drag, and are drawn with their own data.
    study: Option<Rc<Finished<Study>>>,
    growth: Option<Rc<Finished<Growth>>>,
}

impl Chapter for Mixture {
    const ABOUT: About = About {
        id: "mixture",
        name: "Mixture",
        question: "Which method is overconfident?",
        leading_figure: "posterior",
        carries: &[],
        presets: &[
            ("Realistic", "centre=3.38&n=200&separation=0.2"),
            ("Overlapping", "compare=trace&panel=comparison"),
            ("Exaggerated", "compare=trace&panel=comparison&separation=1.8"),
            ("Quick or exact?", "compare=work&panel=comparison"),
            ("More data", "compare=growth&panel=comparison"),
            ("A start on the diagonal", "start=4.2,4.2"),
            ("Real births", "data=births14"),
        ],
    };
    const JOBS: &[Kind] = &[Kind::of::<Study>(), Kind::of::<Growth>()];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.panel(&["posterior", "births", "comparison"]);
        form.folded("Data", Role::Data);
        let recorded = form.choice("data", "Weights", &DATA, |option| option.0).1;
        let centre = form
            .linear("centre", "c", 3.2..=3.6, 0.01)
            .hint("mean of both sexes, kg")
            .accepting(Domain::Between(3.0, 3.8))
            .disabled(recorded.is_some())
            .default(PRIOR_MEAN);
        let seed = form.seed(SEED);

        form.group("Babies", Role::Data);
        let separation = form
            .linear("separation", "g", 0.0..=2.0, 0.01)
            .hint("separation, kg")
            .accepting(Domain::Between(0.0, 2.0))
            .disabled(recorded.is_some())
            .default(0.7);
        let n = form
            .stops("n", "n", &SIZES[..])
            .hint("how many")
            .accepting(Domain::WholeBetween(1.0, 2000.0))
            .disabled(recorded.is_some())
            .default(100.0) as usize;

        form.group("Show", Role::Prior);
        let method = form.choice("method", "Path", &METHODS, |option| option.0).1;
        let comparison = form.choice("compare", "Compare", &COMPARISONS, |option| option.0).1;

        form.folded("Run", Role::Prior);
        let start = form.list("start", "start", &START, exactly(2)).try_into().unwrap_or(START);
        let stops = milestones(20).skip(1).take_while(|&step| step < SWEEPS).chain([SWEEPS]);
        let sweeps = form
            .steps("step", "sweep", stops)
            .hint("Play sweeps")
            .accepting(Domain::WholeBetween(1.0, SWEEPS as f64))
            .playable(6.0)
            .default(SWEEPS as f64) as usize;

        let source = recorded.unwrap_or(Source::Simulated { centre, separation, n, seed });
        let job = Study { source, start, seed };
        let study = form
            .job_or_earlier(&job, ShownIn::Everything, |earlier| earlier.source.is_like(source));
        let growth = (comparison == Comparison::Growth)
            .then(|| {
                let shown_in = ShownIn::WordsAnd(&["comparison"]);
                form.job_or_earlier(&Growth { source, start }, shown_in, |earlier| {
                    earlier.source.is_like(source)
                })
            })
            .flatten();
        Params { job, method, comparison, sweeps, study, growth }
    }

    fn view(Params { job, method, comparison, sweeps, study, growth }: &Params) -> View {
        let now = study.as_ref().map(|done| Moment {
            study: &done.job,
            found: &done.outcome,
            sweeps: *sweeps,
        });
        let lightest =
            if job.source == (Source::Recorded { full_term: false }) { 0.2 } else { 1.2 };
        let widths = growth.as_ref().map(|done| &done.outcome);
        let third = match comparison {
            Comparison::Spread => compare::spread(now),
            Comparison::Trace => compare::trace(now),
            Comparison::Work => compare::work(now),
            Comparison::Growth => growth::figure(widths),
        };
        View::new(
            now.map_or_else(
                || Verdict::new("", WAITING),
                |now| verdict::verdict(now, *comparison, widths),
            ),
            vec![
                fit::histogram(now, *method, lightest),
                fit::plane(now, *method, job.start),
                third.rank(Rank::Second),
            ],
            now.map(verdict::readouts).unwrap_or_default(),
        )
    }

    fn drag(_: &Params, handle: &str, to: Point, state: &mut State) {
        if handle == "start" {
            let to = if (to[0] - to[1]).abs() < SNAP { [to[0].midpoint(to[1]); 2] } else { to };
            state.set_list("start", &to.map(|w| round(w, 3)));
        }
    }
}

/// A ratio, which unlike a share may pass 100%.
fn per_cent(ratio: f64) -> String {
    format!("{}%", round(100.0 * ratio, if ratio < 1.0 { 2 } else { 3 }))
}
