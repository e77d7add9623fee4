//! Finds the four columns that made a signal, among more columns than there are rows.
//!
//! `cargo run --release --example recover_signal`

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use sparse_bayes::{Design, Error, Noise, RvmRegression};

const ROWS: usize = 60;
const COLUMNS: usize = 200;
const NOISE_SD: f64 = 0.05;
/// Columns and their weights.
const TRUTH: [(usize, f64); 4] = [(12, 1.0), (57, -2.0), (103, 0.5), (180, 1.5)];

fn main() -> Result<(), Error> {
    let mut random = Pcg64::seed_from_u64(1);
    let mut normal = || random.sample::<f64, _>(StandardNormal);
    let phi: Vec<Vec<f64>> = (0..ROWS).map(|_| (0..COLUMNS).map(|_| normal()).collect()).collect();
    let signal = |row: &[f64]| TRUTH.iter().map(|&(j, weight)| weight * row[j]).sum::<f64>();
    let targets: Vec<f64> = phi.iter().map(|row| signal(row) + NOISE_SD * normal()).collect();

    // With so many columns, a learned noise would fall until they fitted every row.
    let noise = Noise::given(NOISE_SD * NOISE_SD)?;
    let design = Design::from_fn(ROWS, COLUMNS, |i, j| phi[i][j])?;
    let mut learner = RvmRegression::new(&design, &targets, noise)?;
    let stop = learner.run();

    let model = learner.model();
    println!(
        "{stop:?} with {} of {COLUMNS} columns. Those that outweigh the noise:",
        model.kept().len()
    );
    for &j in model.kept().iter().filter(|&&j| model.weights()[j].abs() > NOISE_SD) {
        println!("{j:>5}: {:+.3} ± {:.3}", model.weights()[j], model.covariance(j, j).sqrt());
    }
    Ok(())
}
