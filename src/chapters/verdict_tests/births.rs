//! `normal-mean` and `mixture`.

use super::said::{Said, is_near};
use super::sweep::Sweep;
use super::{ALWAYS, Claim, assert_truthful};
use crate::figure::Point;

pub const SWEEPS: &[Sweep] = &[NORMAL_MEAN, MIXTURE];

const NORMAL_MEAN: Sweep = Sweep {
    grids: &[&[
        &["prior_sd=0.03", "prior_sd=0.2", "prior_sd=10", "prior_sd=inf"],
        &["prior_mean=2.5", "prior_mean=3.48"],
        &["n=1", "n=400"],
        &["moved=0,0", "moved=1,0", "repeat=prior"],
    ]],
    ..Sweep::of("normal-mean", [31, 15])
};

/// Whether the credible interval holds the truth, and whether the confidence interval does.
fn catches(it: &Said) -> [bool; 2] {
    ["credible_interval", "confidence_interval"]
        .map(|name| (it.pair(name)[0]..=it.pair(name)[1]).contains(&it.setting("truth")))
}

fn credible_over_confidence(it: &Said) -> f64 {
    let width = |name| it.pair(name)[1] - it.pair(name)[0];
    width("credible_interval") / width("confidence_interval")
}

const MARKED: &str = "misses, marked in the margin";

const INTERVALS: &[Claim] = &[
    ("With a flat prior the two intervals are the same", |it| {
        it.pair("credible_interval") == it.pair("confidence_interval")
    }),
    ("but one’s % is about repeated samples and the other’s is about this one", |it| {
        it.quotes_readout("coverage")
    }),
    (
        "If the prior draws the truth, credible intervals catch it in % of repeats, as confidence intervals do",
        |it| it.chose("repeat", "prior") && it.quotes_readout("coverage") && it.share(0) == 0.95,
    ),
    ("with % of their width", |it| (it.share(0) - credible_over_confidence(it)).abs() < 0.01),
    (
        "(Credible intervals from this prior|credible intervals) catch the truth in % of repeats",
        |it| it.quotes_readout("coverage"),
    ),
    ("confidence intervals in %", |it| {
        is_near(it.with("prior_sd=inf").value("coverage"), it.share(0), 1e-9)
    }),
    ("The data outweigh the prior", |it| {
        credible_over_confidence(it).powi(2) > 0.9 && it.value("coverage") > 0.9
    }),
    ("here both catch it", |it| catches(it) == [true, true]),
    ("here only the credible one does", |it| catches(it) == [true, false]),
    ("here only the confidence one does", |it| catches(it) == [false, true]),
    ("here both miss", |it| catches(it) == [false, false]),
    ("100 credible intervals: # miss", |it| it.quotes(&[it.value("misses")])),
    ("100 confidence intervals: # miss", |it| it.quotes(&[it.count("confidence", MARKED)])),
    ("1 has a (credible|confidence) interval that misses", |it| {
        it.count("credible", MARKED) == 1.0 || it.count("confidence", MARKED) == 1.0
    }),
    ("flat prior", |it| it.setting("prior_sd").is_infinite()),
];

const MIXTURE: Sweep = Sweep {
    grids: &[
        &[
            &["n=10"],
            &["separation=0", "separation=0.7", "separation=1.2"],
            &["seed=1", "seed=2", "seed=4"],
            &["compare=spread", "compare=trace", "compare=work"],
        ],
        &[&["n=1&separation=2"], &["seed=1", "seed=2", "seed=3", "seed=4"]],
        &[&["n=10&compare=growth"], &["separation=0.7", "separation=2"]],
        &[
            &[
                "compare=work",
                "compare=trace",
                "separation=1.8&compare=work",
                "data=births14",
                "data=full_term",
            ],
            &["step=1", "step=3", "step=10", "step=100", "step=2000"],
        ],
        &[&[
            "start=3,1e15",
            "start=2.2,4.6",
            "start=4.2,4.2&compare=work",
            "separation=2&n=40",
            "compare=work&n=30&seed=10&step=21",
        ]],
    ],
    ..Sweep::of("mixture", [5, 2])
};

fn most_parts(it: &Said) -> usize {
    let parts = |share: &str| it.parts("posterior", &format!("{share} region, exact")).len();
    // The outermost region is both shaded and outlined.
    (parts("95%") / 2).max(parts("75%")).max(parts("40%"))
}

fn gap([boys, girls]: Point) -> f64 {
    (boys - girls).abs()
}

fn true_gap(it: &Said) -> f64 {
    gap(it.points("posterior", "truth")[0])
}

fn errors(it: &Said) -> [f64; 2] {
    [it.value("gibbs_error"), it.value("variational_error")]
}

fn is_gibbs_ahead_from(it: &Said, sweep: f64) -> bool {
    let [sampled, fitted] = ["Gibbs", "variational"].map(|name| it.points("comparison", name));
    let behind = sampled.iter().zip(&fitted).rposition(|(one, other)| one[1] >= other[1]);
    sampled.get(behind.map_or(0, |place| place + 1)).is_some_and(|first| first[0] == sweep)
}

fn width_at_most_data(it: &Said) -> f64 {
    it.points("comparison", "variational").last().unwrap()[1]
}

/// Whether the cloud has draws well to either side of the diagonal.
fn shows_gibbs_on_both_sides(it: &Said) -> bool {
    let (cloud, apart) =
        (it.points("posterior", "Gibbs’s draws"), gap(it.pair("variational_means")));
    [1.0, -1.0].into_iter().all(|side| cloud.iter().any(|[x, y]| side * (x - y) > 0.75 * apart))
}

const METHODS: &[Claim] = &[
    ("The methods are still running", |it| it.is_waiting()),
    (
        "EM has an empty component: one mean starts so far away that it gets no baby, and only a prior can bring it back",
        |it| {
            it.pair("em_means").iter().any(|mean| mean.abs() > 10.0)
                && it.pair("mode_means").iter().all(|mean| mean.abs() < 10.0)
        },
    ),
    (
        "EM and variational Bayes are stuck on the diagonal: from equal means they never part",
        |it| gap(it.pair("em_means")) == 0.0 && gap(it.pair("variational_means")) == 0.0,
    ),
    ("(and the variational fit has|with) % of the whole posterior’s width", |it| {
        it.quotes_readout("whole_spread_ratio")
    }),
    (
        "Too early to say: after # sweep(|s) the variational fit is still moving, with a KL of #",
        |it| {
            it.quotes(&[it.setting("step"), it.value("kl")])
                && it.with("step=2000").value("kl") < it.value("kl")
        },
    ),
    ("The sexes cannot be told apart: they differ by only # kg, so one bell fits", |it| {
        (it.number(0) - true_gap(it)).abs() <= 0.005 && gap(it.pair("variational_means")) < 0.02
    }),
    ("Every method is wrong about the sexes: they differ by # kg", |it| {
        let mut means =
            ["em_means", "mode_means", "variational_means"].map(|name| it.pair(name)).into_iter();
        (it.number(0) - true_gap(it)).abs() <= 0.005
            && means.all(|means| gap(means) > 2.0 * true_gap(it))
            && it.value("gibbs_error") < 3.0
    }),
    ("but even the exact posterior says #, stretched by premature births", |it| {
        it.number(0) > 2.0 * true_gap(it)
            && gap(super::said::pair(&it.with("data=full_term&step=2000"), "mode_means"))
                < true_gap(it)
    }),
    ("Variational Bayes is overconfident", |it| it.value("whole_spread_ratio") < 0.98),
    ("it merges both means at # kg", |it| {
        it.pair("variational_means").iter().all(|&mean| is_near(mean, it.number(0), 0.015))
    }),
    ("it sits to one side of a single blob", |it| {
        most_parts(it) == 1 && gap(it.pair("variational_means")) > 0.0
    }),
    ("(it|variational Bayes) keeps (only |)one of two peaks", |it| {
        most_parts(it) == 2 && it.value("kl") > 0.5
    }),
    ("peaks, at % of its width", |it| it.quotes_readout("spread_ratio") && it.share(0) < 1.0),
    ("Both are overconfident", |it| {
        it.value("whole_spread_ratio") < 0.98 && !shows_gibbs_on_both_sides(it)
    }),
    ("and Gibbs has not visited both in # sweep(|s)", |it| {
        it.quotes(&[it.setting("step")]) && !shows_gibbs_on_both_sides(it)
    }),
    ("while Gibbs visits both, with # swap(|s) in # sweep(|s)", |it| {
        it.quotes(&[it.value("swaps"), it.setting("step")]) && it.value("swaps") > 0.0
    }),
    ("Gibbs overtakes at sweep # and stays ahead", |it| {
        it.number(0) > 1.0 && is_gibbs_ahead_from(it, it.number(0))
    }),
    ("Gibbs is ahead from the first sweep", |it| is_gibbs_ahead_from(it, 1.0)),
    ("Variational Bayes is ahead", |it| {
        errors(it)[1] < errors(it)[0] && it.text("gibbs_error") != it.text("variational_error")
    }),
    ("The two are level", |it| it.text("gibbs_error") == it.text("variational_error")),
    (
        "(a|A)fter # sweep(|s)(,|) the error in exact (sds|standard deviations) is # for Gibbs, and # for the variational fit",
        |it| it.quotes(&[it.setting("step"), errors(it)[0], errors(it)[1]]),
    ),
    ("More data does not cure it", |it| width_at_most_data(it) < 0.98),
    ("With enough data it is not too narrow", |it| width_at_most_data(it) >= 0.98),
    (
        "at n = 10⁵ the variational fit has % of the heavier mean’s exact width, against %",
        |it| {
            (it.share(0) - width_at_most_data(it)).abs() <= 0.005
                && (it.share(1) - it.points("comparison", "this sample")[0][1]).abs() <= 0.005
        },
    ),
    ("for this sample", ALWAYS),
    ("(on one peak|over the exact peaks)", |it| most_parts(it) == 2 || it.is_waiting()),
    ("(on the sorted means|over the exact bands|Close up: the heavier mean)", |it| {
        most_parts(it) == 1
    }),
];

#[test]
fn of_the_two_intervals() {
    assert_truthful(&[NORMAL_MEAN], INTERVALS, &[]);
}

#[test]
fn of_the_mixture() {
    assert_truthful(&[MIXTURE], METHODS, &[]);
}
