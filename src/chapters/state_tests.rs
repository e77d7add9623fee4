//! Controls, figures, verdict and link describe one state, in every chapter.

use super::tests::{controls, is_slow, opened};
use super::{CHAPTERS, View};
use crate::controls::{Control, Widget};
use crate::jobs::Runner;
use crate::notation::significant;
use crate::open_chapter::{OpenChapter, Waiting, job_kind};

/// Each chapter at its defaults and at each preset.
fn starts() -> impl Iterator<Item = String> {
    CHAPTERS.iter().map(|chapter| chapter.about()).flat_map(|about| {
        let queries = [""].into_iter().chain(about.presets.iter().map(|preset| preset.1));
        queries.map(move |query| format!("{}?{query}", about.id))
    })
}

fn finished(link: &str) -> OpenChapter {
    let mut chapter = OpenChapter::default();
    chapter.open(link);
    if !is_slow(&chapter) {
        chapter.run_jobs().unwrap();
    }
    chapter
}

fn words(view: &View) -> String {
    format!("{:?} {:?} {:?} {:?}", view.verdict, view.readouts, view.sheet, view.analysis)
}

/// The whole view as text, in which a gap's NaN equals itself.
fn everything(view: &View) -> String {
    format!("{} {:?}", words(view), view.figures)
}

/// Other values for a control, with one past the end of a slider.
fn alternatives(control: &Control) -> Vec<String> {
    match (&control.widget, &control.track) {
        (_, Some(track)) => {
            let end = track.value(track.last());
            [track.value(track.last() / 2), end, 1.5 * end].map(|value| value.to_string()).to_vec()
        }
        (Widget::Choice { options, .. }, _) => options.iter().map(|it| it.id.into()).collect(),
        (Widget::Toggle { .. }, _) => vec!["0".into(), "1".into()],
        _ => Vec::new(),
    }
}

pub fn assert_controls_match_link(chapter: &OpenChapter) {
    for Control { key, widget, .. } in controls(chapter) {
        let Some(text) = chapter.state().get(key) else { continue };
        let agrees = match &widget {
            Widget::Slider { thumb, .. } | Widget::Player { thumb, .. } => {
                thumb.shown == significant(text.parse().unwrap(), 4)
            }
            Widget::Toggle { on } => *on == ["1", "true"].contains(&text),
            Widget::Choice { chosen, .. } => *chosen == text,
            Widget::List { text: shown } => shown.replace(' ', "") == text,
            Widget::Column { chosen, .. } => (chosen + 1).to_string() == text,
            Widget::Menu { options, chosen } => options[*chosen][0] == text,
            Widget::Spellings { text: shown } => !shown.is_empty(),
            Widget::Roles => {
                text.split(',').filter_map(|it| it.split_once('-')).all(|(at, role)| {
                    let shown = chapter.view().analysis.unwrap().columns;
                    shown
                        .get(at.parse::<usize>().unwrap() - 1)
                        .is_none_or(|shown| shown.role == role)
                })
            }
            Widget::Button
            | Widget::File
            | Widget::Download { .. }
            | Widget::Predict { .. }
            | Widget::Note => false,
        };
        assert!(agrees, "{key} shows {widget:?} at {}", chapter.link());
    }
}

/// A chapter that quietly put one value in place of another would draw the same for both.
#[test]
fn two_values_that_a_link_keeps_never_give_the_same_view() {
    let edges =
        ["limit?b=0&link=0", "limit?a=0&link=0", "many-weights?method=mackay", "risk?loss=square"];
    let defaults = CHAPTERS.iter().map(|chapter| format!("{}?", chapter.about().id));
    let mut alike = Vec::new();
    for start in defaults.chain(edges.map(str::to_owned)).filter(|start| !is_slow(&opened(start))) {
        let first = finished(&start);
        for control in controls(&first).iter().filter(|it| !it.derived && !it.is_selector) {
            let mut seen: Vec<(String, String)> = Vec::new();
            for text in alternatives(control) {
                let mut chapter = first.fork();
                chapter.open(&format!("{start}&{}={text}", control.key));
                if is_slow(&chapter) {
                    continue;
                }
                chapter.run_jobs().unwrap();
                let now = chapter.controls().find(|it| it.key == control.key).unwrap();
                // A greyed slider says that it is unused. A greyed box still seems ticked or not.
                let says_unused = now.disabled && matches!(now.widget, Widget::Slider { .. });
                let (shown, view) = (format!("{:?}", now.widget), everything(&chapter.view()));
                // Then no a does better than another, and a guess may well be right.
                let is_truly_alike = view.contains("is unbounded") || control.key == "task";
                if !says_unused
                    && !is_truly_alike
                    && seen.iter().any(|it| it.0 != shown && it.1 == view)
                {
                    alike.push(format!("{} at {}", control.key, chapter.link()));
                }
                seen.push((shown, view));
            }
        }
    }
    assert_eq!(alike, [""; 0]);
}

#[test]
fn whatever_draws_on_a_result_for_other_settings_is_marked_and_only_until_its_job_ends() {
    let mut marked = 0;
    for start in starts() {
        let first = finished(&start);
        for control in controls(&first) {
            let mut chapter = first.fork();
            let Some(text) = alternatives(&control).into_iter().find(|text| {
                chapter = first.fork();
                chapter.set(control.key, text).is_ok() && chapter.request().is_some()
            }) else {
                continue;
            };
            // A chapter that opens at this link can show nothing of another state.
            let (waiting, mut fresh) = (chapter.view(), opened(&chapter.link()));
            let mut honest = vec![fresh.view()];
            while let Some(request) = fresh.request().cloned().filter(|_| !is_slow(&chapter)) {
                let outcome =
                    Runner::default().run(job_kind(request.name).unwrap(), &request).unwrap();
                for chapter in [&mut fresh, &mut chapter] {
                    chapter.finish(request.name, request.job.clone(), &outcome).unwrap();
                }
                honest.push(fresh.view());
            }
            let (done, place) = (chapter.view(), format!("{start} after {} = {text}", control.key));
            assert!(
                waiting.is_stale || honest.iter().any(|it| words(it) == words(&waiting)),
                "{place}"
            );
            for (i, figure) in waiting.figures.iter().enumerate() {
                let is_same =
                    |view: &View| format!("{:?}", view.figures[i]) == format!("{figure:?}");
                assert!(
                    figure.is_stale || honest.iter().any(is_same),
                    "{} at {place}",
                    figure.name
                );
                marked += usize::from(figure.is_stale);
            }
            let is_marked = done.is_stale || done.figures.iter().any(|figure| figure.is_stale);
            assert!(is_slow(&chapter) || !is_marked, "{place}");
        }
    }
    assert!(marked > 100);
}

#[test]
fn a_stale_figure_is_drawn_for_one_state_throughout() {
    let mut chapter = finished("many-weights?method=em");
    let before = format!("{:?}", chapter.view().figures[1].marks);
    chapter.set("b", "1e-6").unwrap();
    let figure = chapter.view().figures.remove(1);
    assert!(figure.is_stale && format!("{:?}", figure.marks) == before);
}
