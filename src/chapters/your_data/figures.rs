//! How well a fit to any table predicts.

use super::summary::{FitSummary, Likeness, MOST_DOTS, Scatter, Span};
use crate::figure::{Axis, Dash, Dots, Figure, Fill, Label, Line, Role, Symbol};
use crate::notation::{count, distinct_labels};

pub fn empty(name: &'static str, title: &str) -> Figure {
    Figure::new(name, title, Axis::categories("", []), Axis::categories("", []))
        .describe("No fit yet.")
}

pub fn fit(FitSummary { classes, likeness, rows, .. }: &FitSummary) -> Figure {
    match likeness {
        Likeness::Numbers(dots) => scatter(dots, *rows),
        Likeness::Classes(counts) => confusion(classes, counts, rows[1]),
    }
}

fn scatter(Scatter { spans, fitted, held_out, kept, curve }: &Scatter, rows: [usize; 2]) -> Figure {
    let title =
        if curve.is_empty() { "Predicted against actual" } else { "Predicted along its input" };
    let [x, y] = spans.each_ref().map(Span::axis);
    let mut figure = Figure::new("fit", title, x, y);
    if curve.is_empty() {
        figure = figure.square();
        figure.add(
            Line::new(Role::Compare, [[figure.x.lo; 2], [figure.x.hi; 2]])
                .named("predicted = actual"),
        );
    } else {
        let edge =
            |side: f64| curve.iter().map(move |&[x, value, sd]| [x, value + 2.0 * side * sd]);
        // The SVM has no sd.
        if curve.iter().any(|&[.., sd]| sd > 0.0) {
            let band = edge(1.0).chain(edge(-1.0).rev());
            figure.add(Fill::new(Role::Bound, 0.13, band).named("fit ± 2 sd"));
        }
        figure.add(Line::new(Role::Bound, edge(0.0)).dash(Dash::Solid).named("fit"));
    }
    figure.add(Dots::new(Role::Data, Symbol::Dot, fitted.clone()).radius(2.3).named("fitted rows"));
    figure.add(
        Dots::new(Role::Prior, Symbol::Cross, held_out.clone()).radius(3.0).named("held-out rows"),
    );
    figure.add(Dots::new(Role::Bound, Symbol::Ring, kept.clone()).named("kept rows"));
    let sample = if rows[0] > MOST_DOTS { "\n(a sample)" } else { "" };
    figure.add(Label::note(Role::Axis, format!("● fitted\n+ held out{sample}")));
    figure.describe(format!(
        "{title}, for {} and {} held out.",
        count(rows[0], "fitted row"),
        rows[1]
    ))
}

fn confusion(classes: &[String], counts: &[usize], held_out: usize) -> Figure {
    let names = || distinct_labels(classes, (48 / classes.len().max(1)).clamp(8, 16));
    let [x, y] = ["actual", "predicted"].map(|title| Axis::categories(title, names()));
    let mut figure = Figure::new("fit", "Held-out rows, by class", x, y);
    let most = counts.iter().copied().max().unwrap_or(1) as f64;
    for (cell, &rows) in counts.iter().enumerate().filter(|(_, rows)| **rows > 0) {
        let places = [cell / classes.len(), cell % classes.len()];
        let [actual, predicted] = places.map(|place| &classes[place]);
        let name = format!("actual {actual}, predicted {predicted}: {}", count(rows, "row"));
        let [x, y] = places.map(|place| place as f64);
        let role = if x == y { Role::Data } else { Role::Bound };
        figure.add(
            Fill::new(
                role,
                0.08 + 0.25 * rows as f64 / most,
                [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                    .map(|[dx, dy]| [x + 0.47 * dx, y + 0.47 * dy]),
            )
            .named(name),
        );
        figure.add(Label::new(Role::Prior, rows.to_string(), [[x, y]]).centred().optional());
    }
    let right: usize = counts.iter().step_by(classes.len() + 1).sum();
    figure
        .describe(format!("{right} of {} are classed correctly.", count(held_out, "held-out row")))
}
