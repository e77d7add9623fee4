//! The command is the library with flags: the same digits, and the same care for the user's files.
#![cfg(test)]

use std::path::PathBuf;
use std::process::{Command, Output};

use sparse_bayes::{Basis, Fit, FitOptions, Model, Table};

/// `your_data/tests.rs` and Python's `test_numbers.py` hold the page and the estimators to the same fits of it.
const BOSTON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/boston.csv");
const LINE: &str = "x,y\n1,2.01\n2,3.99\n3,6.01\n4,7.99\n5,10.01\n";

/// A folder of its own, with a table and its model.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir(&folder).unwrap();
        let scratch = Self(folder);
        scratch.write("line.csv", LINE);
        assert!(scratch.sbl("fit line.csv --basis columns --save model.json").status.success());
        scratch
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sbl"));
        command.current_dir(&self.0).args(words.split(' '));
        command
    }

    fn sbl(&self, words: &str) -> Output {
        self.command(words).output().unwrap()
    }
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_command_saves_and_predicts_what_the_library_does_by_default() {
    let (scratch, table) = (Scratch::new("route"), std::fs::read_to_string(BOSTON).unwrap());
    let table = String::from_iter(table.split_inclusive('\n').step_by(4));
    scratch.write("boston.csv", &table);
    let data = Table::read(table.as_bytes()).unwrap().dataset(None, None).unwrap();
    let usual = FitOptions::default();
    for (flags, options) in [
        ("", usual),
        (" --model svm", usual.model(Model::Svm)),
        (" --basis columns", usual.basis(Basis::Columns)),
    ] {
        let model = Fit::new(&data, options).unwrap().run().unwrap();
        assert!(scratch.sbl(&format!("fit boston.csv --save model.json{flags}")).status.success());
        assert_eq!(scratch.read("model.json"), model.to_json().unwrap());
        assert_eq!(
            text(scratch.sbl("predict model.json boston.csv").stdout),
            model.predict_table(&table).unwrap().to_string()
        );
    }
}

#[test]
fn the_summary_gives_each_weights_sd() {
    let summary = text(Scratch::new("sds").sbl("fit line.csv --basis columns").stdout);
    let weight = summary.lines().last().unwrap().split_whitespace().collect::<Vec<_>>();
    assert!(matches!(weight[..], ["x", _, "±", sd] if sd.starts_with("0.001")), "{summary}");
    assert!(!summary.contains("-0 "));
}

#[test]
fn each_guess_names_the_flag_for_the_other_reading_and_that_flag_gives_it() {
    let scratch = Scratch::new("flags");
    let rows = |line: &dyn Fn(usize) -> String| String::from_iter((1..=12).map(|i| line(i) + "\n"));
    for (file, advice, flag, inputs, fitted) in [
        (
            "x,y\n".to_owned() + &rows(&|i| format!("{i},{i}.5")) + "k.A.,1\n",
            "--missing k.A.",
            "--missing k.A.",
            1,
            12,
        ),
        (rows(&|i| format!("{i},{i}.5")), "--header", "--header", 1, 11),
        (
            "x,y\n-999,1.5\n".to_owned() + &rows(&|i| format!("{i},{i}.5")),
            "--not-missing -999",
            "--not-missing -999",
            1,
            13,
        ),
        (
            "x,y\n".to_owned() + &rows(&|i| format!("\"{i},000\",{i}")),
            "--decimal",
            "--decimal point",
            1,
            12,
        ),
        (
            "d,x,y\n".to_owned() + &rows(&|i| format!("{i}/02/2021,{i},{i}.5")),
            "--role d=date-dmy",
            "--date-order dmy",
            2,
            12,
        ),
        (
            "k,y\n".to_owned() + &rows(&|i| format!("{},{i}.5", ["NA", "EU", "AS"][i % 3])),
            "--missing NA",
            "--missing NA",
            1,
            8,
        ),
    ] {
        scratch.write("table.csv", &file);
        let said = text(scratch.sbl("fit table.csv --basis columns").stderr);
        assert!(said.contains(advice), "{said}");
        let output = scratch.sbl(&format!("fit table.csv --basis columns --json {flag}"));
        let got: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            ["inputs", "fitted"].map(|key| got[key].as_array().unwrap().len()),
            [inputs, fitted],
            "{flag}"
        );
    }
}

#[test]
fn no_output_replaces_an_input_or_passes_for_a_workbook() {
    let scratch = Scratch::new("outputs");
    std::fs::hard_link(scratch.0.join("line.csv"), scratch.0.join("link.csv")).unwrap();
    let piped = |words| {
        scratch
            .command(words)
            .stdin(std::fs::File::open(scratch.0.join("line.csv")).unwrap())
            .output()
            .unwrap()
    };
    for (output, reason) in [
        (scratch.sbl("predict model.json line.csv -o link.csv"), "is an input"),
        (scratch.sbl("fit line.csv --save link.csv"), "is an input"),
        (piped("predict model.json - -o line.csv"), "is an input"),
        (scratch.sbl("predict model.json line.csv -o out.XLSX"), "name the file out.csv"),
    ] {
        assert!(!output.status.success() && text(output.stderr).contains(reason), "{reason}");
    }
    assert_eq!(scratch.read("line.csv"), LINE);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_earlier_file_whole_and_a_link_stays_a_link() {
    let scratch = Scratch::new("writes");
    let before = scratch.read("model.json");
    let with_full_disk = "trap '' XFSZ; ulimit -f 0; exec \"$0\" fit line.csv --save model.json";
    let mut shell = Command::new("sh");
    let output = shell
        .current_dir(&scratch.0)
        .args(["-c", with_full_disk, env!("CARGO_BIN_EXE_sbl")])
        .output()
        .unwrap();
    assert!(text(output.stderr).contains("cannot write model.json"));
    assert_eq!(
        (scratch.read("model.json"), scratch.0.read_dir().unwrap().count()),
        (before.clone(), 2)
    );

    std::os::unix::fs::symlink("model.json", scratch.0.join("latest.json")).unwrap();
    assert!(scratch.sbl("fit line.csv --save latest.json").status.success());
    assert!(scratch.0.join("latest.json").is_symlink() && scratch.read("model.json") != before);
}

#[test]
fn a_refusal_for_size_names_the_way_on() {
    let scratch = Scratch::new("size");
    scratch.write("long.csv", &String::from_iter((0..10_001).map(|i| format!("{i},{i}.5\n"))));
    assert!(
        text(scratch.sbl("fit long.csv").stderr)
            .ends_with("--basis columns, or fit a sample of them\n")
    );
}
