//! The variational width against n, for data that keep their shape as they grow.

use std::ops::ControlFlow::{Break, Continue};

use serde::{Deserialize, Serialize};

use super::births::Source;
use super::study::SWEEPS;
use super::{WAITING, per_cent};
use crate::cache::Cache;
use crate::figure::{Axis, Dots, Figure, Fill, Label, Line, Point, Role, Symbol};
use crate::jobs::{Job, JobStatus};
use crate::models::mixture::{Pair, Rule};
use crate::notation::number;
use crate::numerics::geomspace;

const SIZES: [f64; 2] = [10.0, 1e5];
const POINTS: usize = 17;

#[derive(Serialize, Deserialize)]
pub struct Growth {
    pub source: Source,
    pub start: Pair,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Widths {
    /// Each n with its spread ratio.
    pub ratios: Vec<Point>,
    /// The n of the sample itself, and its ratio.
    pub own: Point,
    /// At the largest n.
    pub kl: f64,
    pub kl_limit: Option<f64>,
}

impl Job for Growth {
    const NAME: &'static str = "mixture_growth";
    type Outcome = Widths;

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<Widths> {
        let births = self.source.births();
        let (model, own) = (births.model(), births.weights.len() as f64);
        let mut sizes: Vec<f64> = geomspace(SIZES[0], SIZES[1], POINTS).chain([own]).collect();
        sizes.sort_by(f64::total_cmp);
        let mut widths = Widths::default();
        move || {
            let Some(&n) = sizes.get(widths.ratios.len()) else {
                let best = model.climb(Rule::Likelihood, self.start).take(SWEEPS).last();
                widths.kl_limit = best.and_then(|best| model.kl_limit(best.mean));
                return Break(std::mem::take(&mut widths));
            };
            let grown = model.repeated(n / own);
            let (exact, q) =
                (grown.exact(), grown.climb(Rule::Variational, self.start).take(SWEEPS).last());
            let point = [n, q.map_or(f64::NAN, |q| q.spread_ratio(&exact.peak())[0])];
            widths.kl = q.map_or(f64::NAN, |q| exact.log_evidence - q.objective);
            widths.ratios.push(point);
            if n == own {
                widths.own = point;
            }
            Continue(widths.ratios.len() as f64 / (sizes.len() + 1) as f64)
        }
    }
}

pub fn figure(widths: Option<&Widths>) -> Figure {
    let x = Axis::log("n, with these weights repeated", SIZES[0]..SIZES[1]);
    let y = Axis::linear("heavier mean: width ÷ exact", 0.0..1.25);
    let mut figure = Figure::new("comparison", "Does more data cure it?", x, y);
    let Some(Widths { ratios, own, kl, kl_limit }) = widths else {
        return figure.describe(WAITING);
    };
    let level = |y: f64| [3e3, 300.0, 3e4].map(|n| [n, y]);
    figure.add(Fill::under(Role::Bound, 0.08, ratios, 1.0));
    figure.add(Line::new(Role::Prior, SIZES.map(|n| [n, 1.0])).named("exact"));
    figure.add(Line::new(Role::Bound, ratios.iter().copied()).named("variational"));
    figure.add(Dots::new(Role::Bound, Symbol::Dot, [*own]).radius(4.5).named("this sample"));
    let last = per_cent(ratios.last().map_or(f64::NAN, |point| point[1]));
    figure.add(Label::new(Role::Prior, "exact", level(1.0)));
    figure.add(Label::new(
        Role::Bound,
        format!("variational: {last}"),
        ratios.iter().rev().skip(2).take(4).copied(),
    ));
    figure.add(Label::new(Role::Bound, "this sample", [*own]).optional());
    let limit = kl_limit.map_or(String::new(), |limit| format!("; its limit is {}", number(limit)));
    let note = format!("KL at n = 10⁵ is {}{limit}", number(*kl));
    figure.add(Label::new(Role::Bound, &note, [[1e3, 0.12]]).centred());
    figure.describe(format!(
        "The heavier mean’s variational interval is {} as wide as the exact one for this sample, and {last} at n = 10⁵. {note}.",
        per_cent(own[1])
    ))
}
