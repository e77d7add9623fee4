//! What must hold for any small table, however awkward.

use proptest::prelude::*;

use super::*;
use crate::numerics::synthetic::{noisy_sinc, normals, sinc};
use crate::strategies::{decades, kernel_design, seeded};
use crate::{Design, Error, Noise, Stop};

/// Far more than a small table needs, and well under a second's worth.
const STEPS: usize = 10_000;

fn regress(design: &Design, t: &[f64]) -> RvmModel {
    let mut machine = RvmRegression::new(design, t, Noise::default()).unwrap().step_limit(STEPS);
    let mut done = 0.0;
    while machine.step().is_continue() {
        assert!((done..=1.0).contains(&machine.progress()));
        done = machine.progress();
    }
    assert_ne!(machine.run(), Stop::StepLimit);
    machine.model()
}

fn classify(design: &Design, labels: &[bool]) -> RvmModel {
    let mut machine = RvmClassifier::new(design, labels).unwrap().step_limit(STEPS);
    assert_eq!(machine.run(), Stop::Converged);
    machine.model()
}

fn entry(design: &Design, i: usize, j: usize) -> f64 {
    design.unit(j)[i] * design.length(j)
}

/// The means at the design's own rows, having checked that all the model shows is finite.
fn fitted(model: &RvmModel, design: &Design) -> Vec<f64> {
    assert!(model.log_evidence().is_finite() && model.weights().iter().all(|w| w.is_finite()));
    let predictions = (0..design.rows()).map(|i| model.predict(|j| entry(design, i, j)));
    let checked = predictions.inspect(|p| assert!(p.mean.is_finite() && p.variance.is_finite()));
    checked.map(|prediction| prediction.mean).collect()
}

fn rms(errors: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = errors.len() as f64;
    (errors.map(|error| error * error).sum::<f64>() / count).sqrt()
}

/// Whole numbers bring ties, repeats and constants; the others are in general position.
fn values(count: usize) -> impl Strategy<Value = Vec<f64>> {
    let whole = |most: i32| prop::collection::vec((0..=most).prop_map(f64::from), count);
    prop_oneof![1 => whole(0), 2 => whole(1), 2 => whole(4), 5 => prop::collection::vec(-3.0..3.0, count)]
}

/// A design with a bias, of kernels of any width or of plain columns, and its targets.
fn table() -> impl Strategy<Value = (Design, Vec<f64>)> {
    (1..25_usize, 1..30_usize).prop_flat_map(|(rows, columns)| {
        let kernels = (values(rows), decades(-3, 4)).prop_map(|(x, r)| kernel_design(&x, r));
        let plain = prop::collection::vec(values(rows), columns).prop_map(move |columns| {
            Design::from_columns(rows, [vec![1.0; rows], columns.concat()].concat()).unwrap()
        });
        (prop_oneof![kernels, plain], values(rows))
    })
}

fn two_classes() -> impl Strategy<Value = (Design, Vec<bool>)> {
    let labelled =
        table().prop_map(|(design, t)| (design, t.iter().map(|&t| t > 0.5).collect::<Vec<_>>()));
    labelled
        .prop_filter("two classes", |(_, labels)| labels.contains(&true) && labels.contains(&false))
}

/// Each column in units of its own.
fn in_other_units(design: &Design, seed: u64) -> Design {
    let units: Vec<f64> =
        normals(seed).take(design.columns()).map(|z| z * 1e3_f64.powf(z)).collect();
    Design::from_fn(design.rows(), design.columns(), |i, j| entry(design, i, j) * units[j]).unwrap()
}

fn assert_same_fit(one: &[f64], other: impl IntoIterator<Item = f64>) {
    let largest = one.iter().fold(0.0, |largest, value| value.abs().max(largest));
    for (one, other) in one.iter().zip(other) {
        assert!((one - other).abs() <= 1e-6 * largest, "{one} against {other}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn regression_ends_finite_and_units_do_not_matter((design, t) in table(), unit in decades(-9, 9), seed: u64) {
        let (other, scaled) = (in_other_units(&design, seed), Vec::from_iter(t.iter().map(|t| t * unit)));
        let (model, rescaled) = (regress(&design, &t), regress(&other, &scaled));
        prop_assert_eq!(model.kept(), rescaled.kept());
        assert_same_fit(&fitted(&model, &design), fitted(&rescaled, &other).iter().map(|f| f / unit));
    }

    #[test]
    fn classification_ends_finite_and_units_do_not_matter((design, labels) in two_classes(), seed: u64) {
        let other = in_other_units(&design, seed);
        let (model, rescaled) = (classify(&design, &labels), classify(&other, &labels));
        prop_assert_eq!(model.kept(), rescaled.kept());
        assert_same_fit(&fitted(&model, &design), fitted(&rescaled, &other));
    }

    #[test]
    fn swapping_the_classes_only_flips_the_signs((design, labels) in two_classes()) {
        let swapped = classify(&design, &Vec::from_iter(labels.iter().map(|label| !label)));
        let flipped: Vec<f64> = swapped.weights().iter().map(|w| -w).collect();
        prop_assert_eq!(classify(&design, &labels).weights().to_vec(), flipped);
    }

    #[test]
    fn proportional_and_zero_columns_change_nothing((design, t) in table()) {
        let columns = design.columns();
        let copy = |i, j| entry(&design, i, j % columns) * [1.0, -2.5, 0.0][j / columns];
        let padded = Design::from_fn(design.rows(), 3 * columns, copy).unwrap();
        let (model, with_copies) = (regress(&design, &t), regress(&padded, &t));
        prop_assert_eq!(model.kept(), with_copies.kept());
        assert_same_fit(&fitted(&model, &design), fitted(&with_copies, &padded));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_large_offset_costs_no_accuracy(seed: u64, offset in decades(1, 12)) {
        let (x, t) = noisy_sinc(100, 0.1, seed);
        let design = kernel_design(&x, 3.0);
        let model = regress(&design, &Vec::from_iter(t.iter().map(|t| t + offset)));
        let fit = fitted(&model, &design);
        prop_assert!(rms(fit.iter().zip(&x).map(|(f, &x)| f - offset - sinc(x))) < 0.07);
        prop_assert!((0.07..0.13).contains(&model.noise_variance().unwrap().sqrt()));
    }

    #[test]
    fn identical_rows_are_one_relevance_vector(seed: u64) {
        let (x, t) = noisy_sinc(40, 0.1, seed);
        let model = regress(&kernel_design(&x.repeat(2), 3.0), &t.repeat(2));
        prop_assert!(model.kept().iter().all(|&column| column <= x.len()));
    }

    #[test]
    fn no_variational_sweep_lowers_the_bound((design, labels) in two_classes(), t in values(25)) {
        let (options, t) = (VariationalOptions::default().sweeps(50), &t[..labels.len()]);
        for machine in [
            VariationalRvm::regression(&design, t, options.clone()),
            VariationalRvm::regression(&design, t, options.clone().noise(Noise::given(0.3).unwrap())),
            VariationalRvm::classification(&design, &labels, options),
        ] {
            let mut machine = machine.unwrap();
            let mut before = machine.model().log_evidence();
            while machine.step().is_continue() {
                let after = machine.model().log_evidence();
                prop_assert!(after >= before - 1e-9 * (1.0 + before.abs()));
                before = after;
            }
            fitted(&machine.model(), &design);
        }
    }
}

#[test]
fn a_model_with_nothing_kept_still_predicts() {
    let x = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0];
    let design = kernel_design(&x, 30.0);
    let zigzag = regress(&design, &[1.0, -1.0, 1.0, -1.0, 1.0, -1.0]);
    let undecided = classify(&design, &[true, false, true, false, true, false]);
    assert!(zigzag.kept().is_empty() && undecided.kept().is_empty());
    let prediction = zigzag.predict(|_| 1.0);
    assert!(prediction.mean == 0.0 && (prediction.variance - 1.0).abs() < 1e-12);
    assert_eq!(undecided.predict(|_| 1.0).probability(), 0.5);
}

#[test]
fn columns_that_are_far_from_parallel_cost_no_attempts() {
    let design = Design::from_columns(100, normals(1).take(100 * 40).collect()).unwrap();
    let t = Vec::from_iter(normals(2).zip(design.unit(3)).map(|(z, x)| x + 0.01 * z));
    let steps = |attempts| {
        let mut machine =
            RvmRegression::new(&design, &t, Noise::default()).unwrap().attempts(attempts);
        (0..).take_while(|_| machine.step().is_continue()).count()
    };
    assert_eq!(steps(8), steps(0));
}

#[test]
fn wide_kernels_do_not_stall_the_fit() {
    let (x, t) = noisy_sinc(200, 0.02, 0);
    let design = kernel_design(&x, 7.0);
    let fit = fitted(&regress(&design, &t), &design);
    assert!(rms(fit.iter().zip(&x).map(|(f, &x)| f - sinc(x))) < 0.02);
}

#[test]
fn a_classifier_that_works_from_a_shortlist_leaves_no_column_anything_to_gain() {
    let x: Vec<f64> = normals(1).take(400).collect();
    let labels: Vec<bool> =
        x.iter().zip(normals(2)).map(|(x, z)| (3.0 * x).sin() > 0.5 * z).collect();
    let mut machine = RvmClassifier::new(&kernel_design(&x, 0.5), &labels).unwrap();
    assert_eq!(machine.run(), Stop::Converged);
    assert!((3..=10).contains(&machine.model().kept().len()));
    assert!((0..=400).filter_map(|j| machine.best_move(j)).all(|best| best.gain <= 1e-3));
}

#[test]
fn one_class_and_too_many_columns_are_refused() {
    let wide = Design::from_fn(2, 1002, |i, j| (i + j) as f64).unwrap();
    assert_eq!(RvmClassifier::new(&wide, &[true, true]).unwrap_err(), Error::OneClass);
    let refusal = VariationalRvm::regression(&wide, &[1.0, 2.0], VariationalOptions::default());
    assert!(refusal.unwrap_err().to_string().contains("at most 10000 rows and 1001 columns"));
}
