//! What a fit keeps: named weights with their error bars, or its rows among the rest.

use serde::{Deserialize, Serialize};
use sparse_bayes::{Basis, Dataset, FittedModel};

use super::map::flatten;
use super::summary::{FitSummary, Span, thinned};
use crate::figure::{Axis, Dash, Dots, Figure, Label, Layer, Line, Point, Role, Symbol};
use crate::notation::{count, distinct_labels, number};
use crate::numerics::mean_and_sd;

/// So many names fit down the side of a figure, and so many rows are numbered.
const MOST_NAMED: usize = 14;
/// A small panel has no room for a longer name. The list has it in full.
const LONGEST_LABEL: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
pub enum Kept {
    Columns(Columns),
    /// Over one input: each row's weight, by its number.
    Stems(Rows),
    /// Over several: where the rows lie.
    Map(Rows),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Columns {
    offered: usize,
    unit: String,
    /// The heaviest, and then any that are pruned, in the table's order.
    names: Vec<String>,
    /// For each machine: a place among the names, a weight times its column's sd, and the sd of that.
    weights: Vec<Vec<(usize, f64, f64)>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Rows {
    offered: usize,
    spans: [Span; 2],
    /// For each machine, or on a map all together.
    kept: Vec<Vec<Point>>,
    /// The rows of every other class, and the rest. All of one kind if the target is a number.
    others: [Vec<Point>; 2],
    heaviest: Vec<(String, Point)>,
}

impl Kept {
    pub fn of(train: &Dataset, model: &FittedModel) -> Self {
        match (model.basis(), train.dimension()) {
            (Basis::Columns, _) => Self::Columns(Columns::of(train, model)),
            (_, 1) => Self::Stems(Rows::stems(train, model)),
            _ => Self::Map(Rows::map(train, model)),
        }
    }
}

/// The indices that have the largest weights in any machine, the largest first.
fn heaviest(model: &FittedModel, unit: impl Fn(usize) -> f64) -> Vec<(usize, f64)> {
    let all = model
        .machines()
        .iter()
        .flat_map(|machine| machine.kept().iter().copied().zip(machine.weights()));
    let mut all = Vec::from_iter(all.map(|(index, weight)| (index, weight * unit(index))));
    all.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
    let mut chosen: Vec<(usize, f64)> = Vec::new();
    for (index, weight) in all {
        if chosen.len() < MOST_NAMED && chosen.iter().all(|&(other, _)| other != index) {
            chosen.push((index, weight));
        }
    }
    chosen
}

/// A column's weight says how much it matters only once its units are taken out.
pub fn column_sds(train: &Dataset) -> Vec<f64> {
    let sd = |j| mean_and_sd((0..train.rows()).map(|row| train.input(row)[j])).1;
    (0..train.dimension()).map(sd).collect()
}

impl Columns {
    fn of(train: &Dataset, model: &FittedModel) -> Self {
        let sds = column_sds(train);
        let pruned = (0..train.dimension()).filter(|j| model.kept().binary_search(j).is_err());
        let mut shown = Vec::from_iter(
            heaviest(model, |j| sds[j]).into_iter().map(|(j, _)| j).chain(pruned).take(MOST_NAMED),
        );
        shown.sort_unstable();
        let weights = model.machines().iter().map(|machine| {
            let weight_sds = machine.weight_sds();
            let each = machine.kept().iter().zip(machine.weights()).enumerate();
            each.filter_map(|(k, (j, weight))| {
                Some((
                    shown.binary_search(j).ok()?,
                    weight * sds[*j],
                    weight_sds.get(k).unwrap_or(&0.0) * sds[*j],
                ))
            })
            .collect()
        });
        let unit = if model.classes().is_empty() {
            crate::notation::shorten(train.target_name())
        } else {
            "score".into()
        };
        let names = Vec::from_iter(shown.iter().map(|&j| &train.input_names()[j]));
        Self {
            offered: train.dimension(),
            unit,
            weights: weights.collect(),
            names: distinct_labels(&names, LONGEST_LABEL),
        }
    }

    fn figure(&self, summary: &FitSummary) -> Figure {
        let Self { offered, unit, names, weights } = self;
        let part = if names.len() < *offered {
            format!(" ({} shown)", names.len())
        } else {
            String::new()
        };
        let title = format!("{} kept, of {offered}{part}", count(summary.kept, "column"));
        let ends = weights
            .iter()
            .flatten()
            .flat_map(|&(_, weight, sd)| [weight - 2.0 * sd, weight + 2.0 * sd]);
        let has_bars = weights.iter().flatten().any(|&(.., sd)| sd > 0.0);
        let mut x = Span::of("", &mut ends.chain([0.0]));
        x.title = format!("change in {unit} per sd of the column");
        let mut figure = Figure::new(
            "kept",
            &title,
            x.axis(),
            Axis::categories("", names.iter().rev().cloned()),
        );
        // On the ring's own line, so that it cannot be taken for a neighbour's.
        let [lo, hi] = x.ends;
        let beside_zero = 0.13 * (hi - lo) * if hi > -lo { 1.0 } else { -1.0 };
        let height = |place: usize| (names.len() - 1 - place) as f64;
        let is_pruned =
            |&place: &usize| weights.iter().flatten().all(|&(other, ..)| other != place);
        let zeros =
            Vec::from_iter((0..names.len()).filter(is_pruned).map(|place| [0.0, height(place)]));
        figure.layer(Layer::Mean, |figure| {
            for (machine, own) in weights.iter().enumerate() {
                // The classes lie one under the other, in their order.
                let y = |place| {
                    height(place) + 0.6 * (0.5 - (machine as f64 + 0.5) / weights.len() as f64)
                };
                let bars = own.iter().flat_map(|&(place, weight, sd)| {
                    [[weight - 2.0 * sd, y(place)], [weight + 2.0 * sd, y(place)], [f64::NAN; 2]]
                });
                figure.add(
                    Line::new(Role::Bound, bars.filter(|_| has_bars))
                        .dash(Dash::Solid)
                        .width(1.75)
                        .named(series("± 2 sd", summary, machine, weights.len())),
                );
                let dots = own.iter().map(|&(place, weight, _)| [weight, y(place)]);
                figure.add(Dots::new(Role::Bound, Symbol::Dot, dots).radius(3.2).named(series(
                    "kept weights",
                    summary,
                    machine,
                    weights.len(),
                )));
            }
            let words = if summary.is_variational { "nearly 0" } else { "exactly 0" };
            let label = |&[_, y]: &Point| Label::new(Role::Axis, words, [[beside_zero, y]]);
            figure.extend(zeros.first().map(|zero| label(zero).centred().optional()));
            figure.add(
                Dots::new(Role::Compare, Symbol::Ring, zeros).radius(3.5).named("pruned columns"),
            );
        });
        let keys = [(weights.len() > 1, "a dot for each class"), (has_bars, "bars: ± 2 sd")];
        let keys = Vec::from_iter(keys.into_iter().filter_map(|(is, key)| is.then_some(key)));
        if !keys.is_empty() {
            figure.add(Label::note(Role::Axis, keys.join("\n")).optional());
        }
        let each = weights
            .iter()
            .take(1)
            .flatten()
            .map(|&(place, weight, _)| format!("{} {}", names[place], number(weight)));
        figure.describe(format!("{title}. For 1 sd of each: {}.", Vec::from_iter(each).join(", ")))
    }
}

fn series(name: &str, summary: &FitSummary, machine: usize, machines: usize) -> String {
    let class = summary.classes.get(machine).filter(|_| machines > 1);
    class.map_or(name.into(), |class| format!("{} for {class}", name.trim_start_matches("kept ")))
}

impl Rows {
    fn stems(train: &Dataset, model: &FittedModel) -> Self {
        let number = |row: usize| 1.0 + train.source_rows()[row] as f64;
        let tips = |machine: &sparse_bayes::Machine| {
            Vec::from_iter(
                machine
                    .kept()
                    .iter()
                    .zip(machine.weights())
                    .map(|(&row, &weight)| [number(row), weight]),
            )
        };
        let kept = Vec::from_iter(model.machines().iter().map(tips));
        let others = (0..train.rows())
            .filter(|row| model.kept().binary_search(row).is_err())
            .map(|row| [number(row), 0.0]);
        Self {
            offered: train.rows(),
            spans: [
                Span::of("row", &mut (0..train.rows()).map(number).chain([0.0])),
                Span::of("weight", &mut kept.iter().flatten().map(|tip| tip[1]).chain([0.0])),
            ],
            heaviest: heaviest(model, |_| 1.0)
                .into_iter()
                .map(|(row, weight)| (number(row).to_string(), [number(row), weight]))
                .collect(),
            kept: kept.iter().map(|tips| thinned(tips)).collect(),
            others: [thinned(&Vec::from_iter(others)), Vec::new()],
        }
    }

    fn map(train: &Dataset, model: &FittedModel) -> Self {
        let (points, titles) = match train.input_names() {
            [x, y] => (train.inputs().as_chunks().0.to_vec(), [x.as_str(), y]),
            _ => (
                flatten(&model.scaled(train.inputs()), train.dimension()),
                ["widest direction", "next widest direction"],
            ),
        };
        let of_kind = |kind: usize| {
            Vec::from_iter(
                (0..train.rows())
                    .filter(|&row| train.labels().get(row).map_or(0, |label| label % 2) == kind)
                    .map(|row| points[row]),
            )
        };
        Self {
            offered: train.rows(),
            spans: [0, 1].map(|i| Span::of(titles[i], &mut points.iter().map(|at| at[i]))),
            heaviest: heaviest(model, |_| 1.0)
                .into_iter()
                .map(|(row, _)| ((1 + train.source_rows()[row]).to_string(), points[row]))
                .collect(),
            kept: vec![thinned(&Vec::from_iter(model.kept().iter().map(|&row| points[row])))],
            others: [0, 1].map(|kind| thinned(&of_kind(kind))),
        }
    }

    fn figure(&self, summary: &FitSummary, is_map: bool) -> Figure {
        let Self { offered, spans, kept, others: [dots, crosses], heaviest } = self;
        let title = format!("{} kept, of {offered}", count(summary.kept, "row"));
        let mut figure = Figure::new("kept", &title, spans[0].axis(), spans[1].axis());
        if is_map {
            let [first, second] = match &summary.classes[..] {
                [first, second] => [first, second].map(|class| format!("rows of {class}")),
                _ => ["fitted rows"; 2].map(String::from),
            };
            let symbol = if summary.classes.len() == 2 { Symbol::Cross } else { Symbol::Dot };
            figure.add(Dots::new(Role::Data, Symbol::Dot, dots.clone()).radius(2.0).named(first));
            figure.add(
                Dots::new(Role::Data, symbol, crosses.clone())
                    .radius(if symbol == Symbol::Dot { 2.0 } else { 3.0 })
                    .named(second),
            );
            if let [first, second] = &distinct_labels(&summary.classes, 14)[..] {
                figure.add(Label::note(Role::Axis, format!("● {first}   + {second}")));
            }
        }
        figure.layer(Layer::Mean, |figure| {
            if is_map {
                figure.add(Dots::new(Role::Bound, Symbol::Ring, kept.concat()).named("kept rows"));
            } else {
                figure.add(
                    Dots::new(Role::Compare, Symbol::Dot, dots.clone())
                        .radius(1.6)
                        .named("pruned rows"),
                );
                figure.add(Line::stems(Role::Bound, kept.concat()));
                for (machine, own) in kept.iter().enumerate() {
                    figure.add(
                        Dots::new(Role::Bound, Symbol::Dot, own.clone()).radius(2.8).named(series(
                            "kept weights",
                            summary,
                            machine,
                            kept.len(),
                        )),
                    );
                }
            }
            figure.extend(
                heaviest.iter().map(|(name, at)| Label::new(Role::Bound, name, [*at]).optional()),
            );
        });
        let names = Vec::from_iter(heaviest.iter().map(|(name, _)| name.as_str()));
        figure.describe(format!("{title}. The heaviest: {}.", names.join(", ")))
    }
}

pub fn figure(summary: &FitSummary) -> Figure {
    match &summary.picture {
        Kept::Columns(columns) => columns.figure(summary),
        Kept::Stems(rows) => rows.figure(summary, false),
        Kept::Map(rows) => rows.figure(summary, true),
    }
}
