//! A chapter's stage follows its prose, and a link gets what it names.

use super::screen_state::ScreenState;
use super::{Session, SharedData};
use crate::chapters::CHAPTERS;
use crate::controls::Widget;

fn page(link: &str) -> Session {
    let mut session = Session::new(SharedData::default(), true);
    assert_eq!(session.open(link), [], "{link}");
    session
}

fn stage(session: &Session) -> ScreenState {
    session.show_stage(false).0
}

fn panels(session: &Session) -> Vec<&'static str> {
    stage(session).page.panels.iter().map(|panel| panel.name).collect()
}

fn controls(session: &Session, is_counted: fn(&Widget) -> bool) -> Vec<&'static str> {
    let all = stage(session).page.groups.into_iter().flat_map(|group| group.controls);
    all.filter(|control| is_counted(&control.widget)).map(|control| control.key).collect()
}

fn is_slider(widget: &Widget) -> bool {
    matches!(widget, Widget::Slider { .. } | Widget::Player { .. })
}

#[test]
fn every_part_has_at_most_two_panels_and_four_sliders_and_changes_no_setting() {
    for about in CHAPTERS.iter().skip(1).map(|chapter| chapter.about()) {
        let mut session = page(&format!("{}{}", about.id, about.entrance()));
        let mut seen = Vec::new();
        for part in 0..stage(&session).tour.map_or(1, |tour| tour.count) {
            session.turn_to_part(part);
            let link = session.link();
            assert!((1..=2).contains(&panels(&session).len()), "{link}");
            assert!(controls(&session, is_slider).len() <= 4, "{link}");
            assert_eq!(session.chapter.state(), &about.entrance());
            assert_eq!(panels(&page(&link)), panels(&session));
            seen.extend(panels(&session));
        }
        session.set_bench(true);
        let all = panels(&session);
        assert!(all.iter().all(|name| seen.contains(name)), "no part shows all of {all:?}");
    }
}

#[test]
fn a_link_gets_every_panel_and_control_that_it_names() {
    for about in CHAPTERS.iter().map(|chapter| chapter.about()) {
        let bench = page(&format!("{}?bench=1", about.id));
        let has_panel_key = bench.chapter.known_keys().contains(&"panel");
        for name in panels(&bench) {
            assert_eq!(panels(&page(&format!("{}?figures={name}", about.id))), [name]);
            if has_panel_key && name != "wall" {
                assert!(panels(&page(&format!("{}?panel={name}", about.id))).contains(&name));
            }
        }
        for key in controls(&bench, |_| true) {
            assert_eq!(controls(&page(&format!("{}?controls={key}", about.id)), |_| true), [key]);
        }
    }
    assert!(controls(&page("limit?centre=2"), is_slider).contains(&"centre"));
    assert!(!controls(&page("two-weights"), is_slider).contains(&"noise_variance"));
    assert!(controls(&page("two-weights?noise_variance=2"), is_slider).contains(&"noise_variance"));
}

#[test]
fn the_bench_and_every_part_give_the_same_numbers() {
    for about in CHAPTERS.iter().map(|chapter| chapter.about()) {
        let numbers = |keys: &str| {
            let readouts = stage(&page(&format!("{}?{keys}", about.id))).page.readouts;
            Vec::from_iter(readouts.into_iter().map(|it| (it.name, it.text)))
        };
        assert_eq!(numbers("bench=1"), numbers(""));
        assert_eq!(numbers("embed=1"), numbers(""));
    }
}

#[test]
fn the_verdict_is_about_the_part_in_sight() {
    let verdict = |link: &str| stage(&page(link)).page.verdict.sentence();
    assert_eq!(verdict("modes?part=3"), verdict("modes?bench=1&panel=predictions"));
    assert_eq!(verdict("modes"), verdict("modes?bench=1&panel=estimates"));
}

#[test]
fn a_preset_glides_to_its_own_link() {
    for about in CHAPTERS.iter().map(|chapter| chapter.about()) {
        let mut session = page(about.id);
        for (place, preset) in stage(&session).page.presets.into_iter().enumerate() {
            session.start_preset(place);
            [0.4, 1.0].into_iter().for_each(|share| session.glide_to(share));
            assert_eq!(session.link(), page(&preset.href).link());
        }
    }
}

#[test]
fn a_zoomed_plane_comes_back_from_its_link() {
    let mut session = page("two-weights");
    session.edit(|chapter| chapter.look_at(Some([3.0, 6.0, -0.5, 0.5])));
    for figure in page(&session.link()).show(false).1.figures {
        assert_eq!([figure.x.lo, figure.x.hi, figure.y.lo, figure.y.hi], [3.0, 6.0, -0.5, 0.5]);
    }
    assert_eq!(Session::default().open("two-weights?window=1,1,0,2").len(), 1);
}
