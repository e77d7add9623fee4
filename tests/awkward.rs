//! Files that provoke the faults of other RVM libraries, through `sbl fit`, against `expect.json`.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/awkward");
/// How far a row's probabilities may be from summing to one.
const SUM_TOLERANCE: f64 = 1e-6;

type Outcomes<'a> = BTreeMap<&'a str, Result<Value, String>>;

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// JSON has no NaN or infinity, so reading a number also checks that it is finite.
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(number).collect()
}

fn gaps(got: &[f64], want: &[f64]) -> Vec<f64> {
    assert_eq!(got.len(), want.len());
    got.iter().zip(want).map(|(got, want)| (got - want).abs()).collect()
}

fn largest(values: &[f64]) -> f64 {
    values.iter().map(|value| value.abs()).fold(0.0, f64::max)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn fit(case: &Value) -> Result<Value, String> {
    let (model, mut command) = (&case["model"], Command::new(env!("CARGO_BIN_EXE_sbl")));
    command.current_dir(FOLDER).args([
        "fit",
        text(&case["file"]),
        "--json",
        "--task",
        text(&model["task"]),
    ]);
    match model.get("width") {
        Some(width) => command.args(["--width", &width.to_string()]),
        None => command.args(["--basis", "columns"]),
    };
    let output = command.output().unwrap();
    let reason = String::from_utf8(output.stderr).unwrap();
    match output.status.code() {
        Some(0) => Ok(serde_json::from_slice(&output.stdout).unwrap()),
        Some(1) => Err(reason),
        _ => panic!("{} crashed: {reason}", case["file"]),
    }
}

fn is_same_as(check: &Value, got: &Value, control: &Value) -> bool {
    let gap = if let Some(labels) = check["labels"].as_object() {
        let of = |fit: &Value, label: &str| numbers(&fit["probability"][label]);
        let each =
            labels.iter().flat_map(|(old, new)| gaps(&of(control, old), &of(got, text(new))));
        largest(&each.collect::<Vec<_>>())
    } else {
        let scale = number(&check["scale"]);
        let want: Vec<f64> =
            numbers(&control["fitted"]).iter().map(|value| value * scale).collect();
        let noise = number(&got["noise_sd"]) / (scale * number(&control["noise_sd"])) - 1.0;
        noise.abs().max(largest(&gaps(&numbers(&got["fitted"]), &want)) / largest(&want))
    };
    gap <= number(&check["tol"]) && (check["same_kept"] == false || got["kept"] == control["kept"])
}

fn passes(check: &Value, file: &str, got: &Value, outcomes: &Outcomes) -> bool {
    let within = |value: f64| {
        check["min"].as_f64().is_none_or(|min| value >= min)
            && check["max"].as_f64().is_none_or(|max| value <= max)
    };
    let contents = std::fs::read_to_string(format!("{FOLDER}/{file}")).unwrap();
    let rows: Vec<(&str, &str)> =
        contents.lines().skip(1).filter_map(|line| line.rsplit_once(',')).collect();
    let errors = || gaps(&numbers(&got["fitted"]), &numbers(&check["values"]));
    let own = |row: usize| number(&got["probability"][rows[row].1][row]);
    match text(&check["type"]) {
        "rmse" => within(mean(errors().iter().map(|error| error * error)).sqrt()),
        "max_error" => within(largest(&errors())),
        "fitted_between" => numbers(&got["fitted"]).into_iter().all(within),
        "noise_sd" => within(number(&got["noise_sd"])),
        "kept_count" => within(list(&got["kept"]).len() as f64),
        "dropped_rows" => got["dropped_rows"] == check["count"],
        "weight" => {
            let terms = check["terms"].as_object().unwrap().iter();
            let sum: f64 = terms
                .map(|(name, factor)| number(factor) * got["weights"].get(name).map_or(0.0, number))
                .sum();
            (sum - number(&check["value"])).abs() <= number(&check["tol"])
        }
        "same_as" => is_same_as(check, got, outcomes[text(&check["file"])].as_ref().unwrap()),
        "kept_distinct" => {
            let inputs: BTreeSet<&str> =
                numbers(&got["kept"]).iter().map(|&row| rows[row as usize].0).collect();
            inputs.len() == list(&got["kept"]).len()
        }
        "accuracy" => {
            within(mean((0..rows.len()).map(|row| f64::from(got["predicted"][row] == rows[row].1))))
        }
        "own_class_probability" => (0..rows.len()).map(own).all(within),
        "mean_probability" => {
            within(mean(numbers(&got["probability"][text(&check["label"])]).into_iter()))
        }
        other => panic!("unknown check {other}"),
    }
}

#[test]
fn every_awkward_file_behaves() {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(format!("{FOLDER}/expect.json")).unwrap()).unwrap();
    let cases = list(&expected["cases"]);
    let outcomes: Outcomes = cases.iter().map(|case| (text(&case["file"]), fit(case))).collect();
    let mut faults = Vec::new();
    for case in cases {
        let file = text(&case["file"]);
        let got = match &outcomes[file] {
            Ok(got) => got,
            Err(reason) => {
                let about = case["refusal"]["about"].as_str();
                assert!(
                    case["outcome"] != "fit" && about.is_some_and(|about| reason.contains(about)),
                    "{file}: {reason}"
                );
                continue;
            }
        };
        assert_ne!(case["outcome"], "refuse", "{file}");
        assert!(number(&got["seconds"]) < number(&expected["time_limit_s"]), "{file}");
        assert!(got["log_evidence"].is_number(), "{file}");
        if let Some(classes) = got["probability"].as_object() {
            for row in 0..list(&got["predicted"]).len() {
                let total: f64 = classes.values().map(|class| number(&class[row])).sum();
                assert!((total - 1.0).abs() < SUM_TOLERANCE, "{file}");
            }
        }
        let failed =
            list(&case["checks"]).iter().filter(|check| !passes(check, file, got, &outcomes));
        faults.extend(failed.map(|check| format!("{file}: {}", check["type"])));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
