//! Only a student's own actions change their work.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::hand_in::{Attempt, HandIn};
use super::student::{HAND_IN, LESSON, Student, question};
use crate::session::{Session, SharedData};
use crate::strategies::seeded;

const STORAGE: &str = include_str!("../../../tests/stored/storage-1.json");
const GOAL: usize = 5;

fn answers(session: &Session) -> Vec<Attempt> {
    HandIn::read(session.hand_in("A").unwrap().as_bytes()).unwrap().answers
}

#[test]
fn back_a_reload_and_a_classmates_link_show_the_stored_answer() {
    let student = Student::of_exercises();
    let mut tab = student.at("beat=1");
    tab.set("guess", "1").unwrap();
    let earlier = tab.link();
    tab.set("guess", "1.31").unwrap();
    let work = answers(&tab);
    for link in [earlier.clone(), format!("{earlier}&reveal=1")] {
        tab.open(&link);
        assert_eq!(question(&tab).guess.unwrap(), "1.31");
    }
    tab.undo_to(&earlier);
    assert_eq!(question(&tab).guess.unwrap(), "1.31");
    tab.open(&format!("{earlier}&sheet=answers"));
    assert_eq!(answers(&tab), work);
}

#[test]
fn an_answer_that_came_with_a_link_counts_once_it_is_checked() {
    let student = Student::of_exercises();
    let mut tab = student.at("beat=1&guess=2&reveal=1");
    assert!(question(&tab).is_borrowed);
    tab.show_own_work();
    assert!(!question(&tab).is_revealed && question(&tab).guess.is_none());

    let mut tab = student.at("beat=1&guess=2");
    assert!(question(&tab).caution.contains("came with the link") && answers(&tab).is_empty());
    tab.set("guess", "2").unwrap();
    assert_eq!((question(&tab).caution, answers(&tab)[0].tries), ("", 1));
}

#[test]
fn undo_takes_back_a_move_where_a_state_is_the_answer() {
    let mut tab = Student::of_exercises().at("beat=5");
    tab.set("phi", "1,0.98,0,0.2").unwrap();
    let (link, work) = (tab.link(), answers(&tab));
    tab.set("phi", "1,0,0,1").unwrap();
    assert_ne!(answers(&tab), work);
    tab.undo_to(&link);
    assert_eq!((tab.link(), answers(&tab)), (link, work));
}

#[test]
fn a_second_student_can_start_afresh() {
    let student = Student::with(LESSON, 5);
    student.answer(1, "1000");
    let mut tab = student.at("beat=1");
    tab.reveal();
    tab.start_afresh();
    assert!(tab.catch_up() && !question(&tab).is_revealed && question(&tab).guess.is_none());
    tab.set("guess", "7").unwrap();
    let own = Attempt { question: 1, guess: Some(7.0), tries: 1, ..Attempt::default() };
    assert_eq!(answers(&tab), [own]);
}

#[test]
fn a_hand_in_brings_its_answers_and_its_numbers_to_a_browser_that_lost_them() {
    let student = Student::with(LESSON, 5);
    student.answer(1, "1000");
    let tab = student.at("beat=1");
    let resumption = tab.resumption(HAND_IN.as_bytes()).unwrap();
    assert!(resumption.link.ends_with("variant=2041") && !resumption.replaces_work);
    tab.carry_on(HAND_IN.as_bytes());
    let again = student.at("beat=1").hand_in(&resumption.name).unwrap();
    let without_engines = again.replace(",\n      \"engine\": \"0.1.0\"", "");
    let lines = without_engines.lines().filter(|line| !line.starts_with("  \"engine\""));
    assert_eq!(Vec::from_iter(lines), Vec::from_iter(HAND_IN.lines()));
    student.answer(1, "1");
    assert!(tab.resumption(HAND_IN.as_bytes()).unwrap().replaces_work);

    let other = Student::of_exercises().at("beat=1");
    assert!(other.resumption(HAND_IN.as_bytes()).unwrap_err().contains("another lesson"));
    other.carry_on(HAND_IN.as_bytes());
    assert_eq!(answers(&other), []);
}

#[test]
fn a_student_comes_back_to_the_variant_that_has_their_work() {
    let student = Student::of_exercises();
    student.answer(1, "2");
    student.at("variant=8&guess=3");
    let decks = Session::new(student.shared.clone(), true).menu().courses.remove(0).decks;
    assert_eq!(decks[1].href, "#/exercises-1?variant=7");

    let student = Student::with(LESSON, 5);
    for variant in [2041, 9] {
        student.at(&format!("beat=1&variant={variant}")).set("guess", "2").unwrap();
        assert!(student.at("beat=1").link().ends_with("variant=2041"));
    }
}

#[test]
fn the_work_that_version_1_stored_opens_whole() {
    let stored: BTreeMap<String, String> = serde_json::from_str(STORAGE).unwrap();
    let variant = stored["sparsity-lab-variant"].parse().unwrap();
    for student in [Student::of_exercises(), Student::with(LESSON, variant)] {
        for (key, text) in &stored {
            student.shared.store.remember(key.strip_prefix("sparsity-lab-").unwrap(), text);
        }
        let tab = student.at("beat=1");
        let work = &stored[&format!("sparsity-lab-{}", tab.work_name().unwrap())];
        let work = HandIn::read(work.as_bytes()).unwrap().answers;
        assert_eq!(question(&tab).guess.map(|it| it.parse().unwrap()), work[0].guess);
        assert_eq!(answers(&tab), work);
    }
}

#[test]
fn a_prediction_outlasts_a_reload_but_yields_to_a_links_own() {
    let shared = SharedData::default();
    let at = |link: &str| {
        let mut session = Session::new(shared.clone(), false);
        session.open(link);
        session
    };
    at("lecture-1?beat=5").set("guess", "2").unwrap();
    assert_eq!(question(&at("lecture-1?beat=5&guess=1")).guess.unwrap(), "1");
    assert_eq!(question(&at("lecture-1?beat=5")).guess.unwrap(), "2");
    assert_eq!(question(&at("lecture-1?beat=1")).guess, None);
}

#[derive(Debug, Clone)]
enum Event {
    /// Types a number and checks it, or moves the goal's control there.
    Answer(u8),
    Show,
    AnswerSheet,
    Go(usize),
    /// To any address that either tab has had.
    Back(prop::sample::Index),
    Reload,
    Classmate(usize, &'static str),
    /// The browser tells the tab that the storage has changed.
    Storage,
}

fn events() -> impl Strategy<Value = Event> {
    let beat = || prop::sample::select(vec![1, 2, GOAL]);
    let keys =
        vec!["guess=1", "reveal=1", "guess=9&reveal=1", "sheet=answers", "guess=1&phi=1,2,3,4"];
    prop_oneof![
        12 => (1..9_u8).prop_map(Event::Answer),
        2 => Just(Event::Show),
        1 => Just(Event::AnswerSheet),
        5 => beat().prop_map(Event::Go),
        6 => any::<prop::sample::Index>().prop_map(Event::Back),
        4 => Just(Event::Reload),
        6 => (beat(), prop::sample::select(keys)).prop_map(|(beat, keys)| Event::Classmate(beat, keys)),
        4 => Just(Event::Storage),
    ]
}

/// What the student last gave for a question, and whether they have looked.
#[derive(Debug, Clone, Default, PartialEq)]
struct Given {
    answer: Option<String>,
    shown: bool,
}

fn given(work: &[Attempt]) -> Vec<Given> {
    let of = |attempt: &Attempt| Given {
        answer: match &attempt.state {
            Some(state) => crate::controls::State::parse(state).remove("phi"),
            None => attempt.guess.map(|guess| guess.to_string()),
        },
        shown: attempt.shown,
    };
    (1..=GOAL)
        .map(|it| work.iter().find(|a| a.question == it).map(of).unwrap_or_default())
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_hand_in_holds_what_the_student_did_and_nothing_else(
        events in prop::collection::vec((0..2_usize, events()), 1..25),
    ) {
        let student = Student::of_exercises();
        let mut tabs = [student.at("beat=1"), student.at("beat=1")];
        let (mut history, mut expected) = (Vec::new(), vec![Given::default(); GOAL]);
        for (tab, event) in events {
            let tab = &mut tabs[tab];
            history.push(tab.link());
            let (before, player) = (answers(tab), tab.content.player().unwrap());
            let (index, is_sheet) = (player.index(), player.worksheet.is_some());
            let is_asking = !tab.link().contains("reveal=1");
            let mut open = |keys: String| drop(tab.open(&format!("{}&{keys}", student.link)));
            match event.clone() {
                Event::Answer(_) | Event::Show if is_sheet => {}
                Event::Answer(number) => {
                    let (key, text) = match index + 1 {
                        GOAL => ("phi", format!("1,0.5,0,{number}")),
                        _ => ("guess", number.to_string()),
                    };
                    let is_still = tab.chapter.state().get(key) == Some(&text);
                    tab.set(key, &text).ok();
                    if is_asking && !is_still && !expected[index].shown {
                        expected[index].answer = Some(text);
                    }
                }
                Event::Show => {
                    tab.reveal();
                    tab.play_to(1.0);
                    expected[index].shown = true;
                }
                Event::AnswerSheet => {
                    open("sheet=answers".into());
                    tab.record_shown();
                    expected.iter_mut().for_each(|it| it.shown = true);
                }
                Event::Go(beat) => open(format!("beat={beat}")),
                Event::Classmate(beat, keys) => open(format!("beat={beat}&{keys}")),
                Event::Back(which) => drop(tab.open(&history[which.index(history.len())])),
                Event::Reload => {
                    let link = tab.link();
                    *tab = Session::new(student.shared.clone(), true);
                    tab.open(&link);
                }
                Event::Storage => drop(tab.catch_up()),
            }
            prop_assert_eq!(&given(&answers(tab)), &expected);
            if !matches!(event, Event::Answer(_) | Event::Show | Event::AnswerSheet) {
                prop_assert_eq!(answers(tab), before, "not even the count of tries changes");
                let player = tab.content.player().unwrap();
                let Given { answer, shown } = &expected[player.index()];
                if answer.is_some() && !shown && player.worksheet.is_none() && !tab.link().contains("reveal=1") {
                    let on_show = match player.index() + 1 {
                        GOAL => tab.chapter.state().get("phi").map(str::to_owned),
                        _ => player.guess.map(|guess| guess.to_string()),
                    };
                    prop_assert_eq!(&on_show, answer);
                }
            }
        }
    }
}

#[test]
fn playing_on_after_a_goal_was_checked_and_reached_keeps_that_answer() {
    let mut tab = Student::of_exercises().at("beat=5");
    tab.set("phi", "1,0.99,0,0.14").unwrap();
    tab.set("guess", "1").unwrap();
    let work = answers(&tab);
    for to in [[4.0, 1.0], [4.1, 1.2]] {
        tab.drag("likelihood", to);
    }
    tab.reset();
    assert_eq!(answers(&tab), work);
    tab.set("guess", "1").unwrap();
    assert_ne!(answers(&tab), work);
}

#[test]
fn a_story_that_is_reloaded_has_its_predictions_as_they_were_left() {
    let shared = SharedData::default();
    let mut figure = Session::new(shared.clone(), false);
    figure.open("story?beat=4");
    figure.set("guess", "3").unwrap();
    figure.reveal();
    figure.play_to(1.0);
    let mut reloaded = Session::new(shared, false);
    reloaded.open("story?beat=4");
    assert_eq!(reloaded.link(), figure.link());
}

#[test]
fn starting_afresh_leaves_no_answer_to_any_variant() {
    let student = Student::of_exercises();
    student.at("beat=1&variant=5").set("guess", "1").unwrap();
    student.at("beat=1&variant=6").start_afresh();
    assert_eq!(answers(&student.at("beat=1&variant=5")), []);
}
