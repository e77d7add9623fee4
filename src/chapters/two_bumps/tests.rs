use proptest::prelude::*;

use crate::chapters::lecture_tests::{read, view};
use crate::strategies::{seeded, zero_or_decades};

/// The values are from SciPy's L-BFGS-B on the dense form of eq. 18, from a grid of starts.
#[test]
fn the_best_gamma_is_that_of_an_independent_solver() {
    for (level, gamma, log_evidence, mean) in [
        (1.0, [6.062197, 1.020828], -17.55023052, [3.884949, 0.646714]),
        (0.01, [22.23436, 0.320859], -14.11932767, [4.645295, 0.180418]),
        (1e-4, [23.643319, 0.041969], -14.05319573, [4.761503, 0.026615]),
        (0.0, [23.814755, 0.0], -14.04858315, [4.780943, 0.0]),
    ] {
        let link = format!("two-bumps?a={level}&b={level}");
        assert!((read(&link, "best_log_evidence")[0] - log_evidence).abs() < 1e-7, "{link}");
        for (name, wanted) in [("best_gamma", gamma), ("best_posterior_mean", mean)] {
            for (got, wanted) in read(&link, name).into_iter().zip(wanted) {
                assert!((got - wanted).abs() <= 1e-4 * wanted, "{name} is {got} at {link}");
            }
        }
    }
}

#[test]
fn the_needle_has_about_twice_the_evidence_of_the_even_bet_and_twice_the_near_curves() {
    let [even, needle] = ["gamma1=12&gamma2=12", "gamma1=24&gamma2=0"]
        .map(|query| view(&format!("two-bumps?{query}")));
    assert_eq!(format!("{:.1}", needle.value("against_even")), "1.9");
    assert_eq!([even.value("near"), needle.value("near")], [6.0, 11.0]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_gamma_beats_the_best_one(
        heights in prop::array::uniform8(-6.0..6.0_f64),
        level in zero_or_decades(-8, 1),
        gamma in [zero_or_decades(-4, 3), zero_or_decades(-4, 3)],
    ) {
        let heights = heights.map(|t| format!("{t:.2}"));
        for link in [
            format!("two-bumps?heights={}&gamma1={}&gamma2={}", heights.join(","), gamma[0], gamma[1]),
            format!("one-weight?observed={}&gamma={}", heights[0], gamma[0]),
        ] {
            let view = view(&format!("{link}&a={level}&b={level}"));
            prop_assert!(view.value("log_evidence") <= view.value("best_log_evidence") + 1e-12, "{link}");
        }
    }
}
