//! The histogram with one method's components, and the plane of the two means with all methods.

use super::births::NOISE_SD;
use super::study::{Moment, REGION_NAMES, after};
use super::{Method, WAITING};
use crate::figure::{
    Axis, Dash, Dots, Ellipse, Figure, Fill, Handle, Label, Line, Motion, Point, Role, Symbol,
};
use crate::models::mixture::{Pair, log_normal};
use crate::notation::{count, number, pair};
use crate::numerics::{argmax, linspace, staircase};

pub const MEANS: [f64; 2] = [2.2, 4.6];
const BIN: f64 = 0.2;
/// √(−2 log 0.05): an ellipse of so many standard deviations holds 95% of a Gaussian.
const RADIUS_95: f64 = 2.447_746_830_680_816;
/// More would hide the contours, and slow a drag.
const MOST_DOTS: usize = 125;
const MOST_STEPS: usize = 40;

pub fn draw_staircase(figure: &mut Figure, name: &'static str, stairs: Vec<Point>) {
    figure.add(Fill::under(Role::Data, 0.14, &stairs, 0.0));
    figure.add(Line::guide(Role::Data, stairs).opacity(0.6).named(name));
}

impl Method {
    /// Its places from the start on, as far as they are worth drawing, and where it stands now.
    fn path(self, now: Moment) -> (Vec<Pair>, Pair) {
        let climb = match self {
            Self::Em => &now.found.likelihood,
            Self::Mode => &now.found.mode,
            Self::Variational => &now.found.variational,
            Self::Gibbs => {
                let first = now.draws().iter().take(MOST_STEPS / 4).copied();
                return (
                    [now.study.start].into_iter().chain(first).collect(),
                    now.draws()[now.sweeps - 1],
                );
            }
        };
        let end = after(climb, now.sweeps).mean;
        let first = climb.iter().take(now.sweeps.min(MOST_STEPS)).map(|at| at.mean);
        ([now.study.start].into_iter().chain(first).chain([end]).collect(), end)
    }

    fn style(self) -> (Role, &'static str, &'static str) {
        match self {
            Self::Em => (Role::Compare, "EM", "EM’s fit"),
            Self::Mode => (Role::Compare, "EM to the mode", "the posterior mode"),
            Self::Variational => (Role::Bound, "variational path", "the variational fit"),
            Self::Gibbs => (Role::Data, "first draws", "Gibbs’s last draw"),
        }
    }
}

pub fn histogram(now: Option<Moment>, method: Method, lightest: f64) -> Figure {
    let (role, _, fit) = method.style();
    let (x, y) =
        (Axis::linear("birth weight (kg)", lightest..5.6), Axis::linear("density", 0.0..1.1));
    let mut figure = Figure::new("births", format!("The births, and {fit}"), x, y);
    let Some(now) = now else { return figure.describe(WAITING) };
    let (weights, (_, means)) = (&now.found.births.weights, method.path(now));
    draw_staircase(&mut figure, "births", staircase(weights.iter().copied(), 0.0, BIN, 28));

    let half = |x: f64, mean: f64| log_normal(x - mean, NOISE_SD * NOISE_SD).exp() / 2.0;
    let xs = linspace(lightest, 5.6, 67);
    let both = |x: f64| [x, half(x, means[0]) + half(x, means[1])];
    figure.add(Line::new(role, xs.clone().map(both)).dash(Dash::Solid).named("both components"));
    for (mean, name) in means.into_iter().zip(["boys", "girls"]) {
        figure.add(
            Line::new(role, xs.clone().map(|x| [x, half(x, mean)]))
                .dash(Dash::Dashed)
                .width(1.5)
                .named(name),
        );
    }
    let outwards = if means[0] >= means[1] { 1.0 } else { -1.0 };
    let flank =
        |mean: f64, side: f64| [0.5, 0.7, 0.3, 0.9].map(|z| [mean + side * z, half(z, 0.0)]);
    for (name, mean, side) in [("boys", means[0], outwards), ("girls", means[1], -outwards)] {
        figure.add(Label::new(role, format!("{name}\n{}", number(mean)), flank(mean, side)));
    }
    let babies = count(weights.len(), "birth");
    figure.add(Label::note(Role::Data, format!("{babies},\nsexes unrecorded")));
    figure.describe(format!(
        "A histogram of {babies}. In {fit}, boys average {} kg and girls {} kg.",
        number(means[0]),
        number(means[1])
    ))
}

pub fn plane(now: Option<Moment>, method: Method, start: Pair) -> Figure {
    let [x, y] = ["boys’ mean (kg)", "girls’ mean (kg)"]
        .map(|title| Axis::linear(title, MEANS[0]..MEANS[1]));
    let mut figure = Figure::new("posterior", "The posterior: 95% regions", x, y).plane();
    figure.add(Line::guide(Role::Axis, MEANS.map(|w| [w, w])).named("equal means"));
    let description = now.map_or(WAITING.into(), |now| draw_methods(&mut figure, now, method));
    figure.add(Label::new(Role::Prior, "start", [start]));
    figure.add(Label::new(Role::Axis, "equal means", [2.45, 2.6, 4.35].map(|w| [w, w])).optional());
    figure.add(
        Handle::new("start", Role::Prior, Motion::Free, start)
            .named("Start", format!("at means {}", pair(start))),
    );
    figure.describe(description)
}

fn draw_methods(figure: &mut Figure, now: Moment, method: Method) -> String {
    let (regions, q, truth) = (&now.found.regions, now.q(), now.found.births.truth);
    for (rings, name) in regions.iter().zip(REGION_NAMES) {
        figure.add(Fill::rings(Role::Prior, 0.07, rings.clone()).named(name));
    }
    let cloud: Vec<Point> =
        now.draws().iter().step_by(now.sweeps.div_ceil(MOST_DOTS)).copied().collect();
    figure.add(
        Dots::new(Role::Data, Symbol::Dot, cloud.iter().copied())
            .radius(1.1)
            .named("Gibbs’s draws"),
    );
    figure.extend(regions[0].iter().map(|ring| {
        Line::new(Role::Prior, ring.iter().copied()).width(1.5).named(REGION_NAMES[0])
    }));

    let ((role, name, fit), (path, end)) = (method.style(), method.path(now));
    figure.add(Line::new(role, path.iter().copied()).dash(Dash::Solid).width(1.5).named(name));
    figure.add(
        Dots::new(role, Symbol::Dot, path.iter().skip(1).take(6).copied())
            .radius(2.5)
            .named("first steps"),
    );
    let ellipse =
        Ellipse { centre: q.mean, semi_axes: q.sd(), angle: 0.0 }.scaled(RADIUS_95).outline();
    figure.add(Fill::new(Role::Bound, 0.16, ellipse.iter().copied()));
    figure.add(Line::new(Role::Bound, ellipse.iter().copied()).named("95% region, variational"));
    figure.add(Dots::new(role, Symbol::Diamond, [end]).radius(4.0).named(fit));
    figure.add(Dots::new(Role::Prior, Symbol::Cross, [truth]).radius(4.0).named("truth"));

    // The exact posterior is named on the side that the ellipse leaves free.
    let side = if q.mean[0] >= q.mean[1] { 1.0 } else { -1.0 };
    let towards = |points: &[Point], [dx, dy]: Point| {
        argmax(
            points.iter().copied(),
            |[x, y]| if side > 0.0 { dx * x + dy * y } else { dy * x + dx * y },
        )
    };
    let rim = regions[0].concat();
    let near = [[1.0, -1.0], [1.0, 0.0], [0.0, -1.0]];
    let far = [[-1.0, 1.0], [0.0, 1.0], [-1.0, 0.0]];
    figure.add(Label::new(
        Role::Bound,
        "variational",
        near.iter().filter_map(|&to| towards(&ellipse, to)),
    ));
    figure.add(Label::new(Role::Prior, "exact", far.iter().filter_map(|&to| towards(&rim, to))));
    let settled = &cloud[cloud.len() / 10..];
    let edges = [[-1.0, -0.2], [0.2, 1.0], [-0.2, -1.0], [-1.0, -1.0]];
    figure.add(Label::new(
        Role::Data,
        "Gibbs",
        edges.iter().filter_map(|&to| towards(settled, to)),
    ));
    let along = [0.5, 0.3, 0.7].map(|t| [0, 1].map(|k| path[0][k] + t * (path[1][k] - path[0][k])));
    figure.add(Label::new(role, name, along).optional());
    figure.add(Label::new(Role::Prior, "truth", [truth]).optional());
    format!(
        "The exact 95% region has {}, symmetric about equal means. The variational ellipse is centred on {}, \
         Gibbs has made {}, {fit} is at {}, and the true means are {}.",
        count(regions[0].len(), "part"),
        pair(q.mean),
        count(now.swaps(), "swap"),
        pair(end),
        pair(truth)
    )
}
