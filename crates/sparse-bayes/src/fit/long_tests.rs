//! Fits that keep many vectors, run on several threads, or are stopped early.

use super::*;
use crate::Estimate;
use crate::learners::design::Design;
use crate::learners::kernel::gaussian;
use crate::numerics::synthetic::normals;
use crate::{Noise, RvmClassifier, RvmRegression, Sbl, SblOptions, Stop};

const INPUTS: usize = 4;

fn smooth(x: &[f64]) -> f64 {
    (2.0 * x[0]).sin() + x[1] * x[2] + (x[3] * x[3]).cos()
}

fn numbers(rows: usize, noise_sd: f64, seed: u64) -> Dataset {
    let x = Vec::from_iter(normals(seed).take(rows * INPUTS).map(f64::tanh));
    let t =
        x.chunks(INPUTS).zip(normals(seed + 1)).map(|(x, z)| smooth(x) + noise_sd * z).collect();
    Dataset::regression(x, INPUTS, t).unwrap()
}

fn classes(rows: usize, count: usize) -> Dataset {
    let data = numbers(rows, 0.1, 5);
    let class = |t: &f64| ((t + 9.0) as usize % count).to_string();
    let labels = Vec::from_iter(data.targets().iter().map(class));
    Dataset::classification(data.inputs().to_vec(), INPUTS, &labels).unwrap()
}

fn design(data: &Dataset, width: f64) -> Design {
    let entry = |i, j: usize| {
        j.checked_sub(1).map_or(1.0, |j| gaussian(data.input(i), data.input(j), width))
    };
    Design::from_fn(data.rows(), data.rows() + 1, entry).unwrap()
}

fn steps(mut step: impl FnMut() -> ControlFlow<Stop>) -> usize {
    (0..).take_while(|_| step().is_continue()).count()
}

#[test]
fn a_crowded_regression_needs_under_half_the_textbooks_steps_and_ends_about_as_high() {
    for (noise_sd, width) in [(0.01, 1.0), (0.1, 0.5)] {
        let data = numbers(300, noise_sd, 1);
        let design = design(&data, width);
        let mut machine = RvmRegression::new(&design, data.targets(), Noise::default()).unwrap();
        let mut textbook = Sbl::new(&design, data.targets(), SblOptions::default()).unwrap();
        let (ours, its) = (steps(|| machine.step()), steps(|| textbook.step()));
        let model = machine.model();
        assert!(
            model.kept().len() >= 80 && 2 * ours < its,
            "{} kept, {ours} of {its}",
            model.kept().len()
        );
        assert!(model.log_evidence() > textbook.objective() - 0.02 * 300.0);
    }
}

#[test]
fn a_crowded_model_has_the_evidence_and_weights_of_its_own_variances() {
    let data = numbers(300, 0.001, 1);
    let design = design(&data, 1.2);
    let mut machine = RvmRegression::new(&design, data.targets(), Noise::default()).unwrap();
    machine.run();
    let model = machine.model();
    assert!(model.kept().len() >= 80);
    // By the singular values of ΦΓ^½, which nearly parallel columns do not upset.
    let (kept, noise) = (model.kept(), model.noise_variance().unwrap());
    let entry = |i, k: usize| {
        design.unit(kept[k])[i] * design.length(kept[k]) * model.gamma(kept[k]).sqrt()
    };
    let svd = nalgebra::DMatrix::from_fn(300, kept.len(), entry).svd(true, false);
    let (axes, t) = (svd.u.unwrap(), nalgebra::DVector::from_row_slice(data.targets()));
    let (along, variances) = (axes.tr_mul(&t), svd.singular_values.map(|s| s * s + noise));
    let misfit =
        along.dot(&along.component_div(&variances)) + (t - &axes * &along).norm_squared() / noise;
    let log_volume = variances.map(f64::ln).sum() + (300 - kept.len()) as f64 * noise.ln();
    let want = -(300.0 * crate::numerics::LN_TAU + log_volume + misfit) / 2.0;
    assert!((model.log_evidence() - want).abs() < 1e-4, "{} for {want}", model.log_evidence());
}

#[test]
fn clean_data_fit_better_than_noisy_data_and_than_the_svm() {
    let test = numbers(300, 0.0, 3);
    let error = |noise_sd, model| {
        let options = FitOptions::default().model(model).width(1.5).tune_svm(false);
        Fit::new(&numbers(400, noise_sd, 1), options).unwrap().run().unwrap().error(&test).unwrap()
    };
    let errors = [0.3, 0.03, 0.0].map(|noise_sd| error(noise_sd, Model::Rvm));
    assert!(errors.is_sorted_by(|noisier, cleaner| noisier > cleaner), "{errors:?}");
    assert!(10.0 * errors[2] < error(0.0, Model::Svm));
}

#[test]
fn a_crowded_classifier_ends_where_no_move_gains() {
    let data = classes(300, 2);
    let labels = Vec::from_iter(data.labels().iter().map(|&label| label == 0));
    let mut machine = RvmClassifier::new(&design(&data, 0.3), &labels).unwrap();
    let taken = steps(|| machine.step());
    let kept = machine.model().kept().len();
    assert!(kept >= 40 && taken < 4 * kept, "{kept} kept in {taken} steps");
    assert_eq!(machine.run(), Stop::Converged);
    assert!((0..=300).filter_map(|j| machine.best_move(j)).all(|best| best.gain <= 1e-3));
}

#[test]
fn batches_do_not_add_and_delete_the_same_columns_for_ever() {
    for seed in 0..6 {
        let x = Vec::from_iter(normals(seed).take(2 * 400).map(f64::tanh));
        let squares =
            Vec::from_iter(x.chunks(2).map(|x| (12.0 * x[0]).sin() * (12.0 * x[1]).sin()));
        let labels = Vec::from_iter(squares.iter().map(|&square| square > 0.0));
        let design = design(&Dataset::regression(x, 2, squares).unwrap(), 0.12);
        let mut machine = RvmClassifier::new(&design, &labels).unwrap().step_limit(2000);
        assert_eq!(machine.run(), Stop::Converged);
        assert!(machine.kept().len() >= 40);
    }
}

#[test]
fn the_number_of_threads_changes_no_digit() {
    for (data, model) in [
        (numbers(90, 0.1, 1), Model::Rvm),
        (classes(70, 3), Model::Rvm),
        (classes(90, 3), Model::Svm),
    ] {
        let start = || Fit::new(&data, FitOptions::default().model(model).tune_svm(true)).unwrap();
        let mut alone = start();
        let want =
            std::iter::repeat_with(|| alone.step()).find_map(ControlFlow::break_value).unwrap();
        for threads in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(format!("{:?}", pool.install(|| start().run())), format!("{want:?}"));
        }
    }
}

#[test]
fn a_fit_stopped_at_any_step_keeps_what_it_said_that_it_held() {
    let kernel = FitOptions::default().width(1.0);
    for (data, options) in [
        (numbers(200, 0.001, 1), kernel),
        (classes(60, 3), kernel),
        (classes(60, 3), kernel.model(Model::Svm)),
        (numbers(20, 0.1, 1), kernel.model(Model::Variational)),
        (numbers(40, 0.1, 1), kernel.basis(Basis::Columns).prior(0.1, 0.1)),
    ] {
        let (mut fit, mut stops) = (Fit::new(&data, options).unwrap(), 0);
        while fit.step().is_continue() {
            let model = fit.interrupted();
            assert_eq!(fit.status().map(|it| it.held), model.as_ref().map(FittedModel::vectors));
            let Some(model) = model else { continue };
            assert_eq!(model.stop(), Stop::Interrupted);
            let Estimate { value, sd, .. } = model.predict(data.input(0)).unwrap();
            assert!([value].into_iter().chain(sd).chain(model.log_evidence()).all(f64::is_finite));
            stops += 1;
        }
        assert!(stops > 0);
    }
}
