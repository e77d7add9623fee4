//! `two-bumps`, `one-weight` and `hyperprior`.

use super::paper::PRIORS;
use super::said::{Said, is_near};
use super::sweep::Sweep;
use super::{ALWAYS, Claim, assert_truthful};
use crate::notation::from_log;

pub const SWEEPS: &[Sweep] = &[TWO_BUMPS, ONE_WEIGHT, HYPERPRIOR];

const TWO_BUMPS: Sweep = Sweep {
    grids: &[&[PRIORS, &["", "heights=0,0,1,4,5,4,0,0", "gamma1=0", "w1=-3"]]],
    ..Sweep::of("two-bumps", [15, 5])
};
const ONE_WEIGHT: Sweep = Sweep {
    grids: &[&[PRIORS, &["observed=0", "observed=-1", "observed=4"], &["", "gamma=0", "gamma=20"]]],
    ..Sweep::of("one-weight", [31, 9])
};
const HYPERPRIOR: Sweep = Sweep { grids: &[&[PRIORS]], ..Sweep::of("hyperprior", [31, 9]) };

fn share_of_best(it: &Said) -> f64 {
    it.value("log_evidence") - it.value("best_log_evidence")
}

fn is_unbounded(it: &Said) -> bool {
    it.value("best_log_evidence") == f64::INFINITY
}

#[test]
fn of_two_bumps() {
    let claims: &[Claim] = &[
        (
            "Your curve typically misses a point by #; the closest curve, at w = (#, #), misses by #",
            |it| {
                let [x, y] = it.pair("least_squares");
                it.quotes(&[it.value("miss"), x, y, it.value("least_miss")])
                    && it.number(3) <= it.number(0)
            },
        ),
        ("Your bet puts # of 60 curves near the points", |it| {
            it.quotes(&[it.count("plane", "draws near the points")])
        }),
        ("and has % of the evidence of the best, γ = (#, #)", |it| {
            it.quotes_share(share_of_best(it)) && it.quotes(&it.best_gamma())
        }),
        ("The best bet drops both bumps", |it| it.best_gamma() == [0.0; 2]),
        ("The best bet keeps both bumps", |it| !it.best_gamma().contains(&0.0)),
        ("The best bet drops bump #, with γᵢ = 0", |it| {
            it.number(0) as usize == it.i() + 1
                && it.best_gamma()[it.i()] == 0.0
                && it.best_gamma()[1 - it.i()] > 0.0
        }),
        ("γ = (#, #) has # times the evidence of an even bet, γ = (12, 12)", |it| {
            let gain = it.value("best_log_evidence")
                - it.with("gamma1=12&gamma2=12").value("log_evidence");
            it.quotes(&it.best_gamma()) && it.found.numbers[2] == from_log(gain)
        }),
        (
            "The evidence is unbounded: with a > 0 and b = 0 it grows without limit as either γ falls to 0, whatever the data say",
            is_unbounded,
        ),
    ];
    assert_truthful(&[TWO_BUMPS], claims, &[]);
}

#[test]
fn of_one_weight() {
    let claims: &[Claim] = &[
        (
            "The evidence is unbounded: with a > 0 and b = 0 it grows without limit as γ falls to 0, whatever t is",
            is_unbounded,
        ),
        ("Your γ is too narrow for t = #", |it| it.setting("gamma") < it.value("best_gamma")),
        ("Your γ is too wide for t = #", |it| it.setting("gamma") > it.value("best_gamma")),
        ("it has % of the evidence of the best, γ = #", |it| {
            it.quotes_share(share_of_best(it)) && it.quotes(&[it.value("best_gamma")])
        }),
        ("The best γ is #", |it| it.quotes(&[it.value("best_gamma")]) && it.number(0) > 0.0),
        ("The best γ is exactly 0", |it| it.value("best_gamma") == 0.0),
        ("while b > 0 it is never exactly 0, and the weight is #", |it| {
            it.prior().b() > 0.0 && it.quotes(&[it.value("best_posterior_mean")])
        }),
        ("t = # lies within the noise, ±#, so any wider bet only lowers the curve there", |it| {
            it.number(0).abs() <= it.number(1)
                && it.with("gamma=0.01").value("log_evidence") < it.value("best_log_evidence")
        }),
        ("t = # lies outside the noise, ±#, so it pays to widen the bet that far", |it| {
            it.setting("observed").abs() > it.value("noise_sd")
                && it.with("gamma=0").value("log_evidence") < it.value("best_log_evidence")
        }),
        ("peak at exactly 0", |it| it.value("best_gamma") == 0.0 && !is_unbounded(it)),
    ];
    assert_truthful(&[ONE_WEIGHT], claims, &[]);
}

#[test]
fn of_the_hyperprior() {
    let claims: &[Claim] = &[
        ("At a = b = 0 every scale of γ is equally likely, however small", |it| {
            it.points("belief", "hyperprior").iter().all(|at| at[1] == 1.0)
        }),
        ("With no wall, a drives γ towards 0: a smaller γ is always likelier", |it| {
            it.points("belief", "hyperprior").is_sorted_by(|p, q| p[1] >= q[1])
        }),
        ("so the prior on the weight has an infinite peak", |it| it.value("peak") == f64::INFINITY),
        ("and the prior’s peak is infinite", |it| it.value("peak") == f64::INFINITY),
        ("b walls γ off from 0, near γ = #", |it| {
            it.quotes(&[it.prior().b()]) && it.prior().log_bound_mass(0.0) == f64::NEG_INFINITY
        }),
        ("which rounds the prior’s peak", |it| it.prior().log_density(0.0).is_finite()),
        ("with a = 0 nothing counts against a large γ", |it| {
            it.value("likeliest_gamma") == f64::INFINITY
        }),
        ("a counts against a large γ", |it| it.value("likeliest_gamma").is_finite()),
        ("so the tails fall with the power # of w", |it| {
            let fall = it.prior().log_density(1e6) - it.prior().log_density(1e7);
            is_near(it.number(0), fall / 10_f64.ln(), 0.005)
        }),
        ("narrow ones make the peak", ALWAYS),
    ];
    assert_truthful(&[HYPERPRIOR], claims, &[]);
}
