//! The claims of the chapter's scenes.

use crate::chapters::View;
use crate::open_chapter::{OpenChapter, Waiting};

fn view(query: &str) -> View {
    let mut chapter = OpenChapter::default();
    assert_eq!(chapter.open(&format!("laplace?{query}")), [], "{query}");
    chapter.run_jobs().unwrap();
    chapter.view()
}

fn read(query: &str, name: &str) -> f64 {
    let readout = view(query).readouts.into_iter().find(|readout| readout.name == name);
    readout.unwrap().values[0]
}

fn assert_near(query: &str, name: &str, want: f64, allowed: f64) {
    let got = read(query, name);
    assert!((got - want).abs() <= allowed, "{name} is {got}, not {want}, at {query}");
}

fn assert_says(query: &str, words: &str) {
    let sentence = view(query).verdict.sentence();
    assert!(sentence.contains(words), "“{sentence}” at {query}");
}

#[test]
fn less_rounding_does_not_make_laplace_more_accurate() {
    for (query, sd) in [("beta=1", 0.119), ("beta=0.3", 0.152), ("beta=0.03", 0.067)] {
        assert_near(query, "laplace_sd", sd, 5e-4);
        assert_near(query, "exact_sd", 0.13, 5e-3);
    }
    assert_says("", "18% too wide");
    assert_says("beta=0.03", "48% too narrow");
}

#[test]
fn laplace_is_exact_for_squares_and_metropolis_is_close_for_every_loss() {
    for rest in ["", "lambda=1e9&kappa=0.1", "lambda=1e-4&kappa=100&outlier=10"] {
        let query = format!("loss=square&{rest}");
        let sd = read(&query, "laplace_sd");
        assert_near(&query, "exact_sd", sd, 1e-6 * sd);
        assert_near(&query, "log_evidence", read(&query, "laplace_log_evidence"), 1e-6);
    }
    for query in ["loss=square", "loss=huber", "loss=tube", "", "epsilon=0.05&lambda=50"] {
        let sd = read(query, "exact_sd");
        assert_near(query, "metropolis_sd", sd, 0.08 * sd);
    }
}

#[test]
fn the_evidence_peaks_inside_while_the_fit_only_falls() {
    assert_near("scene=curve", "best_lambda", 16.9, 0.05);
    assert_near("scene=curve", "noise_sd", 89.4_f64.sqrt().recip(), 1e-4);
    let along =
        |name| ["0.01", "16.9", "1000"].map(|at| read(&format!("scene=curve&lambda={at}"), name));
    let ([loose, best, tight], fits) = (along("log_evidence"), along("fit"));
    assert!(loose < best && tight < best && fits[0] > fits[1] && fits[1] > fits[2]);
    assert_says("scene=curve&lambda=16.9", "where you are");
}

#[test]
fn a_given_noise_has_its_own_best_lambda() {
    assert_near("scene=curve&noise_sd=0.3", "noise_sd", 0.3, 1e-12);
    assert!(read("scene=curve&noise_sd=0.3", "best_lambda") > read("scene=curve", "best_lambda"));
    assert_near("scene=curve&noise_sd=0.3&learn_noise=1", "best_lambda", 16.9, 0.05);
}

#[test]
fn one_lambda_for_each_weight_drops_most_bumps() {
    assert!(read("scene=curve&rvm=1", "rvm_kept") <= 8.0);
    assert!(read("scene=curve&rvm=1", "rvm_error") < 0.1);
}

#[test]
fn each_degenerate_case_gets_its_sentence() {
    assert_says("loss=tube", "no curvature");
    assert_says("epsilon=0.05&lambda=50", "singular");
    assert_says("scene=noise", "infinite");
    assert_says("scene=noise", "drawn is for your λ = 1.");
    assert_eq!(read("scene=noise", "best_lambda"), f64::INFINITY);
    assert!(read("scene=repeated", "best_lambda").is_finite());
}

#[test]
fn the_corners_of_every_domain_give_finite_numbers() {
    for lambda in ["1e-4", "1e9"] {
        for rest in
            ["kappa=0.1&epsilon=10&delta=0.01", "kappa=100&epsilon=0.01&beta=1e-3&outlier=-10"]
        {
            for loss in ["soft_tube", "tube", "huber"] {
                let query = format!("loss={loss}&lambda={lambda}&{rest}");
                assert!(read(&query, "exact_sd") > 0.0 && read(&query, "log_evidence").is_finite());
            }
        }
        for scene in ["curve", "outliers", "repeated", "noise"] {
            for sd in ["0.01", "100"] {
                let query = format!("scene={scene}&lambda={lambda}&noise_sd={sd}&rvm=1");
                assert!(read(&query, "log_evidence") <= read(&query, "best_log_evidence") + 1e-9);
            }
        }
    }
}

#[test]
fn the_panel_of_weights_holds_every_dot_and_bar() {
    use crate::figure::Mark;
    for lambda in ["1e-4", "0.01", "1", "1000"] {
        let figure = view(&format!("scene=curve&lambda={lambda}")).figures.remove(2);
        for mark in &figure.marks {
            let points = match mark {
                Mark::Line(line) => &line.points,
                Mark::Dots(dots) => &dots.points,
                _ => continue,
            };
            assert!(points.iter().all(|&at| at[1].is_nan() || figure.contains(at)), "{lambda}");
        }
    }
}
