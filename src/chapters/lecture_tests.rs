//! The numbers that a lecture on these chapters quotes, read from the chapters themselves.

use super::View;
use crate::models::two_weights::TwoWeights;
use crate::models::two_weights::race::Rule;
use crate::notation::round;
use crate::numerics::{geomspace, linspace};
use crate::open_chapter::{OpenChapter, Waiting};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

pub fn view(link: &str) -> View {
    let mut chapter = OpenChapter::default();
    assert_eq!(chapter.open(link), [], "{link}");
    // The limit's numbers do not wait for its map.
    if !link.starts_with("limit") {
        chapter.run_jobs().unwrap();
    }
    chapter.view()
}

pub fn read(link: &str, name: &str) -> Vec<f64> {
    view(link).readouts.into_iter().find(|readout| readout.name == name).unwrap().values
}

/// Each quoted value must be the readout rounded to as many decimals as it is quoted with.
fn assert_quoted(link: &str, name: &str, quoted: &str) {
    for (got, text) in
        read(link, name).into_iter().zip(quoted.split(", ")).filter(|(_, text)| *text != "_")
    {
        let decimals = text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        assert_eq!(format!("{got:.decimals$}"), text, "{name} at {link}");
        assert!(text != "0" || got == 0.0, "{name} at {link} is {got}, not exactly 0");
    }
}

fn at(epsilon: f64) -> String {
    format!("a={epsilon}&b={epsilon}")
}

#[test]
fn about_six_of_a_hundred_kernels_survive() {
    for (seed, start) in
        (1..=6).flat_map(|seed| ["full=1", "full=0", "method=mackay"].map(|start| (seed, start)))
    {
        let kept = read(&format!("many-weights?seed={seed}&{start}"), "kept")[0];
        assert!((3.0..=10.0).contains(&kept), "{kept} with seed {seed} and {start}");
    }
    assert_quoted("many-weights?a=1e-6&b=1e-6", "kept", "100");
}

#[test]
fn the_dictionarys_true_weights_are_found() {
    for seed in 1..=4 {
        assert!(
            view(&format!("many-weights?problem=dictionary&seed={seed}"))
                .verdict
                .rest
                .contains("5 of the 5 true ones")
        );
    }
}

#[test]
fn b_rounds_the_peak_and_a_thins_the_tails() {
    let fall = |a: f64, b: f64, from: f64, to: f64| {
        Prior::unchecked(a, b).log_density(from) - Prior::unchecked(a, b).log_density(to)
    };
    assert!(fall(0.1, 1.0, 0.0, 0.1) < 0.01 && fall(0.1, 1e-6, 0.0, 0.1) > 5.0);
    let tail_power = |a: f64, b: f64| fall(a, b, 1e4, 1e5) / 10_f64.ln();
    assert_eq!(
        [tail_power(0.0, 1.0), tail_power(1.0, 1.0), tail_power(1.0, 1e-6)]
            .map(|power| round(power, 6)),
        [1.0, 3.0, 3.0]
    );
}

#[test]
fn the_needle_has_1_9_times_the_evidence_of_the_round_gaussian() {
    let evidence = |x, y| {
        read(&format!("two-weights?a=0&b=0&scene=orthogonal&gamma1={x}&gamma2={y}"), "log_evidence")
            [0]
    };
    assert_eq!(round((evidence(8, 0) - evidence(4, 4)).exp(), 2), 1.9);
}

#[test]
fn the_best_gamma_is_t_squared_less_the_noise_and_reaches_zero_at_t_equal_to_sigma() {
    for (t, gamma) in [(3.0, "5"), (2.5, "2.25"), (2.0, "0"), (0.8, "0")] {
        assert_quoted(
            &format!("limit?a=0&b=0&scene=orthogonal&noise_variance=4&t=9,{t}"),
            "best_gamma",
            &format!("77, {gamma}"),
        );
    }
}

#[test]
fn the_second_weight_is_zero_only_in_the_limit() {
    for (epsilon, w) in [(1.0, "_, 0.37"), (1e-4, "_, 0.018"), (1e-8, "_, 0.00019"), (0.0, "_, 0")]
    {
        assert_quoted(&format!("limit?scene=orthogonal&{}", at(epsilon)), "best_posterior_mean", w);
    }
}

#[test]
fn raising_a_collapses_the_useful_weight() {
    assert_quoted("limit?scene=orthogonal&a=0.3&b=1e-4", "best_posterior_mean", "2.42");
    assert_quoted("limit?scene=orthogonal&a=0.4&b=1e-4", "best_posterior_mean", "0.0008");
    assert_quoted("limit?a=0.68&b=1e-6", "best_gamma", "9");
    assert_quoted("limit?a=0.69&b=1e-6", "best_gamma", "0.0000014");
    assert_eq!(view("limit?a=0.69&b=1e-6").verdict.lead, "The useful weight w₁ has collapsed too");
}

#[test]
fn at_t_equal_to_3_the_rivals_give_2_67_and_2_and_0() {
    for (name, estimate) in [("sbl", "2.67"), ("lasso", "2.0"), ("map", "0")] {
        assert_quoted("modes?a=0&b=0&target=3", name, estimate);
    }
    assert!(read("modes?a=1e-8&b=1e-8&target=3", "map")[0] < 1e-6);
}

#[test]
fn gamma_vanishes_like_the_root_of_b_or_like_b_over_a() {
    let ratio = |query: &str, law: f64| read(&format!("limit?{query}"), "best_gamma")[1] / law;
    assert!(
        (ratio("scene=orthogonal&a=1e-12&b=1e-12", (2e-12_f64 / (1.0 - 0.64)).sqrt()) - 1.0).abs()
            < 1e-4
    );
    assert!((ratio("scene=orthogonal&a=0.01&b=1e-12", 1e-10) - 1.0).abs() < 1e-4);
    assert!((ratio("scene=orthogonal&t=3,1&a=1e-15&b=1e-15", 2e-15_f64.cbrt()) - 1.0).abs() < 1e-4);
    assert_eq!(round(ratio("a=1e-12&b=1e-12", 1e-6), 3), 4.21);
    assert!(view("limit?a=1e-4&b=1e-4").verdict.rest.contains("4.21 × √ε"));
}

#[test]
fn a_weight_of_pure_noise_survives_31_7_per_cent_of_the_time() {
    let survivors = linspace(-8.0, 8.0, 160_001)
        .filter(|&t| Coordinate { s: 1.0, q: t }.best_gamma(Prior::SPARSE) > 0.0);
    let share: f64 = survivors.map(|t| 1e-4 * Prior::SPARSE.log_bound(t, 1.0).exp()).sum();
    assert_eq!(round(share, 3), 0.317);
}

#[test]
fn correlating_the_columns_changes_which_weight_is_pruned() {
    let pruned = |query: &str| {
        read(&format!("two-weights?a=0&b=0&{query}"), "best_gamma")
            .iter()
            .position(|&gamma| gamma == 0.0)
    };
    assert_eq!(pruned("phi=1,0,0,1&t=3,0.8"), Some(1));
    assert_eq!(pruned("phi=1,0.96,0,0.28&t=3,0.8"), Some(0));
}

#[test]
fn the_bound_loosens_as_sparsity_appears() {
    for (epsilon, share) in [(1.0, "0.74"), (1e-4, "0.30"), (1e-8, "0.15")] {
        assert_quoted(&format!("evidence?scene=orthogonal&{}", at(epsilon)), "captured", share);
    }
    assert_eq!(read("evidence?a=0&b=0", "log_true_evidence"), [f64::INFINITY]);
}

#[test]
fn the_three_modes_differ_and_the_one_in_precision_diverges_below_a_half() {
    assert_quoted("modes?a=1&b=1", "mode_log_gamma", "6.148, 1.018");
    assert_quoted("modes?a=1&b=1", "mode_gamma", "2.928, 0.545");
    assert_quoted("modes?a=1&b=1", "mode_precision", "21.23, 4.044");
    assert_eq!(read("modes?a=0.49&b=1", "mode_precision"), [f64::INFINITY; 2]);
    // Just above ½ it is far out, yet still a stationary point of the tilted evidence.
    let mode = read("modes?a=0.51&b=1&scene=orthogonal", "mode_precision")[0];
    assert!(
        mode > 100.0
            && Coordinate { s: 1.0, q: 3.0 }.log_slope(Prior::unchecked(-0.49, 1.0), mode).abs()
                < 1e-12
    );
}

#[test]
fn every_scene_has_its_best_gamma() {
    for (scene, sharp, blunt) in [
        ("default", "24, 0", "6.148, 1.018"),
        ("both_kept", "16.03, 8.722", "5.224, 3.004"),
        ("both_pruned", "0, 0", "0.850, 0.864"),
        ("correlated", "15.95, 0", "4.825, 1.018"),
        ("two_maxima", "17.85, 15.93", "1.039, 0.956"),
    ] {
        assert_quoted(&format!("two-weights?scene={scene}&a=0&b=0"), "best_gamma", sharp);
        assert_quoted(&format!("two-weights?scene={scene}&a=1&b=1"), "best_gamma", blunt);
    }
    assert_quoted("two-weights?scene=one_observation&a=1&b=1", "best_gamma", "1.071, 2.162");
    assert_quoted(
        "two-weights?scene=one_observation&a=1e-12&b=1e-12",
        "best_gamma",
        "1.039, 5.740",
    );
    assert!(
        view("two-weights?scene=one_observation&a=0&b=0")
            .verdict
            .rest
            .contains("from (24, 0) to (0, 6)")
    );
}

#[test]
fn the_scenes_have_their_means_and_evidences() {
    assert_quoted("limit?a=0&b=0", "s", "0.5096");
    assert_quoted("limit?a=0&b=0", "q", "0.63");
    assert_quoted("two-weights?a=0&b=0", "posterior_mean", "4.8, 0");
    assert_quoted("two-weights?a=1&b=1", "posterior_mean", "3.92, 0.64");
    assert_quoted("two-weights?a=0&b=0&scene=correlated", "posterior_mean", "3.98, 0");
    let correlated = TwoWeights::checked(&[[1.0, 0.9], [0.9, 1.0]], &[4.2, 3.4], 0.25);
    assert_eq!(correlated.likelihood().centre.map(|w| round(w, 9)), [6.0, -2.0]);
    for (epsilon, narrow, round) in [(0.0, "-4.203", "-6.027"), (1.0, "-11.879", "-8.413")] {
        assert_quoted(
            &format!("two-weights?gamma1=25&gamma2=0.16&{}", at(epsilon)),
            "log_evidence",
            narrow,
        );
        assert_quoted(
            &format!("two-weights?gamma1=2&gamma2=2&{}", at(epsilon)),
            "log_evidence",
            round,
        );
    }
    assert_eq!(round(read("dual-form?a=1&b=1&w=0", "log_prior")[0].exp(), 3), 0.164);
}

#[test]
fn two_maxima_has_a_local_one_at_the_origin_and_a_jump_near_0_133() {
    let data = TwoWeights::checked(&[[1.0, 1.0], [0.25, -0.25]], &[0.25, 2.75], 1.0);
    let maxima = data.local_maxima(Prior::SPARSE);
    assert_eq!(
        maxima
            .iter()
            .map(|&gamma| round(data.log_evidence(Prior::SPARSE, gamma), 4))
            .collect::<Vec<_>>(),
        [-5.395, -5.650]
    );
    assert_eq!(maxima[1], [0.0; 2]);
    let runs = data.follow(|epsilon| Prior::unchecked(epsilon, epsilon), geomspace(1e-8, 10.0, 91));
    let [before, after] = &runs[..] else { panic!("{} runs", runs.len()) };
    assert!(before.last().unwrap().gamma[0] > 7.0 * after[0].gamma[0]);
    assert_quoted("limit?scene=two_maxima&a=0.132&b=0.132", "best_gamma", "8.3, 7.1");
    assert_quoted("limit?scene=two_maxima&a=0.134&b=0.134", "best_gamma", "1.1, 0.8");
    assert_eq!(round(after[0].epsilon, 3), 0.133);
}

#[test]
fn em_creeps_mackay_shrinks_by_a_factor_and_the_sequential_rule_lands() {
    let data = TwoWeights::checked(&[[1.0, 0.0], [0.0, 1.0]], &[3.0, 0.8], 1.0);
    let after =
        |rule: Rule, steps: usize| data.climb(Prior::SPARSE, rule, [1.0; 2]).nth(steps).unwrap()[1];
    assert!((after(Rule::Em, 100_000) * (1.0 - 0.64) * 1e5 - 1.0).abs() < 1e-3);
    assert!((after(Rule::MacKay, 101) / after(Rule::MacKay, 100) - 0.64).abs() < 1e-12);
    assert!(after(Rule::MacKay, 5000) > 0.0, "underflow must not pass for pruning");
    assert_eq!(after(Rule::Sequential, 2), 0.0);
}

#[test]
fn the_noise_chapter_says_when_the_noise_runs_off() {
    assert_eq!(view("noise?a=0&b=0&c=0&d=0").verdict.lead, "The maximum runs off to σ² = 0");
    assert!(read("noise?a=0&b=0&c=0&d=1e-8", "best_noise_variance")[0] > 0.0);
}
