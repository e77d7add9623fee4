//! One weight's evidence against its own γ.

use crate::chapters::shared::wording::read_alike;
use crate::chapters::shared::{GAMMAS, WEIGHTS};
use crate::figure::{Arrow, Axis, Dots, Figure, Label, Layer, Line, Role, Symbol};
use crate::notation::number;
use crate::numerics::{geomspace, linspace};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// `other` is where the other γ is held.
pub fn figure(prior: Prior, one: Coordinate, i: usize, other: f64) -> Figure {
    let (flat_peak, peaks, best) =
        (one.best_gamma(Prior::SPARSE), one.peaks(prior), one.best_gamma(prior));
    let height = |prior: Prior, gamma: f64| one.log_evidence(prior, gamma);
    let finite = || peaks.into_iter().filter(|gamma| gamma.is_finite());

    // The frame holds the data's own scale, 1/s, and every peak with or without the prior.
    let unit = if one.s > 0.0 { 1.0 / one.s } else { 1.0 };
    let end = finite().fold(2.0 * unit + 2.0 * flat_peak, |end, peak| end.max(2.0 * peak));
    let heights = || {
        finite()
            .map(|peak| height(prior, peak))
            .filter(|x| x.is_finite())
            .chain([0.0, height(Prior::SPARSE, flat_peak)])
    };
    let (lowest, highest) = (heights().fold(0.0, f64::min), heights().fold(0.0, f64::max));
    let margin = 0.16 + 0.2 * (highest - lowest);
    let y = Axis::linear("log evidence gained", lowest - 2.0 * margin..highest + margin);
    let title = format!("The evidence for {} alone", WEIGHTS[i]);
    let mut figure =
        Figure::new("profile", title, Axis::linear(GAMMAS[i], 0.0..end), y).tab("evidence");

    let mut gammas: Vec<f64> = linspace(0.0, end, 70)
        .chain(geomspace(1e-12 * end, 0.05 * end, 50))
        .chain(finite())
        .collect();
    gammas.sort_by(f64::total_cmp);
    let curve = |prior: Prior| gammas.iter().map(move |&gamma| [gamma, height(prior, gamma)]);
    let spots = |prior: Prior| [0.6, 0.4, 0.8, 0.2].map(|t| [t * end, height(prior, t * end)]);
    if prior != Prior::SPARSE {
        figure.add(Line::new(Role::Compare, curve(Prior::SPARSE)).named("evidence at a = b = 0"));
        figure.add(
            Dots::new(Role::Compare, Symbol::Dot, [[flat_peak, height(Prior::SPARSE, flat_peak)]])
                .named("peak at a = b = 0"),
        );
    }
    figure.add(Line::new(Role::Bound, curve(prior)).named("evidence"));

    let summit = [best, height(prior, best)];
    let words = if summit[1] == f64::INFINITY {
        figure.add(Arrow::new(Role::Bound, [0.0, figure.y.hi], [0.0, 1.0]));
        "rises to ∞ at 0".to_owned()
    } else if best == f64::INFINITY {
        "rises for ever".to_owned()
    } else if one.s == 0.0 && prior == Prior::SPARSE {
        "is level".to_owned()
    } else {
        figure.add_to(Layer::Best, Dots::new(Role::Bound, Symbol::Diamond, [summit]).named("peak"));
        format!("peaks at {}{}", if best == 0.0 { "exactly " } else { "" }, number(best))
    };
    figure.add_to(
        Layer::Best,
        Label::new(
            Role::Bound,
            &words,
            [[best.min(end), summit[1].min(figure.y.hi).max(figure.y.lo)]],
        ),
    );
    if let Some(lesser) =
        finite().find(|&peak| peak != best).map(|peak| [peak, height(prior, peak)])
    {
        figure.add_to(
            Layer::Best,
            Dots::new(Role::Bound, Symbol::Ring, [lesser]).named("lower peak"),
        );
        figure.add_to(Layer::Best, Label::new(Role::Bound, "lower peak", [lesser]));
    }
    if prior != Prior::SPARSE {
        figure.add(Label::new(Role::Compare, "at a = b = 0", spots(Prior::SPARSE)));
    }
    let (q_squared, s) = (number(one.q * one.q), number(one.s));
    let test = match one.survives() {
        true if read_alike(one.q * one.q, one.s) => format!("q² is just above s = {s}"),
        true => format!("q² = {q_squared} > s = {s}"),
        false => format!("q² = {q_squared} ≤ s = {s}"),
    };
    figure.add(Label::note(
        Role::Data,
        test.replace(" ≤ ", "\u{a0}≤\u{a0}").replace(" > ", "\u{a0}>\u{a0}"),
    ));
    figure.describe(format!(
        "The log evidence against {}, with {} held at {}. It {words}, and {test}.",
        GAMMAS[i],
        GAMMAS[1 - i],
        number(other)
    ))
}
