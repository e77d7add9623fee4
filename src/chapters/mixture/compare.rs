//! Sampling beside the variational fit: their spreads, the chain's trace, and error against work.

use super::fit::{MEANS, draw_staircase};
use super::study::{Moment, REACH, SWEEPS};
use super::{WAITING, per_cent};
use crate::figure::{Arrow, Axis, Dots, Figure, Fill, Label, Line, Point, Role, Symbol};
use crate::models::mixture::{Moments, log_normal, sorted};
use crate::notation::{count, number};
use crate::numerics::{argmax, linspace, milestones, staircase};

const TALLEST: f64 = 0.9;
/// About one for each pixel.
const MOST_TRACED: usize = 400;

fn is_one_blob(now: Option<Moment>) -> bool {
    now.is_some_and(|now| !now.has_two_peaks())
}

/// One mean's posterior in its own standard deviations, so that the axes hold at every n.
pub fn spread(now: Option<Moment>) -> Figure {
    // A merged fit has picked no peak, so it answers for the whole posterior.
    let merged = now.is_some_and(|now| now.q().is_merged());
    let title = if merged {
        "Close up: the boys’ mean"
    } else if is_one_blob(now) {
        "Close up: the heavier mean"
    } else {
        "The heavier mean, at one peak"
    };
    let x = Axis::linear("exact standard deviations from its mean", -REACH..REACH);
    let mut figure = Figure::new("comparison", title, x, Axis::linear("density", 0.0..TALLEST));
    let Some(now) = now else { return figure.describe(WAITING) };
    let (exact, ratio) = match merged {
        true => (&now.found.whole, now.whole_spread_ratio()),
        false => (&now.found.peak, now.spread_ratio()),
    };
    let standard =
        |w| ((if merged { w } else { sorted(w) })[0] - exact.moments.mean[0]) / exact.moments.sd[0];
    let stairs = staircase(now.kept_draws().iter().map(|&w| standard(w)), -REACH, REACH / 12.0, 24);
    let inside = argmax(stairs.chunks(2), |tread| tread[0][1])
        .map(|tread| [tread[0][0].midpoint(tread[1][0]), 0.07]);
    draw_staircase(&mut figure, "Gibbs", stairs);

    let centre = standard(now.q().mean);
    let bell = |z: f64| [centre + ratio * z, log_normal(z, 1.0).exp() / ratio];
    figure.add(Line::new(Role::Prior, exact.curve.iter().copied()).named("exact"));
    figure.add(Line::new(Role::Bound, linspace(-4.5, 4.5, 73).map(bell)).named("variational"));
    let summit = argmax(exact.curve.iter().copied(), |point| point[1]).unwrap_or_default();
    for (role, [x, y]) in [(Role::Bound, bell(0.0)), (Role::Prior, summit)] {
        if y > TALLEST && figure.x.contains(x) {
            figure.add(Arrow::new(role, [x, TALLEST], [0.0, 1.0]));
        }
    }
    let name = format!("variational:\n{} as wide", per_cent(ratio));
    figure.add(Label::new(Role::Bound, name, [0.6, -0.6, 0.9, -0.9, 1.4, 2.0, 2.6].map(bell)));
    let flanks = exact.curve.iter().filter(|[z, y]| z.abs() > 1.0 && (0.06..0.2).contains(y));
    figure.add(Label::new(
        Role::Prior,
        "exact",
        flanks.copied().chain([[summit[0], 0.3]]).take(12),
    ));
    figure.add(Label::new(Role::Data, "Gibbs", inside).centred());
    figure.describe(format!(
        "The exact posterior has a standard deviation of {} kg, and the variational one {} of that. \
         A histogram shows {} by Gibbs.",
        number(exact.moments.sd[0]),
        per_cent(ratio),
        count(now.kept_draws().len(), "draw")
    ))
}

pub fn trace(now: Option<Moment>) -> Figure {
    let last = SWEEPS as f64;
    let (x, y) =
        (Axis::linear("sweep", 0.0..last), Axis::linear("boys’ mean (kg)", MEANS[0]..MEANS[1]));
    let over = if is_one_blob(now) { "bands" } else { "peaks" };
    let mut figure =
        Figure::new("comparison", format!("Gibbs’s trace, over the exact {over}"), x, y);
    let Some(now) = now else { return figure.describe(WAITING) };
    let Moments { mean, sd } = now.found.peak.moments;
    let bands = [0, 1].map(|k| [mean[k] - 2.0 * sd[k], mean[k] + 2.0 * sd[k]]);
    for ([lo, hi], name) in bands.into_iter().zip(["boys heavier, ± 2 sd", "girls heavier, ± 2 sd"])
    {
        figure.add(Fill::under(Role::Prior, 0.09, &[[0.0, hi], [last, hi]], lo).named(name));
    }
    let draws = now.draws().iter().enumerate().step_by(SWEEPS / MOST_TRACED);
    let points = draws.map(|(i, w)| [(i + 1) as f64, w[0]]);
    figure.add(
        Line::new(Role::Data, [[0.0, now.study.start[0]]].into_iter().chain(points))
            .width(1.0)
            .named("Gibbs"),
    );
    for (name, edge) in [("boys heavier", bands[0][1]), ("girls heavier", bands[1][0])] {
        figure.add(Label::new(Role::Prior, name, [0.5, 0.7, 0.3].map(|t| [t * last, edge])));
    }
    let places = [[0.85, 0.92], [0.85, 0.5]].map(|place| figure.at(place));
    let swaps = format!("{} in {}", count(now.swaps(), "swap"), count(now.sweeps, "sweep"));
    figure.add(Label::new(Role::Data, count(now.swaps(), "swap"), places).centred());
    figure.describe(format!(
        "The boys’ mean, sweep by sweep, over exact bands at {} and {} kg: {swaps}.",
        number(mean[0]),
        number(mean[1])
    ))
}

/// The errors of Gibbs and of the variational fit in the means and standard deviations of one
/// peak: the root mean square over both components, in exact standard deviations.
pub fn errors(now: Moment) -> [f64; 2] {
    let exact = now.found.peak.moments;
    let sampled = Moments::of(now.kept_draws().iter().map(|&w| (sorted(w), 1.0)));
    [sampled, now.q().sorted_moments()].map(|got| {
        let [a, b] = [0, 1]
            .map(|k| (got.mean[k] - exact.mean[k]).hypot(got.sd[k] - exact.sd[k]) / exact.sd[k]);
        (a * a).midpoint(b * b).sqrt()
    })
}

/// The [`errors`] at each plotted number of sweeps, up to now.
pub fn history(now: Moment) -> Vec<(usize, [f64; 2])> {
    let earlier = milestones(20).skip(1).take_while(|&sweeps| sweeps < now.sweeps);
    earlier.chain([now.sweeps]).map(|sweeps| (sweeps, errors(Moment { sweeps, ..now }))).collect()
}

pub fn work(now: Option<Moment>) -> Figure {
    let x = Axis::log("sweeps over the data", 1.0..SWEEPS as f64);
    let y = Axis::log("error, in exact sds", 0.005..10.0);
    let on = if is_one_blob(now) { "the sorted means" } else { "one peak" };
    let mut figure = Figure::new("comparison", format!("Error on {on}, against work"), x, y);
    let Some(now) = now else { return figure.describe(WAITING) };
    let rows = history(now);
    for (k, role, name) in [(1, Role::Bound, "variational"), (0, Role::Data, "Gibbs")] {
        let curve: Vec<Point> =
            rows.iter().map(|&(sweeps, errors)| [sweeps as f64, errors[k]]).collect();
        figure
            .add(Dots::new(role, Symbol::Dot, curve.last().copied()).named(format!("{name} now")));
        figure.add(Label::new(role, name, curve.iter().rev().step_by(4).take(6).copied()));
        figure.add(Line::new(role, curve).named(name));
    }
    let [sampled, fitted] = errors(now).map(number);
    figure.describe(format!(
        "After {}, the error in exact standard deviations is {sampled} for Gibbs, and {fitted} for the variational fit.",
        count(now.sweeps, "sweep")
    ))
}
