//! Tells two rings apart, a step at a time, and gives the probability of each across the gap.
//!
//! `cargo run --release --example classify`

use std::ops::ControlFlow::{Break, Continue};

use sparse_bayes::{Dataset, Error, Fit, FitOptions};

fn main() -> Result<(), Error> {
    let (mut inputs, mut labels) = (Vec::new(), Vec::new());
    for (label, radius) in [("inner", 1.0), ("outer", 2.0)] {
        for angle in (0..100).map(f64::from) {
            let distance = radius + 0.6 * (angle * angle).sin();
            inputs.extend([distance * angle.cos(), distance * angle.sin()]);
            labels.push(label);
        }
    }
    let data = Dataset::classification(inputs, 2, &labels)?;

    let mut fit = Fit::new(&data, FitOptions::default())?;
    let mut quarters_done = 0.0;
    let model = loop {
        match fit.step() {
            Continue(share) if (4.0 * share).floor() > quarters_done => {
                quarters_done = (4.0 * share).floor();
                eprintln!("{}% done", 25.0 * quarters_done);
            }
            Continue(_) => {}
            Break(outcome) => break outcome?,
        }
    };

    println!("It keeps {} of {} points.", model.kept().len(), data.rows());
    for x in [0.5, 1.0, 1.5, 2.0, 2.5] {
        let probability = model.predict(&[x, 0.0])?.scores[1];
        println!("At ({x:.1}, 0), P({}) = {probability:.2}", model.classes()[1]);
    }
    Ok(())
}
