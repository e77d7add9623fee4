//! Checks every case in `tests/reference/`, or in the folder named by `REFERENCE_DIR`.
#![cfg(test)]

#[path = "reference/rvm.rs"]
mod rvm;
#[path = "reference/svm.rs"]
mod svm;

use std::path::Path;

use serde_json::Value;

fn load(file: &str) -> Value {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    // A relative folder starts at the workspace's root, as it does for the other reference tests.
    let folder = std::env::var_os("REFERENCE_DIR").map_or_else(
        || package.join("tests/reference"),
        |folder| package.join("../..").join(folder),
    );
    let path = folder.join(file);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    serde_json::from_str(&text).unwrap()
}

fn cases(list: &Value) -> &[Value] {
    let cases = list.as_array().unwrap();
    assert!(!cases.is_empty(), "a reference file without cases checks nothing");
    cases
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
}

/// All numbers of a nested list, row by row.
fn numbers(value: &Value) -> Vec<f64> {
    match value.as_array() {
        Some(items) => items.iter().flat_map(numbers).collect(),
        None => vec![number(value)],
    }
}

fn assert_close(case: &Value, key: &str, got: &[f64], allowed: impl Fn(f64) -> f64) {
    let want = numbers(&case[key]);
    assert_eq!(got.len(), want.len(), "{key} in {case}");
    for (&got, want) in got.iter().zip(want) {
        let close = got == want || (want.is_finite() && (got - want).abs() <= allowed(want));
        assert!(close, "{key}: got {got:e}, want {want:e} in {case}");
    }
}
