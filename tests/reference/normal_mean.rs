use sparsity_lab::unstable::normal_mean::{Normal, NormalMean};

use super::{assert_close, cases, load, number, numbers};

#[test]
fn intervals_evidence_and_coverage() {
    for case in cases(&load("normal_mean.json")["cases"]) {
        let check = |key, got: &[f64]| assert_close(case, key, got, |x| 1e-8 * (1.0 + x.abs()));
        let x = numbers(&case["x"]);
        let prior = Normal { mean: number(&case["a"]), sd: number(&case["b"]) };
        let model = NormalMean { prior, noise_sd: number(&case["sigma"]), n: x.len() };
        let mean = x.iter().sum::<f64>() / x.len() as f64;
        let posterior = model.posterior(mean);
        check("mean", &[mean]);
        check("confidence_interval", &model.likelihood(mean).interval());
        check("A", &[posterior.mean]);
        check("B", &[posterior.sd]);
        check("credible_interval", &posterior.interval());
        check("log_evidence", &[model.log_evidence(&x)]);
        check("credible_coverage_at_truth", &[model.coverage_at(number(&case["truth"]))]);
    }
}
