//! Answers about `your-data` are marked only by the engine that they were given in.

use super::results::Ruling::{Blank, Right, SetAside, Wrong};
use super::tests::{marked, named, rulings};
use crate::session::HandIn;
use crate::session::student::{HAND_IN, LESSON, Student};

const RECORDED: &str = include_str!("../../tests/stored/hand-in-1-engine-0.2.0.json");
const ENGINE: &str = env!("CARGO_PKG_VERSION");

fn from_engine(version: &str) -> String {
    RECORDED.replace("0.2.0", version)
}

#[test]
fn a_hand_in_records_its_engine() {
    let text = Student::with(LESSON, 5).at("beat=1").hand_in("A").unwrap();
    assert!(text.contains(&format!("\"version\": 1,\n  \"engine\": \"{ENGINE}\",")), "{text}");
    assert_eq!(HandIn::read(RECORDED.as_bytes()).unwrap().text(), RECORDED);
}

#[test]
fn an_older_engines_answer_about_your_data_is_named_and_left_out_of_the_total() {
    let files = vec![named("z.json", HAND_IN), named("a.json", &from_engine(ENGINE))];
    let marks = marked(files, &[LESSON]);
    assert_eq!(rulings(&marks), [[Right, Right, Wrong, Right], [Right, Right, Wrong, SetAside]]);
    assert_eq!(
        Vec::from_iter(marks.students.iter().map(|it| (it.score, it.out_of))),
        [(3, 4), (2, 3)]
    );
    let [aside] = &marks.set_aside[..] else { panic!("{:?}", marks.set_aside) };
    assert_eq!((aside.question, &*aside.engine), (4, "0.1.0"));
    assert_eq!(aside.students, ["Zoë Ng"]);
    let csv = marks.csv();
    let row = csv.lines().last().unwrap();
    assert!(row.starts_with("Zoë Ng,z.json,2041,2,3,"), "{row}");
    assert!(
        row.ends_with(
            ",,20,set aside: mark it in the page that was handed out (version 0.1.0),1,0"
        ),
        "{row}"
    );
}

#[test]
fn no_other_engines_answer_about_your_data_is_ruled_on_whatever_it_is() {
    for text in [HAND_IN.to_owned(), from_engine("99.0.0")] {
        for guess in ["20.0", "21.0", "null"] {
            let marks = marked(vec![named("a.json", &text.replace("20.0", guess))], &[LESSON]);
            assert_eq!(rulings(&marks), [[Right, Right, Wrong, SetAside]], "{guess}");
        }
    }
}

#[test]
fn an_answer_that_is_carried_over_keeps_its_engine_until_it_is_checked_again() {
    let (student, old) = (Student::with(LESSON, 2041), from_engine("0.0.9"));
    student.at("beat=1").carry_on(old.as_bytes());
    assert!(!student.at("beat=1").resumption(old.as_bytes()).unwrap().replaces_work);
    student.answer(1, "1000");
    let marks = marked(vec![student.file("A")], &[LESSON]);
    assert_eq!(rulings(&marks), [[Wrong, Right, Wrong, SetAside]]);
    assert_eq!(marks.set_aside[0].engine, "0.0.9");

    student.answer(5, "20");
    assert_eq!(rulings(&marked(vec![student.file("A")], &[LESSON]))[0][3], Right);
}

#[test]
fn work_that_an_older_page_left_in_the_browser_keeps_its_engine_too() {
    for (guess, ruling) in [("21.0", SetAside), ("null", Blank)] {
        let student = Student::with(LESSON, 2041);
        let name = student.at("beat=1").work_name().unwrap();
        student.shared.store.remember(&name, &from_engine("0.0.9").replace("20.0", guess));
        assert_eq!(rulings(&marked(vec![student.file("A")], &[LESSON]))[0][3], ruling);
    }
}
