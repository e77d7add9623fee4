//! Tables of the kinds that people report, through `sbl fit` and `sbl predict`. All are synthetic.
#![cfg(test)]

use std::process::Command;

use serde_json::Value;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Standard output, if it succeeded, and standard error.
fn sbl(arguments: &[&str]) -> (Option<String>, String) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tables");
    let output = Command::new(env!("CARGO_BIN_EXE_sbl"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    let [out, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(matches!(output.status.code(), Some(0 | 1)), "{said}");
    (output.status.success().then_some(out), said)
}

fn fit(arguments: &[&str]) -> Value {
    let (out, said) = sbl(&[&["fit", "--json"], arguments].concat());
    serde_json::from_str(&out.expect(&said)).unwrap()
}

/// `rows` are fitted; `weights` hold within 4%; `error` bounds the error on the table itself; standard
/// error `says` a word; or else it `refuses`, with these words.
#[test]
fn each_kind_of_table_keeps_its_rule() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("tables/expect.json")).unwrap();
    assert_eq!(cases.len(), 17);
    for case in cases {
        let (file, rule) = (case["file"].as_str().unwrap(), &case["rule"]);
        let flags = case["flags"].as_array().unwrap().iter().map(|flag| flag.as_str().unwrap());
        let test = ["--test", file].into_iter().filter(|_| case.get("error").is_some());
        let (out, said) =
            sbl(&Vec::from_iter(["fit", file, "--json"].into_iter().chain(flags).chain(test)));
        let said = said.replace(file, "").to_lowercase();
        let Some(out) = out else {
            assert!(
                case["refuses"].as_str().is_some_and(|words| said.contains(words)),
                "{rule}: {said}"
            );
            continue;
        };
        assert!(case.get("refuses").is_none(), "{rule}");
        let got: Value = serde_json::from_str(&out).unwrap();
        let rows = got.get("fitted").unwrap_or(&got["predicted"]).as_array().unwrap().len();
        assert!(case.get("rows").is_none_or(|wanted| *wanted == rows), "{rule}: {rows} rows");
        for (name, right) in case["weights"].as_object().into_iter().flatten() {
            let ratio = got["weights"][name].as_f64().unwrap_or(0.0) / right.as_f64().unwrap();
            assert!((ratio - 1.0).abs() <= 0.04, "{rule}: {}", got["weights"]);
        }
        assert!(
            case["error"].as_f64().is_none_or(|most| got["test_error"].as_f64().unwrap() <= most),
            "{rule}"
        );
        let mut words = said.split(|c: char| !c.is_alphanumeric());
        assert!(
            case["says"].as_str().is_none_or(|word| words.any(|it| it == word.to_lowercase())),
            "{rule}: {said}"
        );
    }
}

#[test]
fn columns_far_from_zero_are_found_by_every_model() {
    for model in ["rvm", "variational", "svm"] {
        let got = fit(&["offset-numbers.csv", "--basis", "columns", "--model", model]);
        assert!(
            (got["weights"]["day"].as_f64().unwrap() - 2.0).abs() < 0.15,
            "{model}: {}",
            got["weights"]
        );
    }
}

#[test]
fn standardising_is_tried_only_when_nothing_is_said() {
    let standardized =
        |file, flags: &[&str]| fit(&[&[file], flags].concat())["standardized"].as_bool().unwrap();
    assert!(standardized("unscaled.csv", &[]) && standardized("unscaled.csv", &["--model", "svm"]));
    assert!(
        !standardized("unscaled.csv", &["--no-standardize"])
            && !standardized("unscaled.csv", &["--width", "1"])
    );
    assert!(!standardized("new-rows.csv", &[]));
}

#[test]
fn roles_are_reported_and_can_be_changed() {
    let got = fit(&[
        "id-leaks.csv",
        "--basis",
        "columns",
        "--role",
        "TreeNo=number",
        "--role",
        "q=ignored",
    ]);
    assert_eq!(got["inputs"], serde_json::json!(["TreeNo", "p"]));
    assert_eq!(
        [&got["target"], &got["task"], &got["roles"]["q"]],
        ["tree", "classification", "ignored"]
    );
    assert_eq!(got["gamma"].as_object().unwrap().len(), got["kept"].as_array().unwrap().len());
    assert!(sbl(&["fit", "id-leaks.csv", "--role", "q=colour"]).1.contains("identifier, ignored"));
}

#[test]
fn a_and_b_keep_every_column_or_say_why_they_do_not_apply() {
    let kept = |level| {
        fit(&["gappy-column.csv", "--basis", "columns", "-a", level, "--b", level])["kept"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([kept("0.01"), kept("0")], [2, 1]);
    assert!(sbl(&["fit", "new-rows.csv", "-b", "1"]).1.contains("built from the columns"));
    assert!(sbl(&["fit", "id-leaks.csv", "--basis", "columns", "-b", "1"]).1.contains("classes"));
}

/// The table is a plane, with noise of sd 0.05.
fn assert_predicts_the_new_rows(model: &str) {
    let csv = sbl(&["predict", model, "new-rows-unseen.csv"]).0.unwrap();
    assert!(csv.starts_with("a,b,predicted,sd\n1,2,") && csv.lines().count() == 4);
    for (line, right) in csv.lines().skip(1).zip([5.0, 9.0, 21.0]) {
        let cells = Vec::from_iter(line.split(',').map(|cell| cell.parse::<f64>().unwrap()));
        assert!((cells[2] - right).abs() < 0.1 && (cells[3] - 0.05).abs() < 0.02, "{line}");
    }
}

#[test]
fn a_saved_model_predicts_new_rows_and_never_takes_an_inputs_place() {
    let model = format!("{SCRATCH}/model.json");
    fit(&["new-rows.csv", "--basis", "columns", "--save", &model]);
    assert_predicts_the_new_rows(&model);
    let before = std::fs::read(&model).unwrap();
    assert!(
        sbl(&["predict", &model, "new-rows.csv", "-o", &model]).1.contains("would be overwritten")
    );
    assert_eq!(std::fs::read(&model).unwrap(), before);
    assert!(
        sbl(&["predict", "new-rows.csv", &model])
            .1
            .contains("new-rows.csv: this is not a saved model")
    );
}

#[test]
fn the_stored_models_still_predict_what_they_did() {
    assert_predicts_the_new_rows("../stored/model-1.json");
    for (model, rows, separator) in [("1-rvm", 1, ','), ("1-svm", 1, ','), ("2", 2, ';')] {
        let files =
            [format!("../stored/model-{model}.json"), format!("../stored/model-{rows}-rows.csv")];
        let csv = sbl(&["predict", &files[0], &files[1]]).0.unwrap();
        let stored = std::fs::read_to_string(format!("tests/stored/model-{model}.csv")).unwrap();
        let cells = |text: &str| {
            Vec::from_iter(text.split([separator, '\n']).map(|cell| cell.replace(',', ".")))
        };
        assert_eq!(cells(&csv).len(), cells(&stored).len());
        for (now, then) in cells(&csv).into_iter().zip(cells(&stored)) {
            // Processors differ in the last digits of a sum.
            assert!(
                now == then
                    || (now.parse::<f64>().unwrap() - then.parse::<f64>().unwrap()).abs() < 1e-9
            );
        }
    }
}
