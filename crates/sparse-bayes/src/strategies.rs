//! Random inputs for the property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Design, Prior};

/// The same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|text| text.parse().ok()).unwrap_or(cases);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2003),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Default::default()
    }
}

/// Uniform in the logarithm, between two powers of ten.
pub fn decades(from: i32, to: i32) -> impl Strategy<Value = f64> + Clone {
    (f64::from(from)..f64::from(to)).prop_map(|power| 10_f64.powf(power))
}

pub fn zero_or_decades(from: i32, to: i32) -> impl Strategy<Value = f64> + Clone {
    prop_oneof![Just(0.0), decades(from, to)]
}

/// All four regimes equally often.
pub fn prior() -> impl Strategy<Value = Prior> {
    (zero_or_decades(-10, 1), zero_or_decades(-10, 1)).prop_map(|(a, b)| Prior::unchecked(a, b))
}

/// A bias, and a Gaussian kernel on each input.
pub fn kernel_design(x: &[f64], width: f64) -> Design {
    let kernel = |i: usize, j: usize| (-((x[i] - x[j]) / width).powi(2)).exp();
    Design::from_fn(x.len(), x.len() + 1, |i, j| if j == 0 { 1.0 } else { kernel(i, j - 1) })
        .unwrap()
}
