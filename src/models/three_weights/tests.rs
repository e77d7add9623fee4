use nalgebra::{SMatrix, SVector};
use proptest::prelude::*;
use sparse_bayes::Prior;

use super::ThreeWeights;
use crate::numerics::{LN_TAU, geomspace};
use crate::strategies::{decades, prior, seeded, zero_or_decades};

const NOISE_VARIANCE: f64 = 2.25;
/// Evidences of a few hundred nats at most differ by this much through rounding.
const ROUNDING: f64 = 1e-10;

/// Three bumps that overlap, at eight points.
fn design() -> [[f64; 3]; 8] {
    let bump = |x: f64, centre: f64| (-((x - centre) / 1.8).powi(2)).exp();
    std::array::from_fn(|i| [-2.0, 0.0, 2.0].map(|centre| bump(i as f64 - 3.5, centre)))
}

/// Heights that the bumps fit, with weights of every size that makes a choice between them close.
fn heights() -> impl Strategy<Value = [f64; 8]> {
    (prop::array::uniform3(-1.0..1.0_f64), 0.0..12.0).prop_map(|(weights, size)| {
        design().map(|row| size * (0..3).map(|i| row[i] * weights[i]).sum::<f64>())
    })
}

/// Half of them where a weight has two peaks, since a is large and b small.
fn bounded_prior() -> impl Strategy<Value = Prior> {
    let two_peaks = (decades(-2, 1), decades(-8, 0)).prop_map(|(a, b)| Prior::unchecked(a, b));
    let bounded = prior().prop_map(|it| if it.b() == 0.0 { Prior::SPARSE } else { it });
    prop_oneof![two_peaks, bounded]
}

#[test]
fn the_evidence_is_unbounded_only_where_b_alone_is_zero() {
    let data = ThreeWeights::new(&design(), &[1.0; 8], NOISE_VARIANCE);
    let priors = [(0.1, 0.0), (0.0, 0.0), (0.0, 0.1), (0.1, 0.1)];
    let is_unbounded = priors.map(|(a, b)| data.best(Prior::unchecked(a, b)).is_none());
    assert_eq!(is_unbounded, [true, false, false, false]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_evidence_and_the_mean_are_those_of_the_dense_formulas(
        t in prop::array::uniform8(-6.0..6.0_f64),
        gamma in prop::array::uniform3(zero_or_decades(-4, 3)),
    ) {
        let phi = SMatrix::<f64, 3, 8>::from(design()).transpose();
        let spread = SMatrix::from_diagonal(&gamma.into()) * phi.transpose();
        let sigma = SMatrix::<f64, 8, 8>::identity() * NOISE_VARIANCE + phi * spread;
        let solved = sigma.cholesky().unwrap().solve(&SVector::from(t));
        let dense = -(8.0 * LN_TAU + sigma.determinant().ln() + solved.dot(&SVector::from(t))) / 2.0;
        let data = ThreeWeights::new(&design(), &t, NOISE_VARIANCE);
        prop_assert!((data.log_evidence(Prior::SPARSE, gamma) - dense).abs() < ROUNDING);
        prop_assert!((SVector::from(data.posterior_mean(gamma)) - spread * solved).norm() < ROUNDING);
    }

    #[test]
    fn no_gamma_beats_the_best_one_even_after_a_climb(t in heights(), prior in bounded_prior()) {
        let data = ThreeWeights::new(&design(), &t, NOISE_VARIANCE);
        let best = data.best(prior).unwrap();
        let nodes: Vec<f64> = geomspace(0.03, 300.0, 6).chain([prior.tight_gamma(0.0)]).collect();
        for place in 0..nodes.len().pow(3) {
            let start = [0, 1, 2].map(|i| nodes[place / nodes.len().pow(i) % nodes.len()]);
            let climbed = data.climb(start, 1e-6, &|_, weight| weight.best_gamma(prior));
            for rival in [start, climbed] {
                prop_assert!(data.log_evidence(prior, rival) <= best.log_evidence + ROUNDING, "{rival:?} beats {best:?}");
            }
        }
    }

    #[test]
    fn a_gamma_is_exactly_zero_just_where_the_pruning_test_says(t in heights(), prior in bounded_prior()) {
        let data = ThreeWeights::new(&design(), &t, NOISE_VARIANCE);
        let best = data.best(prior).unwrap();
        for i in 0..3 {
            let is_pruned = prior == Prior::SPARSE && !data.coordinate(i, best.gamma).survives();
            prop_assert_eq!(best.gamma[i] == 0.0, is_pruned);
            prop_assert!(!is_pruned || best.mean[i].to_bits() == 0);
        }
    }
}
