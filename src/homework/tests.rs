use proptest::prelude::*;

use super::results::Ruling::{self, Blank, Right, SetAside, Void, Wrong};
use super::{ClassResults, KeyText, Marking, PickedFile};
use crate::cache::Cache;
use crate::jobs::Job;
use crate::session::HandIn;
use crate::session::student::{HAND_IN, LESSON, Student, question};
use crate::strategies::{mutated, seeded};

impl Student {
    pub fn file(&self, name: &str) -> PickedFile {
        named(&format!("{name}.json"), &self.at("beat=1").hand_in(name).unwrap())
    }
}

pub fn marked(files: Vec<PickedFile>, lessons: &[&str]) -> ClassResults {
    let lessons = lessons.iter().map(|&text| KeyText { text: text.into(), ..KeyText::default() });
    run(Marking { files, lessons: lessons.collect(), matches: Vec::new() })
}

pub fn run(marking: Marking) -> ClassResults {
    let mut step = marking.start(Cache::default());
    std::iter::repeat_with(|| step().break_value()).flatten().next().unwrap()
}

pub fn rulings(marks: &ClassResults) -> Vec<Vec<Ruling>> {
    marks
        .students
        .iter()
        .map(|it| it.answers.iter().map(|answer| answer.ruling).collect())
        .collect()
}

pub fn named(name: &str, text: &str) -> PickedFile {
    PickedFile { name: name.into(), bytes: text.into(), time: 0.0 }
}

#[test]
fn each_student_has_their_own_numbers_and_is_marked_on_them() {
    let [ada, bo] = [11, 12].map(|variant| Student::with(LESSON, variant));
    let t = ada.at("beat=1").chapter().state().get("observed").unwrap().replace('-', "−");
    assert!(question(&ada.at("beat=1")).text.contains(&format!("{t},")));
    assert!((ada.best_gamma() / bo.best_gamma() - 1.0).abs() > 0.05);
    let copied = format!("{:.3}", ada.best_gamma());
    assert!(ada.answer(1, &copied).feedback.starts_with('✓'));
    assert!(bo.answer(1, &copied).feedback.starts_with('✗'));
    ada.answer(3, "1");
    ada.answer(3, "2");
    ada.answer(4, "2.67");
    ada.answer(5, "20");
    bo.answer(5, "133");

    let marks = marked(vec![bo.file("Bo"), ada.file("Ada")], &[LESSON]);
    assert_eq!(rulings(&marks), [[Right; 4], [Wrong, Blank, Blank, Wrong]]);
    let expected: f64 = marks.students[1].answers[0].expected.parse().unwrap();
    assert!((expected - bo.best_gamma()).abs() < 1e-9);
    let csv = marks.csv();
    let [head, first, _] = csv.lines().collect::<Vec<_>>()[..] else { panic!("{csv}") };
    assert!(head.starts_with(
        "name,file,variant,score,out_of,q1_mark,q1_answer,q1_expected,q1_tries,q1_shown,q2_mark"
    ));
    assert!(
        first.starts_with("Ada,Ada.json,11,4,4,1,")
            && first.contains(",1,Exactly 0,Exactly 0,2,0,"),
        "{first}"
    );
}

#[test]
fn no_answer_is_told_before_it_is_right() {
    let student = Student::with(LESSON, 5);
    assert!(question(&student.at("beat=1")).answer.is_none());
    assert!(student.answer(1, "1000").answer.is_none());
    assert!(student.answer(1, &student.best_gamma().to_string()).answer.is_some());
}

#[test]
fn a_refused_entry_leaves_the_stored_answer_and_a_box_takes_its_own_unit() {
    let student =
        Student::with(&LESSON.replace("answer = \"rows\"", "answer = \"rows\"\nunit = \"kWh\""), 5);
    assert!(student.answer(5, "20 kWh").feedback.starts_with('✓'));
    assert!(student.at("beat=5").set("guess", "1,170").is_err());
    assert_eq!(rulings(&marked(vec![student.file("A")], &[LESSON]))[0][3], Right);
}

#[test]
fn a_marker_is_ruled_on_only_when_it_is_checked() {
    let student = Student::with(LESSON, 5);
    let mut session = student.at("beat=4");
    for y in [0.5, 1.5, 2.67] {
        session.drag("guess", [0.0, y]);
        assert_eq!(question(&session).feedback, "");
    }
    session.set("guess", "2.67").unwrap();
    assert!(question(&session).feedback.starts_with('✓'));
    assert_eq!(marked(vec![student.file("A")], &[LESSON]).students[0].answers[2].tries, 1);
}

#[test]
fn work_comes_back_in_any_later_visit_but_only_to_its_own_variant() {
    let student = Student::of_exercises();
    student.answer(1, "2.5");
    let mut goal = student.at("beat=5");
    goal.set("phi", "1,0.98,0,0.2").unwrap();
    goal.set("guess", "1").unwrap();
    assert_eq!(question(&student.at("beat=1")).guess.unwrap(), "2.5");
    assert_eq!(student.at("beat=5").link(), goal.link());
    assert_eq!(question(&student.at("beat=1&variant=8")).guess, None);
    assert_eq!(
        rulings(&marked(vec![student.file("A")], &[])),
        [[Wrong, Blank, Blank, Blank, Right]]
    );
}

#[test]
fn showing_an_answer_is_recorded_and_fixes_what_is_handed_in() {
    let student = Student::with(LESSON, 5);
    student.answer(1, "1000");
    student.at("beat=1").reveal();
    assert!(student.answer(1, &student.best_gamma().to_string()).is_final);
    student.answer(3, "2");
    student.at("beat=3").reveal();
    let answers = marked(vec![student.file("A")], &[LESSON]).students.remove(0).answers;
    let seen = answers.iter().map(|it| (it.ruling, it.was_shown));
    assert_eq!(
        Vec::from_iter(seen),
        [(Wrong, true), (Right, true), (Blank, false), (Blank, false)]
    );

    let other = Student::of_exercises();
    other.at("sheet=answers").record_shown();
    assert!(other.at("beat=1").progress().iter().all(|it| it.was_shown));
}

#[test]
fn a_mended_key_or_prose_keeps_hand_ins_but_another_question_does_not() {
    let student = Student::with(LESSON, 5);
    student.answer(1, &(1.04 * student.best_gamma()).to_string());
    let lenient = LESSON
        .replace("within = 0.02", "within = 0.05")
        .replace("## Only words", "## New\n\n## Words");
    assert_eq!(rulings(&marked(vec![student.file("A")], &[LESSON]))[0][0], Wrong);
    assert_eq!(
        rulings(&marked(vec![student.file("A"), named("set.md", &lenient)], &[LESSON]))[0][0],
        Right
    );
    for other in [
        LESSON.replace("4.0]", "5.0]"),
        LESSON.replace("\"Small\"", "\"Tiny\""),
        LESSON.replace("\n1,", "\n0,"),
    ] {
        let marks = marked(vec![student.file("A")], &[&other]);
        assert!(marks.students.is_empty() && marks.skipped[0].1.contains("with other questions"));
    }
}

#[test]
fn a_question_that_nobody_could_answer_does_not_count() {
    let text = LESSON.replace("range = [0, 0]", "range = [-2, -1]");
    let marks = marked(vec![named("a.json", HAND_IN)], &[&text]);
    assert_eq!(rulings(&marks)[0][1], Void);
    assert!(marks.csv().contains(",2041,1,2,"));
}

#[test]
fn a_damaged_or_foreign_file_is_named_and_skipped() {
    let foreign = include_str!("../../tests/stored/hand-in-1-exercises.json");
    let cases = [
        (String::new(), "is empty"),
        ("{\"name\": \"A\"}".into(), "is not a hand-in"),
        (HAND_IN[..HAND_IN.len() / 2].into(), "is damaged: its end is missing"),
        ("PK\u{3}\u{4}".into(), "an archive"),
        (HAND_IN.replace("\"version\": 1", "\"version\": 2"), "needs a newer"),
        (HAND_IN.replace("\"question\": 2", "\"question\": 1"), "twice"),
        (HAND_IN.replace("\"question\": 4", "\"question\": 9"), "does not have"),
        (HAND_IN.replace("2041", "-1"), "is damaged: something was changed or lost, at line 7"),
        (HAND_IN.replace("2041", "1000000001"), "no such variant"),
        (HAND_IN.replace("Zoë Ng", " "), "no name"),
        (HAND_IN.to_owned() + &" ".repeat(300_000), "is not a hand-in"),
        (HAND_IN.into(), "is a copy of good.json"),
        (foreign.into(), "is for another lesson, “Exercises 1”"),
    ];
    for (text, words) in cases {
        let marks = marked(vec![named("good.json", HAND_IN), named("bad.json", &text)], &[LESSON]);
        assert_eq!((marks.students.len(), marks.skipped.len()), (1, 1), "{words}");
        assert!(
            marks.skipped[0].0 == "bad.json" && marks.skipped[0].1.contains(words),
            "{:?}",
            marks.skipped
        );
    }
    assert!(
        marked(vec![named("a.json", HAND_IN)], &[]).skipped[0].1.contains("add its Markdown file")
    );
}

#[test]
fn a_hand_in_that_was_saved_again_reads_the_same() {
    let from_windows = format!("\u{feff}{}", HAND_IN.replace('\n', "\r\n"));
    let wide = Vec::from_iter(from_windows.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [from_windows.as_bytes(), &wide] {
        assert_eq!(HandIn::read(bytes), HandIn::read(HAND_IN.as_bytes()));
    }
}

#[test]
fn a_name_is_needed_and_is_never_a_formula() {
    let student = Student::with(LESSON, 5);
    assert!(student.at("beat=1").hand_in(" \t").is_err());
    let marks = marked(
        vec![student.file("=1+1"), named("x.json", &HAND_IN.replace("Zoë Ng", "=1+1"))],
        &[LESSON],
    );
    assert!(marks.students.iter().all(|it| it.has_namesake));
    assert!(marks.csv().contains("\r\n'=1+1,'=1+1.json,5,"));
}

#[test]
fn the_stored_hand_ins_are_marked_as_they_were_but_for_your_data() {
    assert_eq!(
        rulings(&marked(vec![named("a.json", HAND_IN)], &[LESSON])),
        [[Right, Right, Wrong, SetAside]]
    );
    let of_exercises = include_str!("../../tests/stored/hand-in-1-exercises.json");
    assert_eq!(
        rulings(&marked(vec![named("a.json", of_exercises)], &[])),
        [[Wrong, Blank, Blank, Blank, Right]]
    );
    assert_eq!(HandIn::read(HAND_IN.as_bytes()).unwrap().text(), HAND_IN);
}

const PIECES: &[&str] = &[
    "0",
    "7",
    "-1",
    "1e308",
    "1e999",
    "0.5",
    "null",
    "true",
    "\"",
    "{",
    "}",
    "[",
    ",",
    "\\u0000",
    "é",
    "\"state\": \"a=-1&phi=1\",",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_file_is_either_marked_or_named(
        text in prop_oneof![mutated(HAND_IN, PIECES), mutated(include_str!("../../tests/stored/hand-in-1-exercises.json"), PIECES)]
    ) {
        let marks = marked(vec![named("a.json", &text)], &[LESSON]);
        prop_assert_eq!(marks.students.len() + marks.skipped.len(), 1);
        prop_assert!(marks.students.iter().all(|it| it.answers.len() == marks.questions.len()));
        prop_assert!(!marks.csv().contains("NaN"));
    }
}
