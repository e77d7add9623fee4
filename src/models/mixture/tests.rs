use proptest::prelude::*;

use super::*;
use crate::data::synthetic::normals;
use crate::strategies::{decades, seeded};

const RULES: [Rule; 3] = [Rule::Likelihood, Rule::Mode, Rule::Variational];

fn sample(n: usize, separation: f64, seed: u64) -> Vec<f64> {
    let mean = |i: usize| 3.4 + separation * [0.5, -0.5][i % 2];
    normals(seed).take(n).enumerate().map(|(i, z)| mean(i) + 0.47 * z).collect()
}

fn symmetric(n: usize, separation: f64, seed: u64) -> Mixture {
    Mixture::new(&sample(n, separation, seed), 0.47, [3.4; 2], [0.5; 2])
}

fn mixture(most: usize) -> impl Strategy<Value = Mixture> {
    (1..most, 0.0..2.0, 0..1000_u64, [3.0..4.0, 3.0..4.0], [0.3..1.0, 0.3..1.0]).prop_map(
        |(n, separation, seed, a, b)| Mixture::new(&sample(n, separation, seed), 0.47, a, b),
    )
}

/// The evidence in closed form, as a sum over all 2ⁿ labellings.
fn enumerated_log_evidence(model: &Mixture) -> f64 {
    let labelling = |bits: usize| {
        let (mut m, mut v, mut log) = (model.prior_mean, model.prior_variance, 0.0);
        for (i, &(x, _)) in model.values.iter().enumerate() {
            let k = bits >> i & 1;
            let total = v[k] + model.noise_variance;
            log += log_normal(x - m[k], total) - LN_2;
            m[k] += (x - m[k]) * v[k] / total;
            v[k] *= model.noise_variance / total;
        }
        log.exp()
    };
    (0..1 << model.values.len()).map(labelling).sum::<f64>().ln()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_sweep_lowers_its_objective(model in mixture(80), start in [-2.0..9.0, -2.0..9.0]) {
        for rule in RULES {
            let path: Vec<f64> = model.climb(rule, start).take(60).map(|at| at.objective).collect();
            prop_assert!(path.is_sorted_by(|a, b| *b >= a - 1e-10), "{rule:?}: {path:?}");
        }
    }

    #[test]
    fn summing_out_the_labels_lowers_the_divergence_but_not_below_zero(model in mixture(80)) {
        let log_evidence = model.exact().log_evidence;
        for q in model.climb(Rule::Variational, [3.9, 2.9]).take(4) {
            let kl = model.kl_over_means(&q, log_evidence);
            prop_assert!(0.0 < kl && kl < log_evidence - q.objective + 1e-5, "{kl} for {q:?}");
        }
    }

    #[test]
    fn quadrature_agrees_with_the_sum_over_labellings(model in mixture(11)) {
        let error = model.exact().log_evidence - enumerated_log_evidence(&model);
        prop_assert!(error.abs() < 1e-4, "{error}");
    }

    #[test]
    fn any_start_gives_finite_estimates(model in mixture(40), far in decades(-15, 15), near in -9.0..9.0) {
        for start in [[far, near], [-far, far], [far, far]] {
            let mut climbs = RULES.iter().flat_map(|&rule| model.climb(rule, start).take(5));
            prop_assert!(climbs.all(|at| (at.objective + at.mean[0] + at.mean[1]).is_finite()));
            prop_assert!(model.gibbs(start, 1).take(5).flatten().all(f64::is_finite));
        }
    }
}

#[test]
fn a_start_on_the_diagonal_never_leaves_it() {
    let model = symmetric(100, 1.8, 1);
    for rule in RULES {
        assert!(model.climb(rule, [4.0; 2]).all(|at| at.mean[0] == at.mean[1]));
    }
}

#[test]
fn maximum_likelihood_leaves_an_empty_component_where_it_was() {
    let end = symmetric(50, 0.7, 1).climb(Rule::Likelihood, [3.0, 90.0]).last().unwrap();
    assert!(end.has_empty && end.mean[1] == 90.0, "{end:?}");
}

#[test]
fn gibbs_agrees_with_quadrature() {
    for (n, separation) in [(5, 1.0), (60, 0.2), (60, 0.8), (60, 1.8)] {
        let model = symmetric(n, separation, 2);
        let want = model.exact().peak();
        let chain = model.gibbs([3.9, 2.9], 3).skip(100).take(20_000);
        let got = Moments::of(chain.map(|w| (sorted(w), 1.0)));
        for k in 0..2 {
            assert!((got.mean[k] - want.mean[k]).abs() < 0.08 * want.sd[k], "{got:?} {want:?}");
            assert!((got.sd[k] / want.sd[k] - 1.0).abs() < 0.04, "{got:?} {want:?}");
        }
    }
}

#[test]
fn each_marginal_has_unit_mass_and_the_moments_of_the_grid() {
    for (separation, times) in [(0.0, 1.0), (0.0, 20.0), (0.7, 1.0), (2.0, 20.0)] {
        let exact = symmetric(100, separation, 4).repeated(times).exact();
        for (folded, want) in [(true, exact.peak()), (false, exact.whole())] {
            let curve = || linspace(1.0, 6.0, 2001).map(|w| ([w; 2], exact.marginal(w, folded)));
            let mass = curve().map(|point| point.1 * 0.0025).sum::<f64>();
            assert!((mass - 1.0).abs() < 1e-3, "{mass}");
            assert!((Moments::of(curve()).sd[0] / want.sd[0] - 1.0).abs() < 1e-3);
        }
    }
}

#[test]
fn sorted_moments_are_those_of_sorted_draws() {
    let q = Estimate { mean: [3.0, 3.1], variance: [0.01, 0.04], objective: 0.0, has_empty: false };
    let draws = normals(1).zip(normals(2)).take(200_000);
    let want = Moments::of(draws.map(|(y, z)| (sorted([3.0 + 0.1 * y, 3.1 + 0.2 * z]), 1.0)));
    let got = q.sorted_moments();
    for k in 0..2 {
        assert!((got.mean[k] - want.mean[k]).abs().max((got.sd[k] - want.sd[k]).abs()) < 1e-3);
    }
}
