//! The relevance vectors of ten digit machines, as images.

use serde::{Deserialize, Serialize};
use sparse_bayes::Model;

use crate::cache::Cache;
use crate::chapters::shared::fits::{Trial, in_turn, textbook};
use crate::data::bundled::DIGITS;
use crate::figure::{Axis, Figure, Fill, Label, Point, Role};
use crate::jobs::{Job, JobStatus};
use crate::notation::number;

const SIDE: usize = 8;
/// Pixels run from 0 to 16. Each of these levels adds one layer of ink.
const INK_LEVELS: [f64; 4] = [2.0, 6.0, 10.0, 14.0];
/// About the typical distance between two images.
const WIDTH: f64 = 45.0;

#[derive(Serialize, Deserialize)]
pub struct Digits;

#[derive(Serialize, Deserialize)]
pub struct Reader {
    pub vectors: usize,
    pub error: f64,
    /// For each digit's machine, its vectors' weights and pixels, heaviest first.
    images: Vec<Vec<(f64, Vec<f64>)>>,
}

impl Job for Digits {
    const NAME: &str = "digits";
    /// The SVM, then the RVM.
    type Outcome = Result<Vec<Reader>, String>;

    fn start(self, _: Cache) -> impl FnMut() -> JobStatus<Self::Outcome> {
        let trial = |i: usize| {
            let (train, test) = DIGITS.clone()?.split(2.0 / 3.0, 1)?;
            Ok(Trial {
                train,
                test,
                options: textbook().width(WIDTH).cost(10.0).model([Model::Svm, Model::Rvm][i]),
            })
        };
        in_turn(2, trial, |Trial { train, test, .. }, model| {
            let shown =
                model.machines().iter().filter(|_| model.model() == Model::Rvm).map(|machine| {
                    let mut images: Vec<_> = machine
                        .weights()
                        .iter()
                        .zip(machine.kept())
                        .map(|(&weight, &row)| (weight, train.input(row).to_vec()))
                        .collect();
                    images.sort_by(|one, other| other.0.total_cmp(&one.0));
                    images
                });
            Ok(Reader {
                vectors: model.vectors(),
                error: model.error(&test)?,
                images: shown.collect(),
            })
        })
    }
}

/// `readers` are the SVM and the RVM, or neither yet.
pub fn figure(readers: &[&Reader]) -> Figure {
    let rvm = readers.get(1).copied();
    let names = || (0..10).map(|digit| digit.to_string());
    let tallest =
        rvm.iter().flat_map(|reader| &reader.images).map(Vec::len).max().unwrap_or(0).max(10);
    let scores = match readers {
        [svm, rvm] => format!(
            "{} vectors, {:.1}% wrong; SVM {}, {:.1}%",
            rvm.vectors, rvm.error, svm.vectors, svm.error
        ),
        _ => String::new(),
    };
    let x = Axis::categories(scores, names());
    let y = Axis::categories(
        "for each digit: orange for, grey against",
        (0..tallest).map(|_| String::new()),
    );
    let mut figure = Figure::new("digits", "Kept 8×8 digits (not USPS)", x, y).square();
    let Some(reader) = rvm else {
        figure.add(Label::note(Role::Axis, "not computed yet"));
        return figure.describe("No digits yet.");
    };
    let pixel = [0.86 * 10.0 / tallest as f64 / SIDE as f64, 0.86 / SIDE as f64];
    for (role, side, is_for) in [(Role::Bound, "for", true), (Role::Compare, "against", false)] {
        for level in INK_LEVELS {
            let mut squares: Vec<Vec<Point>> = Vec::new();
            for (digit, images) in reader.images.iter().enumerate() {
                for (rank, (_, pixels)) in
                    images.iter().enumerate().filter(|(_, image)| (image.0 > 0.0) == is_for)
                {
                    squares.extend(
                        pixels.iter().enumerate().filter(|(_, ink)| **ink >= level).map(
                            |(at, _)| {
                                let x = digit as f64 + pixel[0] * ((at % SIDE) as f64 - 4.0);
                                let y = (tallest - 1 - rank) as f64
                                    + pixel[1] * (3.0 - (at / SIDE) as f64);
                                vec![
                                    [x, y],
                                    [x + pixel[0], y],
                                    [x + pixel[0], y + pixel[1]],
                                    [x, y + pixel[1]],
                                ]
                            },
                        ),
                    );
                }
            }
            figure.add(
                Fill::rings(role, 0.4, squares)
                    .named(format!("vectors {side}, ink at least {}", number(level))),
            );
        }
    }
    figure.describe(format!(
        "The {} relevance vectors of ten machines, as images. The test error is {}%.",
        reader.vectors,
        number(reader.error)
    ))
}
