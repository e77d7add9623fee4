//! One weight and one observation: rival estimates, and what the plug-in rule costs a prediction.

use sparse_bayes::Prior;

use crate::chapters::Verdict;
use crate::figure::{
    Axis, Dash, Dots, Figure, Fill, Handle, Label, Line, Motion, Point, Role, Symbol,
};
use crate::models::one_weight::{
    Component, exact_posterior, lasso, mean, plug_in, posterior_mode, predictive, predictive_sd,
    ridge,
};
use crate::notation::number;
use crate::numerics::{linspace, split_at_jumps};

/// The largest observation on the slider and in the frame.
pub const REACH: f64 = 6.0;

/// Every estimate is odd in t, so only one side is drawn: the side that t is on.
pub fn estimates(prior: Prior, t: f64) -> Figure {
    let side = if t < 0.0 { -1.0 } else { 1.0 };
    let range = || if t < 0.0 { -REACH..0.0 } else { 0.0..REACH };
    let (x, y) = (Axis::linear("observation t", range()), Axis::linear("estimate of w", range()));
    let mut figure = Figure::new("estimates", "Rival estimates of one weight", x, y);
    figure.add(Line::guide(Role::Data, [[t, 0.0], [t, side * REACH]]));
    figure.add(Line::guide(Role::Axis, [[0.0; 2], [side * REACH; 2]]));

    let exact = |t: f64| exact_posterior(prior, t).map_or(f64::NAN, |posterior| mean(&posterior));
    let rivals: [(_, _, _, &dyn Fn(f64) -> f64); 5] = [
        ("sparse Bayes", Role::Bound, Dash::Dashed, &|t| plug_in(prior, t).mean),
        ("MAP", Role::Prior, Dash::Solid, &|t| posterior_mode(prior, t)),
        ("exact mean", Role::Data, Dash::Solid, &exact),
        ("lasso", Role::Compare, Dash::Dotted, &lasso),
        ("ridge", Role::Compare, Dash::Dashed, &ridge),
    ];
    let mut words = Vec::new();
    for (rank, (name, role, dash, estimate)) in rivals.into_iter().enumerate() {
        let runs = split_at_jumps(
            estimate,
            linspace(0.0, side * REACH, if role == Role::Data { 41 } else { 61 }),
        );
        let spots: Vec<Point> = runs
            .iter()
            .flatten()
            .rev()
            .copied()
            .skip(2 + 8 * (rank % 3))
            .step_by(3)
            .take(6)
            .collect();
        let ends = runs
            .iter()
            .zip(runs.iter().skip(1))
            .flat_map(|(before, after)| before.last().into_iter().chain(after.first()));
        figure.add(
            Dots::new(role, Symbol::Ring, ends.copied())
                .radius(3.0)
                .named(format!("{name} at a jump")),
        );
        figure.extend(runs.into_iter().map(|run| Line::new(role, run).dash(dash).named(name)));
        let now = estimate(t);
        if now.is_nan() {
            figure.add(Label::note(role, "no exact mean at b\u{a0}=\u{a0}0"));
            continue;
        }
        figure.add(
            Dots::new(role, Symbol::Dot, [[t, now]]).radius(4.0).named(format!("{name} at your t")),
        );
        figure.add(Label::new(role, name, spots));
        words.push(format!("{name} {}", number(now)));
    }
    figure.add(Label::new(Role::Axis, "w = t", [2.0, 4.0].map(|t| [side * t; 2])).optional());
    figure.add(
        Handle::new("target", Role::Data, Motion::Horizontal, [t, side * REACH])
            .named("Observation", format!("t = {}", number(t))),
    );
    figure.describe(format!(
        "Estimates of w against the observation. At t = {}: {}.",
        number(t),
        words.join(", ")
    ))
}

pub fn predictions(prior: Prior, t: f64, phi: f64, exact: Option<&[Component]>) -> Figure {
    let plugged = [plug_in(prior, t)];
    let spread = 3.6 * phi.hypot(1.0);
    let range = (phi * t).min(0.0) - spread..(phi * t).max(0.0) + spread;
    // Extra samples around 0, where a pruned weight predicts noise alone.
    let mut targets: Vec<f64> = linspace(range.start, range.end, 70)
        .chain(linspace(-3.0, 3.0, 25))
        .chain([phi * plugged[0].mean])
        .collect();
    targets.sort_by(f64::total_cmp);
    let curve = |posterior: &[Component]| -> Vec<Point> {
        targets.iter().map(|&x| [x, predictive(posterior, phi, x)]).collect()
    };
    let (approximate, truth) = (curve(&plugged), exact.map(curve));
    let top =
        approximate.iter().chain(truth.iter().flatten()).map(|point| point[1]).fold(0.0, f64::max);

    let (x, y) = (Axis::linear("new target t*", range), Axis::linear("density", 0.0..1.25 * top));
    let mut figure = Figure::new("predictions", "Predictions at a new input", x, y);
    let mut words = Vec::new();
    for (name, role, posterior, curve) in [
        ("exact (2)", Role::Data, exact, truth),
        ("plug-in (6)", Role::Bound, Some(&plugged[..]), Some(approximate)),
    ] {
        let Some((posterior, curve)) = posterior.zip(curve) else {
            figure.add(Label::note(
                role,
                "no exact prediction at b = 0: the spike has infinite mass",
            ));
            continue;
        };
        let summary = format!(
            "{} ± {}",
            number(phi * mean(posterior)),
            number(predictive_sd(posterior, phi))
        );
        let peak = curve.iter().map(|point| point[1]).fold(0.0, f64::max);
        let flanks: Vec<Point> =
            curve.iter().copied().filter(|point| point[1] > 0.55 * peak).collect();
        let spots = if role == Role::Data {
            [flanks.first(), flanks.last()]
        } else {
            [flanks.last(), flanks.first()]
        };
        figure.add(Label::new(
            role,
            format!("{name}\n{summary}"),
            spots.into_iter().flatten().copied(),
        ));
        figure.add(Fill::under(role, 0.08, &curve, 0.0));
        figure.add(Line::new(role, curve).named(name));
        words.push(format!("{name} {summary}"));
    }
    figure.describe(format!(
        "Predictive densities for a new target, as mean and standard deviation: {}.",
        words.join("; ")
    ))
}

pub fn estimate_verdict(prior: Prior, t: f64, exact: Option<&[Component]>) -> Verdict {
    let [learned, lasso, map] = [plug_in(prior, t).mean, lasso(t), posterior_mode(prior, t)];
    if [learned, lasso, map] == [0.0; 3] {
        let elsewhere = match prior.b() > 0.0 {
            true => "while b > 0, only the lasso can at any other t",
            false => "they part ways above |t| = 1",
        };
        return Verdict::new(
            "Sparse Bayes, the lasso and MAP all give 0",
            format!(" at t = {}; {elsewhere}.", number(t)),
        );
    }
    let exact = exact.map_or(String::new(), |posterior| {
        format!("; the exact mean is {}", number(mean(posterior)))
    });
    let rest = format!(
        " at t = {}, where the lasso gives {} and MAP under the same prior {}{exact}.",
        number(t),
        number(lasso),
        number(map)
    );
    Verdict::new(format!("Sparse Bayes estimates {}", number(learned)), rest)
}

pub fn prediction_verdict(prior: Prior, t: f64, phi: f64, exact: Option<&[Component]>) -> Verdict {
    let Some(exact) = exact else {
        return Verdict::new(
            "Only the plug-in can predict",
            ": at b = 0 the exact posterior has infinite mass on the spike.",
        );
    };
    let (plugged, truth) = (predictive_sd(&[plug_in(prior, t)], phi), predictive_sd(exact, phi));
    let lead = match plugged / truth {
        ..0.95 => "The plug-in is too sure",
        1.05.. => "The plug-in is too unsure",
        _ => "The plug-in is about as sure as it should be",
    };
    Verdict::new(
        lead,
        format!(
            ": it predicts to within ±{}, against the exact ±{}.",
            number(plugged),
            number(truth)
        ),
    )
}
