//! `svm.json`: libsvm's solutions, polished in double precision. The tolerances are the file's own.

use serde_json::Value;
use sparse_bayes::{KernelMatrix, Stop, Svm};

use super::{assert_close, cases, load, number, numbers};

/// Times 1 + |risk|.
const RISK_TOLERANCE: f64 = 1e-6;
const FUNCTION_TOLERANCE: f64 = 1e-4;
const COUNT_TOLERANCE: f64 = 2.0;

fn check(case: &Value, fit: &Value, classify: bool) {
    let (x, y) = (numbers(&case["x"]), numbers(&case["y"]));
    let dimension = x.len() / y.len();
    let points = [x.clone(), numbers(&case["x_test"])].concat();
    let kernel_of = |points: &[f64]| match case["kernel"].as_str() {
        Some("linear") => KernelMatrix::linear(points, dimension),
        _ => KernelMatrix::gaussian(points, dimension, 2_f64.sqrt() * number(&case["width"])),
    };
    let (kernel, with_tests) = (kernel_of(&x).unwrap(), kernel_of(&points).unwrap());
    let (lambda, epsilon) = (number(&fit["lam"]), fit["eps"].as_f64().unwrap_or(0.0));
    let cost = lambda.recip();
    let labels: Vec<bool> = y.iter().map(|&y| y > 0.0).collect();
    let mut svm = if classify {
        Svm::classification(&kernel, &labels, cost).unwrap()
    } else {
        Svm::regression(&kernel, &y, cost, epsilon).unwrap()
    };
    assert_eq!(svm.run(), Stop::Converged, "{fit}");

    let (a, bias) = (svm.coefficients(), svm.bias());
    let g: Vec<f64> =
        (0..with_tests.points()).map(|i| svm.predict(|j| with_tests.column(i)[j]) - bias).collect();
    let loss = |y: f64, f: f64| if classify { 1.0 - y * f } else { (y - f).abs() - epsilon };
    let risk = (0..y.len()).map(|i| loss(y[i], g[i] + bias).max(0.0) + 0.5 * lambda * a[i] * g[i]);
    for risk in [risk.sum(), lambda * svm.dual_objective()] {
        assert_close(fit, "risk", &[risk], |want| RISK_TOLERANCE * (1.0 + want.abs()));
    }
    assert_close(fit, "g_test", &g[y.len()..], |_| FUNCTION_TOLERANCE);
    let range = numbers(&fit["w0_range"]);
    assert!(
        (bias - bias.clamp(range[0], range[1].max(range[0]))).abs() <= FUNCTION_TOLERANCE,
        "w0 {bias} in {fit}"
    );
    let at_bound = a.iter().filter(|a| a.abs() == cost).count();
    assert_close(fit, "n_support", &[svm.support().len() as f64], |_| COUNT_TOLERANCE);
    assert_close(fit, "n_at_bound", &[at_bound as f64], |_| COUNT_TOLERANCE);
}

#[test]
fn support_vector_machines() {
    let file = load("svm.json");
    for (task, classify) in [("regression", false), ("classification", true)] {
        for case in cases(&file[task]) {
            cases(&case["fits"]).iter().for_each(|fit| check(case, fit, classify));
        }
    }
}
