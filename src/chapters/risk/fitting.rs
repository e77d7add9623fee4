//! One fit to the points on show, and how far the dragged point has moved it.

use std::ops::ControlFlow::{self, Break, Continue};

use serde::{Deserialize, Serialize};
use sparse_bayes::Stop;

use crate::cache::Cache;
use crate::chapters::shared::curves::{Scene, trace};
use crate::data::synthetic::SINC_REACH;
use crate::figure::Point;
use crate::jobs::{Job, JobStatus};
use crate::models::regularised::{Basis, Loss, Problem, Solver, Spline};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fitting {
    pub scene: Scene,
    pub points: Vec<Point>,
    /// The place of the point that can be dragged, and where it was before.
    pub chosen: usize,
    pub home: Point,
    pub loss: Loss,
    pub lambda: f64,
    /// `None` for the spline.
    pub bumps: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Curve {
    Weights(Basis, Vec<f64>),
    Spline(Spline),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fitted {
    pub curve: Curve,
    /// The slope of the loss at each point.
    pub pulls: Vec<f64>,
    pub stop: Stop,
    pub is_underdetermined: bool,
    /// The fit with the dragged point at home, unless that is this one.
    pub before: Option<Curve>,
}

impl Curve {
    pub fn value(&self, x: f64) -> f64 {
        match self {
            Self::Weights(basis, weights) => basis.value(weights, x),
            Self::Spline(spline) => spline.value(x),
        }
    }

    pub fn trace(&self) -> Vec<Point> {
        trace(|x| self.value(x))
    }
}

impl Fitting {
    /// Whether it takes an iteration, whose length no frame can be sure to cover.
    pub fn is_slow(&self) -> bool {
        self.loss != Loss::Square
    }

    pub fn run(self) -> Option<Fitted> {
        let mut step = self.start(Cache::default());
        loop {
            if let Break(fitted) = step() {
                return fitted;
            }
        }
    }

    /// The error against the true curve that another λ would give.
    pub fn error_at(&self, lambda: f64) -> Option<f64> {
        let other = Self { lambda, home: self.points[self.chosen], ..self.clone() };
        Some(self.scene.error(&other.run()?.curve.trace()))
    }

    /// Whether the point pulls on the old fit just as it did from home, which leaves that optimal.
    fn still_holds(&self, old: &Fitted) -> bool {
        let at @ [x, y] = self.points[self.chosen];
        let pull = old.pulls[self.chosen];
        let is_alike = self.loss != Loss::Square && (pull == 0.0 || x == self.home[0]);
        at == self.home || (is_alike && self.loss.slope(y - old.curve.value(x)) == pull)
    }

    fn stepper(&self, points: Vec<Point>) -> impl FnMut() -> ControlFlow<Option<Fitted>> + use<> {
        let Self { scene, loss, lambda, bumps, .. } = *self;
        let mut work = bumps.map(|bumps| {
            let basis = scene.basis(bumps);
            let problem = Problem::new(&basis, &points, loss, 1.0, lambda);
            (basis, problem.is_underdetermined(), Solver::new(problem))
        });
        move || {
            Break(match &mut work {
                Some((_, _, Err(_))) => None,
                Some((basis, is_underdetermined, Ok(solver))) => {
                    let Break(fit) = solver.step() else { return Continue(()) };
                    Some(Fitted {
                        curve: Curve::Weights(basis.clone(), fit.weights),
                        pulls: fit.pulls,
                        stop: fit.stop,
                        is_underdetermined: *is_underdetermined,
                        before: None,
                    })
                }
                None => Spline::fit(&points, lambda).map(|spline| Fitted {
                    pulls: points.iter().map(|&[x, y]| loss.slope(y - spline.value(x))).collect(),
                    curve: Curve::Spline(spline),
                    stop: Stop::Converged,
                    is_underdetermined: false,
                    before: None,
                }),
            })
        }
    }
}

impl Job for Fitting {
    const NAME: &'static str = "risk";
    /// `None` for the tube at λ = 0.
    type Outcome = Option<Fitted>;

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<Self::Outcome> {
        let mut at_home = self.points.clone();
        at_home[self.chosen] = self.home;
        let (mut step, mut before) = (self.stepper(at_home), None);
        move || match step() {
            Continue(()) => Continue(if before.is_some() { 0.5 } else { 0.0 }),
            Break(Some(old)) if before.is_none() && !self.still_holds(&old) => {
                (step, before) = (self.stepper(self.points.clone()), Some(old.curve));
                Continue(0.5)
            }
            Break(fitted) => Break(fitted.map(|fitted| Fitted { before: before.take(), ..fitted })),
        }
    }
}

/// A fit with what the figures and the verdict read from it.
pub struct FitSummary<'a> {
    pub fitted: &'a Fitted,
    pub curve: Vec<Point>,
    pub before: Option<Vec<Point>>,
    pub residuals: Vec<f64>,
    /// The points that the loss treats apart: the tube's support vectors, or Huber's capped ones.
    pub marked: Vec<usize>,
    /// How many points the fit depends on.
    pub matter: usize,
    pub error: f64,
    /// The largest gap between the fits before and after the drag.
    pub moved: f64,
}

impl<'a> FitSummary<'a> {
    pub fn new(Fitting { scene, points, loss, .. }: &Fitting, fitted: &'a Fitted) -> Self {
        let (curve, before) = (fitted.curve.trace(), fitted.before.as_ref().map(Curve::trace));
        let residuals: Vec<f64> = points.iter().map(|&[x, y]| y - fitted.curve.value(x)).collect();
        let is_marked = |&i: &usize| match *loss {
            Loss::Square => false,
            Loss::Huber { delta } => residuals[i].abs() > delta,
            _ => fitted.pulls[i] != 0.0,
        };
        let marked: Vec<usize> = (0..points.len()).filter(is_marked).collect();
        let matter = if matches!(loss, Loss::Tube { .. }) { marked.len() } else { points.len() };
        let pairs = curve.iter().zip(before.iter().flatten());
        let moved = (pairs.filter(|(now, _)| now[0].abs() <= SINC_REACH))
            .fold(0.0, |most: f64, (now, then)| most.max((now[1] - then[1]).abs()));
        Self { fitted, error: scene.error(&curve), curve, before, residuals, marked, matter, moved }
    }

    /// Whether the residuals are nothing but rounding error.
    pub fn interpolates(&self) -> bool {
        self.residuals.iter().all(|u| u.abs() < 1e-6)
    }
}
