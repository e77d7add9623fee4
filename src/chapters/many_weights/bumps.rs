//! Two pictures for a reader who has yet to meet γ, or who has met only one weight.

use super::figures::{places, x_axis};
use super::learning::Frame;
use super::problem::{COLUMNS, Kind, Problem};
use crate::data::synthetic::SINC_REACH;
use crate::figure::{Axis, Dash, Dots, Figure, Fill, Label, Line, Point, Role, Symbol};
use crate::notation::{count, number};
use crate::numerics::linspace;

/// The share of the frame's height in which every bump stands, before its weight scales it.
const SHELF: f64 = 0.2;

/// The data, each scaled bump, and their sum. Only the sinc has bumps.
pub fn bumps(problem: Problem, frame: Option<&Frame>) -> Figure {
    let (x, t) = problem.points();
    let margin = 0.1 + 2.6 * problem.noise_sd;
    let y = Axis::linear("t", -0.95 - 1.2 * margin..1.0 + margin);
    let mut figure = Figure::new(
        "bumps",
        "A hundred noisy points, and the bumps that fit them",
        x_axis(Kind::Sinc, "x"),
        y,
    );
    let points: Vec<Point> = x.iter().zip(&t).map(|(&x, &t)| [x, t]).collect();
    let kept = Vec::from_iter(
        frame.into_iter().flat_map(|frame| frame.kept().map(|j| [x[j], frame.mean[j]])),
    );
    let outline = |&[centre, weight]: &Point| {
        Vec::from_iter(
            linspace(-SINC_REACH, SINC_REACH, 61).map(|x| [x, weight * Problem::kernel(x, centre)]),
        )
    };
    // A hundred bumps drawn as boldly as six would be one blot.
    let boldness = (8.0 / kept.len() as f64).min(1.0);
    let tallest = kept.iter().copied().max_by(|p, q| p[1].total_cmp(&q[1]));
    let shaded = kept.iter().filter(|&&top| kept.len() < COLUMNS / 4 || Some(top) == tallest);
    figure.extend(shaded.map(|top| Fill::under(Role::Bound, 0.08, &outline(top), 0.0)));
    let faint =
        |top| Line::guide(Role::Bound, outline(top)).opacity(0.08 + 0.6 * boldness).named("a bump");
    figure.extend(kept.iter().map(faint));
    figure.add(Dots::new(Role::Data, Symbol::Dot, points.clone()).radius(2.8).named("data"));
    let Some(frame) = frame else { return figure.describe("The data, with no fit yet.") };

    let sum = Vec::from_iter(frame.curve(problem).iter().map(|&[x, mean, _]| [x, mean]));
    figure.add(Line::new(Role::Bound, sum.clone()).dash(Dash::Solid).width(3.0).named("fit"));
    let summary =
        format!("{} in use, {} at exactly 0", count(kept.len(), "bump"), COLUMNS - kept.len());
    draw_shelf(&mut figure, &x, &frame.gamma, boldness);
    figure.add(Label::new(Role::Bound, &summary, [figure.at([0.5, SHELF + 0.045])]).centred());
    figure.extend(
        tallest
            .filter(|top| top[1] > 0.3)
            .map(|top| Label::new(Role::Bound, "one bump", [top]).optional()),
    );
    figure.add(Label::new(Role::Bound, "their sum", sum.into_iter().skip(45).take(4)));
    figure.add(
        Label::new(Role::Data, "data", points.into_iter().skip(4).step_by(3).take(5)).optional(),
    );
    figure.describe(format!("Noisy points and the sum of the bumps: {summary}."))
}

/// All the bumps at one height, with a dot on top. Those in use are inked, and the pruned are ghosts.
fn draw_shelf(figure: &mut Figure, centres: &[f64], gamma: &[f64], boldness: f64) {
    let [floor, top] = [0.0, SHELF].map(|share| figure.y.value(share));
    let outline = |centre: f64| {
        let places = linspace(centre - SINC_REACH * 0.7, centre + SINC_REACH * 0.7, 33);
        places.map(move |x| [x, floor + (top - floor) * Problem::kernel(x, centre)])
    };
    let those = |is_kept: bool| {
        centres.iter().zip(gamma).filter(move |it| (*it.1 > 0.0) == is_kept).map(|it| *it.0)
    };
    figure.extend(
        those(false).map(|centre| Line::guide(Role::Compare, outline(centre)).opacity(0.07)),
    );
    // Among many, a few are picked out, or the eye would see a band and no bumps.
    let stride = (1.0 / boldness).floor() as usize;
    figure.extend(those(true).enumerate().map(|(place, centre)| {
        let line = Line::guide(Role::Bound, outline(centre));
        if place % stride == stride / 6 { line.width(1.5).opacity(1.0) } else { line.opacity(0.16) }
    }));
    let dots =
        |role: Role, is_kept: bool| Dots::new(role, Symbol::Dot, those(is_kept).map(|x| [x, top]));
    figure.add(dots(Role::Compare, false).radius(0.9).named("centres of pruned bumps"));
    figure
        .add(dots(Role::Bound, true).radius(1.8 + 2.2 * boldness).named("centres of bumps in use"));
}

/// Each column's `|q|/√s`, which is to it what `|t|/σ` is to a lone weight.
pub fn tests(problem: Problem, frame: Option<&Frame>) -> Figure {
    let (x, y) = (
        x_axis(problem.kind, "the bump’s centre"),
        Axis::log("what is left for it ÷ the noise", 0.03..100.0),
    );
    let mut figure = Figure::new("tests", "The one-weight test, for every bump", x, y);
    let ([left, bottom], [right, _]) = (figure.at([0.0; 2]), figure.at([1.0; 2]));
    let band = [[left, bottom], [right, bottom], [right, 1.0], [left, 1.0]];
    figure.add(Fill::new(Role::Data, 0.08, band).named("within the noise"));
    figure.add(Line::guide(Role::Data, [[left, 1.0], [right, 1.0]]));
    let Some(frame) = frame else { return figure.describe("No fit yet.") };

    let all = Vec::from_iter(
        places(problem.kind)
            .into_iter()
            .zip(frame.signal_to_noise(problem))
            .map(|(x, &ratio)| [x, ratio]),
    );
    let kept = Vec::from_iter(frame.kept().filter_map(|j| all.get(j).copied()));
    let left_out =
        all.iter().zip(&frame.gamma).filter(|(_, gamma)| **gamma == 0.0).map(|(&at, _)| at);
    let (passing, failing): (Vec<Point>, Vec<Point>) = left_out.partition(|at| at[1] > 1.0);
    let summary = format!("{} in use, {} more could join", kept.len(), passing.len());
    figure.add(
        Line::new(
            Role::Bound,
            kept.iter().flat_map(|&[x, y]| [[x, bottom], [x, y], [f64::NAN; 2]]),
        )
        .dash(Dash::Solid)
        .width(1.25),
    );
    figure.add(Label::note(Role::Bound, &summary));
    figure.add(
        Label::new(
            Role::Data,
            "within the noise",
            [0.5, 0.3, 0.7].map(|across| figure.at([across, 0.05])),
        )
        .centred(),
    );
    figure.add(Label::new(Role::Bound, "in use", kept.iter().copied()).optional());
    figure.add(
        Dots::new(Role::Compare, Symbol::Dot, failing)
            .radius(2.0)
            .named("left out, within the noise"),
    );
    figure.add(
        Dots::new(Role::Prior, Symbol::Dot, passing)
            .radius(2.0)
            .named("left out, beyond the noise"),
    );
    figure.add(Dots::new(Role::Bound, Symbol::Dot, kept).radius(4.0).named("in use"));
    let largest = all.iter().fold(0.0, |largest, at| at[1].max(largest));
    figure.describe(format!(
        "Of {COLUMNS} bumps, {summary}. The strongest has {} times the noise.",
        number(largest)
    ))
}
