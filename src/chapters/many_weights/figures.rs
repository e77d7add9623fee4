//! The fit against the truth, and the γ of every column.

use sparse_bayes::MoveKind;

use super::learning::Frame;
use super::problem::{COLUMNS, Kind, Problem};
use crate::data::synthetic::{SINC_REACH, sinc};
use crate::figure::{Axis, Dash, Dots, Figure, Fill, Label, Line, Point, Role, Symbol};
use crate::notation::{count, number};
use crate::numerics::linspace;

pub fn x_axis(kind: Kind, title: &str) -> Axis {
    match kind {
        Kind::Sinc => Axis::linear(title, -1.04 * SINC_REACH..1.04 * SINC_REACH),
        Kind::Dictionary => Axis::linear("column", -1.0..COLUMNS as f64 + 2.0),
    }
}

/// Where each column stands along the x axis.
pub fn places(kind: Kind) -> Vec<f64> {
    match kind {
        Kind::Sinc => linspace(-SINC_REACH, SINC_REACH, COLUMNS).collect(),
        Kind::Dictionary => linspace(1.0, COLUMNS as f64, COLUMNS).collect(),
    }
}

/// The root mean square distance from the truth: of the curve, or of the weights.
pub fn error(problem: Problem, frame: &Frame) -> f64 {
    let misses: Vec<f64> = match problem.kind {
        Kind::Sinc => frame.curve(problem).iter().map(|&[x, mean, _]| mean - sinc(x)).collect(),
        Kind::Dictionary => {
            frame.mean.iter().zip(problem.true_weights()).map(|(w, truth)| w - truth).collect()
        }
    };
    (misses.iter().map(|miss| miss * miss).sum::<f64>() / misses.len() as f64).sqrt()
}

pub fn fit(problem: Problem, frame: Option<&Frame>) -> Figure {
    let figure = match problem.kind {
        Kind::Sinc => curve(problem, frame),
        Kind::Dictionary => weights(problem, frame),
    };
    figure.describe(frame.map_or("The data, with no fit yet.".into(), |frame| {
        format!(
            "The fit uses {}, and is {} from the truth.",
            count(frame.kept().count(), "column"),
            number(error(problem, frame))
        )
    }))
}

fn curve(problem: Problem, frame: Option<&Frame>) -> Figure {
    let (x, t) = problem.points();
    let margin = 0.12 + 2.8 * problem.noise_sd;
    let mut figure = Figure::new(
        "fit",
        "A noisy sinc, fitted with 100 kernels",
        x_axis(Kind::Sinc, "x"),
        Axis::linear("t", -0.22 - margin..1.0 + margin),
    );
    let edge = |side: f64| {
        frame
            .into_iter()
            .flat_map(|frame| frame.curve(problem))
            .map(move |&[x, mean, sd]| [x, mean + side * 2.0 * sd])
    };
    figure.add(Fill::new(Role::Bound, 0.13, edge(1.0).chain(edge(-1.0).rev())).named("fit ± 2 sd"));
    figure.add(
        Dots::new(Role::Data, Symbol::Dot, x.iter().zip(&t).map(|(&x, &t)| [x, t]))
            .radius(2.4)
            .named("data"),
    );
    figure.add(
        Line::new(Role::Prior, linspace(-SINC_REACH, SINC_REACH, 120).map(|x| [x, sinc(x)]))
            .dash(Dash::Dotted)
            .width(1.5)
            .named("truth"),
    );
    if let Some(frame) = frame {
        let kept: Vec<Point> = frame.kept().map(|j| [x[j], t[j]]).collect();
        figure.add(Line::new(Role::Bound, edge(0.0)).dash(Dash::Solid).named("fit"));
        figure.add(Label::new(Role::Bound, "fit ± 2 sd", edge(1.0).skip(30).step_by(3).take(4)));
        if kept.len() < COLUMNS / 4 {
            figure.add(Label::new(Role::Bound, "a kept kernel", kept.iter().rev().copied()));
        }
        figure.add(Dots::new(Role::Bound, Symbol::Ring, kept).named("kept kernels"));
    }
    figure.add(Label::new(Role::Prior, "truth", [1.7, 1.2, 2.2].map(|x| [x, sinc(x)])));
    figure
}

fn weights(problem: Problem, frame: Option<&Frame>) -> Figure {
    let title = "A sparse signal, estimated from 50 measurements";
    let mut figure =
        Figure::new("fit", title, x_axis(Kind::Dictionary, ""), Axis::linear("weight", -1.5..1.5));
    let places = places(Kind::Dictionary);
    let truth: Vec<Point> = places
        .iter()
        .zip(problem.true_weights())
        .filter(|(_, w)| *w != 0.0)
        .map(|(&x, w)| [x, w])
        .collect();
    if let Some(frame) = frame {
        let tips: Vec<Point> = frame.kept().map(|j| [places[j], frame.mean[j]]).collect();
        figure.add(Line::stems(Role::Bound, tips.clone()).named("posterior mean"));
        figure.add(Label::new(
            Role::Bound,
            "posterior mean",
            tips.iter().filter(|tip| tip[1].abs() > 0.4).map(|&[x, w]| [x, w / 2.0]),
        ));
        figure.add(Dots::new(Role::Bound, Symbol::Dot, tips).radius(2.6).named("posterior mean"));
    }
    figure.add(Label::new(Role::Prior, "truth", truth.clone()));
    figure.add(Dots::new(Role::Prior, Symbol::Ring, truth).named("truth"));
    figure
}

/// `floor` is b/(a + ½), below which no γ can be.
pub fn variances(kind: Kind, frame: Option<&Frame>, floor: f64, shows_move: bool) -> Figure {
    let (x, y) = (x_axis(kind, "the kernel’s centre"), Axis::log_with_zero("γ", 1e-6..1000.0));
    let mut figure = Figure::new("variances", "The prior variance of each weight", x, y);
    let Some(frame) = frame else { return figure.describe("No variances yet.") };
    let places = places(kind);
    let all = places.iter().zip(&frame.gamma).map(|(&x, &gamma)| [x, gamma]);
    let (pruned, kept): (Vec<Point>, Vec<Point>) = all.partition(|point| point[1] == 0.0);
    figure.add(Line::stems(Role::Bound, kept.clone()).named("γ above 0"));
    if floor > 0.0 {
        let ends = [figure.x.lo, figure.x.hi].map(|x| [x, floor]);
        figure.add(Line::new(Role::Prior, ends).width(1.25).named("least γ, b/(a + ½)"));
        let text = format!("no γ can be below b/(a + ½) = {}", number(floor));
        figure.add(Label::note(Role::Prior, text));
    }
    if let Some((what, Some(j))) = frame.last_move.filter(|_| shows_move) {
        let verb = match what {
            MoveKind::Add => "added",
            MoveKind::Delete => "deleted",
            _ => "re-estimated",
        };
        figure.add(Dots::new(Role::Prior, Symbol::Ring, [[places[j], frame.gamma[j]]]).named(verb));
        figure.add(Label::new(Role::Prior, verb, [[places[j], frame.gamma[j]]]));
    }
    let summary =
        format!("{} positive and {} exactly 0.", count(kept.len(), "variance"), pruned.len());
    figure.add(Label::note(Role::Compare, format!("{} at exactly 0", pruned.len())));
    figure.add(Dots::new(Role::Compare, Symbol::Dot, pruned).radius(1.6).named("γ at exactly 0"));
    figure.add(Dots::new(Role::Bound, Symbol::Dot, kept).radius(2.8).named("γ above 0"));
    figure.describe(summary)
}
