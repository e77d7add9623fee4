//! `three-weights`.

use super::paper::PRIORS;
use super::said::Said;
use super::sweep::Sweep;
use super::{Claim, assert_truthful};

pub const SWEEPS: &[Sweep] =
    &[Sweep { grids: &[&[PRIORS, HEIGHTS]], ..Sweep::of("three-weights", [15, 5]) }];

/// Each other needle and pancake, no signal at all, and weights beyond the picture.
const HEIGHTS: &[&str] = &[
    "heights=0,1,3,6,6,3,1,0",
    "heights=0,0,0,1,2,5,5,3",
    "heights=3,5,7,7,6,3,1,0",
    "heights=0,1,3,6,7,7,5,3",
    "heights=0,0,0,0,0,0,0,0",
    "heights=90,90,0,0,0,0,-40,0",
];

fn triple(it: &Said, name: &str) -> [f64; 3] {
    [0, 1, 2].map(|i| it.view.entry(name, i))
}

/// Numbered from 1.
fn dropped(it: &Said) -> Vec<f64> {
    let [gamma, mean] = ["best_gamma", "best_posterior_mean"].map(|name| triple(it, name));
    (0..3).filter(|&i| gamma[i] == 0.0 && mean[i] == 0.0).map(|i| i as f64 + 1.0).collect()
}

/// Whether just so many γ are positive but small, beside the largest or beside the noise.
fn is_thin_along(axes: usize, it: &Said) -> bool {
    let gamma = triple(it, "best_gamma");
    let widest = gamma.into_iter().fold(0.0, f64::max);
    let is_thin = |&&gamma: &&f64| gamma > 0.0 && (9.0 * gamma <= widest || gamma <= 0.25);
    gamma.iter().filter(is_thin).count() == axes
}

fn is_unbounded(it: &Said) -> bool {
    it.value("best_log_evidence") == f64::INFINITY && it.prior().a() > 0.0 && it.prior().b() == 0.0
}

#[test]
fn of_three_weights() {
    let claims: &[Claim] = &[
        ("The best Gaussian is a ball", |it| {
            dropped(it).is_empty() && (it.prior().b() == 0.0 || is_thin_along(0, it))
        }),
        ("The best Gaussian is a pancake", |it| dropped(it).len() == 1),
        ("The best Gaussian is a needle", |it| dropped(it).len() == 2),
        ("The best Gaussian is a point", |it| dropped(it).len() == 3),
        ("(The best Gaussian is |)almost a pancake", |it| is_thin_along(1, it)),
        ("(The best Gaussian is |)almost a needle", |it| is_thin_along(2, it)),
        ("(The best Gaussian is |)almost a point", |it| is_thin_along(3, it)),
        ("the data need all three bumps, so it has room in every direction", |it| {
            it.prior().b() == 0.0 && dropped(it).is_empty()
        }),
        ("it lies in the sheet wᵢ = 0, so it drops bump # exactly", |it| {
            dropped(it) == [it.number(0)] && it.number(0) as usize == it.i() + 1
        }),
        ("it lies along wᵢ, where two sheets cross, so it drops bumps # and # exactly", |it| {
            dropped(it) == [it.number(0), it.number(1)] && triple(it, "best_gamma")[it.i()] > 0.0
        }),
        ("the data look like noise, so it drops all three bumps exactly", |it| {
            dropped(it).len() == 3
        }),
        ("with γ = (#, #, #): while b > 0 it drops no bump exactly", |it| {
            it.quotes(&triple(it, "best_gamma")) && it.prior().b() > 0.0 && dropped(it).is_empty()
        }),
        ("The evidence is unbounded", is_unbounded),
        ("with a > 0 and b = 0 it grows without limit as any γ falls to 0, so", is_unbounded),
        ("no (Gaussian|fit) is best", is_unbounded),
        ("The prior is three crossing sheets", |it| it.prior().b() == 0.0),
        ("a star whose arms end at #", |it| it.prior().b() > 0.0 && it.number(0) <= 8.0),
        ("The likelihood is centred on w = (#, #, #)", |it| {
            it.quotes(&triple(it, "least_squares"))
        }),
        ("three bumps of heights (#, #, #)", |it| it.quotes(&triple(it, "best_posterior_mean"))),
        ("the likelihood lies beyond the picture", |it| {
            !it.points("space", "likelihood at 1 sd")
                .iter()
                .any(|&at| it.figure("space").contains(at))
        }),
    ];
    assert_truthful(SWEEPS, claims, &[]);
}
