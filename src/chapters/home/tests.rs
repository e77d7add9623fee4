//! What the wall strip and Figure 1 draw.

use crate::controls::Memory;
use crate::figure::layout::Picture;
use crate::figure::{Figure, Mark, Point};
use crate::open_chapter::OpenChapter;

fn home(query: &str) -> OpenChapter {
    let mut chapter = OpenChapter::default();
    chapter.name_parts(vec![Memory::EVERY_PART.into()]);
    assert_eq!(chapter.open(&format!("?{query}")), []);
    chapter
}

fn figure(chapter: &OpenChapter, name: &str) -> Figure {
    chapter.view().figures.into_iter().find(|figure| figure.name == name).unwrap()
}

fn points(figure: &Figure, name: &str) -> Vec<Point> {
    let named = figure.marks.iter().filter_map(|mark| match mark {
        Mark::Line(line) if line.name == name => Some(line.points.clone()),
        Mark::Dots(dots) if dots.name == name => Some(dots.points.clone()),
        _ => None,
    });
    named.flatten().collect()
}

fn peak(query: &str) -> f64 {
    points(&figure(&home(query), "wall"), "peak")[0][0]
}

#[test]
fn the_strip_is_equation_18_as_a_share_of_its_peak() {
    let data = crate::TwoWeights::new(&[[1.0, 0.7], [0.0, 0.7]], &[5.0, 0.7], 1.0).unwrap();
    for (a, b) in [(1.0, 1.0), (1e-4, 1e-4), (0.3, 1e-6), (0.0, 0.0)] {
        let (prior, chapter) =
            (sparse_bayes::Prior::new(a, b).unwrap(), home(&format!("a={a}&b={b}")));
        let best = data.optimum(prior);
        for [gamma, share] in points(&figure(&chapter, "wall"), "score") {
            let log_evidence = data.log_evidence(prior, [best.gamma().unwrap()[0], gamma]);
            assert!((share - (log_evidence - best.log_evidence()).exp()).abs() < 1e-9, "{gamma}");
        }
    }
}

#[test]
fn the_peak_follows_the_wall_at_half_its_pace_and_then_drops_to_zero() {
    let decades = |from: &str, to: &str| (peak(from) / peak(to)).log10();
    assert!((decades("a=1e-6&b=1e-6", "a=1e-8&b=1e-8") - 1.0).abs() < 0.01);
    assert_eq!(peak("a=0&b=0"), 0.0);
    // With a held it keeps pace, and where the data need w₂ it stays.
    assert!((decades("a=0.01&b=1e-6", "a=0.01&b=1e-8") - 2.0).abs() < 0.01);
    assert!(decades("a=1e-4&b=1e-4&scene=both_kept", "a=0&b=0&scene=both_kept").abs() < 0.001);
}

#[test]
fn the_wall_takes_a_with_it_only_while_they_are_linked() {
    let dragged = |query: &str, to: f64| {
        let mut chapter = home(query);
        chapter.drag("wall", [to, 0.5]);
        chapter.link()
    };
    assert_eq!(dragged("", 0.001), "#/?a=0.001&b=0.001");
    assert_eq!(dragged("", 0.0), "#/?a=0&b=0");
    assert_eq!(dragged("a=0.1", 0.1), "#/?a=0.1&b=0.1&link=0");
}

#[test]
fn on_log_axes_the_prior_is_straight_beyond_its_knee() {
    let figure = figure(&home("a=0&b=1e-6&log_log=1"), "gaussians");
    let knee = points(&figure, "knee")[0][0];
    assert_eq!(knee, 2e-6_f64.sqrt());
    for pair in points(&figure, "prior").windows(2) {
        let slope = (pair[1][1] / pair[0][1]).ln() / (pair[1][0] / pair[0][0]).ln();
        assert!(pair[0][0] < 20.0 * knee || (slope + 1.0).abs() < 0.01);
        assert!(pair[1][0] > knee / 20.0 || slope.abs() < 0.01);
    }
}

#[test]
fn a_plane_has_equal_scales_and_shows_its_window_at_any_size() {
    let figure = figure(&home("scene=two_maxima"), "hypotheses");
    for size in [[760.0, 340.0], [200.0, 420.0], [1900.0, 300.0]] {
        let picture = Picture::new(&figure, size);
        let [x, y] = picture.ranges();
        let scales =
            [(x.hi - x.lo) / picture.frame.width(), (y.hi - y.lo) / picture.frame.height()];
        assert!((scales[0] / scales[1] - 1.0).abs() < 1e-9);
        assert!(
            [figure.at([0.0; 2]), figure.at([1.0; 2])]
                .iter()
                .all(|at| x.contains(at[0]) && y.contains(at[1]))
        );
    }
}
