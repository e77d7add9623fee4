//! The USPS row of Tipping's table: ten machines, each of one digit against the rest.
//!
//! `cargo bench --bench usps -- FOLDER`. The folder holds `usps_train.csv.gz` and
//! `usps_test.csv.gz`: 256 pixels from 0 to 2000, then the digit.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use flate2::read::GzDecoder;
use indicatif::ProgressBar;
use sparse_bayes::{Dataset, Fit, FitOptions, Model, Table, Task};

const SIDE: usize = 16;
/// The files hold `1000 (v + 1)` for a pixel `v` in [−1, 1].
const PIXEL_UNIT: f64 = 1000.0;
/// The Gaussian blur in pixels, and its reach of four standard deviations.
const BLUR_SD: f64 = 0.75;
const BLUR_REACH: i32 = 3;
const SQUARED_WIDTH: f64 = 128.0;
const COST: f64 = 10.0;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        eprintln!("usage: cargo bench --bench usps -- FOLDER");
        return Ok(());
    };
    let training = load(&Path::new(&folder).join("usps_train.csv.gz"))?;
    let test = load(&Path::new(&folder).join("usps_test.csv.gz"))?;
    for (name, model) in [("SVM", Model::Svm), ("RVM", Model::Rvm)] {
        let options = FitOptions::default().model(model).width(SQUARED_WIDTH.sqrt()).cost(COST);
        let (start, bar) = (Instant::now(), ProgressBar::new(100));
        let mut fit = Fit::new(&training, options)?;
        let fitted = loop {
            match fit.step() {
                ControlFlow::Continue(share) => bar.set_position((100.0 * share) as u64),
                ControlFlow::Break(outcome) => break outcome?,
            }
        };
        bar.finish_and_clear();
        let seconds = start.elapsed().as_secs_f64();
        println!(
            "{name}: {} vectors summed, {} distinct, {:.2}% wrong, {seconds:.0} s, {:?}",
            fitted.vectors(),
            fitted.kept().len(),
            fitted.error(&test)?,
            fitted.stop(),
        );
    }
    Ok(())
}

fn load(path: &Path) -> Result<Dataset, Box<dyn Error>> {
    let file = File::open(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
    let mut bytes = Vec::new();
    GzDecoder::new(file).read_to_end(&mut bytes)?;
    let raw = Table::read(&bytes)?.dataset(None, Some(Task::Classification))?;
    if raw.dimension() != SIDE * SIDE {
        return Err(format!("{}: an image needs 256 pixels", path.display()).into());
    }
    let images = raw
        .inputs()
        .chunks(SIDE * SIDE)
        .flat_map(|image| blur_and_transpose(&blur_and_transpose(image)));
    let digits: Vec<&String> = raw.labels().iter().map(|&label| &raw.classes()[label]).collect();
    Ok(Dataset::classification(
        images.map(|ink| ink / PIXEL_UNIT - 1.0).collect(),
        SIDE * SIDE,
        &digits,
    )?)
}

/// Blurs along the rows, with blank paper beyond the edges.
fn blur_and_transpose(image: &[f64]) -> Vec<f64> {
    let bump = |offset: i32| (-0.5 * (f64::from(offset) / BLUR_SD).powi(2)).exp();
    let total: f64 = (-BLUR_REACH..=BLUR_REACH).map(bump).sum();
    let pixel = |row: &[f64], column: i32| {
        let near =
            (0..).zip(row).filter(|&(other, _): &(i32, _)| (other - column).abs() <= BLUR_REACH);
        near.map(|(other, ink)| ink * bump(other - column)).sum::<f64>() / total
    };
    (0..SIDE as i32)
        .flat_map(|column| image.chunks(SIDE).map(move |row| pixel(row, column)))
        .collect()
}
