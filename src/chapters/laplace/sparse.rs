//! The step to the RVM: the same bumps, with one λ for each weight.

use std::ops::ControlFlow::{Break, Continue};

use serde::{Deserialize, Serialize};
use sparse_bayes::{Design, Noise, RvmRegression};

use crate::cache::Cache;
use crate::chapters::shared::curves::{REACH, Scene, trace};
use crate::chapters::shared::wording::agreeing;
use crate::figure::{Axis, Dots, Figure, Label, Line, Point, Role, Symbol};
use crate::jobs::{Job, JobStatus};
use crate::models::regularised::{Approximation, Basis};
use crate::notation::number;
use crate::numerics::{Z_95, argmax};

#[derive(Serialize, Deserialize)]
pub struct Sparse {
    pub scene: Scene,
    pub seed: u64,
    pub tau: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Survivors {
    /// The intercept first. Most are exactly 0.
    weights: Vec<f64>,
    /// How many bumps have a weight.
    pub kept: usize,
    pub curve: Vec<Point>,
    pub error: f64,
}

impl Job for Sparse {
    const NAME: &'static str = "laplace";
    type Outcome = Option<Survivors>;

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<Self::Outcome> {
        let Self { scene, seed, tau } = self;
        let basis = scene.basis(scene.bumps());
        let (rows, y): (Vec<Vec<f64>>, Vec<f64>) =
            scene.points(seed).into_iter().map(|[x, y]| (basis.row(x), y)).unzip();
        let values = (0..basis.size()).flat_map(|j| rows.iter().map(move |row| row[j])).collect();
        let mut machine = Design::from_columns(y.len(), values)
            .and_then(|design| RvmRegression::new(&design, &y, Noise::given(tau.recip())?));
        move || {
            let Ok(machine) = &mut machine else { return Break(None) };
            if machine.step().is_continue() {
                return Continue(machine.progress());
            }
            let model = machine.model();
            let weights = model.weights().to_vec();
            let curve = trace(|x| basis.value(&weights, x));
            let kept = model.kept().iter().filter(|&&j| j > 0).count();
            Break(Some(Survivors { weights, kept, error: scene.error(&curve), curve }))
        }
    }
}

/// Holds every value, and grows only by doubling, so that it mostly stays still under a drag.
fn weight_axis(values: impl Iterator<Item = f64>) -> Axis {
    let [lo, hi] = [-1.5, 1.9];
    let needed = values.fold(1.0, |most: f64, w| most.max(w / lo).max(w / hi));
    let scale = needed.log2().ceil().exp2();
    Axis::linear("w", scale * lo..scale * hi)
}

/// Each bump's weight, above its centre.
pub fn figure(
    basis: &Basis,
    mode: &[f64],
    laplace: Option<&Approximation>,
    survivors: Option<&Survivors>,
) -> Figure {
    let title = match survivors {
        Some(Survivors { kept, .. }) => {
            format!(
                "The weights: with a λ each, {kept} {}",
                agreeing(*kept, ["survives", "survive"])
            )
        }
        None => "The weights: one λ shrinks all, and drops none".into(),
    };
    let centres = if let Basis::Bumps { centres, .. } = basis { &centres[..] } else { &[] };
    let placed = |theta: &[f64]| -> Vec<Point> {
        centres.iter().zip(theta.iter().skip(1)).map(|(&centre, &w)| [centre, w]).collect()
    };
    let shared = placed(mode);
    let bar = |(j, &[centre, w]): (usize, &Point)| {
        let reach = Z_95 * laplace?.covariance(j + 1, j + 1).sqrt();
        Some([[centre, w - reach], [centre, w + reach], [f64::NAN; 2]])
    };
    let bars: Vec<Point> = shared.iter().enumerate().filter_map(bar).flatten().collect();
    let own = survivors.map(|survivors| placed(&survivors.weights)).unwrap_or_default();
    let y = weight_axis(bars.iter().chain(&shared).chain(&own).map(|at| at[1]));
    let x = Axis::linear("centre of the bump", -REACH..REACH);
    let mut figure = Figure::new("weights", title, x, y);
    figure
        .add(Line::guide(Role::Data, bars).width(5.0).opacity(0.22).named("95% intervals, one λ"));
    let largest = shared.iter().fold(0.0, |most: f64, at| most.max(at[1].abs()));
    let mut description = format!(
        "With one λ all {} bumps have a weight, the largest {}.",
        shared.len(),
        number(largest)
    );
    if let Some(Survivors { kept, .. }) = survivors {
        let own: Vec<Point> = own.into_iter().filter(|at| at[1] != 0.0).collect();
        figure.add(Line::stems(Role::Bound, own.iter().copied()).named("a λ each"));
        figure.add(Dots::new(Role::Bound, Symbol::Diamond, own.iter().copied()).named("a λ each"));
        let tallest = argmax(own, |at| at[1].abs());
        figure.add(Label::new(Role::Bound, "a λ each", tallest));
        description += &match *kept {
            0 => " With one λ for each, none does.".into(),
            _ => format!(" With one λ for each, {kept} {}.", agreeing(*kept, ["does", "do"])),
        };
    }
    figure.add(
        Dots::new(Role::Prior, Symbol::Dot, shared.iter().copied()).radius(3.0).named("one λ"),
    );
    figure.add(Label::new(Role::Prior, "one λ", shared.iter().copied().skip(2).step_by(3)));
    figure.extend(laplace.map(|_| Label::note(Role::Data, "bars: 95% intervals")));
    figure.describe(description)
}
