//! The `sbl` command, run as a user would.
#![cfg(test)]

use std::process::{Command, Output};

fn sbl(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_sbl")).args(arguments).output().unwrap()
}

#[test]
fn figure_writes_the_same_svg_to_a_file_and_to_standard_output() {
    let path = format!("{}/figure.svg", env!("CARGO_TARGET_TMPDIR"));
    assert!(sbl(&["figure", "two-weights?a=0&b=0", "-o", &path]).status.success());
    let svg = std::fs::read_to_string(path).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let panels: Vec<_> =
        document.descendants().filter_map(|node| node.attribute("data-figure")).collect();
    assert_eq!(panels, ["overlap", "hypotheses"]);
    assert_eq!(
        sbl(&["figure", "https://example.org/index.html#/two-weights?b=0&a=0"]).stdout,
        svg.as_bytes()
    );
}

#[test]
fn a_refusal_exits_with_one_and_gives_its_reason_on_standard_error() {
    let unwritable = format!("{}/no/such/folder.svg", env!("CARGO_TARGET_TMPDIR"));
    for (arguments, reason) in [
        (&["figure", "nowhere"][..], "no chapter “nowhere”"),
        (&["figure", "dual-form?gamma=-1"], "gamma must be at least 0"),
        (&["figure", "/", "-o", &unwritable], "cannot write"),
        (&["figure"], "<LINK>"),
    ] {
        let output = sbl(arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{arguments:?}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(reason), "{arguments:?}");
    }
}
