//! The reader's table keeps its choices, and is read as they say.

use super::Session;
use crate::controls::Offer;
use crate::jobs::Attachment;
use crate::lesson::LessonFile;
use crate::open_chapter::Waiting;

/// Its sheets are Spring, Autumn with the hidden column `salary`, and Remarks.
const WORKBOOK: &[u8] = include_bytes!("../../tests/tables/seasons.xlsx");

fn table(header: &str, rows: usize) -> String {
    let line = |i: usize| format!("{}.5,{},{}.25\n", i * 7 % 19, i * 5 % 11, i * 7 % 19 + i % 3);
    format!("{header}\n{}", String::from_iter((0..rows).map(line)))
}

fn open(session: &mut Session, link: &str) -> usize {
    let notices = session.open(link).len();
    session.run_jobs().unwrap();
    notices
}

fn give(session: &mut Session, bytes: impl Into<Vec<u8>>) {
    session.edit(|chapter| chapter.read_table("mine".into(), Attachment::new(bytes.into()), true));
    session.run_jobs().unwrap();
}

fn with(bytes: impl Into<Vec<u8>>) -> Session {
    let mut session = Session::default();
    open(&mut session, "your-data?basis=columns");
    give(&mut session, bytes);
    session
}

fn set(session: &mut Session, key: &str, text: &str) {
    session.set(key, text).unwrap();
    session.run_jobs().unwrap();
}

fn roles(session: &Session) -> Vec<&'static str> {
    session.chapter.view().analysis.unwrap().columns.iter().map(|it| it.role).collect()
}

fn value(session: &Session, name: &str) -> f64 {
    session.chapter.view().value(name)
}

fn accept(session: &mut Session, Offer { key, value, .. }: Offer) {
    session.edit(|chapter| chapter.accept(&key, &value.unwrap())).unwrap();
    session.run_jobs().unwrap();
}

#[test]
fn the_target_and_roles_outlast_a_visit_elsewhere() {
    let mut session = with(table("u,v,y", 40));
    set(&mut session, "target", "1");
    set(&mut session, "roles", "2-ignored");
    let link = session.link();
    for elsewhere in ["one-weight", "lecture-1?beat=2"] {
        open(&mut session, elsewhere);
        open(&mut session, "your-data");
        assert_eq!(
            (session.link(), roles(&session)),
            (link.clone(), vec!["target", "ignored", "number"])
        );
    }
}

#[test]
fn going_back_never_applies_one_tables_columns_to_another() {
    let mut session = Session::default();
    open(&mut session, "your-data?basis=columns&target=1");
    let of_example = session.link();
    give(&mut session, table("u,v,y", 40));
    set(&mut session, "target", "2");
    session.toggle_pin();
    let of_first = session.link();
    give(&mut session, table("p,q,z", 50));
    set(&mut session, "roles", "1-ignored");
    for link in [of_first, of_example] {
        assert_eq!(open(&mut session, &link), 1);
        assert_eq!(roles(&session), ["ignored", "number", "target"]);
        assert!(session.pin.is_none());
    }
}

#[test]
fn after_a_reload_the_choices_wait_for_their_own_table() {
    let mut before = with(table("u,v,y", 40));
    set(&mut before, "target", "1");
    let mut session = Session::default();
    open(&mut session, &before.link());
    assert_eq!(roles(&session), ["number", "target"]);
    give(&mut session, table("p,q,z", 50));
    assert_eq!(roles(&session), ["number", "number", "target"]);
    give(&mut session, table("u,v,y", 40));
    assert_eq!(session.link(), before.link());
}

#[test]
fn a_link_that_names_no_table_applies_to_the_one_at_hand() {
    let mut session = with(table("u,v,y", 40));
    assert_eq!(open(&mut session, "your-data?basis=columns&target=2"), 0);
    assert_eq!(roles(&session), ["number", "target", "number"]);
}

#[test]
fn another_sheet_starts_afresh_and_its_link_keeps_columns_that_the_first_lacks() {
    let mut session = with(WORKBOOK);
    set(&mut session, "target", "1");
    let first = session.link();
    set(&mut session, "sheet_number", "2");
    assert_eq!((value(&session, "rows"), roles(&session)[4]), (30.0, "target"));
    set(&mut session, "target", "4");
    let second = session.link();
    set(&mut session, "sheet_number", "3");
    assert_eq!(session.chapter.view().verdict.lead, "This cannot be read");
    for (link, target) in [(first, 0), (second, 3)] {
        assert_eq!((open(&mut session, &link), roles(&session)[target]), (0, "target"));
    }
}

#[test]
fn any_spelling_survives_a_link_and_a_pin() {
    let mut session = with(table("u,v,y", 40) + "k.A. & ~1/ß,3,4.25\n?=,5,6.25\n");
    assert!(session.chapter.view().analysis.unwrap().is_refused);
    set(&mut session, "missing", "k.A. & ~1/ß, ?=");
    session.toggle_pin();
    let (link, settings) = (session.link(), session.settings());
    assert!(settings.contains("Missing: k.A. & ~1/ß, ?=") && value(&session, "kept") >= 1.0);
    assert_eq!(
        (open(&mut session, &link), session.link(), session.settings()),
        (0, link, settings)
    );
}

#[test]
fn a_notes_offer_gives_the_other_reading_and_adds_to_what_was_said() {
    let mut session = with(table("u,v,y", 40) + "-999,3,4.25\n-999,5,6.25\n");
    set(&mut session, "not_missing", "1,5;");
    let notes = session.chapter.view().analysis.unwrap().notes;
    let offer = notes.into_iter().filter_map(|it| it.offer).find(|it| it.key == "not_missing");
    accept(&mut session, offer.unwrap());
    assert!(session.settings().contains("Not missing: 1,5; -999;"), "{}", session.settings());
    assert_eq!(value(&session, "rows"), 42.0);
}

#[test]
fn a_control_that_cannot_apply_is_shown_only_if_it_is_named() {
    let keys = |link: &str| {
        let mut session = Session::default();
        open(&mut session, link);
        let groups = session.show(false).0.page.groups;
        Vec::from_iter(groups.iter().flat_map(|it| &it.controls).map(|it| it.key))
    };
    let idle = ["a", "b", "link", "why", "sheet_number", "dates"];
    assert!(keys("your-data").iter().all(|key| !idle.contains(key)));
    assert!(keys("your-data?basis=columns").contains(&"a"));
    assert_eq!(keys("your-data?controls=a"), ["a"]);
}

#[test]
fn a_lesson_gets_the_table_as_it_was_read_and_nothing_else_of_its_file() {
    let mut session = with(WORKBOOK);
    set(&mut session, "sheet_number", "2");
    set(&mut session, "missing", "12");
    let text = session.added_to("").unwrap().text;
    assert!(text.contains("\nrain,water,light,height\n"), "{text}");
    assert!(!text.contains("sheet_number") && !text.contains("51000"), "{text}");

    let mut step = Session::default();
    let packed = LessonFile::read(&text).unwrap().packed().unwrap().to_owned();
    assert_eq!(open(&mut step, &format!("lesson?text={packed}&beat=1")), 0);
    assert_eq!(value(&step, "test_rms"), value(&session, "test_rms"));
    assert!(step.settings().contains("Missing: 12"));
}
