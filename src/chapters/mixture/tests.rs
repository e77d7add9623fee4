//! What the scenes and the prose claim.

use super::births::{NOISE_SD, Source};
use super::growth::Growth;
use super::*;
use crate::jobs::Job;
use crate::numerics::mean_and_sd;
use crate::open_chapter::{OpenChapter, Waiting};

const REALISTIC: &str = "centre=3.38&n=200&separation=0.2";

fn view(query: &str) -> View {
    let mut chapter = OpenChapter::default();
    assert_eq!(chapter.open(&format!("mixture?{query}")), [], "{query}");
    chapter.run_jobs().unwrap();
    chapter.view()
}

fn assert_within(view: &View, name: &str, range: std::ops::Range<f64>) {
    let value = view.value(name);
    assert!(range.contains(&value), "{name} is {value}");
}

fn assert_says(view: &View, words: &str) {
    assert!(view.verdict.sentence().contains(words), "{}", view.verdict.sentence());
}

fn gap(view: &View, name: &str) -> f64 {
    let [boys, girls]: Point = [0, 1].map(|i| view.entry(name, i));
    boys - girls
}

#[test]
fn realistic_means_merge_with_half_the_exact_spread() {
    let view = view(REALISTIC);
    for name in ["em_means", "mode_means", "variational_means"] {
        assert!(gap(&view, name).abs() < 1e-6, "{name}");
    }
    assert_within(&view, "whole_spread_ratio", 0.4..0.55);
    assert_says(&view, "merges both means");
}

#[test]
fn overlapping_peaks_are_both_sampled_but_only_one_is_fitted() {
    let view = view("");
    assert_within(&view, "swaps", 1.0..20.0);
    assert_within(&view, "spread_ratio", 0.65..0.76);
    assert_within(&view, "kl_means", std::f64::consts::LN_2..view.value("kl"));
    assert_says(&view, "Gibbs visits both");
}

#[test]
fn exaggerated_peaks_trap_a_sampler_that_looks_converged() {
    let view = view("separation=1.8");
    assert_eq!(view.value("swaps"), 0.0);
    assert_within(&view, "gibbs_error", 0.0..0.1);
    assert_within(&view, "spread_ratio", 0.85..0.95);
    assert_says(&view, "Both are overconfident");
}

#[test]
fn the_variational_fit_leads_early_and_sampling_late() {
    let lead = |view: View| view.value("gibbs_error") - view.value("variational_error");
    // One chain's error is noisy, and dips now and then by luck.
    let early: f64 = (2..=20).map(|step| lead(view(&format!("step={step}")))).sum();
    assert!(early > 0.0, "{early}");
    assert!(["step=500", "step=1000", ""].into_iter().all(|query| lead(view(query)) < 0.0));
}

#[test]
fn more_data_leaves_the_variational_fit_too_narrow() {
    let source = Source::Simulated { centre: 3.4, separation: 0.7, n: 100, seed: SEED as u64 };
    let mut step = Growth { source, start: START }.start(Default::default());
    let widths = std::iter::repeat_with(|| step().break_value()).flatten().next().unwrap();
    assert!(widths.ratios.iter().all(|&[n, ratio]| n < 100.0 || ratio < 0.8));
    assert!((widths.kl - widths.kl_limit.unwrap()).abs() < 1e-3);
}

#[test]
fn real_births_do_not_give_up_the_sexes() {
    let [all, full_term] = [false, true].map(|full_term| Source::Recorded { full_term }.births());
    assert_eq!((all.weights.len(), round(all.truth[0] - all.truth[1], 2)), (1000, 0.16));
    assert!(mean_and_sd(full_term.weights.iter().copied()).1 < NOISE_SD);
    assert!(gap(&view("data=births14"), "em_means") > 3.0 * 0.16);
    assert!(gap(&view("data=full_term"), "em_means").abs() < 1e-3);
}

#[test]
fn awkward_starts_get_a_sentence() {
    assert_says(&view("start=4.2,4.2"), "stuck on the diagonal");
    assert_says(&view("start=3,1e15"), "empty component");
    assert_says(&view("step=1"), "Too early");
}

#[test]
fn the_width_that_a_merged_verdict_quotes_is_listed() {
    let view = view(REALISTIC);
    let whole = view.readouts.iter().find(|readout| readout.name == "whole_spread_ratio").unwrap();
    assert!(whole.label.contains("whole posterior"));
    assert_says(&view, &format!("{} of the whole posterior", whole.text));
}

#[test]
fn the_verdict_on_work_names_the_sweep_at_which_gibbs_overtakes() {
    let lead = view("compare=work").verdict.lead;
    let sweep: usize = lead.split(' ').find_map(|word| word.parse().ok()).unwrap();
    let before = milestones(20).take_while(|&step| step < sweep).last().unwrap();
    for (step, is_ahead) in [(before, false), (sweep, true), (SWEEPS, true)] {
        let view = view(&format!("compare=work&step={step}"));
        let [sampled, fitted]: Point =
            ["gibbs_error", "variational_error"].map(|name| view.value(name));
        assert_eq!(sampled < fitted, is_ahead, "{step}");
        assert_says(&view, if is_ahead { "Gibbs overtakes" } else { "Bayes is ahead" });
    }
}

#[test]
fn the_verdict_on_growth_is_about_the_largest_n() {
    assert_says(&view("compare=growth"), "does not cure it: at n = 10⁵");
}

#[test]
fn the_exact_posterior_follows_the_data_and_not_the_start() {
    let [first, moved, other, again]: [f64; 4] =
        ["", "start=3,4", "seed=5", ""].map(|query| view(query).value("log_evidence"));
    assert!(first == moved && first != other && first == again);
}
