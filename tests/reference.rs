//! Checks every case in `tests/reference/`, or in the folder named by `REFERENCE_DIR`.
#![cfg(test)]

#[path = "reference/mixture.rs"]
mod mixture;
#[path = "reference/normal_mean.rs"]
mod normal_mean;
#[path = "reference/regularised.rs"]
mod regularised;

use std::path::PathBuf;

use serde_json::Value;
use sparse_bayes::Prior;
use sparsity_lab::TwoWeights;

/// For logs, times max(1, |x|); for posterior entries, times the largest entry.
const TOLERANCE: f64 = 1e-9;
/// Relative. Zeros must match exactly.
const BEST_GAMMA_TOLERANCE: f64 = 1e-6;

fn load(file: &str) -> Value {
    let folder = std::env::var_os("REFERENCE_DIR").map_or_else(
        || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/reference"),
        PathBuf::from,
    );
    let path = folder.join(file);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    serde_json::from_str(&text).unwrap()
}

fn cases(list: &Value) -> &[Value] {
    let cases = list.as_array().unwrap();
    assert!(!cases.is_empty(), "a reference file without cases checks nothing");
    cases
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
}

/// All numbers of a nested list, row by row.
fn numbers(value: &Value) -> Vec<f64> {
    match value.as_array() {
        Some(items) => items.iter().flat_map(numbers).collect(),
        None => vec![number(value)],
    }
}

fn assert_close(case: &Value, key: &str, got: &[f64], allowed: impl Fn(f64) -> f64) {
    let want = numbers(&case[key]);
    assert_eq!(got.len(), want.len(), "{key} in {case}");
    for (&got, want) in got.iter().zip(want) {
        let close = got == want || (want.is_finite() && (got - want).abs() <= allowed(want));
        assert!(close, "{key}: got {got:e}, want {want:e} in {case}");
    }
}

fn assert_log(case: &Value, key: &str, got: f64) {
    assert_close(case, key, &[got], |want| TOLERANCE * want.abs().max(1.0));
}

fn prior(case: &Value) -> Prior {
    Prior::new(number(&case["a"]), number(&case["b"])).unwrap()
}

#[test]
fn dual_form() {
    for case in cases(&load("dual.json")) {
        let (prior, w, gamma) = (prior(case), number(&case["w"]), number(&case["gamma"]));
        assert_log(case, "log_prior", prior.log_density(w));
        assert_log(case, "log_bound", prior.log_bound(w, gamma));
        assert_log(case, "conjugate", prior.conjugate(gamma));
        assert_log(case, "log_bound_mass", prior.log_bound_mass(gamma));
        assert_close(case, "tight_gamma", &[prior.tight_gamma(w)], |want| TOLERANCE * want);
        assert_close(case, "lambda", &[Prior::slope(gamma)], |want| TOLERANCE * want.abs());
    }
}

#[test]
fn two_weights() {
    for case in cases(&load("two_weights.json")) {
        let phi = numbers(&case["phi"]);
        let noise_variance = number(&case["noise_variance"]);
        let data =
            TwoWeights::new(phi.as_chunks().0, &numbers(&case["t"]), noise_variance).unwrap();
        let (prior, gamma) = (prior(case), numbers(&case["gamma"]).try_into().unwrap());
        assert_log(case, "log_evidence", data.log_evidence(prior, gamma));
        assert_log(case, "log_true_evidence", data.log_true_evidence(prior));

        let posterior = data.posterior(gamma);
        let covariance = posterior.covariance.as_flattened();
        for (key, got) in
            [("posterior_mean", &posterior.mean[..]), ("posterior_covariance", covariance)]
        {
            let largest = numbers(&case[key]).into_iter().map(f64::abs).fold(0.0, f64::max);
            assert_close(case, key, got, |_| TOLERANCE * largest);
        }

        let optimum = data.optimum(prior);
        assert_log(case, "best_log_evidence", optimum.log_evidence());
        assert_eq!(
            optimum.gamma().is_none(),
            case["best_gamma"].is_null(),
            "{optimum:?} in {case}"
        );
        if let Some(best) = optimum.gamma() {
            assert_close(case, "best_gamma", &best, |want| BEST_GAMMA_TOLERANCE * want);
        }
    }
}
