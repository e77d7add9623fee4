//! The loss beside the fit: which points have a say in it.

mod figures;
mod fitting;
#[cfg(test)]
mod tests;
mod verdict;

use std::rc::Rc;

use self::figures::EDGE_X;
use self::fitting::{Curve, FitSummary, Fitting};
use super::shared::curves::Scene;
use super::{About, Chapter, Edit, Readout, Verdict, View};
use crate::controls::{Choice, Domain, Form, ShownIn, State};
use crate::figure::{Figure, Point, Role, nearest};
use crate::jobs::{Finished, Kind};
use crate::models::regularised::Loss;
use crate::notation::decimals;
use crate::notation::number;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Tube,
    LeastSquares,
    Ridge,
    Huber,
    Spline,
}

static METHODS: [(Choice, Method); 5] = [
    (Choice { id: "tube", label: "ε-tube" }, Method::Tube),
    (Choice { id: "square", label: "Least squares" }, Method::LeastSquares),
    (Choice { id: "ridge", label: "Ridge" }, Method::Ridge),
    (Choice { id: "huber", label: "Huber" }, Method::Huber),
    (Choice { id: "spline", label: "Smoothing spline" }, Method::Spline),
];
static SCENES: [(Choice, Scene); 3] = [
    (Choice { id: "outliers", label: "Four outliers" }, Scene::Outliers),
    (Choice { id: "clean", label: "Clean" }, Scene::Clean),
    (Choice { id: "repeated", label: "Each x twice" }, Scene::Repeated),
];
const NARROWEST_CORNER: f64 = 0.01;
const WIDEST_CORNER: f64 = 1.5;

pub struct Risk;

pub struct Params {
    job: Fitting,
    /// The latest slow fit of this kind. It may lag behind a drag, and is drawn with its own points.
    finished: Option<Rc<Finished<Fitting>>>,
}

impl Chapter for Risk {
    const ABOUT: About = About {
        id: "risk",
        name: "Risk",
        question: "Which points matter to the fit?",
        leading_figure: "fit",
        carries: &[],
        presets: &[
            ("Squares chase outliers", "loss=ridge&point=23"),
            ("Huber resists", "loss=huber&point=23"),
            ("A wide tube", "epsilon=0.3"),
            ("Too wiggly", "scene=clean&loss=ridge&lambda=0"),
            ("Just right", "scene=clean&loss=ridge&lambda=1"),
            ("Too flat", "scene=clean&loss=ridge&lambda=100"),
            ("More bumps than points", "scene=clean&loss=square&bumps=30"),
            ("Repeated x", "scene=repeated&loss=spline"),
        ],
    };
    const JOBS: &[Kind] = &[Kind::of::<Fitting>()];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.group("Loss", Role::Bound);
        let method = form.choice("loss", "Method", &METHODS, |option| option.0).1;
        let epsilon = form.offered(method != Method::Huber, |form| {
            let slider = form.log("epsilon", "ε", NARROWEST_CORNER..=WIDEST_CORNER).or_zero();
            slider.disabled(method != Method::Tube).hint("half the tube").default(0.1)
        });
        let delta = form.offered(method == Method::Huber, |form| {
            let slider = form.log("delta", "δ", NARROWEST_CORNER..=WIDEST_CORNER);
            slider.accepting(Domain::Between(1e-3, 1e3)).hint("end of the square").default(0.1)
        });

        form.group("Penalty", Role::Prior);
        let is_free = method == Method::LeastSquares;
        if is_free {
            form.overrule("lambda", None, "has no part in least squares");
        }
        let slider = form.log("lambda", "λ", 1e-3..=1e3).or_zero().disabled(is_free);
        let lambda = slider.hint("price of wiggles").default(if is_free { 0.0 } else { 0.1 });

        form.group("Points", Role::Data);
        let scene = form.choice("scene", "Data", &SCENES, |option| option.0).1;
        form.folded("Sample and basis", Role::Data);
        let mut points = scene.points(form.seed(1));
        let slider = form.linear("bumps", "M", 3.0..=40.0, 1.0).hint("number of bumps");
        let slider = slider.accepting(Domain::WholeBetween(3.0, 40.0));
        let bumps = slider.disabled(method == Method::Spline).default(scene.bumps() as f64);
        form.resume("Points");
        let slider = form.linear("point", "i", 1.0..=points.len() as f64, 1.0);
        let slider = slider.accepting(Domain::WholeBetween(1.0, points.len() as f64));
        let chosen = slider.hint("point to drag").default(13.0) as usize - 1;
        form.selectors(&["point"]);
        let home = points[chosen];
        points[chosen] = form.hidden_pair("at", Domain::Between(-10.5, 10.5)).unwrap_or(home);

        let job = Fitting {
            scene,
            points,
            chosen,
            home,
            loss: match method {
                Method::Tube => Loss::Tube { epsilon },
                Method::Huber => Loss::Huber { delta },
                _ => Loss::Square,
            },
            lambda,
            bumps: (method != Method::Spline).then_some(bumps as usize),
        };
        let kind = |job: &Fitting| (job.scene, std::mem::discriminant(&job.loss));
        let is_alike = |earlier: &Fitting| kind(earlier) == kind(&job);
        let finished =
            job.is_slow().then(|| form.job_or_earlier(&job, ShownIn::Everything, is_alike));
        Params { finished: finished.flatten(), job }
    }

    fn view(Params { job, finished }: &Params) -> View {
        let hand = job.points[job.chosen];
        let quick = (!job.is_slow()).then(|| job.clone().run()).flatten();
        let (job, fitted) =
            finished.as_ref().map_or((job, &quick), |done| (&done.job, &done.outcome));
        let summary = fitted.as_ref().map(|fitted| FitSummary::new(job, fitted));
        let summary = summary.as_ref();
        let verdict = match (summary, finished) {
            (Some(summary), _) => verdict::verdict(job, summary),
            (None, Some(_)) => Verdict::new(
                "The tube needs λ above 0",
                ": its solver gives each point a say of at most C = 1/λ, and that must be finite.",
            ),
            (None, None) => Verdict::new("Fitting", "…"),
        };
        let figures = vec![figures::fit(job, summary, hand), figures::loss(job, summary)];
        View::new(verdict, figures, readouts(job, summary))
    }

    fn edited(edit: &Edit<Params>, state: &mut State) {
        match edit.key {
            "scene" => state.remove_all(&["point", "at", "bumps"]),
            "point" | "seed" => state.remove_all(&["at"]),
            _ => {}
        }
    }

    fn drag(Params { job, finished }: &Params, handle: &str, to: Point, state: &mut State) {
        let [x, y] = job.scene.axes();
        let mut set_corner = |corner: f64| {
            let (key, least) = match job.loss {
                Loss::Huber { .. } => ("delta", NARROWEST_CORNER),
                _ => ("epsilon", 0.0),
            };
            state.set_number(key, decimals(corner.clamp(least, WIDEST_CORNER), 3));
        };
        match handle {
            "corner" => set_corner(to[0]),
            "edge" => {
                let fitted = finished.as_ref().and_then(|done| done.outcome.as_ref());
                set_corner(to[1] - fitted.map_or(0.0, |fitted| fitted.curve.value(EDGE_X)));
            }
            Figure::POINTED => {
                // A hand cannot move straight up, and only then does a capped pull stay the same.
                let is_above = (to[0] - job.home[0]).abs() < 0.15;
                let across =
                    if is_above { job.home[0] } else { decimals(to[0].clamp(x.lo, x.hi), 3) };
                state.set_list("at", &[across, decimals(to[1].clamp(y.lo, y.hi), 3)]);
            }
            _ => {
                let nearest = nearest(&[x, y], job.points.iter().copied(), to);
                if let Some(place) = nearest.filter(|&place| place != job.chosen) {
                    state.set_number("point", place as f64 + 1.0);
                    state.remove("at");
                }
            }
        }
    }
}

fn readouts(job: &Fitting, summary: Option<&FitSummary>) -> Vec<Readout> {
    let readout = |name, label, role, value: fn(&FitSummary) -> f64| {
        Readout::number(name, label, role, summary.map_or(f64::NAN, value))
            .because("there is no fit")
    };
    let total = summary
        .map_or(f64::NAN, |summary| summary.residuals.iter().map(|&u| job.loss.value(u)).sum());
    let mut loss =
        Readout::number("loss", "total loss", Role::Data, total).because("there is no fit");
    if summary.is_some_and(FitSummary::interpolates) {
        (loss.text, loss.reason) = ("0".into(), "the fit passes through every point");
    }
    let mut readouts = vec![
        readout("matter", "points that matter", Role::Bound, |fit| fit.matter as f64),
        readout("error", "rms error against the true curve", Role::Prior, |fit| fit.error),
        readout("moved", "how far the drag has moved the fit", Role::Data, |fit| fit.moved),
        loss,
        Readout::term("lambda", number(job.lambda)),
    ];
    if let Some(Curve::Spline(spline)) = summary.map(|summary| &summary.fitted.curve) {
        let freedom = spline.degrees_of_freedom;
        readouts.push(Readout::number("freedom", "degrees of freedom", Role::Prior, freedom));
    }
    readouts
}
