//! The rule, the start and the noise's hyperprior, as `Fit` offers them.
#![cfg(test)]

use sparse_bayes::unstable::synthetic::normals;
use sparse_bayes::{Basis, Dataset, Fit, FitOptions, FittedModel, Method, Start};

const METHODS: [Method; 3] = [Method::Sequential, Method::Em, Method::MacKay];
const STARTS: [Start; 3] = [Start::BothEnds, Start::Empty, Start::EveryColumn];

/// The first `true_columns` have a weight of 1.
fn table(rows: usize, columns: usize, true_columns: usize, noise_sd: f64, seed: u64) -> Dataset {
    let mut random = normals(seed);
    let inputs = Vec::from_iter(random.by_ref().take(rows * columns));
    let signal = inputs.chunks(columns).map(|row| 3.0 + row[..true_columns].iter().sum::<f64>());
    let targets = signal.zip(random).map(|(signal, noise)| signal + noise_sd * noise).collect();
    Dataset::regression(inputs, columns, targets).unwrap()
}

fn on_columns() -> FitOptions {
    FitOptions::default().basis(Basis::Columns).calibrate(false)
}

fn fit(data: &Dataset, options: FitOptions) -> FittedModel {
    Fit::new(data, options).unwrap().run().unwrap()
}

#[test]
fn with_many_rows_every_rule_and_start_reaches_one_maximum() {
    let data = table(100, 6, 2, 0.3, 0);
    for options in [on_columns(), on_columns().noise_prior(20.0, 40.0)] {
        let want = fit(&data, options);
        for (method, start) in METHODS.into_iter().flat_map(|m| STARTS.map(|start| (m, start))) {
            let got = fit(&data, options.method(method).start(start));
            assert_eq!(got.kept(), want.kept(), "{method:?} from {start:?}");
            assert!((got.noise_sd().unwrap() / want.noise_sd().unwrap() - 1.0).abs() < 1e-2);
        }
    }
}

#[test]
fn both_ends_give_the_higher_of_two_maxima() {
    let (options, mut differing) = (on_columns().method(Method::MacKay).noise_sd(0.01), 0);
    for data in (0..8).map(|seed| table(20, 40, 8, 0.0, seed)) {
        let [both, empty, full] =
            STARTS.map(|start| fit(&data, options.start(start)).log_evidence().unwrap());
        assert_eq!(both, empty.max(full));
        differing += usize::from((empty - full).abs() > 1.0);
    }
    assert!(differing > 0);
}

#[test]
fn a_strong_hyperprior_holds_the_noise_at_d_over_c_even_on_a_wide_table() {
    for data in [table(30, 5, 2, 0.1, 1), table(150, 300, 100, 0.1, 1)] {
        let noise_sd = fit(&data, on_columns().noise_prior(1e6, 0.25e6)).noise_sd().unwrap();
        assert!((noise_sd - 0.5).abs() < 1e-3, "{noise_sd}");
    }
}

#[test]
fn impossible_settings_are_refused_by_their_cause() {
    let refusal =
        |options: FitOptions| options.check(&table(3, 501, 1, 0.1, 0)).unwrap_err().to_string();
    assert!(refusal(on_columns().method(Method::Em)).contains("at most 500 columns, got 501"));
    assert!(refusal(on_columns().start(Start::EveryColumn)).contains("at most 500 columns"));
    assert!(refusal(on_columns().noise_prior(0.0, -1.0)).starts_with("d must be"));
}

#[test]
fn the_weights_covariance_gives_the_variance_of_a_prediction_in_the_datas_units() {
    let data = table(60, 4, 3, 0.5, 2);
    let model = fit(&data, on_columns().bias(false).standardize(true));
    let (machine, row) = (&model.machines()[0], [0.3, -0.8, 0.5, 0.1]);
    let (covariance, mut variance) =
        (machine.weight_covariance(), model.noise_sd().unwrap().powi(2));
    for (i, (of_weight, sd)) in covariance.iter().zip(machine.weight_sds()).enumerate() {
        assert_eq!(of_weight[i].sqrt(), sd);
        let terms = of_weight.iter().zip(machine.kept()).map(|(entry, &j)| entry * row[j]);
        variance += row[machine.kept()[i]] * terms.sum::<f64>();
    }
    assert!((model.predict(&row).unwrap().sd.unwrap().powi(2) / variance - 1.0).abs() < 1e-12);
}
