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

/// What `sbl figure` writes to a file of this name.
fn figure_file(name: &str, more: &[&str]) -> Vec<u8> {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let arguments = [&["figure", "one-weight?figures=evidence", "-o", &path], more].concat();
    assert!(sbl(&arguments).status.success(), "{name}");
    std::fs::read(path).unwrap()
}

#[test]
fn figure_writes_the_format_that_the_extension_names() {
    let png = resvg::tiny_skia::Pixmap::decode_png(&figure_file("one.PNG", &[])).unwrap();
    assert_eq!(png.width(), 2640);
    // Only the title's letters lie in this band, so they were drawn with some font.
    let mut band = png.pixels().chunks(2640).skip(80).take(60).flatten();
    assert!(band.any(|pixel| pixel.red() < 64));

    let pdf = String::from_utf8_lossy(&figure_file("one.pdf", &[])).into_owned();
    assert!(
        pdf.starts_with("%PDF-")
            && pdf.contains("+Inter-SemiBold")
            && pdf.contains("+Inter-Regular")
    );
    for name in ["one.svg", "one.txt", "one"] {
        assert!(figure_file(name, &[]).starts_with(b"<svg"), "{name}");
    }
}

#[test]
fn figure_refuses_an_image_format_that_it_cannot_write_and_leaves_the_file_alone() {
    for name in ["kept.jpg", "kept.GIF", "kept.eps"] {
        let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, "mine").unwrap();
        let output = sbl(&["figure", "/", "-o", &path]);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains(".svg, .png or .pdf"));
        assert_eq!(std::fs::read_to_string(path).unwrap(), "mine");
    }
}

#[test]
fn a_figure_without_its_caption_keeps_its_title() {
    let [whole, bare] = [("whole.svg", &[][..]), ("bare.svg", &["--no-caption"])]
        .map(|(name, more)| String::from_utf8(figure_file(name, more)).unwrap());
    let panel =
        |svg: &str| svg[svg.find("<g data-figure").unwrap()..svg.rfind("</g>").unwrap()].to_owned();
    assert_eq!(panel(&whole), panel(&bare));
    assert!(whole.contains("Sparsity Lab #/one-weight") && !bare.contains("Sparsity Lab"));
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

fn awkward(name: &str) -> String {
    format!("{}/tests/awkward/{name}.csv", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn fit_summarises_on_standard_output_and_accounts_for_the_file_on_standard_error() {
    let output = sbl(&["fit", &awkward("curve_missing_cells"), "--test", &awkward("curve")]);
    let [summary, account] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    for part in ["RVM regression", "chosen by cross-validation", "of 78 rows", "Test error"] {
        assert!(summary.contains(part), "{summary}");
    }
    assert!(account.contains("2 rows with a missing cell: lines 8, 31"), "{account}");
}

#[test]
fn fit_refuses_with_one_and_prints_no_result() {
    let curve = awkward("curve");
    for (arguments, reason) in [
        (&["fit", "no such file"][..], "cannot read"),
        (&["fit", &curve, "--width", "-1"], "width must be"),
        (&["fit", &curve, "--model", "forest"], "variational"),
        (&["fit", &curve, "--target", "z"], "the columns are x, y"),
        (&["fit", &curve, "--task", "classification"], "at most 50 classes"),
        (&["fit", &curve, "--test", &awkward("linear")], "no column “x”"),
    ] {
        let output = sbl(arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{arguments:?}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(reason), "{arguments:?}");
    }
}

#[test]
fn a_closed_standard_error_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_sbl"));
    let output = command.args(["fit", &awkward("curve"), "--width", "1"]).stderr(writer).output();
    assert!(output.unwrap().status.success());
}

#[test]
fn a_width_that_could_not_be_cross_validated_is_not_said_to_be() {
    let path = format!("{}/two_rows.csv", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "x,y\n1,2.5\n2,3.5\n").unwrap();
    let summary = String::from_utf8(sbl(&["fit", &path]).stdout).unwrap();
    assert!(summary.contains("RVM") && !summary.contains("cross-validation"), "{summary}");
}

#[test]
fn check_finds_the_same_fault_however_the_lesson_was_saved() {
    let path = format!("{}/lesson.md", env!("CARGO_TARGET_TMPDIR"));
    let said = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let Output { status, stdout, stderr } = sbl(&["check", &path]);
        assert!(!status.success());
        String::from_utf8([stdout, stderr].concat()).unwrap()
    };
    let lesson = "## γ\n\n```figure\nlink = \"one-weight?gama=1\"\n```\n";
    let plain = said(lesson.as_bytes());
    assert!(plain.contains(":4: there is no key “gama”"), "{plain}");
    let from_windows = format!("\u{feff}{}", lesson.replace('\n', "\r\n"));
    assert_eq!(said(from_windows.as_bytes()), plain);
    assert_eq!(
        said(&Vec::from_iter(from_windows.encode_utf16().flat_map(u16::to_le_bytes))),
        plain
    );
    assert!(said(b"## S\n[[caf\xE9]]\n").contains(":2: there is no term “café”"));
    assert!(said(b"PK\x03\x04").contains("a lesson is plain text"));
}

#[test]
fn a_long_fit_says_what_it_holds_and_what_would_be_quicker() {
    use std::io::{BufRead, BufReader};

    let path = format!("{}/long.csv", env!("CARGO_TARGET_TMPDIR"));
    // Noise under a narrow kernel: minutes of work, so that no machine ends it before the advice.
    let cell = |i: u32, j: u32| f64::from(i * i * j).sin().to_string();
    let line = |i: u32| Vec::from_iter((1..10).map(|j| cell(i, j))).join(",") + "\n";
    std::fs::write(&path, String::from_iter((1..6000).map(line))).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sbl"));
    command.args(["fit", &path, "--width", "0.3"]);
    let mut fit = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut remarks = BufReader::new(fit.stderr.take().unwrap()).lines().map(Result::unwrap);
    let advice = remarks.find(|line| line.starts_with("sbl: still fitting. "));
    fit.kill().unwrap();
    fit.wait().unwrap();
    assert!(!advice.as_ref().unwrap().contains(" 0 vectors"));
    assert!(advice.unwrap().ends_with("a larger fixed noise or the SVM would be quicker."));
}
