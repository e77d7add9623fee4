//! The Gibbs sampler: draw every label given the means, then both means given the labels.

use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use super::{Mixture, Pair, Tally};
use crate::numerics::sigmoid;

impl Mixture {
    /// The endless chain of means from `start`. Requires whole counts.
    pub fn gibbs(&self, start: Pair, seed: u64) -> impl Iterator<Item = Pair> + use<> {
        // The complement keeps the chain independent of data that were simulated from this seed.
        let (model, mut random, mut w) = (self.clone(), Pcg64::seed_from_u64(!seed), start);
        std::iter::repeat_with(move || {
            let mut tally = Tally::default();
            for &(x, count) in &model.values {
                let chance = sigmoid(model.log_odds(x, w, [0.0; 2]));
                let boys = (0..count as usize).filter(|_| random.random::<f64>() < chance).count();
                tally.add(x, [boys as f64, count - boys as f64]);
            }
            let (m, v) = model.means_given(&tally);
            w = [0, 1].map(|k| m[k] + v[k].sqrt() * random.sample::<f64, _>(StandardNormal));
            w
        })
    }
}
