//! Prior, likelihood and posterior of one sample, under their two intervals.

use super::{Params, WEIGHTS};
use crate::figure::{
    Axis, Dash, Dots, Figure, Fill, Handle, Label, Line, Motion, Point, Role, Symbol,
};
use crate::models::normal_mean::Normal;
use crate::notation::number;
use crate::numerics::linspace;

// Heights, as fractions of the frame.
const TALLEST_CURVE: f64 = 0.66;
const CONFIDENCE: f64 = 0.9;
const CREDIBLE: f64 = 0.75;
const RUG: f64 = 0.03;
/// The axis holds still unless a density peaks above this.
const USUAL_PEAK: f64 = 3.6;

pub fn figure(params: &Params) -> Figure {
    let (prior, mean) = (params.model.prior, params.sample_mean());
    let (likelihood, posterior) = (params.model.likelihood(mean), params.model.posterior(mean));
    let top = on_curve(posterior, 0.0)[1].max(USUAL_PEAK) / TALLEST_CURVE;
    let (x, y) = (Axis::linear("weight, kg", WEIGHTS), Axis::linear("density", 0.0..top));
    let mut figure = Figure::new("densities", "One sample: prior × likelihood ∝ posterior", x, y)
        .describe(format!(
            "The sample mean is {} kg, and its confidence interval runs from {}. The posterior \
             mean is {} kg, and its credible interval runs from {}.",
            number(mean),
            span(likelihood, " to "),
            number(posterior.mean),
            span(posterior, " to ")
        ));

    figure.add(
        Line::guide(Role::Prior, [[params.truth, 0.0], [params.truth, CONFIDENCE * top]])
            .named("truth"),
    );
    figure.add(Fill::under(Role::Data, 0.13, &curve(likelihood), 0.0));
    figure.add(Line::new(Role::Data, curve(likelihood)).width(1.5).named("likelihood"));
    figure.add(Line::new(Role::Prior, curve(prior)).named("prior"));
    figure.add(Line::new(Role::Bound, curve(posterior)).named("posterior"));
    let radius = if params.sample.len() > 50 { 1.5 } else { 3.0 };
    let rug = params.sample[1..].iter().map(|&x| [x, RUG * top]);
    figure.add(Dots::new(Role::Data, Symbol::Dot, rug).radius(radius).named("the other babies"));

    for (role, name, of, height) in [
        (Role::Data, "confidence", likelihood, CONFIDENCE * top),
        (Role::Bound, "credible", posterior, CREDIBLE * top),
    ] {
        let ([lo, hi], tick) = (of.interval(), 0.02 * top);
        let end = |x: f64| [[x, height - tick], [x, height + tick], [x, height]];
        figure.add(
            Line::new(role, end(lo).into_iter().chain([[hi, height]]).chain(end(hi)))
                .dash(Dash::Solid)
                .named(format!("{name} interval")),
        );
        let anchor = [of.mean.clamp(WEIGHTS.start, WEIGHTS.end), height + 0.058 * top];
        figure.add(
            Label::new(role, format!("{name} {}", span(of, "–")).replace(' ', "\u{a0}"), [anchor])
                .centred(),
        );
    }

    let flanks =
        |of: Normal, side: f64| [0.8, 1.2, 1.6, -0.8, -1.2].map(|z| on_curve(of, side * z));
    let away = if mean < prior.mean { -1.0 } else { 1.0 };
    figure.add(Label::new(Role::Bound, "posterior", flanks(posterior, -away)));
    figure.add(Label::new(Role::Data, "likelihood", flanks(likelihood, away)));
    if prior.sd < 1.0 {
        figure.add(Label::new(Role::Prior, "prior", flanks(prior, -away)));
    } else {
        let name = if prior.sd.is_finite() { "prior" } else { "flat prior" };
        figure.add(Label::new(
            Role::Prior,
            name,
            [2.5, 4.3].map(|x| [x, prior.log_density(x).exp()]),
        ));
    }

    figure.add(
        Label::new(Role::Axis, "truth", [0.62, 0.68, 0.15].map(|up| [params.truth, up * top]))
            .optional(),
    );

    let mut handle = |id, name: &'static str, value: f64, at, role| {
        figure.add(
            Handle::new(id, role, Motion::Horizontal, at)
                .named(name, format!("{} kg", number(value))),
        );
    };
    if prior.sd.is_finite() {
        handle("prior", "The prior’s mean", prior.mean, on_curve(prior, 0.0), Role::Prior);
        handle("width", "The prior’s width", prior.sd, on_curve(prior, -1.0), Role::Prior);
    }
    handle("sample", "The whole sample’s mean", mean, on_curve(likelihood, 0.0), Role::Data);
    handle("baby", "One baby", params.sample[0], [params.sample[0], RUG * top], Role::Data);
    figure
}

fn span(of: Normal, between: &str) -> String {
    let in_kilograms =
        |x: f64| if (0.1..100.0).contains(&x) { format!("{x:.2}") } else { number(x) };
    of.interval().map(in_kilograms).join(between)
}

/// The point of the density that lies `z` standard deviations from its mean.
fn on_curve(of: Normal, z: f64) -> Point {
    let x = of.mean + z * of.sd;
    [x, of.log_density(x).exp()]
}

/// Sampled where it has mass, so that a narrow peak is not stepped over.
fn curve(of: Normal) -> Vec<Point> {
    let [from, to] = [-4.5, 4.5].map(|z| (of.mean + z * of.sd).clamp(WEIGHTS.start, WEIGHTS.end));
    linspace(from, to, 121).map(|x| [x, of.log_density(x).exp()]).collect()
}
