use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use sparse_bayes::{Design, Method, Noise, Sbl, SblOptions};

use super::*;
use crate::numerics::geomspace;
use crate::strategies::{decades, prior, regression, seeded, two_weights, zero_or_decades};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_gamma_beats_the_best_one(data in two_weights(), prior in prior()) {
        let best = data.optimum(prior).log_evidence();
        let axis: Vec<f64> = geomspace(1e-12, 1e6, 60).chain([0.0]).collect();
        for (&x, &y) in axis.iter().flat_map(|x| axis.iter().map(move |y| (x, y))) {
            prop_assert!(data.log_evidence(prior, [x, y]) <= best + 1e-11 * (1.0 + best.abs()), "({x}, {y})");
        }
    }

    #[test]
    fn no_small_step_improves_a_local_maximum(data in two_weights(), prior in prior()) {
        for gamma in data.local_maxima(prior) {
            let peak = data.log_evidence(prior, gamma);
            for step in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]].into_iter().flat_map(|[x, y]| [[x, y], [-x, -y]]) {
                let moved = [0, 1].map(|i| if gamma[i] > 0.0 { gamma[i] * (1.0 + 1e-3 * step[i]) } else { 1e-7 * f64::abs(step[i]) });
                prop_assert!(data.log_evidence(prior, moved) <= peak + 1e-11 * (1.0 + peak.abs()), "{gamma:?}");
            }
        }
    }

    #[test]
    fn the_closed_forms_match_dense_algebra(
        (phi, t, noise_variance) in regression(),
        gamma in [zero_or_decades(-3, 2), zero_or_decades(-3, 2)],
    ) {
        let data = TwoWeights::new(&phi, &t, noise_variance).unwrap();
        let (n, design, t) = (t.len(), DMatrix::from_row_slice(t.len(), 2, phi.as_flattened()), DVector::from_vec(t));
        let gain = DMatrix::from_diagonal(&DVector::from_row_slice(&gamma)) * design.transpose();
        let covariance = (DMatrix::identity(n, n) * noise_variance + &design * &gain).cholesky().unwrap();
        let dense = -(n as f64 * LN_TAU + covariance.ln_determinant() + t.dot(&covariance.solve(&t))) / 2.0;
        prop_assert!((data.log_evidence(Prior::SPARSE, gamma) - dense).abs() < 1e-9 * (1.0 + dense.abs()));
        let mean = gain * covariance.solve(&t);
        prop_assert!((DVector::from_row_slice(&data.posterior(gamma).mean) - &mean).norm() < 1e-8 * (1.0 + mean.norm()));
    }

    #[test]
    fn a_positive_b_forbids_zeros(data in two_weights(), a in zero_or_decades(-8, 1), b in decades(-15, 1)) {
        let prior = Prior::unchecked(a, b);
        let gamma = data.optimum(prior).gamma().unwrap();
        prop_assert!(gamma.iter().all(|&x| x >= prior.tight_gamma(0.0) * (1.0 - 1e-12)));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_bound_captures_more_than_the_true_evidence(data in two_weights(), a in zero_or_decades(-4, 4), b in decades(-6, 2)) {
        let prior = Prior::unchecked(a, b);
        let (best, truth) = (data.optimum(prior).log_evidence(), data.log_true_evidence(prior));
        prop_assert!(truth.is_finite() && best <= truth + 1e-10 * (1.0 + truth.abs()), "{best} against {truth}");
    }
}

#[test]
fn the_true_evidence_is_continuous_where_its_quadrature_changes() {
    let data = TwoWeights::checked(&[[1.0, 0.7], [0.0, 0.7]], &[5.0, 0.7], 1.0);
    let [wide, narrow] =
        [49.5, 49.5 + 1e-11].map(|a| data.log_true_evidence(Prior::unchecked(a, 2.0)));
    assert!((wide - narrow).abs() < 1e-9, "{wide} against {narrow}");
}

#[test]
fn mirror_images_tie() {
    let data = TwoWeights::checked(&[[1.0, 1.0]], &[5.0], 1.0);
    let Optimum::Tied { gammas: [one, other], segment: false, .. } =
        data.optimum(Prior::unchecked(0.01, 1e-6))
    else {
        panic!("equal columns cannot prefer one weight");
    };
    assert!((one[0] / other[1] - 1.0).abs() < 1e-9 && one[0] != one[1]);
}

#[test]
fn columns_that_are_parallel_in_decimals_tie() {
    let data = TwoWeights::checked(&[[1.0, 3.0], [0.1, 0.3]], &[5.0, 1.0], 1.0);
    assert!(matches!(data.optimum(Prior::SPARSE), Optimum::Tied { segment: true, .. }));
}

#[test]
fn a_weight_on_the_threshold_is_pruned_and_one_just_over_it_is_kept() {
    let second = |t: f64| {
        let data = TwoWeights::checked(&[[1.0, 0.0], [0.0, 1.0]], &[3.0, t], 1.0);
        data.optimum(Prior::SPARSE).gamma().unwrap()[1]
    };
    assert_eq!(second(1.0), 0.0);
    assert!((second(1.0 + 1e-9) / 2e-9 - 1.0).abs() < 1e-5);
}

#[test]
fn bad_problems_are_refused_by_name() {
    let refusal = |phi: &[[f64; 2]], t: &[f64], noise| {
        TwoWeights::new(phi, t, noise).unwrap_err().to_string()
    };
    assert!(refusal(&[[1.0, 0.0]], &[1.0, 2.0], 1.0).contains("got 1 and 2"));
    assert!(refusal(&[[1.0, f64::NAN]], &[1.0], 1.0).starts_with("phi"));
    assert!(refusal(&[[1.0, 0.0]], &[1.0], 0.0).starts_with("noise_variance"));
}

#[test]
fn data_whose_products_overflow_are_refused() {
    let unit = [[1.0, 0.0], [0.0, 1.0]];
    assert!(TwoWeights::new(&unit, &[1e200, 1.0], 1.0).is_err());
    assert!(TwoWeights::new(&unit.map(|row| row.map(|x| 1e100 * x)), &[1.0; 2], 1.0).is_err());
    assert!(TwoWeights::new(&unit, &[1.0; 2], 1e-200).is_err());
}

#[test]
fn the_learner_reaches_the_global_optimum_where_it_is_the_only_maximum() {
    let scenes = [
        ([[1.0, 0.7], [0.0, 0.7]], [5.0, 0.7], 1.0),
        ([[1.0, 0.5], [0.0, 1.0]], [5.5, 3.0], 1.0),
        ([[1.0, 0.7], [0.0, 0.7]], [0.6, 0.4], 1.0),
        ([[1.0, 0.9], [0.9, 1.0]], [4.2, 3.4], 0.25),
    ];
    let methods = [Method::Em, Method::MacKay, Method::Sequential];
    for (phi, t, noise_variance) in scenes {
        let design = Design::from_fn(2, 2, |i, j| phi[i][j]).unwrap();
        let exact = TwoWeights::new(&phi, &t, noise_variance).unwrap();
        for (epsilon, method) in [0.0, 1.0].into_iter().flat_map(|e| methods.map(|m| (e, m))) {
            let (prior, noise) =
                (Prior::unchecked(epsilon, epsilon), Noise::given(noise_variance).unwrap());
            let options = SblOptions::default().method(method).prior(prior).noise(noise);
            let mut learner = Sbl::new(&design, &t, options).unwrap();
            learner.run();
            let best = exact.optimum(prior);
            assert!((learner.objective() - best.log_evidence()).abs() < 1e-5, "{method:?} {t:?}");
            for (got, want) in learner.gamma().into_iter().zip(best.gamma().unwrap()) {
                assert!((got - want).abs() <= 0.01 * want, "{got} for {want}, {method:?} {t:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_learner_has_the_same_objective(
        (phi, t, noise_variance) in regression(),
        gamma in [decades(-6, 3), decades(-6, 3)],
        prior in prior(),
    ) {
        let design = Design::from_fn(t.len(), 2, |i, j| phi[i][j]).unwrap();
        prop_assume!(!design.has_bias());
        let noise = Noise::given(noise_variance).unwrap();
        let options = SblOptions::default().prior(prior).noise(noise).start(&gamma);
        let want = TwoWeights::checked(&phi, &t, noise_variance).log_evidence(prior, gamma);
        let got = Sbl::new(&design, &t, options).unwrap().objective();
        prop_assert!((got - want).abs() < 1e-9 * (1.0 + want.abs()));
    }
}
