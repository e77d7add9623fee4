use super::{Article, Origin, Session, SharedData};
use crate::lesson::{LessonFile, check_lesson};

const LESSON: &str = "# T\n<!-- Welcome. -->\nWords.\n\n## One\n```figure\nlink = 'one-weight'\n```\n\
    $\\def\\g{\\gamma}$ <!-- Ask for $\\g$. -->\n## Part two {.title}\n## Algebra {.no-figure}\n$$x$$\n## Again\n";

fn opened(shared: &SharedData, link: &str) -> Session {
    let mut session = Session::new(shared.clone(), true);
    assert_eq!(session.open(link), []);
    session
}

fn kept(shared: &SharedData) -> String {
    format!(
        "{}&present=1",
        Origin::of(shared.keep_stored(LessonFile::read(LESSON).unwrap())).link()
    )
}

#[test]
fn a_title_or_a_step_of_words_has_no_figure_and_the_next_has_it_back() {
    let shared = SharedData::default();
    let link = kept(&shared);
    let shown = [1, 2, 3, 4].map(|beat| {
        let session = opened(&shared, &format!("{link}&beat={beat}"));
        (session.slide().unwrap().is_title, !session.show(false).0.page.panels.is_empty())
    });
    assert_eq!(shown, [(false, true), (true, false), (false, false), (false, true)]);
    let sections = Article::of(&shared.lessons()[0].lesson, 1).sections;
    assert_eq!(
        Vec::from_iter(sections.iter().map(|it| it.starts_figure)),
        [true, false, false, true]
    );
    assert_eq!(check_lesson(LESSON), []);
}

#[test]
fn a_question_keeps_its_figure_whatever_its_heading_says() {
    let text = LESSON.replace("$$x$$", "```question\nask = '?'\nanswer = 'best_gamma'\n```");
    let editions =
        [&text, &text.replace("{.no-figure}", "")].map(|it| LessonFile::read(it).unwrap().edition);
    assert_eq!(editions[0], editions[1]);
    assert_eq!(Vec::from_iter(check_lesson(&text).iter().map(|fault| fault.line)), [11]);
}

#[test]
fn only_a_link_to_the_top_opens_on_the_title() {
    let shared = SharedData::default();
    let link = kept(&shared);
    let is_passed = ["", "&beat=1", "&observed=3", "&beat=2"].map(|keys| {
        opened(&shared, &format!("{link}{keys}")).slide().unwrap().opening.map(|it| it.is_passed)
    });
    assert_eq!(is_passed, [Some(false), Some(true), Some(true), None]);
}

#[test]
fn notes_outlast_a_reload_of_the_speakers_tab_and_reach_nobody_else() {
    let shared = SharedData::default();
    let link = kept(&shared);
    let mut reloaded = SharedData::default();
    reloaded.tab_store = shared.tab_store.clone();
    for shared in [shared, reloaded] {
        let slide = opened(&shared, &link).slide().unwrap();
        assert_eq!(
            [slide.opening.unwrap().notes, slide.notes],
            [["Welcome."], [r"Ask for $\gamma$."]]
        );
        assert_eq!(slide.next.unwrap(), "Part two");
    }
    assert!(!opened(&SharedData::default(), &link).slide().unwrap().has_notes);
}

#[test]
fn an_added_step_has_the_controls_that_were_moved() {
    for (link, moves, controls) in [
        ("one-weight", &[][..], "[]"),
        ("one-weight", &[("observed", "3")], r#"["observed"]"#),
        ("two-weights", &[("a", "0.5")], r#"["a", "b"]"#),
        ("two-weights", &[("a", "0.5"), ("a", "0.01")], "[]"),
    ] {
        let mut session = opened(&SharedData::default(), link);
        moves.iter().for_each(|(key, text)| session.set(key, text).unwrap());
        let text = session.added_to("").unwrap().text;
        assert!(text.contains(&format!("controls = {controls}\n")), "{moves:?}: {text}");
    }
}
