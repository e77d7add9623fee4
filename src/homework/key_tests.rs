//! Marks come from the newest key, and mended words strand no hand-in.

use super::results::Ruling::{Right, Wrong};
use super::tests::{named, rulings, run};
use super::{ClassResults, KeyText, Marking, PickedFile};
use crate::lesson::LessonFile;
use crate::session::student::{HAND_IN, LESSON, Student};

fn text(source: &str, text: &str, time: f64, draft: Option<&str>) -> KeyText {
    KeyText { source: source.into(), text: text.into(), time, draft: draft.map(Into::into) }
}

fn marked(files: &[PickedFile], lessons: &[KeyText], matches: &[(String, String)]) -> ClassResults {
    run(Marking { files: files.into(), lessons: lessons.into(), matches: matches.into() })
}

/// Wrong by the lesson's own tolerance, and right by that of [`lenient`].
fn near_miss() -> PickedFile {
    let student = Student::with(LESSON, 5);
    student.answer(1, &(1.04 * student.best_gamma()).to_string());
    student.file("A")
}

fn lenient() -> String {
    LESSON.replace("within = 0.02", "within = 0.05")
}

fn reworded() -> String {
    lenient().replace("which γ is best", "what is the best γ").replace("at home", "for Monday")
}

#[test]
fn the_newest_text_marks_and_is_named_and_an_older_one_can_be_chosen() {
    let lessons = [
        text("opened", LESSON, 0.0, None),
        text("old draft", LESSON, 1.0, Some("1")),
        text("new draft", &lenient(), 3.0, Some("2")),
    ];
    let files = [near_miss(), PickedFile { time: 2.0, ..named("set.md", LESSON) }];
    let marks = marked(&files, &lessons, &[]);
    assert_eq!((&*marks.source, marks.time, rulings(&marks)[0][0]), ("new draft", 3.0, Right));
    let [older] = &marks.other_keys[..] else { panic!("{:?}", marks.other_keys) };
    let marks = marked(&files, &lessons, &[(older.edition.clone(), older.id.clone())]);
    assert_eq!((&*marks.source, rulings(&marks)[0][0]), ("the file set.md", Wrong));
}

#[test]
fn a_draft_marks_the_hand_ins_of_every_version_that_it_mends() {
    let shared = text("shared", LESSON, 1.0, Some("1"));
    let files = [near_miss(), Student::with(&reworded(), 6).file("B")];
    let marks = marked(&files, &[shared.clone(), text("draft", &reworded(), 2.0, Some("1"))], &[]);
    assert_eq!((marks.students.len(), marks.reworded, rulings(&marks)[0][0]), (2, 1, Right));

    // Another draft may ask something else of the same figures, and this one may have become another lesson.
    let departed = lenient().replace("4.0]", "5.0]");
    for newer in [text("", &reworded(), 2.0, Some("2")), text("", &departed, 2.0, Some("1"))] {
        assert_eq!(marked(&files[..1], &[shared.clone(), newer], &[]).source, "shared");
    }
}

#[test]
fn a_file_can_be_matched_by_hand_unless_it_is_known_to_differ() {
    let stray = named("stray.json", &HAND_IN.replace("\"lesson\": \"", "\"lesson\": \"0"));
    let files = [near_miss(), stray, named("mended.md", &reworded())];
    let marks = marked(&files, &[], &[]);
    let offer = &marks.other_keys[0];
    assert!(marks.students.is_empty() && offer.are_skipped);
    let marks = marked(&files, &[], &[(offer.edition.clone(), offer.id.clone())]);
    assert_eq!((rulings(&marks)[0][0], &*marks.skipped[0].0), (Right, "stray.json"));

    let other = LESSON.replace("4.0]", "5.0]");
    let forced = (offer.edition.clone(), LessonFile::read(&other).unwrap().id);
    let files = [near_miss(), named("other.md", &other)];
    let marks = marked(&files, &[text("set", LESSON, 0.0, None)], &[forced]);
    assert_eq!((&*marks.source, marks.other_keys.len()), ("set", 0));
}

#[test]
fn other_words_are_a_mending_but_other_numbers_or_another_order_are_not() {
    let departure = |now: &str, then: &str| {
        let [now, then] = [now, then].map(|text| LessonFile::read(text).unwrap().lesson);
        now.departure_from(&then)
    };
    assert_eq!(departure(&reworded().replace("\"Small\"", "\"Tiny\""), LESSON), None);
    let swapped = LESSON.replace("\"Small\"", "\"Exactly zero\"").replace("Exactly 0", "Small");
    for (text, words) in [
        (LESSON.replace("observed=2\"", "observed=1\""), "question 3 has another link"),
        (LESSON.replace("4.0]", "5.0]"), "question 1 has another vary"),
        (LESSON.replace("\n1,", "\n0,"), "question 4 has another table"),
        (swapped, "question 2 has its choices in another order"),
        (
            LESSON[..LESSON.find("## A table").unwrap()].into(),
            "the number of questions has changed",
        ),
    ] {
        assert_eq!(departure(&text, LESSON).as_deref(), Some(words));
    }

    let asking = |asks: [&str; 3]| {
        let step = |ask| {
            format!(
                "## S\n```figure\nlink = 'one-weight'\n```\n```question\nask = '{ask}'\nanswer = 'best_gamma'\n```\n"
            )
        };
        asks.map(step).concat()
    };
    let set = asking(["Wich γ is best?", "What is the evidnce?", "Where is the mean?"]);
    let [first, second, third] =
        ["Which γ is best?", "What is the evidence?", "Where is the mean?"];
    assert_eq!(departure(&asking([first, second, third]), &set), None);
    for order in [[second, first, third], [second, third, first]] {
        assert!(departure(&asking(order), &set).unwrap().contains("order of the questions"));
    }
}
