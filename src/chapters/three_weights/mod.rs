//! Figure 2 in three dimensions: a star that opens into sheets, and the best Gaussian inside it.

mod camera;
mod ellipsoid;
mod gaussian;
mod patch;
mod space;
mod star;
#[cfg(test)]
mod tests;
mod wording;

use self::camera::Camera;
use super::shared::Hyper;
use super::shared::bumps::{Bumps, NOISE_VARIANCE};
use super::{About, Chapter, Edit, Readout, View};
use crate::controls::{Form, State};
use crate::figure::{Figure, Label, Point, Role};
use crate::models::three_weights::{Best, ThreeWeights};

const CENTRES: [f64; 3] = [-2.0, 0.0, 2.0];
const PANCAKE: [f64; 8] = [2.3, 4.9, 4.3, 2.8, 3.2, 5.9, 3.5, -0.3];
const WEIGHTS: [&str; 3] = ["w₁", "w₂", "w₃"];

pub struct ThreeBumps;

pub struct Params {
    hyper: Hyper,
    camera: Camera,
    bumps: Bumps<3>,
    data: ThreeWeights,
    /// `None` where the evidence is unbounded.
    best: Option<Best>,
}

impl Chapter for ThreeBumps {
    const ABOUT: About = About {
        id: "three-weights",
        name: "Three weights",
        question: "What shape does a sparse fit have?",
        leading_figure: "space",
        carries: &[Hyper::KEYS],
        presets: &[
            ("A needle", "a=0&b=0&heights=2.3,4.8,4.1,2.1,1.2,2.4,-0.1,-2.1"),
            ("A pancake", "a=0&b=0"),
            ("A ball", "a=0&b=0&heights=2.2,4.2,2,-1.5,-1.2,3.6,2.8,-0.4"),
            (
                "The six-armed star",
                "a=0.25&b=0.25&heights=2.3,4.8,4.1,2.1,1.2,2.4,-0.1,-2.1&turn=38&tilt=24",
            ),
            ("Nothing but noise", "a=0&b=0&heights=0.9,-1.6,0.4,1.1,-0.8,1.7,-1.2,0.3"),
        ],
    };
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        let hyper = Hyper::declare(form, 0.0);
        let camera = Camera::declare(form);
        form.folded("Your own numbers", Role::Data);
        let bumps = Bumps::declare(form, CENTRES, PANCAKE);
        let data = ThreeWeights::new(&bumps.design(), &bumps.heights, NOISE_VARIANCE);
        let best =
            *form.cache().get_or_make((hyper.prior, bumps.heights), || data.best(hyper.prior));
        Params { hyper, camera, bumps, data, best }
    }

    fn view(params @ Params { hyper, data, best, .. }: &Params) -> View {
        let log_evidence = best.map_or(f64::INFINITY, |best| best.log_evidence);
        let (gamma, mean) = best.map(|best| (best.gamma, best.mean)).unzip();
        let centre = Some(<[f64; 3]>::from(data.centre));
        let readouts = vec![
            Readout::list("best_gamma", "best γ", Role::Bound, gamma)
                .because("the evidence is unbounded"),
            Readout::log("best_log_evidence", "best log evidence", Role::Bound, log_evidence)
                .because("b = 0 < a"),
            Readout::list("best_posterior_mean", "best posterior mean", Role::Bound, mean)
                .because("no single γ is best"),
            Readout::list("least_squares", "least-squares weights", Role::Data, centre),
        ];
        let verdict = wording::verdict(gamma, hyper.prior.b());
        View::new(verdict, vec![fit(params), space::figure(params)], readouts)
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        Hyper::edited(&edit.of(|params| &params.hyper), state);
    }

    fn drag(params: &Params, handle: &str, to: Point, state: &mut State) {
        params.bumps.drag(handle, to, state);
        params.camera.drag(handle, to, state);
    }
}

fn fit(Params { bumps, best, .. }: &Params) -> Figure {
    let mut figure = Bumps::<3>::blank("fit", "Three bumps fit the points", -4.5..7.5);
    match best {
        Some(best) => bumps.draw_fit(&mut figure, best.mean),
        None => figure.add(Label::note(Role::Bound, "no fit is best")),
    }
    bumps.draw_points(&mut figure);
    figure.describe(best.map_or("Eight points, and no best fit.".into(), |best| {
        format!("Eight points, and three bumps of heights {}.", wording::triple(best.mean))
    }))
}
