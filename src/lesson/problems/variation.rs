//! The numbers that make one student's homework differ from another's.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Worksheets are handed out by seed, so the order and the lists of picks are permanent.
pub struct Variation(Pcg64);

impl Variation {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn pick<const N: usize>(&mut self, values: [f64; N]) -> f64 {
        values[self.0.random::<u32>() as usize % N]
    }
}
