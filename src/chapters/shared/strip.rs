//! The wall strip: the score of each γ₂ on a logarithmic axis, with a slot for exactly 0.

use sparse_bayes::Prior;

use super::{GAMMAS, Hyper, wall};
use crate::controls::State;
use crate::figure::{
    Arrow, Axis, Dash, Dots, Figure, Fill, Handle, Label, Layer, Line, Motion, Point, Role, Symbol,
};
use crate::models::two_weights::{Optimum, TwoWeights};
use crate::notation::{number, round};
use crate::numerics::geomspace;

/// Of the figure, and of the handle on the wall.
pub const NAME: &str = "wall";
pub const GAMMA_RANGE: std::ops::Range<f64> = 1e-9..1e3;
/// That of the sliders.
const WALL_RANGE: [f64; 2] = [1e-8, 10.0];
/// Above the peak there is room for its label.
const TOP: f64 = 1.36;
const HANDLE_HEIGHT: f64 = 0.6;
/// Extra samples around the peak, as factors, since a large a makes it narrow.
const NEAR_PEAK: [f64; 7] = [0.8, 0.88, 0.95, 1.0, 1.05, 1.13, 1.25];

/// `own` is the reader's γ₂, if they have set one.
pub fn figure(
    title: &str,
    data: &TwoWeights,
    prior: Prior,
    optimum: Optimum,
    own: Option<f64>,
) -> Figure {
    let x = Axis::log_with_zero(GAMMAS[1], GAMMA_RANGE);
    let y = Axis::linear("", 0.0..TOP).measuring("share of the peak").unmarked();
    let mut figure = Figure::new(NAME, title, x, y).terse();
    let (b, in_the_limit) = (prior.b(), data.optimum(Prior::SPARSE));
    let is_unbounded = optimum == Optimum::Unbounded;
    // Where no γ₁ is best, it is held where the data alone would put it.
    let [first, best] = if is_unbounded { in_the_limit } else { optimum }.representative();
    let one = data.coordinate(1, first);

    let near_peak = NEAR_PEAK.map(|factor| factor * best).into_iter();
    let mut gammas = Vec::from_iter(geomspace(GAMMA_RANGE.start, GAMMA_RANGE.end, 121));
    gammas.extend(near_peak.filter(|gamma| GAMMA_RANGE.contains(gamma)));
    gammas.sort_by(f64::total_cmp);
    let log_score = |gamma: f64| one.gain(prior, if is_unbounded { 1.0 } else { best }, gamma);
    let highest = gammas.iter().map(|&gamma| log_score(gamma)).fold(0.0, f64::max);
    let point = |gamma: f64| [gamma, (log_score(gamma) - highest).exp()];
    let curve = Vec::from_iter(gammas.iter().copied().map(point));

    wall::draw(&mut figure, b, [true, false]);
    figure.add(Fill::under(Role::Bound, 0.14, &curve, 0.0));
    figure.add(Line::new(Role::Bound, curve).dash(Dash::Solid).named("score"));
    let peak = match optimum {
        Optimum::Unbounded => "the score is ∞ at 0".into(),
        Optimum::AtInfinity { gamma: [_, f64::INFINITY], .. } => "the score rises for ever".into(),
        Optimum::Tied { .. } => format!("one of the best: γ₂ = {}", number(best)),
        _ if best == 0.0 => "best γ₂ = exactly 0".into(),
        _ => format!("best γ₂ = {}", number(best)),
    };
    let summit = if is_unbounded { [0.0, 1.0] } else { [best.min(GAMMA_RANGE.end), 1.0] };
    if b == 0.0 {
        let height = if is_unbounded { 1.0 } else { point(0.0)[1] };
        figure
            .add(Line::stems(Role::Bound, [[0.0, height]]).width(3.0).named("score at exactly 0"));
    }
    figure.layer(Layer::Best, |figure| {
        if is_unbounded {
            figure.add(Arrow::new(Role::Bound, summit, [0.0, 1.0]));
        } else if best <= GAMMA_RANGE.end {
            figure.add(Dots::new(Role::Bound, Symbol::Dot, [summit]).radius(5.0).named("peak"));
        }
        figure.add(Label::new(Role::Bound, &peak, [summit]).towards([1.0, 1.0]));
    });
    if let Some([gamma, score]) = own.map(point) {
        let at = [gamma, score.min(1.0)];
        figure.add(Dots::new(Role::Bound, Symbol::Ring, [at]).named("your γ₂"));
        figure.add(Label::new(Role::Bound, "yours", [at]));
    }
    let words = match b {
        0.0 if prior == Prior::SPARSE && one.q * one.q < one.s => {
            "no wall: it rises, if\nonly just, all the way"
        }
        0.0 => "no wall is left, as b = 0",
        _ if best < b && prior.a() > 1.0 => "the wall at b is soft,\nand a pushes into it",
        _ => "the wall at b\npushes it thicker →",
    };
    mark_wall(&mut figure, b, words);
    if let Some([_, wanted]) = in_the_limit.gamma() {
        let text = if wanted == 0.0 {
            "w₂ = 0 fits too:\n← thinner\nwastes less"
        } else {
            "the data need w₂"
        };
        let places = [[1.0, 0.72], [1.0, 1.0], [0.82, 0.0]].map(|fractions| figure.at(fractions));
        figure.add_to(Layer::Best, Label::new(Role::Data, text, places).centred());
    }
    let wall =
        if b > 0.0 { format!("A wall stands at {}", number(b)) } else { "No wall is left".into() };
    figure.describe(format!(
        "The score of each γ₂, on a logarithmic axis with a slot for exactly 0. {wall}, and {peak}."
    ))
}

fn mark_wall(figure: &mut Figure, b: f64, text: &str) {
    let at = [b.min(GAMMA_RANGE.end), HANDLE_HEIGHT];
    let side = if b > 0.0 { -1.0 } else { 1.0 };
    figure.add(Label::new(Role::Prior, text, [at]).towards([side, 0.0]));
    let handle = Handle::new(NAME, Role::Prior, Motion::Horizontal, [b, HANDLE_HEIGHT]);
    figure.add(handle.named("The wall", format!("b = {}", number(b))));
}

/// The wall takes a with it while the two are linked.
pub fn drag(hyper: Hyper, [to, _]: Point, state: &mut State) {
    let b = if to == 0.0 { 0.0 } else { round(to.clamp(WALL_RANGE[0], WALL_RANGE[1]), 3) };
    if hyper.linked {
        Hyper::set_both(state, b);
    } else {
        state.set_number("b", b);
        state.set("link", "0");
    }
}
