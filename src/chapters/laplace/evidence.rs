//! The evidence against λ, as fit less complexity.

use std::ops::RangeInclusive;

use crate::figure::{Arrow, Axis, Dash, Dots, Figure, Handle, Label, Line, Motion, Role, Symbol};
use crate::models::regularised::{Evidence, Spectrum};
use crate::notation::{nats, number};
use crate::numerics::geomspace;

pub const LAMBDAS: RangeInclusive<f64> = 1e-3..=1e4;

pub fn figure(spectrum: &Spectrum, now: Evidence, best: Evidence) -> Figure {
    let (lo, hi) = LAMBDAS.into_inner();
    // From the learned noise, so that the frame holds still whichever slider moves.
    let joint = spectrum.best(None);
    let loosest = spectrum.at(lo, joint.tau);
    let (x, y) = (
        Axis::log("λ", lo..hi),
        Axis::linear("nats", joint.log().min(0.0) - 55.0..loosest.fit.max(0.0) + 14.0),
    );
    let mut figure =
        Figure::new("marginal", "The evidence is fit less complexity", x, y).tab("evidence");
    let sweep: Vec<Evidence> = geomspace(lo, hi, 71).map(|at| spectrum.at(at, best.tau)).collect();
    let place = now.lambda.clamp(lo, hi);
    figure.add(Line::guide(Role::Bound, [[place, figure.y.lo], [place, figure.y.hi]]));

    type Part = (&'static str, Role, Dash, f64, fn(&Evidence) -> f64, [usize; 3]);
    let parts: [Part; 3] = [
        ("fit", Role::Data, Dash::Dashed, 2.0, |at| at.fit, [10, 20, 30]),
        ("− complexity", Role::Prior, Dash::Dotted, 2.0, |at| -at.complexity, [60, 56, 64]),
        ("log evidence", Role::Bound, Dash::Solid, 3.0, Evidence::log, [18, 12, 24]),
    ];
    for (name, role, dash, width, part, anchors) in parts {
        let point = |at: &Evidence| [at.lambda, part(at)];
        figure.add(Line::new(role, sweep.iter().map(point)).dash(dash).width(width).named(name));
        figure.add(Dots::new(role, Symbol::Dot, [point(&now)]).named(format!("{name} at your λ")));
        figure.add(Label::new(role, name, anchors.map(|i| point(&sweep[i]))));
    }

    let summit = [best.lambda.min(hi), best.log()];
    if best.lambda > hi {
        figure.add(Arrow::new(Role::Bound, summit, [1.0, 0.0]));
    } else {
        figure.add(Dots::new(Role::Bound, Symbol::Diamond, [summit]).named("best λ"));
    }
    figure.add(Label::new(Role::Bound, format!("best λ = {}", number(best.lambda)), [summit]));
    figure.add(
        Handle::new("lambda", Role::Bound, Motion::Horizontal, [now.lambda, now.log()])
            .named(format!("λ = {}", number(now.lambda)), "your choice".into()),
    );
    figure.describe(format!(
        "The log evidence is {} at λ = {}, and highest, {}, at λ = {}. Fit and complexity both fall as λ rises.",
        nats(now.log()),
        number(now.lambda),
        nats(best.log()),
        number(best.lambda)
    ))
}
