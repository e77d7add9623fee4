//! Pictures of a fit to any table.

use super::Report;
use crate::figure::{Axis, Dash, Dots, Figure, Fill, Label, Line, Point, Role, Symbol};
use crate::form::shorten;
use crate::notation::count;
use crate::numerics::{argmax, linspace};
use crate::{Basis, Dataset, Task};

/// More dots than this would hide each other and slow the page, so rows are thinned evenly.
const MOST_DOTS: usize = 1200;

fn fitting(title: &str, values: impl Iterator<Item = f64>) -> Axis {
    let [lo, hi] =
        values.fold([f64::INFINITY, f64::NEG_INFINITY], |[lo, hi], x| [lo.min(x), hi.max(x)]);
    let margin = if hi > lo { 0.06 * (hi - lo) } else { lo.abs().max(1.0) };
    Axis::linear(shorten(title), lo - margin..hi + margin)
}

fn thinned(points: &[Point]) -> impl Iterator<Item = Point> {
    points.iter().copied().step_by(points.len().div_ceil(MOST_DOTS).max(1))
}

pub fn empty(name: &'static str, title: &str) -> Figure {
    Figure::new(name, title, Axis::categories("", []), Axis::categories("", []))
        .describe("No fit yet.")
}

/// A curve over one input; otherwise predictions against the truth.
pub fn fit(train: &Dataset, test: &Dataset, report: &Report) -> Figure {
    if train.task() == Task::Classification {
        return confusion(test, report);
    }
    let is_curve = train.dimension() == 1;
    let [trained, held] =
        [(train, &report.predicted[0]), (test, &report.predicted[1])].map(|(data, predicted)| {
            let point = |row: usize| {
                if is_curve {
                    [data.input(row)[0], data.targets()[row]]
                } else {
                    [data.targets()[row], predicted[row]]
                }
            };
            (0..data.rows()).map(point).collect::<Vec<Point>>()
        });
    let all = || trained.iter().chain(&held);
    let (title, x_name, y_name) = match train.input_names() {
        [input] => ("The fit", input.as_str(), train.target_name()),
        _ => ("Predicted against actual", train.target_name(), "predicted"),
    };
    let mut figure = Figure::new(
        "fit",
        title,
        fitting(x_name, all().map(|point| point[0])),
        fitting(y_name, all().map(|point| point[1])),
    );
    if is_curve {
        let estimates: Vec<_> = linspace(figure.x.lo, figure.x.hi, 160)
            .filter_map(|x| Some((x, report.model.predict(&[x]).ok()?)))
            .collect();
        let edge = |side: f64| {
            estimates.iter().map(move |(x, at)| [*x, at.value + 2.0 * side * at.sd.unwrap_or(0.0)])
        };
        figure.add(Fill::new(Role::Bound, 0.13, edge(1.0).chain(edge(-1.0).rev())));
        figure.add(Line::new(Role::Bound, edge(0.0)).dash(Dash::Solid));
    } else {
        figure.add(Line::new(Role::Compare, [[figure.x.lo; 2], [figure.x.hi; 2]]));
    }
    figure.add(Dots::new(Role::Data, Symbol::Dot, thinned(&trained)).radius(2.3));
    figure.add(Dots::new(Role::Prior, Symbol::Cross, thinned(&held)).radius(3.0));
    if report.model.basis() == Basis::Kernel {
        let kept: Vec<Point> = report.model.kept().iter().map(|&row| trained[row]).collect();
        figure.add(Dots::new(Role::Bound, Symbol::Ring, thinned(&kept)));
    }
    let sample = if trained.len() > MOST_DOTS { " (a sample is drawn)" } else { "" };
    figure.add(Label::note(Role::Axis, format!("● fitted   + held out{sample}")));
    figure.describe(format!(
        "{title}, for {} and {} held out.",
        count(trained.len(), "fitted row"),
        held.len()
    ))
}

/// Held-out rows, counted by their class and the class predicted.
fn confusion(test: &Dataset, report: &Report) -> Figure {
    let classes = report.model.classes();
    let names = || classes.iter().map(|name| shorten(name).chars().take(10).collect());
    let mut figure = Figure::new(
        "fit",
        "Held-out rows, by class",
        Axis::categories("actual", names()),
        Axis::categories("predicted", names()),
    );
    let mut counts = vec![0_usize; classes.len().pow(2)];
    for (&label, &predicted) in test.labels().iter().zip(&report.predicted[1]) {
        if let Some(actual) = classes.iter().position(|name| *name == test.classes()[label]) {
            counts[actual * classes.len() + predicted as usize] += 1;
        }
    }
    let most = counts.iter().copied().max().unwrap_or(1) as f64;
    for (cell, &rows) in counts.iter().enumerate().filter(|(_, rows)| **rows > 0) {
        let [x, y] = [cell / classes.len(), cell % classes.len()].map(|place| place as f64);
        let role = if x == y { Role::Data } else { Role::Bound };
        figure.add(Fill::new(
            role,
            0.08 + 0.25 * rows as f64 / most,
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|[dx, dy]| [x + 0.47 * dx, y + 0.47 * dy]),
        ));
        figure.add(Label::new(Role::Prior, rows.to_string(), [[x, y]]).centred().optional());
    }
    let right: usize = counts.iter().step_by(classes.len() + 1).sum();
    figure.describe(format!(
        "{right} of {} are classed correctly.",
        count(test.rows(), "held-out row")
    ))
}

/// The weight of every kept row or column, over all machines.
pub fn kept(train: &Dataset, report: &Report) -> Figure {
    let model = &report.model;
    let by_row = model.basis() == Basis::Kernel;
    let place = |index: usize| 1.0 + if by_row { train.source_rows()[index] } else { index } as f64;
    // A column's weight says how much it matters only once its units are taken out.
    let spread = |index: usize| {
        if by_row {
            return 1.0;
        }
        let column = || (0..train.rows()).map(|row| train.input(row)[index]);
        let mean = column().sum::<f64>() / train.rows() as f64;
        (column().map(|x| (x - mean).powi(2)).sum::<f64>() / train.rows() as f64).sqrt()
    };
    let weights: Vec<(usize, f64)> = model
        .machines()
        .iter()
        .flat_map(|machine| machine.kept().iter().copied().zip(machine.weights().iter().copied()))
        .collect();
    let tips: Vec<Point> =
        weights.iter().map(|&(index, weight)| [place(index), weight * spread(index)]).collect();
    let (noun, total) = if by_row { ("row", train.rows()) } else { ("column", train.dimension()) };
    let x = fitting(noun, (0..total).map(place).chain([0.0]));
    let title = format!("{} kept, of {total}", count(model.kept().len(), noun));
    let mut figure = Figure::new(
        "kept",
        title.clone(),
        x,
        fitting(
            if by_row { "weight" } else { "weight × the column’s sd" },
            tips.iter().map(|tip| tip[1]).chain([0.0]),
        ),
    );
    figure.add(Line::stems(Role::Bound, thinned(&tips)));
    figure.add(Dots::new(Role::Bound, Symbol::Dot, thinned(&tips)).radius(2.8));
    let mut unnamed: Vec<usize> = (0..tips.len()).collect();
    let mut names = Vec::new();
    while let Some(heaviest) =
        argmax(unnamed.iter().copied(), |&tip| tips[tip][1].abs()).filter(|_| names.len() < 12)
    {
        let index = weights[heaviest].0;
        let name =
            if by_row { place(index).to_string() } else { shorten(&train.input_names()[index]) };
        figure.add(Label::new(Role::Bound, &name, [tips[heaviest]]).optional());
        unnamed.retain(|&tip| weights[tip].0 != index);
        names.push(name);
    }
    figure.describe(format!("{title}. The heaviest: {}.", names.join(", ")))
}
