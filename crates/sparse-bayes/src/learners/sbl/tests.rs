use proptest::prelude::*;

use super::*;
use crate::Prior;
use crate::numerics::synthetic::{noisy_sinc, sinc};
use crate::strategies::{decades, kernel_design, seeded};

const METHODS: [Method; 3] = [Method::Em, Method::MacKay, Method::Sequential];

fn sinc_problem(points: usize, seed: u64) -> (Design, Vec<f64>) {
    let (x, t) = noisy_sinc(points, 0.1, seed);
    (kernel_design(&x, 3.0), t)
}

fn options(method: Method, [a, b, c, d]: [f64; 4]) -> SblOptions {
    let (prior, noise) = (Prior::new(a, b).unwrap(), Noise::learned(c, d).unwrap());
    SblOptions::default().method(method).prior(prior).noise(noise)
}

fn fitted(design: &Design, t: &[f64], options: SblOptions) -> Sbl {
    let mut learner = Sbl::new(design, t, options).unwrap();
    learner.run();
    learner
}

/// Eq. 22 from the `N × N` covariance of the targets, sharing nothing with the learner.
fn dense_objective(design: &Design, t: &[f64], learner: &Sbl, [a, b, c, d]: [f64; 4]) -> f64 {
    use nalgebra::{DMatrix, DVector};
    let (rows, gamma, noise) = (t.len(), learner.gamma(), learner.noise_variance());
    let root = DMatrix::from_fn(rows, gamma.len(), |i, j| {
        design.unit(j)[i] * design.length(j) * gamma[j].sqrt()
    });
    let covariance = &root * root.transpose() + DMatrix::identity(rows, rows) * noise;
    let (factor, t) = (covariance.cholesky().unwrap(), DVector::from_column_slice(t));
    let misfit = t.dot(&factor.solve(&t));
    let hyper: f64 = gamma.iter().filter(|&&g| g > 0.0).map(|g| b / g + a * g.ln()).sum();
    -(rows as f64 * crate::numerics::LN_TAU + factor.ln_determinant() + misfit) / 2.0
        - (hyper + d / noise + c * noise.ln())
}

#[test]
fn every_move_gains_what_it_says_and_only_mackay_may_lose() {
    let (design, t) = sinc_problem(30, 1);
    for hyper in [[0.0; 4], [1e-4; 4], [1.0, 0.1, 2.0, 0.05], [0.0, 1e-9, 0.0, 0.0]] {
        for method in METHODS {
            let options = options(method, hyper).step_limit(300);
            let mut learner = Sbl::new(&design, &t, options).unwrap();
            let mut before = dense_objective(&design, &t, &learner, hyper);
            while learner.step().is_continue() {
                let (made, after) =
                    (learner.last_move().unwrap(), dense_objective(&design, &t, &learner, hyper));
                let rounding = 1e-9 * (1.0 + after.abs());
                assert!((after - before - made.gain).abs() < rounding, "{hyper:?} {made:?}");
                assert!((after - learner.objective()).abs() < rounding, "{hyper:?} {made:?}");
                assert!(method == Method::MacKay || after > before - rounding, "{made:?}");
                before = after;
            }
        }
    }
}

#[test]
fn the_noisy_sinc_keeps_a_few_kernels_and_exactly_those_that_pass_the_test() {
    for (seed, method) in (0..8).flat_map(|seed| METHODS.map(|method| (seed, method))) {
        let (x, t) = noisy_sinc(100, 0.1, seed);
        let learner = fitted(&kernel_design(&x, 3.0), &t, options(method, [0.0; 4]));
        let case = format!("seed {seed}, {method:?}, {} steps", learner.steps());
        assert_eq!(learner.stop(), Some(Stop::Converged), "{case}");
        let gamma = learner.gamma();
        let kernels = gamma[1..].iter().filter(|&&gamma| gamma > 0.0).count();
        assert!((3..=10).contains(&kernels), "{kernels} kernels, {case}");
        assert!((0.07..0.13).contains(&learner.noise_variance().sqrt()), "{case}");
        for (j, &gamma) in gamma.iter().enumerate() {
            let (s, q) = learner.sparsity_and_quality(j).unwrap();
            assert!(gamma == 0.0 || q * q > s, "{case}");
            assert!(learner.best_move(j).is_none_or(|best| best.gain <= moves::MIN_GAIN), "{case}");
        }
        let kernel = |at: f64, j: usize| (-((at - x[j]) / 3.0).powi(2)).exp();
        let fit = |at| learner.predict(|j| if j == 0 { 1.0 } else { kernel(at, j - 1) }).mean;
        let squares: f64 = x.iter().map(|&at| (fit(at) - sinc(at)).powi(2)).sum();
        assert!((squares / 100.0).sqrt() < 0.07, "{case}");
    }
}

#[test]
fn extreme_hyperparameters_give_finite_answers_and_no_zero_at_positive_b() {
    let (design, t) = sinc_problem(20, 2);
    let values = [0.0, 1e-15, 1.0, 1e15];
    for (code, method) in (0..256).flat_map(|code| METHODS.map(|method| (code, method))) {
        let hyper = [0, 2, 4, 6].map(|shift| values[code >> shift & 3]);
        let learner = fitted(&design, &t, options(method, hyper).step_limit(200));
        let unbounded = hyper[1] == 0.0 && hyper[0] > 0.0;
        let case = format!("{method:?} {hyper:?}");
        assert_eq!(learner.stop() == Some(Stop::Unbounded), unbounded, "{case}");
        assert!(unbounded || learner.objective().is_finite(), "{case}");
        let Prediction { mean, variance, .. } = learner.predict(|_| 0.5);
        let all = [learner.gamma(), learner.mean(), vec![mean, variance]].concat();
        assert!(all.iter().all(|value| value.is_finite()), "{case}");
        assert!(hyper[1] == 0.0 || learner.gamma().iter().all(|&gamma| gamma > 0.0), "{case}");
    }
}

#[test]
fn a_perfect_fit_stops_at_the_noise_floor() {
    let design = Design::from_fn(10, 3, |i, j| (i as f64).powi(j as i32)).unwrap();
    let line: Vec<f64> = (0..10).map(|i| 2.0 * f64::from(i)).collect();
    for method in METHODS {
        for (t, mean) in [(&line, [0.0, 2.0, 0.0]), (&vec![4.2; 10], [4.2, 0.0, 0.0])] {
            let learner = fitted(&design, t, options(method, [0.0; 4]));
            assert_eq!(learner.stop(), Some(Stop::NoiseFloor), "{method:?}");
            assert!(learner.mean().iter().zip(mean).all(|(got, want)| (got - want).abs() < 1e-6));
        }
    }
}

#[test]
fn bad_input_is_refused() {
    let design = Design::from_columns(2, vec![1.0, 2.0]).unwrap();
    let refusal = |t: &[f64], options| Sbl::new(&design, t, options).unwrap_err().to_string();
    let dense = || options(Method::Em, [1.0; 4]);
    assert_eq!(refusal(&[1.0], dense()), "the design has 2 rows but 1 targets");
    assert!(refusal(&[1.0, f64::NAN], dense()).starts_with("a target must be"));
    assert!(refusal(&[1.0, 2.0], dense().start(&[0.0])).starts_with("gamma must be"));
    assert!(refusal(&[1.0, 2.0], dense().start(&[])).contains("0 gammas"));
    assert!(
        refusal(&[1.0, 2.0], options(Method::Em, [0.0, 1e200, 0.0, 0.0])).starts_with("b must")
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_change_of_units_only_rescales_the_answer(
        seed in 0..1000_u64,
        method in prop::sample::select(&METHODS),
        epsilon in prop::sample::select(&[0.0, 1e-3]),
        [t_unit, phi_unit] in [decades(-9, 9), decades(-9, 9)],
    ) {
        let (design, t) = sinc_problem(20, seed);
        let plain = fitted(&design, &t, options(method, [epsilon; 4]));
        let w_unit = t_unit / phi_unit;
        let entry = |i: usize, j: usize| design.unit(j)[i] * design.length(j) * phi_unit;
        let scaled = fitted(
            &Design::from_fn(20, 21, entry).unwrap(),
            &t.iter().map(|t| t * t_unit).collect::<Vec<_>>(),
            options(method, [1.0, w_unit.powi(2), 1.0, t_unit.powi(2)].map(|unit| unit * epsilon)),
        );
        for (plain, scaled) in plain.mean().into_iter().zip(scaled.mean()) {
            prop_assert_eq!(plain == 0.0, scaled == 0.0);
            prop_assert!((scaled / w_unit - plain).abs() < 1e-6);
        }
        prop_assert!((scaled.noise_variance() / t_unit.powi(2) / plain.noise_variance() - 1.0).abs() < 1e-6);
    }
}
