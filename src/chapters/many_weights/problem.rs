//! The two seeded problems.

use serde::{Deserialize, Serialize};
use sparse_bayes::{Design, Error};

use crate::data::synthetic::{noisy_sinc, normals};

pub const COLUMNS: usize = 100;
/// The kernels' width r.
const WIDTH: f64 = 3.0;
const DICTIONARY_ROWS: usize = 50;
const ATOMS_USED: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// sin(x)/x at 100 points, with a Gaussian kernel on each.
    Sinc,
    /// A few columns of a random dictionary, with weights ±1.
    Dictionary,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub kind: Kind,
    pub seed: u64,
    pub noise_sd: f64,
}

impl Problem {
    /// Inputs and targets of the sinc.
    pub fn points(self) -> (Vec<f64>, Vec<f64>) {
        noisy_sinc(COLUMNS, self.noise_sd, self.seed)
    }

    pub fn kernel(x: f64, centre: f64) -> f64 {
        (-((x - centre) / WIDTH).powi(2)).exp()
    }

    /// The dictionary's true weights: the largest of a hundred draws keep their sign.
    pub fn true_weights(self) -> Vec<f64> {
        let draws: Vec<f64> = normals(self.seed).take(COLUMNS).collect();
        let rank = |x: f64| draws.iter().filter(|other| other.abs() > x.abs()).count();
        draws.iter().map(|&x| if rank(x) < ATOMS_USED { x.signum() } else { 0.0 }).collect()
    }

    pub fn design_and_targets(self) -> Result<(Design, Vec<f64>), Error> {
        if self.kind == Kind::Sinc {
            let (x, t) = self.points();
            return Ok((Design::from_fn(COLUMNS, COLUMNS, |i, j| Self::kernel(x[i], x[j]))?, t));
        }
        let mut stream = normals(self.seed).skip(COLUMNS);
        // Columns of about unit length.
        let scale = (DICTIONARY_ROWS as f64).sqrt().recip();
        let entries: Vec<f64> =
            stream.by_ref().take(DICTIONARY_ROWS * COLUMNS).map(|x| x * scale).collect();
        let weights = self.true_weights();
        let signal = |row: usize| {
            weights
                .iter()
                .enumerate()
                .map(|(j, w)| w * entries[j * DICTIONARY_ROWS + row])
                .sum::<f64>()
        };
        let t = stream
            .take(DICTIONARY_ROWS)
            .enumerate()
            .map(|(row, noise)| signal(row) + self.noise_sd * noise)
            .collect();
        Ok((Design::from_columns(DICTIONARY_ROWS, entries)?, t))
    }
}
