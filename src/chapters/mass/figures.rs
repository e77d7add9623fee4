//! The exact posterior beside a bound's: from above, and along one weight.

use super::{Exact, Params, sds};
use crate::chapters::shared::{GAMMAS, Variances, WEIGHTS, Window};
use crate::figure::{
    Axis, Dash, Ellipse, Figure, Fill, Grid, Handle, Label, Line, Motion, Point, Role,
};
use crate::notation::{number, pair};
use crate::numerics::{LN_TAU, argmax, geomspace, linspace};

/// The shares of each posterior that its outlines hold.
const SHARES: [f64; 2] = [0.9, 0.5];
/// The frame reaches so many exact sds from the mean, within these distances.
const SDS_SHOWN: f64 = 3.0;
const HALF_WIDTHS: [f64; 2] = [0.5, 7.0];
/// A panel widens the plane to fill itself, so it is drawn this many times as wide.
const OVERREACH: f64 = 1.7;
const GRID_LINES: usize = 64;
const CURVE_POINTS: usize = 140;
/// On either side of an axis, to resolve the prior's ridge.
const RIDGE_LINES: usize = 12;
/// The ridge may be thousands of times as tall as the rest, so the frame is set by the curve this far from it.
const BESIDE_RIDGE: f64 = 0.04;

pub fn both(params: &Params, exact: Option<&Exact>) -> Vec<Figure> {
    let (data, best) = (&params.scene.data, params.own.optimum.representative());
    // The reader's own γ never moves the frame.
    let centre = exact.and_then(|it| it.moments.mean).unwrap_or(data.posterior(best).mean);
    let spread = exact.map_or_else(|| sds(data, best).map(|sd| sd.max(1.0)), |it| it.moments.sd);
    let window = Window([0, 1].map(|i| {
        // Far from 0 a narrow frame would be lost in rounding.
        let least = HALF_WIDTHS[0].max(1e-6 * centre[i].abs());
        let half = (SDS_SHOWN * spread[i]).min(HALF_WIDTHS[1]).max(least);
        [centre[i] - half, centre[i] + half]
    }));
    vec![
        from_above(params, exact, window),
        along_one_weight(params, exact, window.0[params.weight]),
    ]
}

/// Even places, and more that close in on 0 as far as the prior's ridge is wide.
fn places([lo, hi]: [f64; 2], count: usize, b: f64) -> Vec<f64> {
    let step = (hi - lo) / count as f64;
    let near = geomspace((b.sqrt() / 3.0).clamp(1e-6 * step, step), 3.0 * step, RIDGE_LINES);
    let near = near.flat_map(|w| [w, -w]).chain([0.0]).filter(|w| (lo..hi).contains(w));
    let mut places = Vec::from_iter(linspace(lo, hi, count).chain(near));
    places.sort_by(f64::total_cmp);
    places.dedup();
    places
}

fn whose(own: &Variances) -> &'static str {
    if own.following { "best bound" } else { "your bound" }
}

fn from_above(
    params @ Params { scene, own, .. }: &Params,
    exact: Option<&Exact>,
    window: Window,
) -> Figure {
    let [x, y] = [0, 1].map(|i| Axis::linear(WEIGHTS[i], window.0[i][0]..window.0[i][1]));
    let mut figure = Figure::new("posteriors", "Where the weights probably are", x, y);
    let regions = exact.map(|it| likeliest_regions(params, it, window)).unwrap_or_default();
    let outermost = regions.first().map(|(_, rings)| rings.concat()).unwrap_or_default();
    for (share, rings) in regions {
        figure.add(
            Fill::rings(Role::Data, 0.2, rings)
                .named(format!("exact posterior, {}%", 100.0 * share)),
        );
    }
    let posterior = scene.data.posterior(own.gamma);
    let unit = Ellipse::from_covariance(
        posterior.mean,
        posterior.covariance,
        scene.data.posterior_determinant(own.gamma),
    );
    let outlines = SHARES.map(|share| unit.scaled((-2.0 * (1.0 - share).ln()).sqrt()).outline());
    for (share, outline) in SHARES.into_iter().zip(&outlines) {
        let name = format!("{}’s posterior, {}%", whose(own), 100.0 * share);
        figure.add(Line::new(Role::Bound, outline.clone()).dash(Dash::Solid).named(name));
    }
    let spots = |points: &[Point], towards: [Point; 3]| {
        let inside = || points.iter().copied().filter(|&point| window.contains(point));
        Vec::from_iter(
            towards.into_iter().filter_map(|[x, y]| argmax(inside(), |at| x * at[0] + y * at[1])),
        )
    };
    figure.add(
        Label::new(Role::Data, "exact", spots(&outermost, [[0.2, 1.0], [1.0, 1.0], [-1.0, 0.0]]))
            .optional(),
    );
    figure.add(
        Label::new(
            Role::Bound,
            whose(own),
            spots(&outlines[0], [[0.0, -1.0], [1.0, 0.0], [-1.0, -1.0]]),
        )
        .optional(),
    );
    let key = if exact.is_some() {
        "50% and 90%\nof each"
    } else {
        "no exact posterior:\nits mass is ∞"
    };
    figure.add(Label::note(Role::Axis, key).optional());
    figure.describe(format!(
        "The exact posterior of two weights, and over it the Gaussian of the {}, centred on {}.",
        whose(own),
        pair(posterior.mean)
    ))
}

/// For each share that the drawing has room for, the outlines of the densest region that holds it.
fn likeliest_regions(
    params: &Params,
    exact: &Exact,
    window: Window,
) -> Vec<(f64, Vec<Vec<Point>>)> {
    let (prior, likelihood) = (params.hyper.prior, params.scene.data.likelihood());
    let [xs, ys] = window.0.map(|[lo, hi]| {
        let more = (OVERREACH - 1.0) * (hi - lo) / 2.0;
        places([lo - more, hi + more], GRID_LINES, prior.b())
    });
    let [fx, fy] =
        [&xs, &ys].map(|line| Vec::from_iter(line.iter().map(|&w| prior.log_density(w))));
    let log_density = |i: usize, j: usize| {
        fx[i] + fy[j] + likelihood.log_density([xs[i], ys[j]]) - exact.log_total
    };
    let width = |line: &[f64], i: usize| {
        (line[(i + 1).min(line.len() - 1)] - line[i.saturating_sub(1)]) / 2.0
    };
    let cells = (0..xs.len()).flat_map(|i| (0..ys.len()).map(move |j| (i, j)));
    let mut cells =
        Vec::from_iter(cells.map(|(i, j)| (log_density(i, j), width(&xs, i) * width(&ys, j))));
    cells.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
    let level = |share: f64| {
        let mut held = 0.0;
        cells.iter().find(|(log_density, area)| {
            held += log_density.exp() * area;
            held >= share
        })
    };
    let grid = Grid::new(xs.clone(), ys.clone(), log_density);
    SHARES.into_iter().filter_map(|share| Some((share, grid.above(level(share)?.0)))).collect()
}

fn along_one_weight(
    params @ Params { hyper, scene, own, weight }: &Params,
    exact: Option<&Exact>,
    [lo, hi]: [f64; 2],
) -> Figure {
    let (i, data) = (*weight, &scene.data);
    let places = places([lo, hi], CURVE_POINTS, hyper.prior.b());
    let curve = |log_heights: Vec<f64>| {
        Vec::from_iter(
            places.iter().zip(log_heights).map(|(&w, height)| [w, height.exp().min(f64::MAX)]),
        )
    };
    let bound_of = |gamma| {
        let (mean, sd) = (data.posterior(gamma).mean[i], sds(data, gamma)[i]);
        let log_area = exact.map_or(0.0, |it| params.log_captured(it, gamma));
        let log_height = |&w: &f64| match sd {
            0.0 => f64::NEG_INFINITY,
            _ => log_area - (LN_TAU + ((w - mean) / sd).powi(2)) / 2.0 - sd.ln(),
        };
        curve(places.iter().map(log_height).collect())
    };
    let (bound, best) = (bound_of(own.gamma), bound_of(own.optimum.representative()));
    let joint = exact.map(|it| {
        curve(
            data.log_joint_along(hyper.prior, i, &places)
                .into_iter()
                .map(|height| height - it.log_total)
                .collect(),
        )
    });
    let beside_ridge = joint.iter().flatten().filter(|[w, _]| w.abs() > BESIDE_RIDGE * (hi - lo));
    let top = 1.25
        * beside_ridge.chain(&best).map(|at| at[1]).fold(1e-3 / (hi - lo), f64::max).min(1e300);
    let y = Axis::linear(format!("prior × likelihood, summed over {}", WEIGHTS[1 - i]), 0.0..top)
        .unmarked();
    let mut figure = Figure::new(
        "missed",
        "The mass that the bound misses",
        Axis::linear(WEIGHTS[i], lo..hi),
        y,
    );
    let summit = argmax(bound.iter().copied(), |at| at[1]).unwrap_or_default();
    let description = match joint.zip(exact) {
        Some((joint, exact)) => {
            let missed = params.missed(exact, own.gamma);
            let gap = joint.iter().chain(bound.iter().rev()).copied();
            figure.add(Fill::new(Role::Data, 0.22, gap).named("missed mass"));
            let widest = argmax(
                joint
                    .iter()
                    .zip(&bound)
                    .filter(|(at, _)| at[0].abs() > 3.0 * BESIDE_RIDGE * (hi - lo)),
                |(at, under)| at[1] - under[1],
            );
            if let Some((&[w, upper], &[_, lower])) = widest {
                let side = if w > lo.midpoint(hi) { 0.85 } else { 0.15 };
                let spots = [0.55, 0.8].map(|up| figure.at([side, up]));
                let label = Label::new(Role::Data, format!("missed: {missed}"), spots);
                figure.add(label.calling([w, upper.min(top).midpoint(lower.min(top))]).optional());
            }
            figure.add(Line::new(Role::Data, joint).dash(Dash::Solid).named("prior × likelihood"));
            format!(
                "Prior × likelihood along {}, with the bound’s curve beneath it. The gap between them is {missed} of the area.",
                WEIGHTS[i]
            )
        }
        None => {
            figure.add(
                Label::note(Role::Data, "the mass is ∞, and only\nthe bound’s shape can be drawn")
                    .optional(),
            );
            format!(
                "The shape of bound × likelihood along {}. The prior’s own curve is infinite.",
                WEIGHTS[i]
            )
        }
    };
    figure.add(Fill::under(Role::Bound, 0.12, &bound, 0.0));
    figure.add(Line::new(Role::Bound, bound).dash(Dash::Solid).named("bound × likelihood"));
    if own.gamma[i] == 0.0 && exact.is_none() {
        figure.add(
            Line::new(Role::Bound, [[0.0, 0.0], [0.0, top]])
                .dash(Dash::Solid)
                .width(3.0)
                .named("needle"),
        );
    }
    let spots = [0.35, 0.6].map(|share| [summit[0], share * summit[1].min(top)]);
    figure.add(Label::new(Role::Bound, whose(own), spots).centred().optional());
    let handle = Handle::new(
        Variances::KEYS[i],
        Role::Bound,
        Motion::Horizontal,
        [own.gamma[i].sqrt(), 0.0],
    );
    let value = format!("{} = {}", GAMMAS[i], number(own.gamma[i]));
    figure.add(handle.named(format!("Width along {}", WEIGHTS[i]), value).small());
    figure.describe(description)
}
