//! A hidden answer, a student's work and an unused column stay out of all that leaves the page.

use super::{Origin, Session, SharedData};
use crate::export::{caption, table::csv};
use crate::lesson::{BUILT_IN, LessonFile, check_lesson};
use crate::notation::{round, significant};
use crate::open_chapter::{Waiting, split_link};

/// The example in the manual.
fn homework() -> &'static str {
    let manual = include_str!("../../docs/homework.md");
    manual.split("````").nth(1).unwrap().strip_prefix("markdown\n").unwrap()
}

fn opened(text: &str, keys: &str) -> Session {
    let shared = SharedData::default();
    let link = Origin::Kept(shared.keep(LessonFile::read(text).unwrap())).link();
    let mut session = Session::new(shared, false);
    assert_eq!(session.open(&format!("{link}&{keys}")), []);
    session.run_jobs().unwrap();
    session
}

/// Each figure's table, with its caption.
fn exported(session: &Session) -> String {
    let view = session.show(true).1;
    let caption = caption(session, &view, "");
    view.figures.into_iter().map(|it| csv(&session.without_answer(it), &caption)).collect()
}

fn holds_number(text: &str, answer: f64) -> bool {
    let numbers = text.split([',', '\r']).filter_map(|cell| cell.parse::<f64>().ok());
    numbers.into_iter().any(|x| (x - answer).abs() <= 1e-9 * answer.abs())
}

#[test]
fn no_caption_control_or_table_tells_the_answer_of_the_manuals_homework() {
    let every_figure = homework().replace("figures = [\"prediction\"]\n", "");
    for variant in 1..=30 {
        let session = opened(&every_figure, &format!("variant={variant}"));
        let (answer, state) = (session.chapter.view().value("best_gamma"), session.show(true).0);
        let table = exported(&session);
        assert!(round(answer, 2) == round(answer, 9) || !holds_number(&table, answer), "{variant}");
        assert!(!table.contains(",handle,") && !table.contains("#/"), "{variant}");
        assert!(session.settings().contains("t = ") && !session.settings().contains('γ'));
        assert!(state.page.groups.is_empty() && state.step.unwrap().chapter.is_none(), "{variant}");

        let told = opened(homework(), &format!("variant={variant}&guess={answer}"));
        assert!(told.settings().contains("γ = ") && told.cited_link().starts_with("#/one-weight"));
    }
}

#[test]
fn no_export_of_an_exercise_holds_its_answer() {
    for entry in BUILT_IN.iter().filter(|it| it.is_homework) {
        for (beat, variant) in (1..=4).flat_map(|beat| [1, 2, 3].map(|variant| (beat, variant))) {
            let mut session = Session::default();
            session.open(&format!("{}?beat={beat}&variant={variant}", entry.id));
            let answer = session.content.player().unwrap().outcome().unwrap().value;
            // A round number turns up by chance.
            if round(answer, 2) != round(answer, 5) {
                assert!(!holds_number(&exported(&session), answer), "{}", session.link());
                let digits = [3, 4].map(|digits| format!("= {}", significant(answer, digits)));
                assert!(!digits.iter().any(|it| session.settings().contains(it)));
            }
        }
    }
}

#[test]
fn a_homeworks_shared_link_opens_anywhere_with_the_readers_own_numbers_and_no_answer() {
    let mut session = opened(homework(), "variant=2041&guess=3&reveal=1");
    session.set("gamma", "3").unwrap();
    session.toggle_pin();
    let keys = |link: &str| Vec::from_iter(split_link(link).1.keys().map(str::to_owned));
    assert_eq!(keys(&session.shared_link()), ["beat", "text"]);
    assert_eq!(
        keys(&session.embedding(Vec::new(), Vec::new())),
        ["beat", "controls", "embed", "text"]
    );
    assert_eq!(Session::default().open(&session.shared_link()), []);

    session.open("exercises-1?variant=7&beat=5&guess=1&phi=1,0.98,0,0.2");
    assert_eq!(session.shared_link(), "#/exercises-1?beat=5&variant=7");
}

#[test]
fn a_shared_link_that_cannot_carry_its_lesson_says_so() {
    let numbers =
        (1..5_000_u64).map(|i| format!("{}\n", (i * i).wrapping_mul(0x9E37_79B9_7F4A_7C15)));
    let session = opened(&format!("## Long\n\n```\n{}```\n", String::from_iter(numbers)), "");
    assert!(session.sharing_caveats()[0].contains("too long"));
    assert!(opened("## Short", "").sharing_caveats().is_empty());
}

#[test]
fn only_the_columns_in_use_go_into_a_lesson_and_they_fit_as_they_did() {
    let row = |i: usize| {
        let height = format!("{},{:03}", 2 * i + i % 3, 37 * i % 1000);
        format!("{i};Pupil {i};{height};{},5;{};{}\n", 90 + i, i % 3, i * i % 17)
    };
    let table = format!(";name;height;mark;tray;water\n{}", String::from_iter((1..=30).map(row)));
    let mut chapter = Session::default();
    chapter.open("your-data?basis=columns");
    chapter.edit(|chapter| chapter.upload("class.csv".into(), table.into()));
    chapter.run_jobs().unwrap();
    chapter.set("target", "2").unwrap();
    chapter.set("roles", "3-ignored,4-category").unwrap();
    chapter.run_jobs().unwrap();

    let text = chapter.added_to("").unwrap().text;
    assert!(text.contains("\nheight;tray;water\n") && !text.contains("Pupil"), "{text}");
    assert!(text.contains("roles=2-category&target=1"), "{text}");
    assert_eq!(check_lesson(&text), []);
    let error = |session: &Session| session.chapter.view().value("test_rms");
    assert_eq!(error(&opened(&text, "")), error(&chapter));
}

#[test]
fn no_other_step_on_the_same_figure_and_no_handle_tells_the_answer() {
    let text = format!("{}\n## Before you hand in\n\nWell done.\n", homework());
    let mut session = opened(&text, "variant=7&beat=1");
    let answer = session.chapter.view().value("best_gamma");
    let (digits, link) = (crate::notation::number(answer), session.link());
    let tells = |session: &Session| {
        let (state, view) = session.show(true);
        let said = format!("{:?} {}", state.page.verdict, session.settings());
        said.contains(&digits)
            || !state.page.groups.is_empty()
            || format!("{:?}", view.figures).contains("id: \"spread\"")
    };
    assert!(!tells(&session));
    session.open(&link.replace("beat=1", "beat=2"));
    assert!(!tells(&session));
    session.open(&link);
    session.set("guess", &digits).unwrap();
    session.open(&link.replace("beat=1", "beat=2"));
    assert!(tells(&session));
}
