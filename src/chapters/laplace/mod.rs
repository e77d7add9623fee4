//! The risk read as a negative log posterior, and what the Gaussian at its peak is good for.

mod curve;
mod evidence;
mod line;
mod line_figures;
mod sparse;
#[cfg(test)]
mod tests;

use self::curve::CurveScene;
use self::line::LineScene;
use self::sparse::Sparse;
use super::shared::curves::Scene;
use super::{About, Chapter, Edit, View};
use crate::controls::{Choice, Domain, Form, State};
use crate::figure::{Point, Role};
use crate::jobs::Kind;
use crate::models::regularised::Loss;
use crate::notation::decimals;

static SCENES: [(Choice, Option<Scene>); 5] = [
    (Choice { id: "line", label: "A line" }, None),
    (Choice { id: "curve", label: "A curve" }, Some(Scene::Clean)),
    (Choice { id: "outliers", label: "A curve, with outliers" }, Some(Scene::Outliers)),
    (Choice { id: "repeated", label: "A curve, each x twice" }, Some(Scene::Repeated)),
    (Choice { id: "noise", label: "Nothing but noise" }, Some(Scene::Noise)),
];
static LOSSES: [Choice; 4] = [
    Choice { id: "soft_tube", label: "Rounded tube" },
    Choice { id: "tube", label: "ε-tube" },
    Choice { id: "huber", label: "Huber" },
    Choice { id: "square", label: "Square" },
];
static STEPS: [f64; 9] = [100.0, 200.0, 500.0, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4];

pub struct Laplace;

pub enum Params {
    Line(LineScene),
    Curve(CurveScene),
}

impl Chapter for Laplace {
    const ABOUT: About = About {
        id: "laplace",
        name: "Laplace",
        question: "What can a Gaussian at the peak tell us?",
        leading_figure: "marginal",
        carries: &[],
        presets: &[
            ("Exact for squares", "loss=square"),
            ("Sharper corners", "beta=0.03"),
            ("Kinks", "loss=tube"),
            ("A singular Hessian", "epsilon=0.05&lambda=50"),
            ("A curve overfitted", "scene=curve&lambda=0.01"),
            ("The best λ", "scene=curve&lambda=16.9"),
            ("A best λ of ∞", "scene=noise"),
            ("One λ for each weight", "scene=curve&lambda=16.9&rvm=1&panel=weights"),
        ],
    };
    const JOBS: &[Kind] = &[Kind::of::<Sparse>()];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.panel(&["fit", "marginal", "weights"]);
        form.group("Model", Role::Prior);
        let scene = form.choice("scene", "Fit", &SCENES, |option| option.0).1;
        let is_line = scene.is_none();
        let slider =
            form.log("lambda", "λ", if is_line { 0.01..=100.0 } else { evidence::LAMBDAS });
        let lambda =
            slider.accepting(Domain::Between(1e-4, 1e9)).hint("prior precision").default(1.0);

        form.folded("Chance", Role::Data);
        let seed = form.seed(1);
        let steps = form.offered(is_line, |form| {
            let slider = form.stops("steps", "N", &STEPS[..]).hint("Metropolis steps");
            slider.accepting(Domain::WholeBetween(100.0, 5e4)).default(1e4) as usize
        });
        // Each scene reads the other's keys too, so that they survive a switch.
        let line = form.offered(is_line, |form| declare_line(form, lambda, steps, seed));
        let curve = form.offered(!is_line, |form| CurveScene::declare(form, scene, lambda, seed));
        curve.map_or(Params::Line(line), Params::Curve)
    }

    fn view(params: &Params) -> View {
        match params {
            Params::Line(line) => line.view(),
            Params::Curve(curve) => curve.view(),
        }
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        match (edit.key, edit.after) {
            ("scene", _) => state.remove_all(&["lambda", "noise_sd"]),
            ("noise_sd", _) => state.remove_all(&["learn_noise"]),
            ("learn_noise", Params::Curve(curve)) => {
                state.remove_all(&["learn_noise", "noise_sd"]);
                if !curve.learns_noise {
                    state.set_dragged("noise_sd", curve.best.tau.sqrt().recip());
                }
            }
            _ => {}
        }
    }

    fn drag(_: &Params, handle: &str, [x, y]: Point, state: &mut State) {
        match handle {
            "outlier" => state.set_number("outlier", decimals(y.clamp(-1.0, 3.0), 3)),
            "lambda" => {
                let (lo, hi) = evidence::LAMBDAS.into_inner();
                state.set_dragged("lambda", x.clamp(lo, hi));
            }
            _ => {}
        }
    }
}

fn declare_line(form: &mut Form, lambda: f64, steps: usize, seed: u64) -> LineScene {
    form.group("Loss", Role::Data);
    let name = form.choice("loss", "Shape", &LOSSES, |option| *option).id;
    let corners = Domain::Between(0.01, 10.0);
    let epsilon = form.offered(name != "huber", |form| {
        let slider = form.log("epsilon", "ε", 0.02..=1.0).accepting(corners);
        slider.hint("half the tube").disabled(name == "square").default(0.25)
    });
    let delta = form.offered(name == "huber", |form| {
        form.log("delta", "δ", 0.05..=2.0).accepting(corners).hint("end of the square").default(0.3)
    });
    form.group("Corners", Role::Bound);
    let slider = form.log("beta", "β", 0.01..=1.0).accepting(Domain::Between(1e-3, 1.0));
    let beta = slider.hint("share rounded").disabled(name != "soft_tube").default(0.3);

    form.folded("Noise and outlier", Role::Data);
    let slider = form.log("kappa", "κ", 2.0..=20.0).accepting(Domain::Between(0.1, 100.0));
    let kappa = slider.hint("weight of the loss").default(5.0);
    let mut points = super::shared::samples::LINE;
    let outlier = &mut points[line::OUTLIER][1];
    let slider = form.linear("outlier", "y", -1.0..=3.0, 0.005).hint("of the outlier");
    *outlier = slider.accepting(Domain::Between(-10.0, 10.0)).default(*outlier);

    let loss = match name {
        "square" => Loss::Square,
        "huber" => Loss::Huber { delta },
        "tube" => Loss::Tube { epsilon },
        _ => Loss::SoftTube { epsilon, beta },
    };
    LineScene { points, loss, kappa, lambda, steps, seed, cache: form.cache().clone() }
}
