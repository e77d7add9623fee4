//! Files as people really save them, each read as its author meant. All are synthetic.
#![cfg(test)]
#![cfg(feature = "table")]

mod columns;
mod new_rows;
mod workbooks;

use sparse_bayes::{Basis, Dataset, Fit, FitOptions, FittedModel, Note, Table};

/// A line for each of 0, 1, … under a header, if there is one.
fn table(header: &str, rows: usize, line: impl Fn(usize) -> String) -> String {
    let header = (!header.is_empty()).then(|| header.to_owned());
    header.into_iter().chain((0..rows).map(line)).map(|line| line + "\n").collect()
}

fn data(file: impl AsRef<[u8]>) -> Dataset {
    Table::read(file.as_ref()).unwrap().dataset(None, None).unwrap()
}

/// A linear model, after a journey through its file.
fn model(file: impl AsRef<[u8]>) -> FittedModel {
    let options = FitOptions::default().basis(Basis::Columns);
    let fitted = Fit::new(&data(file), options).unwrap().run().unwrap();
    FittedModel::from_json(fitted.to_json().unwrap()).unwrap()
}

/// To the nearest whole number.
fn predicted(model: &FittedModel, file: impl AsRef<[u8]>) -> Vec<i64> {
    let predictions = model.predict_table(file).unwrap();
    predictions.estimates().iter().map(|estimate| estimate.value.round() as i64).collect()
}

fn said(notes: &[Note]) -> String {
    Vec::from_iter(notes.iter().map(Note::to_string)).join(" ")
}

/// Within ±0.05.
fn noise(i: usize) -> f64 {
    (i * i * 7 % 11) as f64 / 100.0 - 0.05
}

/// Between 0 and 5, with two decimals.
fn some(i: usize) -> f64 {
    (i * 137 % 500) as f64 / 100.0
}
