//! The cases of `rvm.json`, which uses precisions and the kernel `exp(−|x − x′|²/(2 width²))`.

use serde_json::Value;
use sparse_bayes::{
    Design, Method, Move, MoveKind, Noise, Prior, RvmClassifier, RvmRegression, Sbl, SblOptions,
    Stop, VariationalOptions, VariationalRvm,
};

use crate::{assert_close, cases, load, number, numbers};

/// Times `1 + |want|`.
const TOLERANCE: f64 = 1e-6;
/// The most that one move may still gain after optimising.
const LEFT_TO_GAIN: f64 = 1e-3;
/// How far an optimiser that always takes the best move may end below the reference's own.
const BEST_MOVE_FIRST_SLACK: f64 = 1.0;
/// Beyond this many variational sweeps, rounding has had time to grow to `LATE_TOLERANCE`.
const EARLY_SWEEPS: usize = 100;
const LATE_TOLERANCE: f64 = 1e-3;

fn assert_matches(case: &Value, key: &str, got: impl IntoIterator<Item = f64>) {
    assert_close(case, key, &Vec::from_iter(got), |want| TOLERANCE * (1.0 + want.abs()));
}

/// The rows of the design at the points listed under `key`.
fn rows(case: &Value, key: &str) -> Vec<Vec<f64>> {
    let centres: Vec<_> = cases(&case["x"]).iter().map(numbers).collect();
    let spread = 2.0 * number(&case["width"]).powi(2);
    let row = |x: Vec<f64>| {
        let distance = |c: &Vec<f64>| x.iter().zip(c).map(|(x, c)| (x - c).powi(2)).sum::<f64>();
        std::iter::once(1.0).chain(centres.iter().map(|c| (-distance(c) / spread).exp())).collect()
    };
    cases(&case[key]).iter().map(numbers).map(row).collect()
}

fn design(case: &Value) -> Design {
    let rows = rows(case, "x");
    Design::from_fn(rows.len(), rows.len() + 1, |i, j| rows[i][j]).unwrap()
}

/// The listed columns, and every column's `γ`.
fn given_gamma(given: &Value, columns: usize) -> (Vec<usize>, Vec<f64>) {
    let active: Vec<usize> = numbers(&given["active"]).into_iter().map(|j| j as usize).collect();
    let mut gamma = vec![0.0; columns];
    active.iter().zip(numbers(&given["alpha"])).for_each(|(&j, alpha)| gamma[j] = 1.0 / alpha);
    (active, gamma)
}

fn given_noise(case: &Value) -> Noise {
    Noise::given(1.0 / number(&case["given"]["tau"])).unwrap()
}

fn gain(best: Option<Move>) -> f64 {
    best.map_or(0.0, |best| best.gain)
}

/// Every column's `s`, `q` and gain, and which move is best.
fn assert_moves(given: &Value, factors: &[(f64, f64)], moves: &[Option<Move>]) {
    assert_matches(given, "s", factors.iter().map(|factors| factors.0));
    assert_matches(given, "q", factors.iter().map(|factors| factors.1));
    assert_matches(given, "gain", moves.iter().copied().map(gain));
    let best = moves.iter().flatten().max_by(|x, y| x.gain.total_cmp(&y.gain)).unwrap();
    let kind = match given["best_move"]["action"].as_str().unwrap() {
        "add" => MoveKind::Add,
        "delete" => MoveKind::Delete,
        _ => MoveKind::Reestimate,
    };
    let column = number(&given["best_move"]["column"]) as usize;
    assert_eq!((best.kind, best.column), (kind, Some(column)));
}

fn assert_optimised(want: &Value, log_evidence: f64, kept: usize, best_move_first: bool) {
    assert!(log_evidence >= number(&want["at_least"]), "{log_evidence} for {want}");
    assert!(kept as f64 <= number(&want["at_most_columns"]), "{kept} columns for {want}");
    let greedy = number(&want["best_move_first"]["log_evidence"]) - BEST_MOVE_FIRST_SLACK;
    assert!(!best_move_first || log_evidence >= greedy, "{log_evidence} for {want}");
}

#[test]
fn regression_at_given_variances() {
    for case in cases(&load("rvm.json")["regression"]) {
        let (design, given) = (design(case), &case["given"]);
        let (active, gamma) = given_gamma(given, design.columns());
        let options = SblOptions::default().noise(given_noise(case)).start(&gamma);
        let learner = Sbl::new(&design, &numbers(&case["y"]), options).unwrap();
        assert_matches(given, "log_evidence", [learner.objective()]);
        assert_matches(given, "mean", active.iter().map(|&j| learner.mean()[j]));
        let pairs = active.iter().flat_map(|&i| active.iter().map(move |&j| (i, j)));
        assert_matches(given, "covariance", pairs.map(|(i, j)| learner.covariance(i, j)));
        let tests = rows(case, "x_test");
        let predictions = tests.iter().map(|row| learner.predict(|j| row[j]));
        assert_matches(given, "f_test", predictions.clone().map(|p| p.mean));
        assert_matches(given, "f_sd", predictions.map(|p| p.function_variance.sqrt()));
        let (factors, moves): (Vec<_>, Vec<_>) = (0..design.columns())
            .map(|j| (learner.sparsity_and_quality(j).unwrap(), learner.best_move(j)))
            .unzip();
        assert_moves(given, &factors, &moves);
    }
}

#[test]
fn regression_optimised() {
    for case in cases(&load("rvm.json")["regression"]) {
        let (design, t) = (design(case), numbers(&case["y"]));
        let runs = [("optimised", given_noise(case)), ("optimised_with_noise", Noise::default())];
        for (want, noise) in runs.iter().filter_map(|(key, noise)| Some((case.get(key)?, *noise))) {
            let mut machine = RvmRegression::new(&design, &t, noise).unwrap();
            assert_eq!(machine.run(), Stop::Converged);
            let model = machine.model();
            assert_optimised(want, model.log_evidence(), model.kept().len(), true);
            for method in [Method::Sequential, Method::MacKay, Method::Em] {
                let options = SblOptions::default().noise(noise).method(method);
                let mut learner = Sbl::new(&design, &t, options).unwrap();
                assert_eq!(learner.run(), Stop::Converged, "{method:?}");
                let kept = learner.gamma().iter().filter(|&&gamma| gamma > 0.0).count();
                assert_optimised(want, learner.objective(), kept, method == Method::Sequential);
                assert!((0..design.columns()).all(|j| gain(learner.best_move(j)) <= LEFT_TO_GAIN));
            }
        }
    }
}

fn labels(case: &Value) -> Vec<bool> {
    numbers(&case["y"]).into_iter().map(|y| y == 1.0).collect()
}

#[test]
fn classification_at_given_variances() {
    for case in cases(&load("rvm.json")["classification"]) {
        let (design, given) = (design(case), &case["given"]);
        let (active, gamma) = given_gamma(given, design.columns());
        let machine = RvmClassifier::starting_at(&design, &labels(case), &gamma).unwrap();
        let model = &machine.model();
        assert_matches(given, "log_evidence", [model.log_evidence()]);
        assert_matches(given, "mean", active.iter().map(|&j| model.weights()[j]));
        let pairs = active.iter().flat_map(|&i| active.iter().map(move |&j| (i, j)));
        assert_matches(given, "covariance", pairs.map(|(i, j)| model.covariance(i, j)));
        let tests = rows(case, "x_test");
        let predictions = tests.iter().map(|row| model.predict(|j| row[j]));
        assert_matches(given, "f_test", predictions.clone().map(|p| p.mean));
        assert_matches(given, "f_sd", predictions.map(|p| p.function_variance.sqrt()));
        let (factors, moves): (Vec<_>, Vec<_>) = (0..design.columns())
            .map(|j| (machine.sparsity_and_quality(j).unwrap(), machine.best_move(j)))
            .unzip();
        assert_moves(given, &factors, &moves);
    }
}

#[test]
fn classification_optimised() {
    for case in cases(&load("rvm.json")["classification"]) {
        let Some(want) = case.get("optimised") else { continue };
        let design = design(case);
        let mut machine = RvmClassifier::new(&design, &labels(case)).unwrap();
        assert_eq!(machine.run(), Stop::Converged);
        let model = machine.model();
        assert_optimised(want, model.log_evidence(), model.kept().len(), true);
        assert!((0..design.columns()).all(|j| gain(machine.best_move(j)) <= LEFT_TO_GAIN));
    }
}

fn assert_sweeps(case: &Value, start: impl Fn(&[f64], VariationalOptions) -> VariationalRvm) {
    let Some(variational) = case.get("variational") else { return };
    let (hyper, tests) = (numbers(&variational["hyper"]), rows(case, "x_test"));
    let prior = Prior::new(hyper[0], hyper[1]).unwrap();
    let options = VariationalOptions::default().prior(prior).first_gamma(1.0);
    let mut machine = start(&hyper, options.sweeps(usize::MAX));
    for want in cases(&variational["after"]) {
        let sweeps = number(&want["sweeps"]) as usize;
        while machine.sweeps() < sweeps {
            assert!(machine.step().is_continue());
        }
        let model = machine.model();
        assert_matches(want, "bound", [model.log_evidence()]);
        let tolerance = if sweeps <= EARLY_SWEEPS { TOLERANCE } else { LATE_TOLERANCE };
        let allowed = |want: f64| tolerance * (1.0 + want.abs());
        let means: Vec<f64> = tests.iter().map(|row| model.predict(|j| row[j]).mean).collect();
        assert_close(want, "f_test", &means, allowed);
        if let Some(noise_variance) = model.noise_variance() {
            assert_close(want, "tau", &[1.0 / noise_variance], allowed);
        }
        assert_close(want, "relevant", &[model.kept().len() as f64], |_| 1.0);
    }
}

#[test]
fn variational_regression() {
    for case in cases(&load("rvm.json")["regression"]) {
        assert_sweeps(case, |hyper, options| {
            let options = options
                .noise(Noise::learned(hyper[2], hyper[3]).unwrap())
                .first_noise_variance(1.0 / number(&case["given"]["tau"]));
            VariationalRvm::regression(&design(case), &numbers(&case["y"]), options).unwrap()
        });
    }
}

#[test]
fn variational_classification() {
    for case in cases(&load("rvm.json")["classification"]) {
        assert_sweeps(case, |_, options| {
            VariationalRvm::classification(&design(case), &labels(case), options).unwrap()
        });
    }
}
