//! The claims of the chapter's scenes.

use crate::chapters::View;
use crate::open_chapter::{OpenChapter, Waiting};

fn view(query: &str) -> View {
    let mut chapter = OpenChapter::default();
    assert_eq!(chapter.open(&format!("risk?{query}")), [], "{query}");
    chapter.run_jobs().unwrap();
    chapter.view()
}

fn read(query: &str, name: &str) -> f64 {
    let readout = view(query).readouts.into_iter().find(|readout| readout.name == name);
    readout.unwrap().values[0]
}

fn assert_says(query: &str, words: &str) {
    let sentence = view(query).verdict.sentence();
    assert!(sentence.contains(words), "“{sentence}” at {query}");
}

#[test]
fn the_errors_are_those_that_the_lecture_quotes() {
    for (query, quoted) in [
        ("scene=clean&loss=square", 0.143),
        ("scene=clean&loss=ridge&lambda=1", 0.055),
        ("scene=clean&loss=ridge&lambda=100", 0.307),
        ("loss=ridge", 0.165),
        ("loss=huber", 0.055),
        ("loss=tube", 0.060),
    ] {
        let error = read(query, "error");
        assert!((error - quoted).abs() < 1e-3, "{error} at {query}");
    }
}

#[test]
fn a_point_moves_the_fit_only_once_it_leaves_the_tube() {
    assert_eq!(read("at=-5.1,-0.06", "moved"), 0.0);
    assert_says("at=-5.1,-0.06", "exactly 0");
    assert!(read("at=-5.1,0.8", "moved") > 0.01);
    assert!(read("loss=ridge&at=-5.1,-0.06", "moved") > 0.0);
    assert!(read("epsilon=0.3", "matter") < read("", "matter"));
    assert_eq!(read("loss=ridge", "matter"), 50.0);
}

#[test]
fn lifting_an_outlier_further_moves_only_the_fit_of_squares() {
    let moved = |loss| read(&format!("loss={loss}&point=7&at=-7.551,2.5"), "moved");
    assert_eq!(["tube", "huber"].map(moved), [0.0; 2]);
    assert!(moved("ridge") > 0.2 && moved("spline") > 0.2);
}

#[test]
fn each_degenerate_case_gets_its_sentence() {
    assert_says("scene=clean&loss=square&bumps=30", "cannot settle 31 weights");
    assert!(read("scene=clean&loss=square&bumps=30", "loss") < 1e-6);
    assert_says("scene=repeated&loss=square", "cannot settle 23 weights");
    assert_says("scene=repeated&loss=spline", "26 points matter, at only 13 knots");
    assert_says("loss=spline&lambda=0", "passes through every one");
    assert_says("lambda=0", "needs λ above 0");
    assert_says("lambda=1e-15", "ran out of steps");
    assert_says("epsilon=1.5", "No point matters");
}

#[test]
fn extreme_links_give_finite_fits() {
    for loss in ["ridge", "huber", "spline"] {
        for scene in ["outliers", "clean", "repeated"] {
            for rest in ["lambda=0&bumps=40", "lambda=1e-15&delta=1e-3", "lambda=1e15&bumps=3"] {
                let query = format!("loss={loss}&scene={scene}&{rest}&at=9.999,10");
                assert!(read(&query, "error").is_finite() && read(&query, "moved").is_finite());
            }
        }
    }
}

#[test]
fn on_clean_data_the_verdict_judges_the_fit_by_its_error() {
    for (lambda, words) in [(0, "too wiggly"), (1, "about the right λ"), (100, "too flat")] {
        let query = format!("scene=clean&loss=ridge&lambda={lambda}");
        assert_says(&query, words);
        assert_says(&query, &crate::notation::number(read(&query, "error")));
    }
    assert_says("scene=clean", "from the true curve");
}

#[test]
fn an_interpolating_fit_shows_no_rounding_error() {
    for query in ["scene=clean&loss=square&bumps=30", "loss=spline&lambda=0"] {
        let loss = view(query).readouts.into_iter().find(|readout| readout.name == "loss");
        assert_eq!(loss.unwrap().text, "0", "{query}");
        assert_says(query, "passes through every");
    }
}

#[test]
fn least_squares_ignores_a_lambda_in_the_link() {
    let mut chapter = OpenChapter::default();
    chapter.open("risk?loss=square&lambda=5");
    assert_eq!(chapter.view().value("error"), read("loss=ridge&lambda=0", "error"));
}
