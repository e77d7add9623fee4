//! `evidence`, `modes` and `noise`.

use sparse_bayes::Prior;

use super::paper::{NO_SINGLE_BEST, PRIORS, SCENES};
use super::said::{Said, is_near, pair};
use super::sweep::Sweep;
use super::{ALWAYS, Claim, assert_truthful};
use crate::figure::Point;
use crate::models::one_weight::{exact_posterior, plug_in, predictive_sd};
use crate::models::two_weights::Optimum;
use crate::notation::percent_from_log;

pub const SWEEPS: &[Sweep] = &[EVIDENCE, MODES, NOISE];

const EVIDENCE: Sweep = Sweep {
    grids: &[
        &[PRIORS, SCENES],
        &[
            &["a=0&b=0", "a=0.6&b=1e-4", "a=0&b=0&scene=two_maxima", "a=0&b=0&scene=both_kept"],
            &["gamma1=0", "gamma1=0.001", "gamma1=30"],
            &["gamma2=0", "gamma2=0.001", "gamma2=30"],
            &["step=0", "step=1", "step=1000"],
        ],
        &[&["a=0&b=0", "a=0.01&b=0.01", "a=1&b=1"], SCENES, &["panel=plane"]],
        // On a lower peak that the sequential rule can leap off.
        &[
            &["a=0.1&b=1e-6&scene=orthogonal&gamma1=1.0004e-5&gamma2=1e-5"],
            &["step=0", "step=1", "step=30"],
        ],
    ],
    ..Sweep::of("evidence", [21, 6])
};

const RULES: [&str; 3] = ["em_gamma", "mackay_gamma", "sequential_gamma"];

fn is_at(gamma: Point, goal: Point, share: f64) -> bool {
    (0..2).all(|i| is_near(gamma[i], goal[i], share))
}

/// Whether a rule is at the first γ quoted and stays there, below the peak.
fn is_trapped(it: &Said, rule: &str) -> bool {
    let (local, later) = ([it.number(0), it.number(1)], it.with("step=1000"));
    is_at(it.pair(rule), local, 0.007)
        && is_at(pair(&later, rule), local, 0.007)
        && it.data().log_evidence(it.prior(), it.pair(rule)) < it.value("best_log_evidence")
}

fn sequential_at(it: &Said, step: f64) -> f64 {
    it.with(&format!("step={step}")).entry("sequential_gamma", it.i())
}

/// Whether the peak has just these zeros, and the weights that it gives have the same.
fn prunes(it: &Said, zeros: [bool; 2]) -> bool {
    let best = it.best_gamma();
    [best, it.data().posterior(best).mean].iter().all(|pair| pair.map(|x| x == 0.0) == zeros)
}

const RACE: &[Claim] = &[
    ("The peak lies on the edge γᵢ = 0, so wᵢ is pruned", |it| {
        prunes(it, [0, 1].map(|i| i == it.i())) && it.found.subscripts[1] == it.i()
    }),
    ("The peak lies in the corner, so both weights are pruned", |it| prunes(it, [true; 2])),
    ("The peak lies off the edges, at γ = (#, #)", |it| {
        it.quotes(&it.best_gamma()) && !it.best_gamma().contains(&0.0)
    }),
    ("as b > 0 requires", |it| it.prior().b() > 0.0),
    ("the sequential rule is stuck on a local maximum, γ = (#, #)", |it| {
        is_trapped(it, "sequential_gamma")
    }),
    ("EM( and MacKay|) stopped on a local maximum, γ = (#, #)", |it| is_trapped(it, "em_gamma")),
    ("MacKay stopped on a local maximum, γ = (#, #)", |it| is_trapped(it, "mackay_gamma")),
    ("EM and MacKay cannot leave γᵢ = 0, as they only rescale a γ", |it| {
        let later = it.with("step=1000");
        let stays = |rule: &&str| it.pair(rule)[it.i()] == 0.0 && later.entry(rule, it.i()) == 0.0;
        RULES[..2].iter().all(stays) && it.best_gamma()[it.i()] > 0.0
    }),
    ("it captures % of the true evidence", |it| it.quotes_readout("captured")),
    ("# of the 3 rules (has|have) reached it", |it| {
        let there = RULES.iter().filter(|rule| is_at(it.pair(rule), it.best_gamma(), 1e-3));
        it.quotes(&[there.count() as f64])
    }),
    ("γᵢ starts at exactly 0", |it| {
        it.setting(["gamma1", "gamma2"][it.i()]) == 0.0 && it.best_gamma()[it.i()] == 0.0
    }),
    ("the sequential rule gets γᵢ to 0, at step #", |it| {
        let step = it.number(0);
        step <= it.setting("step")
            && sequential_at(it, step) == 0.0
            && sequential_at(it, step - 1.0) > 0.0
    }),
    ("only the sequential rule gets γᵢ", |it| {
        RULES[..2].iter().all(|rule| it.pair(rule)[it.i()] > 0.0)
    }),
    ("the race to γᵢ = 0 is still on", |it| {
        it.best_gamma()[it.i()] == 0.0 && it.pair("sequential_gamma")[it.i()] > 0.0
    }),
    ("γᵢ after # step(|s): EM #, MacKay #, sequential #", |it| {
        it.quotes(&[it.setting("step")])
            && (0..3).all(|rule| is_near(it.number(rule + 1), it.pair(RULES[rule])[it.i()], 0.005))
    }),
    ("It is highest at γ = (#, #)", |it| it.quotes(&it.best_gamma())),
    ("It has no single maximum", |it| it.best_gamma()[0].is_nan()),
    ("the true evidence is ∞", |it| {
        let truth = it.view.readouts.iter().find(|it| it.name == "log_true_evidence").unwrap();
        let has_cause = match truth.reason {
            "at b = 0 the arms hold infinite mass" => it.prior().b() == 0.0,
            _ => (0..2).any(|i| it.data().likelihood().precision[i][i] == 0.0),
        };
        truth.values == [f64::INFINITY] && has_cause
    }),
    ("the wall at b", |it| it.prior().b() > 0.0),
    ("L = +∞ at γ = 0", |it| it.optimum() == Optimum::Unbounded),
];

const MODES: Sweep = Sweep {
    grids: &[
        &[&["a=0&b=1", "a=0.1&b=0", "a=0.6&b=1e-4", "a=1&b=1"], SCENES],
        &[
            PRIORS,
            &["panel=estimates", "panel=predictions"],
            &["target=0", "target=-1", "target=2.5"],
        ],
        &[&[
            "a=1e15&b=1e15",
            "a=0&b=0&panel=parametrisations",
            "a=0&b=1e-8&new_input=10&panel=predictions&target=1.5",
        ]],
    ],
    ..Sweep::of("modes", [21, 6])
};

fn estimates_at(it: &Said, target: f64) -> [f64; 3] {
    let view = it.with(&format!("target={target}"));
    ["sbl", "lasso", "map"].map(|name| view.value(name))
}

fn holds_share(it: &Said, mode: &str) -> bool {
    it.quotes_share(it.data().log_evidence(it.prior(), it.pair(mode)) - it.optimum().log_evidence())
}

/// The plug-in's predictive sd, and the exact one.
fn predictive_sds(it: &Said) -> [f64; 2] {
    let (prior, t) = (it.prior(), it.setting("target"));
    [vec![plug_in(prior, t)], exact_posterior(prior, t).unwrap()]
        .map(|posterior| predictive_sd(&posterior, it.setting("new_input")))
}

const RIVALS: &[Claim] = &[
    ("(The|Only the) mode in log γ is the best bound, at γᵢ = #", |it| {
        it.optimum().gamma() == Some(it.pair("mode_log_gamma"))
            && it.quotes(&[it.pair("mode_log_gamma")[it.i()]])
    }),
    ("Only the mode", |it| {
        !it.view.verdict.rest.contains("100%")
            && ["mode_gamma", "mode_precision"]
                .iter()
                .all(|mode| it.pair(mode) != it.pair("mode_log_gamma"))
    }),
    ("the mode in γ holds % of its evidence", |it| holds_share(it, "mode_gamma")),
    ("and the mode in 1/γ holds %", |it| holds_share(it, "mode_precision")),
    ("and the mode in 1/γ runs off to γ = ∞", |it| {
        it.pair("mode_precision").contains(&f64::INFINITY)
    }),
    ("Sparse Bayes, the lasso and MAP all give 0 at t = #", |it| {
        it.quotes(&[it.setting("target")])
            && ["sbl", "lasso", "map"].map(|name| it.value(name)) == [0.0; 3]
    }),
    ("they part ways above |t| = 1", |it| {
        estimates_at(it, 1.0) == [0.0; 3] && estimates_at(it, 1.05) != [0.0; 3]
    }),
    ("while b > 0, only the lasso can at any other t", |it| {
        estimates_at(it, 0.05).map(|w| w == 0.0) == [false, true, false]
    }),
    (
        "Sparse Bayes estimates # at t = #, where the lasso gives # and MAP under the same prior #",
        |it| {
            it.quotes(&[it.value("sbl"), it.setting("target"), it.value("lasso"), it.value("map")])
        },
    ),
    (
        "Two of the three modes ignore the data: at a = b = 0 the mode in γ sits on 0, and that in 1/γ runs off to ∞",
        |it| {
            it.prior() == Prior::SPARSE
                && it.value("mode_gamma") == 0.0
                && !it.value("mode_precision").is_finite()
        },
    ),
    ("the exact mean is #", |it| it.quotes(&[it.value("exact_mean")])),
    (
        "Only the plug-in can predict: at b = 0 the exact posterior has infinite mass on the spike",
        |it| it.prior().b() == 0.0 && it.count("predictions", "exact (2)") == 0.0,
    ),
    ("The plug-in is too sure: it predicts to within ±#, against the exact ±#", |it| {
        it.quotes(&predictive_sds(it)) && it.number(0) < it.number(1)
    }),
    ("The plug-in is too unsure: it predicts to within ±#, against the exact ±#", |it| {
        it.quotes(&predictive_sds(it)) && it.number(0) > it.number(1)
    }),
    (
        "The plug-in is about as sure as it should be: it predicts to within ±#, against the exact ±#",
        |it| it.quotes(&predictive_sds(it)) && is_near(it.number(0), it.number(1), 0.06),
    ),
    ("no exact (mean|prediction) at b = 0", |it| {
        it.value("exact_mean").is_nan() && it.prior().b() == 0.0
    }),
];

const NOISE: Sweep = Sweep {
    grids: &[&[&["a=0&b=0", "a=0&b=1", "a=0.1&b=0"], &["c=0&d=0", "c=1&d=1"], SCENES]],
    ..Sweep::of("noise", [15, 6])
};

/// Equation 22 across the frame.
fn heights(it: &Said) -> Vec<f64> {
    it.points("objective", "equation 22").iter().map(|point| point[1]).collect()
}

fn optimum_at_best_noise(it: &Said) -> Optimum {
    let chapter = it.changed(&format!("noise_variance={}", it.value("best_noise_variance")));
    Said { chapter: &chapter, found: Default::default(), ..*it }.optimum()
}

const UNKNOWN_NOISE: &[Claim] = &[
    ("The evidence picks σ² = #", |it| {
        it.quotes(&[it.value("best_noise_variance")])
            && heights(it).iter().all(|&height| height <= it.value("best_objective") + 1e-8)
    }),
    ("(together with|,) γ = (#, #)", |it| {
        it.quotes(&it.best_gamma()) && optimum_at_best_noise(it).gamma().is_some()
    }),
    (",( but|) no single best γ", |it| optimum_at_best_noise(it).gamma().is_none()),
    ("your σ² = # holds % as much", |it| {
        it.quotes(&[it.setting("noise_variance")])
            && it.found.percentages[0]
                == percent_from_log(it.value("objective") - it.value("best_objective"))
    }),
    ("The maximum runs off to σ² = 0", |it| {
        it.value("best_noise_variance") == 0.0
            && heights(it).iter().all(|&height| height <= it.value("best_objective"))
    }),
    ("the weights can fit these data exactly, and with d = 0 nothing counts against that", |it| {
        it.data().least_misfit() == 0.0 && it.setting("d") == 0.0
    }),
    ("It is a tie: these data cannot tell noise from signal", |it| {
        it.value("best_noise_variance").is_nan() && it.value("best_objective").is_finite()
    }),
    ("(so|level:) every small σ² (does equally well|is as good)", |it| {
        heights(it)[..40].iter().all(|&height| is_near(height, it.value("best_objective"), 1e-6))
    }),
    ("∞ at every σ², since b = 0 < a", |it| {
        heights(it).iter().all(|&height| height == f64::INFINITY)
    }),
    ("Searching", |it| it.is_waiting()),
    ("for the joint maximum over γ and σ²", ALWAYS),
];

#[test]
fn of_the_race() {
    assert_truthful(&[EVIDENCE], RACE, NO_SINGLE_BEST);
}

#[test]
fn of_the_modes() {
    assert_truthful(&[MODES], RIVALS, NO_SINGLE_BEST);
}

#[test]
fn of_unknown_noise() {
    assert_truthful(&[NOISE], UNKNOWN_NOISE, NO_SINGLE_BEST);
}
