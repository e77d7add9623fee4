use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::error::Counted;
use crate::learners::stop::Stop;
use crate::notes::Remedy;
use crate::numerics::synthetic::{noisy_sinc, normals, sinc};

const MODELS: [Model; 3] = [Model::Rvm, Model::Variational, Model::Svm];
/// Stands in for a limit on time.
const STEP_LIMIT: usize = 1_000_000;
/// Relative to the largest fitted value.
const UNIT_TOLERANCE: f64 = 1e-6;

fn fit(data: &Dataset, options: FitOptions) -> FittedModel {
    let (mut fit, mut done) = (Fit::new(data, options).unwrap(), 0.0);
    for _ in 0..STEP_LIMIT {
        match fit.step() {
            ControlFlow::Continue(share) if (done..=1.0).contains(&share) => done = share,
            ControlFlow::Continue(share) => panic!("progress went from {done} to {share}"),
            ControlFlow::Break(model) => return model.unwrap(),
        }
    }
    panic!("the fit did not end");
}

fn fitted(model: &FittedModel, data: &Dataset) -> Vec<f64> {
    model.predict_all(data).unwrap().iter().map(|estimate| estimate.value).collect()
}

fn assert_alike(got: &[f64], want: &[f64]) {
    let size = want.iter().map(|value| value.abs()).fold(0.0, f64::max);
    let is_close =
        got.iter().zip(want).all(|(got, want)| (got - want).abs() <= UNIT_TOLERANCE * size);
    assert!(is_close, "{got:?} against {want:?}");
}

/// Two inputs and a target on a coarse grid, so that rows repeat and columns can be constant.
fn tables() -> impl Strategy<Value = (Vec<f64>, Vec<f64>)> {
    (vec((-4..4, 0..2, -6..6), 2..14), 0..2).prop_map(|(rows, spread)| {
        let inputs = rows.iter().flat_map(|&(a, b, _)| [a, b * spread]).map(f64::from).collect();
        (inputs, rows.iter().map(|row| f64::from(row.2)).collect())
    })
}

fn settings() -> impl Strategy<Value = FitOptions> {
    let widths = select(vec![None, Some(1e-4), Some(2.0), Some(1e4)]);
    (
        select(vec![Model::Rvm, Model::Svm]),
        select(vec![Basis::Kernel, Basis::Columns]),
        widths,
        any::<bool>(),
    )
        .prop_map(|(model, basis, width, standardize)| {
            FitOptions::default().model(model).basis(basis).width(width).standardize(standardize)
        })
}

proptest! {
    #![proptest_config(crate::strategies::seeded(64))]

    #[test]
    fn every_fit_ends_finite_and_predicts_anywhere((x, t) in tables(), options in settings()) {
        let data = Dataset::regression(x, 2, t).unwrap();
        let model = fit(&data, options);
        let far = model.predict(&[1e9, -1e9]).unwrap();
        let mut numbers = fitted(&model, &data).into_iter().chain([far.value]).chain(far.sd).chain(model.log_evidence());
        prop_assert!(numbers.all(f64::is_finite));
        if (model.model(), model.basis()) == (Model::Rvm, Basis::Kernel) {
            for (i, &row) in model.kept().iter().enumerate() {
                prop_assert!(model.kept()[..i].iter().all(|&other| data.input(other) != data.input(row)));
            }
        }
    }

    // Powers of two scale without rounding, so that the grid's many ties break the same way.
    #[test]
    fn units_do_not_matter((x, t) in tables(), options in settings(), powers in [-30..30, -30..30]) {
        let [x_unit, t_unit] = powers.map(|power| 2_f64.powi(power));
        let times = |values: &[f64], unit: f64| values.iter().map(|value| value * unit).collect::<Vec<_>>();
        let rescaled = Dataset::regression(times(&x, x_unit), 2, times(&t, t_unit)).unwrap();
        let data = Dataset::regression(x, 2, t).unwrap();
        let width = options.width.map(|width| if options.is_standardizing() { width } else { width * x_unit });
        let (model, other) = (fit(&data, options), fit(&rescaled, options.width(width)));
        prop_assert_eq!(model.kept(), other.kept());
        assert_alike(&fitted(&other, &rescaled), &times(&fitted(&model, &data), t_unit));
    }

    #[test]
    fn shifting_a_kernels_inputs_changes_nothing((x, t) in tables(), width in 0.5..5.0) {
        let shifted = Dataset::regression(x.iter().map(|x| x + 1e9).collect(), 2, t.clone()).unwrap();
        let (data, options) = (Dataset::regression(x, 2, t).unwrap(), FitOptions::default().width(width));
        prop_assert_eq!(fitted(&fit(&shifted, options), &shifted), fitted(&fit(&data, options), &data));
    }

    #[test]
    fn renaming_classes_changes_nothing((x, t) in tables(), options in settings(), count in 2..=3_usize) {
        let named = |names: [&str; 3]| {
            let labels: Vec<&str> = t.iter().map(|t| names[t.abs() as usize % count]).collect();
            Dataset::classification(x.clone(), 2, &labels).unwrap()
        };
        let (data, renamed) = (named(["0", "1", "2"]), named(["well", "ill", "=A1"]));
        prop_assume!(data.classes().len() > 1);
        let (model, other) = (fit(&data, options), fit(&renamed, options));
        prop_assert_eq!(model.kept(), other.kept());
        let own = |model: &FittedModel, data: &Dataset| -> Vec<f64> {
            let estimates = model.predict_all(data).unwrap();
            estimates.iter().zip(data.labels()).map(|(estimate, &label)| estimate.scores[label]).collect()
        };
        assert_alike(&own(&other, &renamed), &own(&model, &data));
    }
}

#[test]
fn every_model_finds_a_width_for_sinc_and_survives_a_journey_as_bytes() {
    let (x, t) = noisy_sinc(60, 0.1, 1);
    let truth = Dataset::regression(x.clone(), 1, x.iter().map(|&x| sinc(x)).collect()).unwrap();
    for offset in [0.0, 1e7] {
        let data =
            Dataset::regression(x.clone(), 1, t.iter().map(|t| t + offset).collect()).unwrap();
        for kind in MODELS {
            let model = fit(&data, FitOptions::default().model(kind).tune_svm(true));
            let copy = FittedModel::from_json(model.to_json().unwrap()).unwrap();
            assert_eq!((copy.model(), fitted(&copy, &data)), (kind, fitted(&model, &data)));
            let errors = fitted(&model, &data)
                .into_iter()
                .zip(truth.targets())
                .map(|(got, want)| (got - offset - want).powi(2));
            let error = (errors.sum::<f64>() / 60.0).sqrt();
            assert!(error < 0.07, "{kind:?} at width {:?}: {error}", model.width());
        }
    }
}

#[test]
fn a_large_kernel_fits_whether_or_not_it_can_be_factored() {
    let (x, t) = noisy_sinc(720, 0.1, 0);
    let data = Dataset::regression(x.clone(), 1, t).unwrap();
    for width in [3.0, 0.5] {
        let model = fit(&data, FitOptions { width: Some(width), ..FitOptions::default() });
        let misses = fitted(&model, &data).into_iter().zip(&x).map(|(f, &x)| (f - sinc(x)).powi(2));
        assert!(misses.sum::<f64>() / 720.0 < 1e-3, "width {width}");
    }
}

#[test]
fn weights_of_columns_are_in_the_datas_units_even_when_standardised() {
    let x: Vec<f64> =
        normals(2).take(80).zip([1.0, 50.0].repeat(40)).map(|(z, unit)| unit * (z + 3.0)).collect();
    let t = x
        .chunks(2)
        .zip(normals(3))
        .map(|(x, noise)| 7.0 + 2.0 * x[0] - 0.1 * x[1] + 0.01 * noise)
        .collect();
    let data = Dataset::regression(x, 2, t).unwrap();
    for kind in MODELS {
        let model = fit(
            &data,
            FitOptions::default().model(kind).basis(Basis::Columns).standardize(true).epsilon(0.01),
        );
        let (bias, weights) = (model.machines()[0].bias(), model.machines()[0].weights());
        assert!((weights[0] - 2.0).abs() < 0.02 && (weights[1] + 0.1).abs() < 0.001, "{weights:?}");
        assert_alike(
            &[model.predict(&[1.0, 10.0]).unwrap().value],
            &[bias + weights[0] + 10.0 * weights[1]],
        );
    }
}

#[test]
fn three_classes_take_three_machines() {
    let x = normals(4).take(45).enumerate().map(|(row, z)| (row % 3) as f64 * 10.0 + z).collect();
    let data = Dataset::classification(x, 1, &["=a", "b", "c"].repeat(15)).unwrap();
    let (training, test) = data.split(0.2, 5).unwrap();
    assert_eq!((test.rows(), test.classes().len()), (9, 3));
    for kind in MODELS {
        let model = fit(&training, FitOptions::default().model(kind).width(5.0));
        assert_eq!((model.machines().len(), model.error(&test).unwrap()), (3, 0.0));
        assert!(kind == Model::Variational || model.stop() == Stop::Converged);
    }
}

#[test]
fn too_many_rows_are_refused_before_any_work() {
    let data = Dataset::regression(vec![0.0; 5001], 1, vec![0.0; 5001]).unwrap();
    assert!(FitOptions::default().check(&data).is_ok());
    let refusal = Fit::new(&data, FitOptions::default().limits(Limits::Browser)).unwrap_err();
    assert!(matches!(
        refusal,
        Error::Limit {
            counted: Counted::Rows,
            limit: 5000,
            got: 5001,
            remedy: Some(Remedy::UseColumns),
            ..
        }
    ));
    assert!(
        refusal
            .to_string()
            .starts_with("the RVM takes at most 5000 rows, got 5001; fit the RVM on")
    );
}

#[test]
fn no_option_depends_on_the_order_of_the_calls() {
    let options = FitOptions::default();
    assert_eq!(
        options.prior(0.1, 0.1).standardize(false),
        options.standardize(false).prior(0.1, 0.1)
    );
    assert_eq!(options.prior(0.1, 0.1).prior(0.0, 0.0), options);
}

#[test]
fn a_lines_sds_are_those_of_least_squares_where_the_data_outweigh_the_prior() {
    let x = Vec::from_iter((0..50).map(|i| 2000.0 + f64::from(i)));
    let t = x.iter().zip(normals(1)).map(|(x, noise)| 3.0 * x + noise).collect();
    let options = FitOptions::default().basis(Basis::Columns).noise_sd(1.0);
    let model = fit(&Dataset::regression(x, 1, t).unwrap(), options);
    // Σ(x − x̄)² = n(n² − 1)/12, and the bias lies 2024.5 from x̄.
    let slope_sd = (12.0 / (50.0 * 2499.0_f64)).sqrt();
    let line = &model.machines()[0];
    assert!((line.weight_sds()[0] / slope_sd - 1.0).abs() < 1e-3);
    assert!((line.bias_sd().unwrap() / (2024.5 * slope_sd) - 1.0).abs() < 1e-3);
}

#[test]
fn a_standardised_input_that_was_constant_in_training_is_ignored() {
    let data =
        Dataset::regression(vec![0.0, 5.0, 1.0, 5.0, 2.0, 5.0], 2, vec![0.0, 3.0, 1.0]).unwrap();
    let model = fit(&data, FitOptions::default().standardize(true).width(1.0));
    assert_eq!(model.predict(&[1.0, 5.0]), model.predict(&[1.0, 7.0]));
}

#[test]
fn the_reported_equation_gives_the_fit_however_far_a_useless_column_is_from_zero() {
    for (model, seed) in MODELS.into_iter().flat_map(|model| (0..6).map(move |seed| (model, seed)))
    {
        let draws = Vec::from_iter(normals(seed).take(180));
        let inputs = draws.chunks(3).flat_map(|z| [z[0], 2000.0 + z[1]]).collect();
        let targets = draws.chunks(3).map(|z| 2.0 * z[0] + 0.1 * z[2]).collect();
        let data = Dataset::regression(inputs, 2, targets).unwrap();
        let options = FitOptions::default().model(model).basis(Basis::Columns).standardize(true);
        let result = fit(&data, options);
        let machine = &result.machines()[0];
        for (row, want) in fitted(&result, &data).into_iter().enumerate() {
            let terms = machine.kept().iter().zip(machine.weights());
            let got = machine.bias() + terms.map(|(&j, w)| w * data.input(row)[j]).sum::<f64>();
            assert!((got - want).abs() < 0.1, "{model:?}, seed {seed}: {got} for {want}");
        }
    }
}
