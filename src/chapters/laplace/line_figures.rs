//! The line through its points, the posterior of its slope, and that of both weights.

use std::f64::consts::TAU;

use super::line::{LineScene, OUTLIER, Posterior, SLOPE};
use crate::chapters::shared::wording::agreeing;
use crate::figure::{
    Arrow, Axis, Dash, Dots, Ellipse, Figure, Fill, Grid, Handle, Label, Layer, Line, Motion,
    Point, Role, Symbol,
};
use crate::models::regularised::{Chain, Loss};
use crate::notation::{number, pair};
use crate::numerics::{argmax, linspace, staircase};

/// The mass inside the drawn regions, the outer one first.
const SHARES: [f64; 2] = [0.95, 0.5];
const EXACT_REGIONS: [&str; 2] = ["95% region, exact", "50% region, exact"];
const LAPLACE_REGIONS: [&str; 2] = ["95% region, Laplace", "50% region, Laplace"];
const CLOUD: usize = 120;
const CONTOUR_NODES: usize = 48;
const BINS: usize = 40;

/// At most `most` states, evenly spaced along the chain.
fn draws(Posterior { chain, .. }: &Posterior, most: usize) -> Vec<Point> {
    let states = chain.as_ref().map_or(&[][..], Chain::pairs);
    states.iter().copied().step_by(states.len().div_ceil(most).max(1)).collect()
}

pub fn fit(LineScene { points, loss, .. }: &LineScene, posterior: &Posterior) -> Figure {
    let Posterior { mode, shaping, .. } = posterior;
    let title = match loss {
        Loss::Tube { .. } if shaping.is_empty() => "The line: no point sits on a kink",
        Loss::Tube { .. } => "The line: ringed points sit on a kink",
        _ if shaping.is_empty() => "The line: no point adds curvature",
        _ if shaping.len() == points.len() => "The line: every point adds curvature",
        _ => "Only ringed points add curvature",
    };
    let (x, y) = (Axis::linear("x", -1.2..2.2), Axis::linear("y", -1.1..3.1));
    let ends = [x.lo, x.hi];
    let line =
        |[intercept, slope]: Point, lift: f64| ends.map(|x| [x, intercept + lift + slope * x]);
    let mut figure = Figure::new("fit", title, x, y);
    let curved = match *loss {
        Loss::Huber { delta } => vec![[-delta, delta]],
        Loss::SoftTube { epsilon, beta } => {
            [-epsilon, epsilon].map(|at| [at - beta * epsilon, at + beta * epsilon]).into()
        }
        _ => Vec::new(),
    };
    for [low, high] in curved {
        let ring = line(*mode, low).into_iter().chain(line(*mode, high).into_iter().rev());
        figure.add(Fill::new(Role::Bound, 0.2, ring).named("where the loss curves"));
    }
    let (edge, ring_name) = match loss {
        Loss::Tube { .. } => ("kink", "points on a kink"),
        Loss::Huber { .. } => ("mode ± δ", "points that add curvature"),
        _ => ("mode ± ε", "points that add curvature"),
    };
    let edges = loss.corner().into_iter().flat_map(|corner| [corner, -corner]);
    figure.extend(
        edges.map(|lift| Line::guide(Role::Bound, line(*mode, lift)).opacity(0.6).named(edge)),
    );
    figure.add(Line::new(Role::Prior, line(*mode, 0.0)).named("mode"));
    figure.add(Dots::new(Role::Data, Symbol::Dot, *points).named("data"));
    let ringed = |own: bool| {
        let ringed = shaping.iter().filter(move |&&i| (i == OUTLIER) == own);
        Dots::new(Role::Bound, Symbol::Ring, ringed.map(|&i| points[i])).named(ring_name)
    };
    figure.extend([ringed(false).radius(6.5), ringed(true).radius(11.0)]);
    let at = points[OUTLIER];
    figure.add(
        Handle::new("outlier", Role::Data, Motion::Vertical, at)
            .named("Outlier", format!("at {}", pair(at))),
    );
    figure.add_to(Layer::Hint, Label::new(Role::Data, "drag", [at]).optional());
    let on_line = |xs: [f64; 3], lift: f64| xs.map(|x| [x, mode[0] + lift + mode[1] * x]);
    if let Some(corner) = loss.corner() {
        let name = if matches!(loss, Loss::Tube { .. }) { "kink" } else { "the loss\ncurves here" };
        figure.add(Label::new(Role::Bound, name, on_line([0.9, -0.3, 1.6], corner)).optional());
    }
    figure.add(Label::new(Role::Prior, "mode", on_line([-0.3, 1.0, -0.8], 0.0)).optional());
    figure.describe(format!(
        "Twelve points and the most probable line, with intercept and slope {}. {} of them {} the peak.",
        pair(*mode),
        shaping.len(),
        agreeing(shaping.len(), ["shapes", "shape"])
    ))
}

pub fn slope(Posterior { mode, exact, laplace, chain, .. }: &Posterior) -> Figure {
    let (x, y) = (Axis::linear("slope w₁", -0.1..1.4), Axis::linear("density", 0.0..5.0));
    let (lo, width) = (x.lo, (x.hi - x.lo) / BINS as f64);
    let mut figure = Figure::new("marginal", "The posterior of the slope", x, y).tab("slope");
    let states = chain.as_ref().map_or(&[][..], Chain::pairs);
    let steps = staircase(states.iter().map(|&[_, slope]| slope), lo, width, BINS);
    figure.add(Fill::under(Role::Data, 0.22, &steps, 0.0).named("Metropolis"));
    figure.add(Line::new(Role::Prior, exact.slope_density.iter().copied()).named("exact"));

    let mut description = format!("The slope’s exact posterior has sd {}. ", number(exact.sd[1]));
    if let Some(sd) = laplace.as_ref().map(|laplace| laplace.sd_along(&SLOPE)) {
        let bell = |z: f64| [mode[1] + z * sd, (-0.5 * z * z).exp() / (sd * TAU.sqrt())];
        figure.add(Line::new(Role::Bound, linspace(-4.5, 4.5, 91).map(bell)).named("Laplace"));
        let anchors = [1.0, 1.5, 0.5, 2.0, 2.5].map(bell);
        figure.add(Label::new(Role::Bound, format!("Laplace\nsd {}", number(sd)), anchors));
        if bell(0.0)[1] > figure.y.hi {
            let at = [mode[1], figure.y.hi];
            figure.add(Arrow::new(Role::Bound, at, [0.0, 1.0]));
        }
        description += &format!("Laplace’s Gaussian has sd {}.", number(sd));
    } else {
        figure.add(Label::note(Role::Bound, "no Gaussian"));
        description += "There is no Gaussian to compare.";
    }
    let on_exact = |z: f64| {
        let slope = exact.mean[1] + z * exact.sd[1];
        exact.slope_density.iter().copied().find(|point| point[0] >= slope)
    };
    let anchors = [-0.8, -0.4, -1.2, 1.0].into_iter().filter_map(on_exact);
    figure.add(Label::new(Role::Prior, format!("exact\nsd {}", number(exact.sd[1])), anchors));
    let anchors = [-1.8, -1.5, 1.8].into_iter().filter_map(on_exact).map(|[x, y]| [x, 0.5 * y]);
    figure.add(Label::new(Role::Data, "Metropolis", anchors).optional());
    figure.describe(description)
}

pub fn plane(LineScene { points, loss, .. }: &LineScene, posterior: &Posterior) -> Figure {
    let Posterior { problem, mode, exact, laplace, shaping, .. } = posterior;
    let (x, y) = (Axis::linear("slope w₁", -0.1..1.4), Axis::linear("intercept w₀", -0.1..1.2));
    let ends = [x.lo, x.hi];
    let mut figure = Figure::new("weights", "Both weights: 50% and 95% regions", x, y);
    let placed = |[intercept, slope]: Point| [slope, intercept];

    let [intercepts, slopes]: [Vec<f64>; 2] = [0, 1].map(|i| {
        let reach = 3.6 * exact.sd[i];
        linspace(exact.mean[i] - reach, exact.mean[i] + reach, CONTOUR_NODES).collect()
    });
    let risks = problem.risks_over(&intercepts, &slopes);
    let grid = Grid::new(slopes, intercepts, |column, row| -risks[column * CONTOUR_NODES + row]);
    let regions = SHARES.map(|share| grid.above(-exact.level(share)));
    figure.extend(regions.iter().map(|rings| Fill::rings(Role::Prior, 0.06, rings.clone())));
    if let Loss::Tube { epsilon } = *loss {
        for [x, y] in shaping.iter().map(|&i| points[i]) {
            let height = y - epsilon.copysign(y - mode[0] - mode[1] * x);
            let crease = |slope: f64| [slope, height - slope * x];
            figure.add(Line::guide(Role::Bound, ends.map(crease)).opacity(0.8).named("kink"));
            let anchors = [0.4, -0.4, 0.3, -0.3].map(|shift| crease(mode[1] + shift));
            figure.add(Label::new(Role::Bound, "kink", anchors).optional());
        }
    }
    let cloud: Vec<Point> = draws(posterior, CLOUD).into_iter().map(placed).collect();
    figure.add(
        Dots::new(Role::Data, Symbol::Dot, cloud.iter().copied()).radius(1.3).named("Metropolis"),
    );
    for (rings, name) in regions.iter().zip(EXACT_REGIONS) {
        let outline = |ring: &Vec<Point>| Line::new(Role::Prior, ring.clone());
        figure.extend(rings.iter().map(|ring| outline(ring).width(1.75).named(name)));
    }

    if let Some(laplace) = laplace {
        let [a, b, c] = [(1, 1), (0, 1), (0, 0)].map(|(i, j)| laplace.covariance(i, j));
        let unit = Ellipse::from_covariance(placed(*mode), [[a, b], [b, c]], a * c - b * b);
        let rings = SHARES.map(|share| unit.scaled((-2.0 * (1.0 - share).ln()).sqrt()).outline());
        figure.add(Label::new(Role::Bound, "Laplace", rings[0].iter().copied().step_by(12)));
        for (ring, name) in rings.into_iter().zip(LAPLACE_REGIONS) {
            figure.add(Line::new(Role::Bound, ring).dash(Dash::Dashed).width(2.0).named(name));
        }
    }
    figure.add(Dots::new(Role::Bound, Symbol::Diamond, [placed(*mode)]).named("mode"));
    let anchors = regions[0].iter().flatten().copied().step_by(14);
    figure.add(Label::new(Role::Prior, "exact", anchors));
    let stray = argmax(cloud, |&[slope, intercept]| intercept - slope);
    figure.add(Label::new(Role::Data, "Metropolis", stray).optional());
    figure.describe(format!(
        "The exact posterior of intercept and slope, with mean {} and sds {}, under samples from it{}.",
        pair(exact.mean),
        pair(exact.sd),
        if laplace.is_some() { " and Laplace’s ellipses" } else { "" }
    ))
}
