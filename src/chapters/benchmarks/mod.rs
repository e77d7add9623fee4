//! Tipping's table, recomputed beside the published figures.

mod digits;
mod rows;

use std::rc::Rc;

use self::digits::Digits;
use self::rows::{Protocol, ROWS, Rerun, Score, spread};
use super::shared::wording::agreeing;
use super::{About, Chapter, Readout, Sheet, Verdict, View};
use crate::controls::{Choice, Form};
use crate::figure::{Axis, Dash, Dots, Figure, Label, Line, Role, Symbol};
use crate::jobs::{Finished, Kind};
use crate::notation::{number, significant};

static REPETITIONS: [(Choice, usize); 3] = [
    (Choice { id: "3", label: "3 times" }, 3),
    (Choice { id: "10", label: "10 times" }, 10),
    (Choice { id: "100", label: "100 times, as published (minutes)" }, 100),
];
static SETTINGS: [Choice; 2] = [
    Choice { id: "fixed", label: "fixed, picked with test results in view" },
    Choice { id: "tuned", label: "cross-validated, never seeing test data (slow)" },
];
const MACHINES: [(&str, Role); 2] = [("SVM", Role::Data), ("RVM", Role::Bound)];

/// A gap in error is called only beyond this many standard errors. A single split never is.
const CLEAR: f64 = 3.0;

pub struct Benchmarks;

pub struct Params {
    /// For each row that has been recomputed under the current protocol.
    scores: [Option<Vec<Score>>; 5],
    digits: Option<Rc<Finished<Digits>>>,
}

fn scores<const ROW: usize>(form: &mut Form, protocol: Protocol) -> Option<Vec<Score>> {
    form.job(&Rerun::<ROW>(protocol))?.outcome.clone().ok()
}

impl Chapter for Benchmarks {
    const ABOUT: About = About {
        id: "benchmarks",
        name: "Benchmarks",
        question: "Does Tipping’s table hold up?",
        leading_figure: "vectors",
        carries: &[],
        presets: &[],
    };
    const JOBS: &[Kind] = &[
        Kind::of::<Rerun<0>>(),
        Kind::of::<Rerun<1>>(),
        Kind::of::<Rerun<2>>(),
        Kind::of::<Rerun<3>>(),
        Kind::of::<Rerun<4>>(),
        Kind::of::<Digits>(),
    ];
    type Params = Params;

    fn params(form: &mut Form) -> Params {
        form.group("Repeat each row", Role::Prior);
        let repetitions = form.choice("repetitions", "Repeat", &REPETITIONS, |option| option.0).1;
        form.group("Settings", Role::Prior);
        let protocol = Protocol {
            repetitions,
            tuned: form.choice("settings", "Widths", &SETTINGS, |option| *option).id == "tuned",
        };
        // The quickest first.
        let [pima, second, third] =
            [scores::<4>, scores::<1>, scores::<2>].map(|row| row(form, protocol));
        let [first, boston] = [scores::<0>, scores::<3>].map(|row| row(form, protocol));
        Params { scores: [first, second, third, boston, pima], digits: form.job(&Digits) }
    }

    fn view(Params { scores, digits }: &Params) -> View {
        let readers =
            digits.iter().flat_map(|done| done.outcome.iter().flatten()).collect::<Vec<_>>();
        let vectors = chart(
            "vectors",
            "Vectors kept",
            Axis::log("vectors", 2.0..400.0),
            scores,
            |_| 1.0,
            |score| score.vectors,
        );
        let relative = Axis::linear("test error ÷ the published SVM’s", 0.0..3.0);
        let errors = chart(
            "errors",
            "Test error",
            relative,
            scores,
            |row| ROWS[row].published[0].error,
            |score| score.error,
        );
        let reader = |i: usize, name, label, of: fn(&digits::Reader) -> f64| {
            Readout::number(
                name,
                label,
                MACHINES[i].1,
                readers.get(i).map_or(f64::NAN, |reader| of(reader)),
            )
            .because("not computed yet")
        };
        let readouts = vec![
            reader(0, "digits_svm_vectors", "digits: support vectors, summed", |reader| {
                reader.vectors as f64
            }),
            reader(1, "digits_rvm_vectors", "digits: relevance vectors, summed", |reader| {
                reader.vectors as f64
            }),
            reader(0, "digits_svm_error", "digits: SVM’s error (%)", |reader| reader.error),
            reader(1, "digits_rvm_error", "digits: RVM’s error (%)", |reader| reader.error),
        ];
        let figures = vec![vectors, errors, digits::figure(&readers)];
        View { sheet: Some(sheet(scores)), ..View::new(verdict(scores), figures, readouts) }
    }
}

/// For each row and machine: the published figure as a ring, and ours as a dot with its spread.
fn chart(
    name: &'static str,
    title: &str,
    x: Axis,
    scores: &[Option<Vec<Score>>],
    unit: fn(usize) -> f64,
    of: fn(&Score) -> f64,
) -> Figure {
    let y = Axis::categories(
        "○ published   ● here, ± 1 sd",
        ROWS.iter().rev().map(|row| row.name.to_owned()),
    );
    let mut figure = Figure::new(name, title, x, y);
    for (i, (machine, role)) in MACHINES.into_iter().enumerate() {
        let place = |row: usize, value: f64| {
            [value / unit(row), (ROWS.len() - 1 - row) as f64 + 0.17 - 0.34 * i as f64]
        };
        let series = |row: usize, what: &str| format!("{}: {machine}, {what}", ROWS[row].name);
        let published: Vec<_> = ROWS
            .iter()
            .enumerate()
            .map(|(row, known)| place(row, of(&known.published[i])))
            .collect();
        for (row, scores) in
            scores.iter().enumerate().filter_map(|(row, scores)| Some((row, scores.as_ref()?)))
        {
            let (mean, sd) = spread(scores, i, of);
            let ends = [-1.0, 1.0]
                .map(|side| place(row, (mean + side * sd.unwrap_or(0.0)).max(mean / 100.0)));
            figure.add(
                Line::new(role, ends)
                    .dash(Dash::Solid)
                    .width(2.0)
                    .named(series(row, "here ± 1 sd")),
            );
            figure.add(
                Dots::new(role, Symbol::Dot, [place(row, mean)])
                    .radius(4.0)
                    .named(series(row, "here")),
            );
        }
        figure.add(Label::new(role, machine, published.get(1).copied()));
        for (row, at) in published.into_iter().enumerate() {
            figure.add(
                Dots::new(role, Symbol::Ring, [at]).radius(6.0).named(series(row, "published")),
            );
        }
    }
    let recomputed = scores.iter().flatten().count();
    figure.describe(format!(
        "{title}, published for five data sets and recomputed for {recomputed}. The table below has the numbers."
    ))
}

fn sheet(scores: &[Option<Vec<Score>>]) -> Sheet {
    let row = |(known, scores): (&rows::Row, &Option<Vec<Score>>)| {
        let measures: [fn(&Score) -> f64; 2] = [|score| score.vectors, |score| score.error];
        let cells =
            measures.into_iter().flat_map(|of| [0, 1].map(|i| (of, i))).flat_map(|(of, i)| {
                let ours =
                    scores.as_ref().map_or("…".into(), |scores| match spread(scores, i, of) {
                        (mean, Some(sd)) => format!("{} ± {}", number(mean), significant(sd, 2)),
                        (mean, None) => number(mean),
                    });
                [ours, significant(of(&known.published[i]), 4)]
            });
        [known.name.to_owned()].into_iter().chain(cells).collect()
    };
    let head = [
        "",
        "SVM vectors",
        "published",
        "RVM vectors",
        "published",
        "SVM error",
        "published",
        "RVM error",
        "published",
    ];
    Sheet {
        caption: "Mean ± standard deviation over the repetitions. Errors are mean squared, and for Pima per cent wrong.".into(),
        head: head.map(str::to_owned).to_vec(),
        rows: ROWS.iter().zip(scores).map(row).collect(),
    }
}

fn verdict(scores: &[Option<Vec<Score>>]) -> Verdict {
    let done: Vec<&Vec<Score>> = scores.iter().flatten().collect();
    if done.len() < ROWS.len() {
        let are = agreeing(done.len(), ["is", "are"]);
        return Verdict::new(
            "Recomputing",
            format!(" in your browser: {} of {} rows {are} done.", done.len(), ROWS.len()),
        );
    }
    let ratio =
        |scores: &[Score], of: fn(&Score) -> f64| spread(scores, 1, of).0 / spread(scores, 0, of).0;
    let savings: Vec<f64> =
        done.iter().map(|scores| ratio(scores, |score| score.vectors).recip()).collect();
    let [least, most] = [f64::min, f64::max]
        .map(|pick| significant(savings.iter().copied().reduce(pick).unwrap_or(1.0), 2));
    // Both machines see the same draws, so the paired differences say whether a gap is real.
    let is_clear = |scores: &[Score]| {
        let gaps = scores.chunks_exact(2).map(|pair| pair[1].error - pair[0].error);
        let (count, (mean, sd)) = (gaps.len() as f64, rows::sample_spread(gaps));
        sd.is_some_and(|sd| mean.abs() > CLEAR * sd / count.sqrt())
    };
    let clear = || done.iter().filter(|scores| is_clear(scores));
    let wins = clear().filter(|scores| ratio(scores, |score| score.error) < 1.0).count();
    let (losses, close) = (clear().count() - wins, done.len() - clear().count());
    let are = agreeing(close, ["is", "are"]);
    let rest = format!(
        "; on error the RVM wins {wins}, loses {losses}, and {close} {are} too close to call."
    );
    Verdict::new(format!("The SVM keeps {least} to {most} times as many vectors as the RVM"), rest)
}
