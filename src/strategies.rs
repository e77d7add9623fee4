//! Random inputs for the property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparse_bayes::Prior;

use crate::TwoWeights;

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

/// Rows of Φ, targets and a noise variance.
pub fn regression() -> impl Strategy<Value = (Vec<[f64; 2]>, Vec<f64>, f64)> {
    let row = ([-2.0..2.0, -2.0..2.0], -6.0..6.0);
    (prop::collection::vec(row, 1..5), decades(-2, 1)).prop_map(|(rows, noise_variance)| {
        let (phi, t) = rows.into_iter().unzip();
        (phi, t, noise_variance)
    })
}

pub fn two_weights() -> impl Strategy<Value = TwoWeights> {
    regression().prop_map(|(phi, t, noise_variance)| TwoWeights::checked(&phi, &t, noise_variance))
}

/// A good file in which a few stretches have given way to some of these pieces.
pub fn mutated(
    text: &'static str,
    pieces: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let edit =
        (any::<prop::sample::Index>(), any::<bool>(), 0..4_usize, prop::sample::select(pieces));
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut letters: Vec<char> = text.chars().collect();
        for (place, is_at_a_digit, length, piece) in edits {
            // Damage to a number is the likeliest to get past the parser.
            let places = Vec::from_iter(
                (0..letters.len()).filter(|&at| !is_at_a_digit || letters[at].is_ascii_digit()),
            );
            let start = *place.get(&places);
            letters.splice(start..(start + length).min(letters.len()), piece.chars());
        }
        letters.into_iter().collect()
    })
}
