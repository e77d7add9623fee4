//! The birth weights, simulated or real, in kilograms.

use serde::{Deserialize, Serialize};

use crate::data::bundled::BIRTHS;
use crate::data::synthetic::normals;
use crate::models::mixture::{Mixture, Pair};
use crate::notation::decimals;

/// The spread within each sex, which the model takes as known.
pub const NOISE_SD: f64 = 0.47;
pub const PRIOR_MEAN: f64 = 3.4;
const PRIOR_SD: f64 = 0.5;
const POUND: f64 = 0.453_592_37;
const FULL_TERM_WEEKS: f64 = 37.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Simulated { centre: f64, separation: f64, n: usize, seed: u64 },
    Recorded { full_term: bool },
}

#[derive(Serialize, Deserialize)]
pub struct Births {
    pub weights: Vec<f64>,
    /// The means that generated the weights, or those of the recorded sexes. No method sees them.
    pub truth: Pair,
}

impl Source {
    pub fn is_like(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Simulated { .. }, Self::Simulated { .. }))
    }

    pub fn births(self) -> Births {
        match self {
            Self::Simulated { centre, separation, n, seed } => {
                let truth = [centre + separation / 2.0, centre - separation / 2.0];
                // Two numbers for each baby, so that a larger n keeps the babies of a smaller one.
                let draws: Vec<f64> = normals(seed).take(2 * n).collect();
                let weigh = |&[sex, noise]: &Pair| {
                    let weight = truth[usize::from(sex < 0.0)] + NOISE_SD * noise;
                    // To 10 g, as scales do, which leaves a few hundred distinct values at most.
                    decimals(weight, 2)
                };
                Births { weights: draws.as_chunks().0.iter().map(weigh).collect(), truth }
            }
            Self::Recorded { full_term } => {
                let (mut weights, mut sum, mut count) = (Vec::new(), [0.0; 2], [0.0; 2]);
                let rows = BIRTHS
                    .iter()
                    .flat_map(|data| data.inputs().as_chunks().0.iter().zip(data.targets()));
                for (&[weeks, male], pounds) in rows {
                    if !full_term || weeks >= FULL_TERM_WEEKS {
                        let sex = usize::from(male == 0.0);
                        weights.push(pounds * POUND);
                        sum[sex] += pounds * POUND;
                        count[sex] += 1.0;
                    }
                }
                Births { weights, truth: [sum[0] / count[0], sum[1] / count[1]] }
            }
        }
    }
}

impl Births {
    pub fn model(&self) -> Mixture {
        Mixture::new(&self.weights, NOISE_SD, [PRIOR_MEAN; 2], [PRIOR_SD; 2])
    }
}
