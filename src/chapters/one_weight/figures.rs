//! The evidence as a height: over the observation, over γ, and where its peak goes.

use sparse_bayes::Prior;

use super::{Observation, Params, REACH};
use crate::figure::{
    Arrow, Axis, Dash, Dots, Figure, Fill, Handle, Label, Layer, Line, Motion, Point, Role, Symbol,
};
use crate::models::normal_mean::Normal;
use crate::notation::{from_log, number};
use crate::numerics::{geomspace, linspace, split_at_jumps};

/// The frames hold every γ up to this many times the noise variance, and the best one.
const USUAL_GAMMAS: f64 = 12.0;

fn bell(of: Normal) -> Vec<Point> {
    let reach = REACH.min(5.0 * of.sd);
    let ts = [-REACH].into_iter().chain(linspace(-reach, reach, 101)).chain([REACH]);
    ts.map(|t| [t, of.log_density(t).exp()]).collect()
}

/// The observations that noise alone explains well enough.
fn shade_noise(figure: &mut Figure, noise_variance: f64, height: f64) {
    let (sd, bottom, top) = (noise_variance.sqrt(), figure.y.lo, figure.y.hi);
    figure.add(
        Fill::new(Role::Data, 0.07, [[-sd, bottom], [sd, bottom], [sd, top], [-sd, top]])
            .named("within the noise"),
    );
    figure.add(
        Label::new(Role::Data, "noise, ±σ", [[0.0, figure.y.value(height)]]).centred().optional(),
    );
}

pub fn prediction(&Params { hyper, seen, gamma, .. }: &Params) -> Figure {
    let (own, noise) = (seen.prediction(gamma), seen.prediction(0.0));
    let height = |of: Normal, t: f64| [t, of.log_density(t).exp()];
    let y = Axis::linear("how strongly t is expected", 0.0..1.18 * height(noise, 0.0)[1]);
    let mut figure = Figure::new(
        "prediction",
        "What the bet predicts for t",
        Axis::linear("t", -REACH..REACH),
        y,
    );
    shade_noise(&mut figure, seen.noise_variance, 0.955);
    figure.add(Line::new(Role::Compare, bell(noise)).named("prediction at γ = 0"));
    figure.add(Fill::under(Role::Bound, 0.12, &bell(own), 0.0));
    figure.add(Line::new(Role::Bound, bell(own)).dash(Dash::Solid).named("prediction"));

    let top = height(own, seen.t);
    let name = if hyper.prior == Prior::SPARSE { "evidence" } else { "height" };
    let words = format!("{name} {}", from_log(own.log_density(seen.t)));
    figure.add(Line::stems(Role::Data, [top]).width(3.5).named("height at the observation"));
    figure.add(Dots::new(Role::Data, Symbol::Dot, [top]).radius(4.0));
    figure.add(Label::new(Role::Data, &words, [top]));
    let width = height(own, -own.sd);
    figure.add(Label::new(
        Role::Bound,
        format!("γ = {}", number(gamma)),
        [width, height(own, 0.0)],
    ));
    if gamma > 0.0 {
        figure.add(
            Label::new(
                Role::Compare,
                "γ = 0",
                [0.5, -0.5, 0.8].map(|z| height(noise, z * noise.sd)),
            )
            .optional(),
        );
    }
    figure.add(
        Handle::new("spread", Role::Bound, Motion::Horizontal, width)
            .named("The prediction’s width", format!("γ = {}", number(gamma))),
    );
    figure.add(
        Handle::new("observed", Role::Data, Motion::Horizontal, [seen.t, 0.0])
            .named("The observation", format!("t = {}", number(seen.t))),
    );
    figure.describe(format!(
        "A bell curve of variance σ² + γ = {}. Over t = {} it has {words}.",
        number(own.sd * own.sd),
        number(seen.t)
    ))
}

pub fn evidence(&Params { hyper, seen, gamma, best, .. }: &Params) -> Figure {
    let prior = hyper.prior;
    let end = (USUAL_GAMMAS * seen.noise_variance).max(1.25 * best);
    let mut gammas: Vec<f64> =
        linspace(0.0, end, 80).chain(geomspace(1e-9 * end, 0.1 * end, 60)).chain([best]).collect();
    gammas.sort_by(f64::total_cmp);
    let is_unbounded = seen.log_evidence(prior, best) == f64::INFINITY;
    let in_frame = gammas.iter().filter(|&&gamma| !is_unbounded || gamma >= 0.005 * end);
    let log_top = in_frame.map(|&gamma| seen.log_evidence(prior, gamma)).fold(f64::MIN, f64::max);
    let name = if prior == Prior::SPARSE { "evidence" } else { "evidence × wall × slope" };
    // An evidence too extreme for ticks is shown as a share of the frame's highest.
    let (unit, log_unit) = if log_top.abs() < 9.0 {
        (name.into(), 0.0)
    } else {
        (format!("{name}, to scale"), log_top)
    };
    let at =
        |gamma: f64| [gamma, (seen.log_evidence(prior, gamma).min(log_top + 1.0) - log_unit).exp()];
    let y = Axis::linear(unit, 0.0..1.18 * (log_top - log_unit).exp());
    let mut figure =
        Figure::new("evidence", "That evidence, for every γ", Axis::linear("γ", 0.0..end), y);
    let curve: Vec<Point> = gammas.into_iter().map(at).collect();
    figure.add(Fill::under(Role::Data, 0.07, &curve, 0.0));
    figure.add(Line::new(Role::Data, curve).named("evidence"));
    figure.add(Line::guide(Role::Bound, [[gamma, 0.0], at(gamma)]));
    figure.add(
        Handle::new("gamma", Role::Bound, Motion::Horizontal, at(gamma))
            .named("Your bet", format!("γ = {}", number(gamma))),
    );
    let words = match best {
        _ if is_unbounded => "rises to ∞ at 0".into(),
        0.0 => "peak at exactly 0".into(),
        _ => format!("peak at γ = {}", number(best)),
    };
    figure.layer(Layer::Best, |figure| {
        let summit = if is_unbounded { [0.0, figure.y.hi] } else { at(best) };
        if is_unbounded {
            figure.add(Arrow::new(Role::Bound, summit, [0.0, 1.0]));
        } else {
            figure.add(Dots::new(Role::Bound, Symbol::Diamond, [summit]).radius(4.5).named("peak"));
        }
        figure.add(Label::new(Role::Bound, &words, [summit]));
    });
    figure.describe(format!("The evidence against γ, for t = {}: {words}.", number(seen.t)))
}

pub fn threshold(&Params { hyper, seen, best, .. }: &Params) -> Figure {
    let reach = 3.0 * seen.noise_variance.sqrt();
    let y = Axis::linear("best γ", -0.06 * reach * reach..reach * reach);
    let mut figure =
        Figure::new("threshold", "The best γ, for every t", Axis::linear("t", -reach..reach), y);
    shade_noise(&mut figure, seen.noise_variance, 0.955);
    let (best_at, sd) =
        (|t| Observation { t, ..seen }.best_gamma(hyper.prior), seen.noise_variance.sqrt());
    let mut ts: Vec<f64> = linspace(-reach, reach, 61).chain([-sd, sd]).collect();
    ts.sort_by(f64::total_cmp);
    figure.extend(
        split_at_jumps(best_at, ts.into_iter())
            .into_iter()
            .map(|run| Line::new(Role::Bound, run).dash(Dash::Solid).named("best γ")),
    );
    let words = if best_at(0.0) == 0.0 { "exactly 0" } else { "never 0" };
    figure.add(Label::new(Role::Bound, words, [[0.0, best_at(0.0) + 0.1 * figure.y.hi]]).centred());
    figure.add(Line::guide(Role::Data, [[seen.t, figure.y.lo], [seen.t, best]]));
    figure.add(
        Handle::new("threshold", Role::Data, Motion::Horizontal, [seen.t, best])
            .named("The observation", format!("t = {}", number(seen.t))),
    );
    figure.describe(format!("The best γ against the observation. Within the noise it is {words}, and at t = {} it is {}.", number(seen.t), number(best)))
}
