//! The (a, b) plane, coloured by which weights survive.

use serde::{Deserialize, Serialize};
use sparse_bayes::Prior;

use super::{Params, RANGE};
use crate::cache::Cache;
use crate::chapters::shared::{Hyper, Problem, SMALL_BELOW, WEIGHTS};
use crate::controls::State;
use crate::figure::{
    Axis, Dots, Figure, Fill, Grid, Handle, Label, Line, Motion, Point, Role, Symbol,
};
use crate::jobs::{Job, JobStatus};
use crate::models::two_weights::{Optimum, TwoWeights};
use crate::notation::{number, round};
use crate::numerics::{Refinement, geomspace, linspace};

/// The optimum is found on a lattice of this many cells a side, which is halved along the borders.
const COARSE_CELLS: usize = 16;
const HALVINGS: u32 = 4;
/// A point dragged this near the diagonal, in decades, links a and b.
const SNAP: f64 = 0.1;

#[derive(Serialize, Deserialize)]
pub struct Survival(pub Problem);

/// In fractions of the frame.
#[derive(Serialize, Deserialize)]
pub struct Regions {
    /// The outline of where each weight is more than small.
    kept: [Vec<Vec<Point>>; 2],
    /// For each combination of kept weights that occurs, places to name it, best first.
    names: Vec<([bool; 2], Vec<Point>)>,
}

fn axes() -> [Axis; 2] {
    ["a", "b"].map(|name| Axis::log_with_zero(name, RANGE))
}

/// Positive for each weight that the data determine enough for it not to be called small.
fn margins(data: &TwoWeights, a: f64, b: f64) -> [f64; 2] {
    let gamma = data.optimum(Prior::unchecked(a, b)).representative();
    let each = data.coordinates(gamma);
    [0, 1].map(|i| each[i].determined(gamma[i]) - SMALL_BELOW)
}

impl Job for Survival {
    const NAME: &str = "survival";
    type Outcome = Regions;

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<Regions> {
        let data = self.0.data();
        let mut lattice = Refinement::new(COARSE_CELLS, HALVINGS);
        let fractions: Vec<f64> = linspace(Axis::AFTER_ZERO, 1.0, lattice.side()).collect();
        let values: Vec<f64> = geomspace(RANGE.start, RANGE.end, lattice.side()).collect();
        move || {
            if let Some(progress) = lattice.step(|i, j| margins(&data, values[i], values[j])) {
                return JobStatus::Continue(progress);
            }
            let strip: Vec<[f64; 2]> = values.iter().map(|&b| margins(&data, 0.0, b)).collect();
            let kept = [0, 1].map(|weight| {
                let main = Grid::new(fractions.clone(), fractions.clone(), |i, j| {
                    lattice.at(i, j)[weight]
                });
                let edge = Grid::new(
                    vec![Axis::ZERO_STRIP.start, Axis::ZERO_STRIP.end],
                    fractions.clone(),
                    |_, j| strip[j][weight],
                );
                [main.above(0.0), edge.above(0.0)].concat()
            });
            JobStatus::Break(Regions { kept, names: name_places(&lattice, &fractions) })
        }
    }
}

/// The coarse nodes of each region that lie nearest to its centre.
fn name_places(lattice: &Refinement, fractions: &[f64]) -> Vec<([bool; 2], Vec<Point>)> {
    let coarse = || (0..lattice.side()).step_by(1 << HALVINGS);
    let region = |kept: [bool; 2]| {
        let nodes = coarse().flat_map(|i| coarse().map(move |j| (i, j)));
        let inside = nodes.filter(|&(i, j)| lattice.at(i, j).map(|margin| margin >= 0.0) == kept);
        let mut places: Vec<Point> = inside.map(|(i, j)| [fractions[i], fractions[j]]).collect();
        let centre = [0, 1]
            .map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64);
        let distance = |place: &Point| (place[0] - centre[0]).hypot(place[1] - centre[1]);
        places.sort_by(|p, q| distance(p).total_cmp(&distance(q)));
        places.truncate(14);
        (!places.is_empty()).then_some((kept, places))
    };
    [[true, true], [true, false], [false, true], [false, false]]
        .into_iter()
        .filter_map(region)
        .collect()
}

pub fn figure(Params { hyper, scene, route, survival, .. }: &Params) -> Figure {
    let [x, y] = axes();
    let mut figure = Figure::new("survival", "What survives, for every a and b", x, y);
    let at = [hyper.prior.a(), hyper.prior.b()];
    let mut seen = Vec::new();
    let shaded = |lo: [f64; 2], hi: [f64; 2], opacity: f64| Fill {
        in_frame: true,
        ..Fill::new(Role::Compare, opacity, [lo, [hi[0], lo[1]], hi, [lo[0], hi[1]]])
    };
    figure.add(shaded([Axis::AFTER_ZERO; 2], [1.0; 2], 0.07));
    figure.add(shaded([0.0, Axis::AFTER_ZERO], [Axis::ZERO_STRIP.end, 1.0], 0.07));
    if let Some(Regions { kept, names }) = survival.as_ref().map(|done| &done.outcome) {
        figure.extend(kept.iter().zip(WEIGHTS).map(|(rings, weight)| Fill {
            in_frame: true,
            ..Fill::rings(Role::Data, 0.15, rings.clone()).named(format!("{weight} kept"))
        }));
        for (kept, places) in names {
            let name = match *kept {
                [true, true] => "both kept".into(),
                [false, false] => "both\nsmall".into(),
                [_, second] => format!(
                    "{} kept,\n{} small",
                    WEIGHTS[usize::from(second)],
                    WEIGHTS[usize::from(!second)]
                ),
            };
            let anchors: Vec<Point> = places.iter().map(|&place| figure.at(place)).collect();
            figure.add(Label::new(Role::Data, &name, anchors).centred());
            seen.push(name.replace('\n', " "));
        }
    } else {
        figure.add(Label::note(Role::Axis, "computing…"));
    }

    figure
        .add(shaded([Axis::AFTER_ZERO, 0.0], [1.0, Axis::ZERO_STRIP.end], 0.2).named("unbounded"));
    figure.add(Label::new(Role::Axis, "unbounded", [1e-2, 1e-3, 1e-4].map(|a| [a, 0.0])).centred());
    let corner = match scene.data.optimum(Prior::SPARSE) {
        Optimum::Unique { gamma, .. } if gamma.contains(&0.0) => "zeros only here",
        Optimum::Unique { .. } => "no zeros even here",
        _ => "a tie",
    };
    let priors =
        [0.0].into_iter().chain(geomspace(1e-12, 1e3, 46)).map(|epsilon| route.prior(epsilon));
    let path = priors.map(|prior| [prior.a(), prior.b()]);
    figure.add(Line::new(Role::Prior, path).width(1.5).named("path of ε"));
    figure.add(Dots::new(Role::Bound, Symbol::Diamond, [[0.0; 2]]).named("a = b = 0"));
    figure.add(
        Label::new(Role::Bound, format!("↙ {corner}"), [[1e-5, 3e-8], [1e-4, 3e-8]]).centred(),
    );
    let value = format!("a = {}, b = {}", number(at[0]), number(at[1]));
    figure.add(Handle::new("prior", Role::Prior, Motion::Free, at).named("Prior", value));
    let regions = if survival.is_some() { seen.join("; ") } else { "still being computed".into() };
    figure.describe(format!(
        "A map of a and b on logarithmic axes. Its regions: {regions}. At a = b = 0: {corner}."
    ))
}

pub fn drag([a, b]: Point, state: &mut State) {
    if a == b || (a / b).log10().abs() < SNAP {
        Hyper::set_both(state, round((a * b).sqrt(), 3));
    } else {
        state.set_dragged("a", a);
        state.set_dragged("b", b);
    }
}
