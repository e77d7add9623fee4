//! `mixture.json`: Gauss–Legendre quadrature and SciPy's optimisers. The tolerances are the file's own.

use serde_json::Value;
use sparsity_lab::unstable::mixture::{Estimate, Mixture, Moments, Pair, Rule, sorted};

use super::{assert_close, cases, load, number, numbers};

/// These three are times 1 + |want|.
const STEP_TOLERANCE: f64 = 1e-9;
const OBJECTIVE_TOLERANCE: f64 = 1e-8;
const PARAMETER_TOLERANCE: f64 = 1e-5;
/// These three are absolute.
const GRID_TOLERANCE: f64 = 1e-4;
const SORTED_TOLERANCE: f64 = 1e-3;
const RATIO_TOLERANCE: f64 = 0.01;

fn pair(value: &Value) -> Pair {
    numbers(value).try_into().unwrap()
}

fn scaled(tolerance: f64) -> impl Fn(f64) -> f64 {
    move |want| tolerance * (1.0 + want.abs())
}

fn for_each_case(check: impl Fn(&Value, &Mixture, Pair)) {
    for case in cases(&load("mixture.json")["cases"]) {
        let (a, b) = (pair(&case["a"]), pair(&case["b"]));
        let model = Mixture::new(&numbers(&case["x"]), number(&case["sigma"]), a, b);
        check(case, &model, pair(&case["start"]));
    }
}

fn limit(model: &Mixture, rule: Rule, start: Pair) -> Estimate {
    model.climb(rule, start).take(1_000_000).last().unwrap()
}

fn assert_estimate(want: &Value, rule: Rule, got: Estimate, [parameter, objective]: [f64; 2]) {
    if rule == Rule::Variational {
        assert_close(want, "m", &got.mean, scaled(parameter));
        assert_close(want, "v", &got.variance, scaled(parameter));
        assert_close(want, "bound", &[got.objective], scaled(objective));
    } else {
        assert_close(want, "w", &got.mean, scaled(parameter));
        assert_close(want, "objective", &[got.objective], scaled(objective));
    }
}

fn assert_divergences(want: &Value, model: &Mixture, q: &Estimate, log_evidence: f64) {
    assert_close(want, "kl_joint", &[log_evidence - q.objective], |_| GRID_TOLERANCE);
    assert_close(want, "kl_weights", &[model.kl_over_means(q, log_evidence)], |_| GRID_TOLERANCE);
}

#[test]
fn densities() {
    for_each_case(|case, model, _| {
        for probe in cases(&case["probes"]) {
            let w = pair(&probe["w"]);
            assert_close(
                probe,
                "log_likelihood",
                &[model.log_likelihood(w)],
                scaled(STEP_TOLERANCE),
            );
            assert_close(probe, "log_joint", &[model.log_joint(w)], scaled(STEP_TOLERANCE));
        }
    });
}

#[test]
fn steps_and_limits() {
    for_each_case(|case, model, start| {
        for (key, rule) in
            [("em_ml", Rule::Likelihood), ("em_map", Rule::Mode), ("vb", Rule::Variational)]
        {
            for (sweeps, want) in cases(&case[key]["steps"]).iter().enumerate() {
                let got = model.climb(rule, start).take(sweeps + 1).last().unwrap();
                assert_estimate(want, rule, got, [STEP_TOLERANCE; 2]);
            }
            let tolerances = [PARAMETER_TOLERANCE, OBJECTIVE_TOLERANCE];
            assert_estimate(&case[key]["limit"], rule, limit(model, rule, start), tolerances);
        }
    });
}

#[test]
fn exact_posterior() {
    for_each_case(|case, model, start| {
        let (want, exact) = (&case["exact"], model.exact());
        assert_close(want, "log_evidence", &[exact.log_evidence], |_| GRID_TOLERANCE);
        assert_close(want, "mean", &exact.whole().mean, |_| GRID_TOLERANCE);
        assert_close(want, "sd", &exact.whole().sd, |_| GRID_TOLERANCE);
        assert_close(want, "sorted_mean", &exact.peak().mean, |_| SORTED_TOLERANCE);
        assert_close(want, "sorted_sd", &exact.peak().sd, |_| SORTED_TOLERANCE);
        assert_close(want, "prob_m_above_f", &[exact.boys_heavier()], |_| RATIO_TOLERANCE);
        let q = limit(model, Rule::Variational, start);
        assert_divergences(&case["vb"]["limit"], model, &q, exact.log_evidence);
    });
}

#[test]
fn growth() {
    for_each_case(|case, model, start| {
        for want in case["growth"].as_array().into_iter().flatten() {
            let model = model.repeated(number(&want["repeat"]));
            let (exact, q) = (model.exact(), limit(&model, Rule::Variational, start));
            assert_close(want, "log_evidence", &[exact.log_evidence], |_| GRID_TOLERANCE);
            assert_close(want, "sd_ratio", &q.spread_ratio(&exact.peak()), |_| RATIO_TOLERANCE);
            assert_divergences(want, &model, &q, exact.log_evidence);
        }
        if !case["kl_joint_limit"].is_null() {
            let kl = model.kl_limit(limit(model, Rule::Likelihood, start).mean).unwrap();
            assert_close(case, "kl_joint_limit", &[kl], |_| GRID_TOLERANCE);
        }
    });
}

#[test]
fn gibbs() {
    for_each_case(|case, model, start| {
        let chain = model.gibbs(start, 1).skip(1000).take(20_000);
        let (got, want) = (Moments::of(chain.map(|w| (sorted(w), 1.0))), &case["exact"]);
        let (mean, sd) = (pair(&want["sorted_mean"]), pair(&want["sorted_sd"]));
        assert!((0..2).all(|k| (got.mean[k] - mean[k]).abs() <= 0.2 * sd[k]), "{got:?} for {want}");
        assert_close(want, "sorted_sd", &got.sd, |want| 0.1 * want);
    });
}
