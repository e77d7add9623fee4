use proptest::prelude::*;

use super::{caption, table};
use crate::chapters::CHAPTERS;
use crate::controls::Widget;
use crate::figure::Theme;
use crate::figure::render::svg;
use crate::lesson::BUILT_IN;
use crate::open_chapter::Waiting;
use crate::session::Session;
use crate::strategies::seeded;

const ADDRESS: &str = "https://example.edu/a,-b/lab.html";

/// The links in a figure's table, in its SVG's description, and in the lines that the SVG prints.
fn exported_links(session: &Session) -> [String; 3] {
    let view = session.show(false).1;
    let caption = caption(session, &view, ADDRESS);
    let from_address = |text: &str| text[text.find("https:").unwrap()..].to_owned();
    let csv = table::csv(&view.figures[0], &caption);
    let image = svg::document(&view.figures[..1], &caption, Theme::Light).unwrap();
    let document = roxmltree::Document::parse(&image).unwrap();
    let texts = |tag: &str| -> String {
        let children = document.root_element().children();
        children.filter(|node| node.has_tag_name(tag)).filter_map(|node| node.text()).collect()
    };
    [csv.lines().nth(1).unwrap().trim_end_matches('"'), &texts("desc"), &texts("text")]
        .map(from_address)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_link_in_any_export_reopens_the_state_that_made_it(
        place in any::<prop::sample::Index>(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), [-3.0..3.0_f64, -3.0..3.0]), 0..6),
    ) {
        let chapters = CHAPTERS.iter().map(|chapter| chapter.about().id).filter(|&id| id != "benchmarks");
        let ids: Vec<&str> = chapters.chain(BUILT_IN.iter().map(|lesson| lesson.id).filter(|&id| id != "glossary")).collect();
        let mut session = Session::default();
        session.open(ids[place.index(ids.len())]);
        for (which, to) in edits {
            let controls: Vec<_> = session.chapter().controls().cloned().collect();
            let control = which.get(&controls);
            match &control.widget {
                Widget::List { text } => {
                    let numbers = text.split(',').zip(to.iter().cycle()).map(|(_, x)| x.to_string());
                    drop(session.set(control.key, &numbers.collect::<Vec<_>>().join(",")));
                }
                Widget::Slider { .. } if to[1] > -1.0 => drop(session.set(control.key, &to[0].to_string())),
                Widget::Slider { .. } => session.drag(crate::figure::Figure::POINTED, to),
                _ => session.toggle_pin(),
            }
        }
        session.run_jobs().unwrap();
        for link in exported_links(&session) {
            let mut reopened = Session::default();
            prop_assert_eq!(reopened.open(&link), [], "{}", link);
            prop_assert_eq!(reopened.link(), session.link());
            prop_assert_eq!(reopened.chapter().state(), session.chapter().state());
        }
    }
}

#[test]
fn a_link_from_a_table_of_the_first_release_still_opens() {
    let mut session = Session::default();
    assert_eq!(session.open("#/two-weights?t=3,'-1"), []);
    assert_eq!(session.link(), "#/two-weights?t=3,-1");
}

#[test]
fn an_export_made_before_a_fit_has_ended_says_so() {
    let mut session = Session::default();
    session.open("machines");
    session.run_jobs().unwrap();
    session.set("width", "1").unwrap();
    assert!(
        caption(&session, &session.show(false).1, "").starts_with("Computed for earlier settings")
    );
}
