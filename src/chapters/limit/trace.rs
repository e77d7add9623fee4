//! The best γs and weights against ε.

use serde::{Deserialize, Serialize};
use sparse_bayes::Prior;

use super::route::Route;
use super::{Params, RANGE};
use crate::cache::Cache;
use crate::chapters::shared::{GAMMAS, Problem, WEIGHTS};
use crate::figure::{Axis, Dash, Dots, Figure, Handle, Label, Layer, Line, Motion, Role, Symbol};
use crate::jobs::{Job, JobStatus};
use crate::models::two_weights::path::Sample;
use crate::notation::number;
use crate::numerics::geomspace;

pub const HANDLE: &str = "epsilon";
const SAMPLES: usize = 91;

#[derive(Serialize, Deserialize)]
pub struct Trace {
    pub problem: Problem,
    pub route: Route,
}

impl Job for Trace {
    const NAME: &str = "trace";
    /// Runs of the optimum, with a jump between one and the next.
    type Outcome = Vec<Vec<Sample>>;

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<Self::Outcome> {
        move || {
            let epsilons = geomspace(RANGE.start, RANGE.end, SAMPLES);
            JobStatus::Break(
                self.problem.data().follow(|epsilon| self.route.prior(epsilon), epsilons),
            )
        }
    }
}

/// A curve: its name, its role, and its height for a sample.
type Series = (String, Role, Box<dyn Fn(&Sample) -> f64>);

fn series() -> impl Iterator<Item = Series> {
    (0..2).flat_map(|i| -> [Series; 2] {
        [
            (GAMMAS[i].into(), Role::Bound, Box::new(move |sample| sample.gamma[i])),
            (format!("|{}|", WEIGHTS[i]), Role::Data, Box::new(move |sample| sample.mean[i].abs())),
        ]
    })
}

fn is_current(Params { scene, route, trace, .. }: &Params) -> bool {
    trace
        .as_ref()
        .is_some_and(|done| done.job.route == *route && done.job.problem == scene.problem())
}

/// Both sides of each jump on the current path, as far as they are known yet.
pub fn jumps(params: &Params) -> Vec<[Sample; 2]> {
    let runs =
        params.trace.iter().filter(|_| is_current(params)).flat_map(|done| done.outcome.windows(2));
    runs.filter_map(|pair| Some([*pair[0].last()?, *pair[1].first()?])).collect()
}

pub fn figure(params @ Params { hyper, scene, route, trace, .. }: &Params) -> Figure {
    let (data, epsilon) = (&scene.data, route.epsilon(hyper.prior));
    let (x, y) = (
        Axis::log_with_zero(route.axis_title(), RANGE),
        Axis::log_with_zero("best value", 1e-6..300.0),
    );
    let mut figure = Figure::new("trace", "The best γs and weights along the path", x, y);
    let floor = figure.y.lo;
    figure.add(Line::guide(Role::Prior, [[epsilon, 0.0], [epsilon, figure.y.hi]]));

    let jumps = jumps(params);
    let runs = trace.as_ref().map_or(&[][..], |done| &done.outcome);
    let (now, end) = (data.sample(hyper.prior, epsilon), data.sample(route.prior(0.0), 0.0));
    for (name, role, height) in series() {
        let point = |sample: &Sample| [sample.epsilon, height(sample)];
        figure.extend(
            runs.iter().map(|run| Line::new(role, run.iter().map(point)).named(name.clone())),
        );
        figure.add(
            Dots::new(role, Symbol::Ring, jumps.iter().flatten().map(point))
                .radius(3.0)
                .named(format!("{name} at a jump")),
        );
        figure.add(
            Dots::new(role, Symbol::Dot, end.iter().chain(&now).map(point))
                .radius(4.5)
                .named(format!("{name} at ε = 0 and at your ε")),
        );
        // A γ and its weight run close together, so their names start at different places.
        let first = if role == Role::Data { 25 } else { 10 };
        let spots = runs
            .iter()
            .flatten()
            .map(point)
            .filter(|point| point[1] > floor)
            .skip(first)
            .step_by(9);
        figure.add(Label::new(role, name, spots.take(6)));
    }

    if let Some(limit) = data.optimum(Prior::SPARSE).gamma()
        && let Some(i) = limit.iter().rposition(|&gamma| gamma == 0.0)
        && let Some(law) = super::law(params, i, limit)
    {
        let on_line = |epsilon: f64| [epsilon, law.factor * epsilon.powf(law.power)];
        figure.add_to(
            Layer::Hint,
            Line::new(Role::Prior, geomspace(RANGE.start, 0.5, 24).map(on_line))
                .dash(Dash::Dotted)
                .width(1.5)
                .named(law.name.clone()),
        );
        figure.add_to(
            Layer::Hint,
            Label::new(Role::Prior, &law.name, [1e-5, 1e-4, 1e-6, 1e-3, 0.3].map(on_line)),
        );
    }
    for at in jumps.iter().map(|[_, after]| after.epsilon) {
        figure.add(
            Line::new(Role::Compare, [[at, 0.0], [at, figure.y.hi]]).width(1.25).named("jump"),
        );
        figure.add(
            Label::new(
                Role::Compare,
                format!("jump at {}", number(at)),
                [1e-2, 1e-4, 50.0].map(|up| [at, up]),
            )
            .optional(),
        );
    }
    if trace.is_some() && runs.iter().all(Vec::is_empty) {
        let why = if route.prior(1.0).b() == 0.0 {
            "with b = 0, any a above 0 makes the evidence unbounded"
        } else {
            "no single γ is best"
        };
        let middle = [figure.at([0.55, 0.5])];
        figure.add(Label::new(Role::Axis, format!("Nothing to trace: {why}"), middle).centred());
    }
    let at_the_end = match end {
        Some(Sample { gamma, .. }) if gamma.contains(&0.0) => {
            figure.add(Label::new(Role::Prior, "exactly 0", [[0.0; 2]]));
            "a γ is exactly 0"
        }
        Some(_) => "no γ is 0",
        None => {
            let why = if route.prior(0.0).a() > 0.0 {
                "the evidence is unbounded"
            } else {
                "no single γ is best"
            };
            figure.add(Label::note(Role::Axis, format!("at ε = 0 {why}")));
            why
        }
    };
    // The axis may not name ε, so a hint beside the handle does.
    let place = format!("ε = {}", number(epsilon));
    figure.add_to(Layer::Hint, Label::new(Role::Prior, &place, [[epsilon, figure.y.hi]]));
    let is_plain = *route == Route::Together { ratio: 1.0 };
    let place = if is_plain { format!("a = b = {}", number(epsilon)) } else { place };
    figure.add(
        Handle::new(HANDLE, Role::Prior, Motion::Horizontal, [epsilon, figure.y.hi])
            .named("Place on the path", place),
    );
    let jumps = match is_current(params) {
        true if runs.iter().all(Vec::is_empty) => {
            "empty, as no single γ is best on this path".into()
        }
        true => format!("with {}", crate::notation::count(jumps.len(), "jump")),
        false => "still being computed".into(),
    };
    let across = &figure.x.title;
    let description = format!(
        "The best γs and weights against {across}, on logarithmic axes, {jumps}. At the path’s end {at_the_end}."
    );
    figure.describe(description)
}
