//! s and q as a picture: what the other weight leaves over is one measurement through noise.

use crate::chapters::shared::WEIGHTS;
use crate::figure::{Axis, Dash, Dots, Figure, Fill, Label, Layer, Line, Role, Symbol};
use crate::models::normal_mean::Normal;
use crate::notation::number;
use crate::numerics::linspace;
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// The lone weight whose evidence has the same shape in γ.
pub struct Leftover {
    pub measurement: f64,
    pub noise_sd: f64,
}

impl Leftover {
    /// `None` if nothing is left to measure the weight by.
    pub fn of(Coordinate { s, q }: Coordinate) -> Option<Self> {
        (s > 0.0).then(|| Self { measurement: q / s, noise_sd: s.sqrt().recip() })
    }
}

pub fn figure(prior: Prior, one: Coordinate, i: usize) -> Figure {
    let title = format!("What {} leaves over: one measurement of {}", WEIGHTS[1 - i], WEIGHTS[i]);
    let frame = |reach: f64, top: f64| {
        let y = Axis::linear("how strongly it is expected", 0.0..top);
        Figure::new("leftover", title, Axis::linear("q/s", -reach..reach), y)
    };
    let Some(Leftover { measurement, noise_sd: sd }) = Leftover::of(one) else {
        let (mut figure, words) = (frame(1.0, 1.0), "s = 0, so nothing is left to measure");
        figure.add(Label::note(Role::Data, words));
        return figure.describe(format!("Empty: {words}."));
    };
    let bell = Normal { mean: 0.0, sd: (sd * sd + one.best_gamma(prior)).sqrt() };
    let on_bell = |t: f64| [t, bell.log_density(t).exp()];
    let (reach, top) = ((3.0 * sd).max(1.25 * measurement.abs()), 1.15 * on_bell(0.0)[1]);
    let mut figure = frame(reach, top);

    let band = [[-sd, 0.0], [sd, 0.0], [sd, top], [-sd, top]];
    figure.add(Fill::new(Role::Data, 0.12, band).named("within the noise"));
    let span = reach.min(5.0 * bell.sd);
    let curve = Line::new(Role::Bound, linspace(-span, span, 81).map(on_bell));
    figure.add_to(Layer::Best, curve.dash(Dash::Solid).named("prediction"));
    let tip = on_bell(measurement);
    figure.add(Line::stems(Role::Data, [tip]).width(3.5));
    figure.add(Dots::new(Role::Data, Symbol::Dot, [tip]).radius(4.5).named("measurement"));

    let noise = format!("noise, ±{}", number(sd));
    figure.add(Label::new(Role::Data, &noise, [[0.0, 0.2 * top]]).centred().optional());
    let side = if one.survives() { "outside" } else { "inside" };
    let value = format!("q/s = {}", number(measurement));
    figure.add(Label::new(Role::Data, format!("{value}\n{side}"), [tip]));
    let flank = on_bell(-(0.55 * reach).min(bell.sd).copysign(measurement));
    figure.add_to(Layer::Best, Label::new(Role::Bound, "best bet", [flank]).optional());
    figure.describe(format!("A bell curve over a band: {value} lies {side} the {noise}."))
}

#[cfg(test)]
mod tests {
    use crate::chapters::lecture_tests::view;

    #[test]
    fn a_lone_weight_that_sees_the_leftover_has_the_same_best_gamma() {
        for prior in ["a=0&b=0", "a=0.01&b=0.01", "a=0&b=1"] {
            for (scene, i) in [("default", 0), ("default", 1), ("both_kept", 1), ("correlated", 0)]
            {
                let pair = view(&format!("limit?{prior}&scene={scene}&weight={}", i + 1));
                let (s, q, best) = (pair.value("s"), pair.value("q"), pair.entry("best_gamma", i));
                let keys = format!("{prior}&observed={}&noise_variance={}", q / s, 1.0 / s);
                let lone = view(&format!("one-weight?{keys}")).value("best_gamma");
                assert!((lone - best).abs() <= 1e-6 * best, "{lone} for {best} at {keys}");
            }
        }
    }

    #[test]
    fn the_prose_links_to_the_leftover_of_the_default_scene() {
        let pair = view("limit?a=0&b=0");
        let (s, q) = (pair.value("s"), pair.value("q"));
        let keys = format!("a=0&b=0&observed={:.2}&noise_variance={:.2}", q / s, 1.0 / s);
        let prose = include_str!("../../../lessons/chapters/limit.md");
        assert!(prose.contains(&format!("(#/one-weight?{keys})")), "{keys}");
    }
}
