//! `regularised.json`: scikit-learn, SciPy, quadrature and long chains. The tolerances are the file's own.

use serde_json::Value;
use sparse_bayes::Stop;
use sparsity_lab::unstable::regularised::{Basis, Loss, Problem, Quadrature, Spectrum, Spline};

use super::{assert_close, cases, load, number, numbers};

// These are times 1 + |want|.
const CLOSED_FORM: f64 = 1e-7;
const UNPENALISED_WEIGHTS: f64 = 1e-4;
const NEWTON: f64 = 1e-5;
const TUBE_RISK: f64 = 1e-5;
const TUBE_FIT: f64 = 1e-3;
const BEST_SETTINGS: f64 = 1e-3;
const BEST_EVIDENCE: f64 = 1e-6;
/// Absolute.
const QUADRATURE: f64 = 5e-3;
const CHAIN_STEPS: usize = 100_000;
/// Both in standard deviations.
const CHAIN_MEAN: f64 = 0.25;
const CHAIN_SD: f64 = 0.15;

const UNITS: [[f64; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];

fn check(case: &Value, key: &str, got: &[f64], tolerance: f64) {
    assert_close(case, key, got, |want| tolerance * (1.0 + want.abs()));
}

fn points(case: &Value) -> Vec<[f64; 2]> {
    numbers(&case["x"]).into_iter().zip(numbers(&case["y"])).map(Into::into).collect()
}

fn loss(name: &Value, case: &Value, beta: &Value) -> Loss {
    match name.as_str().unwrap() {
        "square" => Loss::Square,
        "huber" => Loss::Huber { delta: number(&case["delta"]) },
        "tube" => Loss::Tube { epsilon: number(&case["eps"]) },
        "soft_tube" => Loss::SoftTube { epsilon: number(&case["eps"]), beta: number(beta) },
        other => panic!("no loss is called {other}"),
    }
}

fn mode(problem: &Problem) -> Vec<f64> {
    let fit = problem.minimise().unwrap();
    assert_eq!(fit.stop, Stop::Converged);
    fit.weights
}

fn check_chain(problem: &Problem, rows: &[Vec<f64>], means: &Value, sds: &Value) {
    let chain = problem.sample(&mode(problem), CHAIN_STEPS, 1).unwrap();
    for (row, (want_mean, want_sd)) in rows.iter().zip(numbers(means).iter().zip(numbers(sds))) {
        let (mean, sd) = chain.along(row);
        assert!((mean - want_mean).abs() <= CHAIN_MEAN * want_sd, "mean {mean}, want {want_mean}");
        assert!((sd - want_sd).abs() <= CHAIN_SD * want_sd, "sd {sd}, want {want_sd}");
    }
}

struct Curve<'a> {
    case: &'a Value,
    basis: Basis,
    points: Vec<[f64; 2]>,
    x_test: Vec<f64>,
}

impl Curve<'_> {
    fn problem(&self, loss: Loss, kappa: f64, settings: &Value) -> Problem {
        Problem::new(&self.basis, &self.points, loss, kappa, number(&settings["lam"]))
    }

    fn at_tests(&self, f: impl Fn(f64) -> f64) -> Vec<f64> {
        self.x_test.iter().copied().map(f).collect()
    }

    fn check_laplace(&self, problem: &Problem, want: &Value, tolerance: f64) {
        let mode = mode(problem);
        let laplace = problem.laplace(&mode).unwrap();
        check(want, "f_test", &self.at_tests(|x| self.basis.value(&mode, x)), tolerance);
        check(want, "f_sd", &self.at_tests(|x| laplace.sd_along(&self.basis.row(x))), tolerance);
        check(want, "log_evidence", &[laplace.log_evidence], tolerance);
    }
}

fn for_each_curve(check: impl Fn(&Curve)) {
    for case in cases(&load("regularised.json")["curves"]) {
        let width = 2_f64.sqrt() * number(&case["width"]);
        let basis = Basis::Bumps { centres: numbers(&case["centres"]), width };
        check(&Curve { case, basis, points: points(case), x_test: numbers(&case["x_test"]) });
    }
}

#[test]
fn minimisers() {
    for_each_curve(|curve @ Curve { case, basis, .. }| {
        for fit in cases(&case["fits"]) {
            let loss = loss(&fit["loss"], case, &case["beta"]);
            let [of_w, of_f, of_risk] = match loss {
                Loss::Square if number(&fit["lam"]) == 0.0 => {
                    [UNPENALISED_WEIGHTS, CLOSED_FORM, CLOSED_FORM]
                }
                Loss::Square => [CLOSED_FORM; 3],
                Loss::Tube { .. } => [TUBE_FIT, TUBE_FIT, TUBE_RISK],
                _ => [NEWTON; 3],
            };
            let problem = curve.problem(loss, 1.0, fit);
            let w = mode(&problem);
            check(fit, "w", &w, of_w);
            check(fit, "f_test", &curve.at_tests(|x| basis.value(&w, x)), of_f);
            check(fit, "risk", &[problem.risk(&w)], of_risk);
        }
    });
}

#[test]
fn splines() {
    for_each_curve(|curve| {
        for want in cases(&curve.case["splines"]) {
            let spline = Spline::fit(&curve.points, number(&want["lam"])).unwrap();
            let fitted: Vec<f64> = curve.points.iter().map(|&[x, _]| spline.value(x)).collect();
            check(want, "fitted", &fitted, CLOSED_FORM);
            check(want, "f_test", &curve.at_tests(|x| spline.value(x)), CLOSED_FORM);
            check(want, "degrees_of_freedom", &[spline.degrees_of_freedom], CLOSED_FORM);
        }
    });
}

#[test]
fn gaussian_posteriors_and_their_type_two_maxima() {
    for_each_curve(|curve| {
        let spectrum = Spectrum::new(&curve.basis, &curve.points);
        for want in cases(&curve.case["gaussian"]) {
            let (lambda, tau) = (number(&want["lam"]), number(&want["tau"]));
            curve.check_laplace(&curve.problem(Loss::Square, tau / 2.0, want), want, CLOSED_FORM);
            check(want, "log_evidence", &[spectrum.at(lambda, tau).log()], CLOSED_FORM);
        }
        let (want, best) = (&curve.case["type2"], spectrum.best(None));
        check(want, "lam", &[best.lambda], BEST_SETTINGS);
        check(want, "tau", &[best.tau], BEST_SETTINGS);
        check(want, "log_evidence", &[best.log()], BEST_EVIDENCE);
    });
}

#[test]
fn huber_posteriors() {
    for_each_curve(|curve| {
        let Some(want) = curve.case.get("huber_posterior") else { return };
        let loss = Loss::Huber { delta: number(&curve.case["delta"]) };
        let problem = curve.problem(loss, number(&want["kappa"]), want);
        curve.check_laplace(&problem, &want["laplace"], NEWTON);
        let rows: Vec<Vec<f64>> = curve.x_test.iter().map(|&x| curve.basis.row(x)).collect();
        check_chain(&problem, &rows, &want["sampled"]["f_test"], &want["sampled"]["f_sd"]);
    });
}

#[test]
fn posteriors_of_lines() {
    for case in cases(&load("regularised.json")["lines"]) {
        for want in cases(&case["posteriors"]) {
            let (loss, kappa) = (loss(&want["loss"], case, &want["beta"]), number(&want["kappa"]));
            check(want, "log_normaliser", &[loss.log_normaliser(kappa)], CLOSED_FORM);
            let problem =
                Problem::new(&Basis::Line, &points(case), loss, kappa, number(&case["lam"]));
            let mode = mode(&problem);

            let laplace = problem.laplace(&mode);
            assert_eq!(laplace.is_none(), want["laplace"].is_null(), "{want}");
            if let Some(laplace) = laplace {
                check(&want["laplace"], "mode", &mode, NEWTON);
                check(&want["laplace"], "sd", &UNITS.map(|unit| laplace.sd_along(&unit)), NEWTON);
                check(&want["laplace"], "log_evidence", &[laplace.log_evidence], NEWTON);
            }

            let (want, exact) =
                (&want["exact"], Quadrature::new(&problem, [mode[0], mode[1]], 301, 10.0));
            assert_close(want, "mean", &exact.mean, |_| QUADRATURE);
            assert_close(want, "sd", &exact.sd, |_| QUADRATURE);
            assert_close(want, "log_evidence", &[exact.log_evidence], |_| QUADRATURE);
            check_chain(&problem, &UNITS.map(Vec::from), &want["mean"], &want["sd"]);
        }
    }
}
