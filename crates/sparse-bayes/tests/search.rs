//! Climbing from both ends finds sparse answers that the greedy climb misses.
#![cfg(test)]

use sparse_bayes::unstable::synthetic::normals;
use sparse_bayes::{Design, Noise, RvmModel, RvmRegression, Stop};

const ROWS: usize = 20;
const COLUMNS: usize = 40;
const TRIALS: u64 = 60;
/// After a bias, these columns have weights of ±1.
const TRUE_COLUMNS: [usize; 8] = [2, 7, 11, 18, 23, 29, 34, 40];

fn problem(seed: u64, bias: f64, noise_sd: f64) -> (Design, Vec<f64>) {
    let mut random = normals(seed);
    let values = [vec![1.0; ROWS], Vec::from_iter(random.by_ref().take(ROWS * COLUMNS))].concat();
    let term = |row: usize, j: usize| {
        values[j * ROWS + row] * if j.is_multiple_of(2) { 1.0 } else { -1.0 }
    };
    let signal =
        (0..ROWS).map(|row| bias + TRUE_COLUMNS.iter().map(|&j| term(row, j)).sum::<f64>());
    let t = signal.zip(random).map(|(signal, noise)| signal + noise_sd * noise).collect();
    (Design::from_columns(ROWS, values).unwrap(), t)
}

/// The model and the steps taken, having checked that the progress never falls.
fn fit((design, t): &(Design, Vec<f64>), noise: Noise, both_ends: bool) -> (RvmModel, usize) {
    let mut machine = RvmRegression::new(design, t, noise).unwrap().from_both_ends(both_ends);
    let (mut done, mut steps) = (0.0, 0);
    while machine.step().is_continue() {
        assert!((done..=1.0).contains(&machine.progress()));
        (done, steps) = (machine.progress(), steps + 1);
    }
    assert_eq!(machine.progress(), 1.0);
    (machine.model(), steps)
}

fn is_recovered(model: &RvmModel) -> bool {
    model.kept().iter().filter(|&&j| j > 0).eq(&TRUE_COLUMNS)
}

#[test]
fn both_ends_recover_most_weights_of_equal_size_and_lose_none() {
    for noise in [Noise::default(), Noise::given(1e-8).unwrap()] {
        for bias in [0.0, 30.0] {
            let (mut by_one, mut by_both) = (0, 0);
            for problem in (0..TRIALS).map(|seed| problem(seed, bias, 0.0)) {
                let [one, both] =
                    [false, true].map(|ends| is_recovered(&fit(&problem, noise, ends).0));
                assert!(both || !one);
                (by_one, by_both) = (by_one + u64::from(one), by_both + u64::from(both));
            }
            assert!(2 * by_both > TRIALS && 2 * by_both > 3 * by_one, "{by_both} and {by_one}");
        }
    }
}

#[test]
fn a_recovery_from_the_empty_model_needs_no_second_climb() {
    let mut recoveries = 0;
    for problem in (0..TRIALS).map(|seed| problem(seed, 0.0, 0.0)) {
        let [one, both] = [false, true].map(|ends| fit(&problem, Noise::default(), ends));
        assert_eq!(is_recovered(&one.0), one.1 == both.1);
        recoveries += usize::from(one.1 == both.1);
    }
    assert!(recoveries > 0);
}

#[test]
fn with_the_noise_given_the_evidence_never_falls_and_often_rises() {
    let (noise, mut risen) = (Noise::given(0.01).unwrap(), 0);
    for problem in (0..TRIALS).map(|seed| problem(seed, 1.0, 0.1)) {
        let [one, both] = [false, true].map(|ends| fit(&problem, noise, ends).0.log_evidence());
        assert!(both >= one);
        risen += u64::from(both > one + 1.0);
    }
    assert!(4 * risen > TRIALS, "{risen}");
}

#[test]
fn a_second_climb_that_is_cut_short_leaves_a_summit() {
    let (noise, mut problems) = (Noise::default(), (0..TRIALS).map(|seed| problem(seed, 0.0, 0.0)));
    let missed = problems.find(|problem| !is_recovered(&fit(problem, noise, false).0)).unwrap();
    let [(first, least), (_, most)] = [false, true].map(|ends| fit(&missed, noise, ends));
    for steps in (least..most).step_by(7) {
        let machine = RvmRegression::new(&missed.0, &missed.1, noise).unwrap();
        let mut machine = machine.from_both_ends(true).step_limit(steps);
        assert_ne!(machine.run(), Stop::StepLimit);
        assert!(machine.model().log_evidence() >= first.log_evidence());
    }
}
