//! The fit, and the loss with every residual sitting on it.

use super::fitting::{FitSummary, Fitting};
use crate::chapters::shared::curves::Scene;
use crate::chapters::shared::wording::ringed;
use crate::figure::{
    Arrow, Axis, Dash, Dots, Figure, Fill, Handle, Label, Layer, Line, Motion, Point, Role, Symbol,
};
use crate::models::regularised::Loss;
use crate::notation::{number, pair};
use crate::numerics::linspace;

/// Where the tube's edge is held: the fit is level here, and no outlier is near.
pub const EDGE_X: f64 = 8.8;

fn corner_name(loss: Loss) -> &'static str {
    if matches!(loss, Loss::Huber { .. }) { "δ" } else { "ε" }
}

fn corner_handle(id: &'static str, loss: Loss, at: Point, motion: Motion) -> Option<Handle> {
    let value = format!("{} = {}", corner_name(loss), number(loss.corner()?));
    Some(Handle::new(id, Role::Bound, motion, at).named("Edge", value))
}

/// Dots for all, and rings for the marked ones: wider for the chosen one, whose dot is larger.
fn draw_points(
    figure: &mut Figure,
    name: &'static str,
    loss: Loss,
    places: &[Point],
    marked: &[usize],
    chosen: usize,
) {
    let ringed = if matches!(loss, Loss::Huber { .. }) { "beyond δ" } else { "support vectors" };
    figure.add(Dots::new(Role::Data, Symbol::Dot, places.iter().copied()).radius(3.0).named(name));
    let rings = |own: bool| {
        let marked = marked.iter().filter(move |&&i| (i == chosen) == own);
        Dots::new(Role::Bound, Symbol::Ring, marked.map(|&i| places[i])).named(ringed)
    };
    figure.extend([rings(false).radius(6.0), rings(true).radius(11.0)]);
}

/// `hand` is where the reader holds the chosen point, which a slow fit may not have caught up with.
pub fn fit(job: &Fitting, summary: Option<&FitSummary>, hand: Point) -> Figure {
    let Fitting { scene, points, chosen, home, loss, .. } = job;
    let marked = summary.map_or(&[][..], |summary| &summary.marked);
    let title = match (loss, summary) {
        (_, None) => "The points".into(),
        (Loss::Square, _) => "The fit, with each residual as a stalk".into(),
        (Loss::Huber { .. }, _) => {
            format!("The fit: {}", ringed(marked.len(), "point", " beyond δ"))
        }
        _ => format!("The fit: {}", ringed(marked.len(), "support vector", "")),
    };
    let [x, y] = scene.axes();
    let mut figure = Figure { pointable: true, ..Figure::new("fit", title, x, y) };
    scene.draw_truth(&mut figure);
    if let Some(summary) = summary {
        draw_fit(&mut figure, job, summary);
    }
    if points[*chosen] != *home {
        figure.add(Line::guide(Role::Data, [*home, points[*chosen]]).dash(Dash::Dashed));
        figure.add(
            Dots::new(Role::Compare, Symbol::Cross, [*home])
                .radius(3.5)
                .named("your point before the drag"),
        );
    }
    draw_points(&mut figure, "data", *loss, points, marked, *chosen);
    figure.add(
        Handle::new(Figure::POINTED, Role::Data, Motion::Free, hand)
            .named("Point", format!("at {}", pair(hand))),
    );
    figure.add_to(Layer::Hint, Label::new(Role::Data, "drag", [hand]).optional());
    let Some(FitSummary { matter, error, .. }) = summary else {
        return figure.describe(format!("{} points, with no fit.", points.len()));
    };
    figure.add(Label::note(Role::Prior, format!("error {} rms", number(*error))));
    figure.describe(format!(
        "A curve fitted to {} points, of which {matter} matter. It misses the true curve by {} rms.",
        points.len(),
        number(*error)
    ))
}

fn draw_fit(figure: &mut Figure, Fitting { points, loss, .. }: &Fitting, summary: &FitSummary) {
    let FitSummary { fitted, curve, before, residuals, .. } = summary;
    if let Some(corner) = loss.corner() {
        let edge = |side: f64| curve.iter().map(move |&[x, y]| [x, y + side * corner]);
        figure.add(
            Fill::new(Role::Bound, 0.14, edge(1.0).chain(edge(-1.0).rev()))
                .named(format!("fit ± {}", corner_name(*loss))),
        );
        let at = [EDGE_X, fitted.curve.value(EDGE_X) + corner];
        figure.extend(corner_handle("edge", *loss, at, Motion::Vertical));
        figure.add(Label::new(Role::Bound, format!("± {}", corner_name(*loss)), [at]));
    }
    let pulling = points.iter().zip(residuals).zip(&fitted.pulls).filter(|(_, pull)| **pull != 0.0);
    let stalks = pulling.flat_map(|((&[x, y], u), _)| [[x, y], [x, y - u], [f64::NAN; 2]]);
    figure.add(Line::guide(Role::Data, stalks).named("residuals that pull"));
    if let Some(before) = before {
        figure.add(
            Line::new(Role::Bound, before.iter().copied())
                .width(1.25)
                .opacity(0.8)
                .named("fit before the drag"),
        );
        let gap = |&(now, then): &(&Point, &Point)| (now[1] - then[1]).abs();
        let widest = crate::numerics::argmax(curve.iter().zip(before), gap);
        let anchor = widest.filter(|pair| gap(pair) > 0.05).map(|(_, then)| *then);
        figure.add(Label::new(Role::Bound, "before the drag", anchor).optional());
    }
    figure.add(Line::new(Role::Bound, curve.iter().copied()).dash(Dash::Solid).named("fit"));
    let anchors = [1.6, 2.2, -2.2, 5.8].map(|x| [x, fitted.curve.value(x)]);
    figure.add(Label::new(Role::Bound, "fit", anchors).optional());
}

pub fn loss(job: &Fitting, summary: Option<&FitSummary>) -> Figure {
    let Fitting { scene, loss, chosen, .. } = *job;
    let (across, top) = if scene == Scene::Outliers { (-0.7..1.8, 1.8) } else { (-0.7..0.9, 0.7) };
    let mut figure = Figure::new(
        "loss",
        "The loss: a point pulls as hard as its slope is steep",
        Axis::linear("residual u = y − f(x)", across.clone()),
        Axis::linear("Δ(u)", -0.09 * top..top),
    );
    let on = |loss: Loss, u: f64| [u, loss.value(u)];
    let graph = |loss: Loss| {
        let corner = loss.corner().unwrap_or(0.0).min(across.end);
        let stretches = [across.start.min(-corner), -corner, corner, across.end];
        let us = (0..3).flat_map(move |i| linspace(stretches[i], stretches[i + 1], 40));
        us.map(move |u| on(loss, u))
    };
    let along = |loss: Loss| [0.4, 0.5, 0.8, 0.3, 0.95].map(|share| on(loss, share * across.end));
    let name = match loss {
        Loss::Square => "square",
        Loss::Huber { .. } => "Huber",
        _ => "tube",
    };
    if let Some(corner) = loss.corner() {
        let [low, high] = [figure.y.lo, top];
        let strip = [[-corner, low], [corner, low], [corner, high], [-corner, high]];
        figure.add(
            Fill::new(Role::Bound, 0.14, strip).named(format!("within ± {}", corner_name(loss))),
        );
        figure.add(Line::new(Role::Compare, graph(Loss::Square)).named("square"));
        let at = [corner, 0.7 * top];
        figure.extend(corner_handle("corner", loss, at, Motion::Horizontal));
        figure.add(Label::new(Role::Bound, corner_name(loss), [at]));
    }
    figure.add(Line::new(Role::Prior, graph(loss)).named(name));
    figure.add(Label::new(Role::Prior, name, along(loss)));
    if loss != Loss::Square {
        let anchors = [0.95, 0.85, 0.7].map(|share| on(Loss::Square, share * top.sqrt()));
        let anchors = anchors.into_iter().chain([on(Loss::Square, -0.6)]);
        figure.add(Label::new(Role::Compare, "square", anchors).optional());
    }
    let Some(FitSummary { residuals, marked, .. }) = summary else {
        return figure.describe(format!("The loss, {name}. There are no residuals to show."));
    };
    let places: Vec<Point> = residuals.iter().map(|&u| on(loss, u)).collect();
    draw_points(&mut figure, "residuals", loss, &places, marked, chosen);
    figure.add(
        Dots::new(Role::Data, Symbol::Diamond, [places[chosen]]).radius(7.0).named("your point"),
    );
    figure.add(Label::new(Role::Data, "your point", [places[chosen]]));
    draw_exits(&mut figure, loss, &places, places[chosen]);
    let largest = residuals.iter().fold(0.0, |most: f64, u| most.max(u.abs()));
    figure.describe(format!(
        "The loss, {name}, with {} residuals on it. The largest is {}, and the chosen point’s is {}.",
        residuals.len(),
        number(largest),
        number(residuals[chosen])
    ))
}

/// An arrow where the loss leaves the frame, for the residuals that lie beyond it.
fn draw_exits(figure: &mut Figure, loss: Loss, places: &[Point], chosen: Point) {
    for (side, end) in [(-1.0, figure.x.lo), (1.0, figure.x.hi)] {
        let is_beyond = |at: Point| at[0] * side > 0.0 && !figure.contains(at);
        let beyond = places.iter().filter(|&&at| is_beyond(at)).count();
        let text = match (is_beyond(chosen), beyond) {
            (true, 1) => "your point".into(),
            (true, _) => format!("yours and {} more", beyond - 1),
            (false, _) => format!("{beyond} more"),
        };
        let path = linspace(0.0, 0.985 * end, 200).map(|u| [u, loss.value(u)]);
        let exit = path.take_while(|at| at[1] < 0.98 * figure.y.hi).last();
        if let Some(at) = exit.filter(|_| beyond > 0) {
            let direction = if at[1] > 0.9 * figure.y.hi { [0.0, 1.0] } else { [side, 0.0] };
            figure.add(Arrow::new(Role::Data, at, direction));
            figure.add(Label::new(Role::Data, text, [at]));
        }
    }
}
