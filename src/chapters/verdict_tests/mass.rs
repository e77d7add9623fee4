//! `mass`.

use super::paper::{PRIORS, SCENES};
use super::said::Said;
use super::sweep::Sweep;
use super::{Claim, assert_truthful};

pub const SWEEPS: &[Sweep] = &[Sweep {
    grids: &[&[PRIORS, SCENES], &[PRIORS, &["gamma1=0", "gamma1=3"], &["gamma2=0", "gamma2=3"]]],
    ..Sweep::of("mass", [11, 3])
}];

fn quotes_missed(it: &Said, gamma: [f64; 2]) -> bool {
    let log_share =
        it.data().log_evidence(it.prior(), gamma) - it.data().log_true_evidence(it.prior());
    it.quotes_share((-log_share.min(0.0).exp_m1()).ln())
}

fn best(it: &Said) -> [f64; 2] {
    it.optimum().representative()
}

#[test]
fn of_the_missed_mass() {
    let claims: &[Claim] = &[
        ("There is no exact posterior", |it| {
            it.data().log_true_evidence(it.prior()) == f64::INFINITY
        }),
        ("with b = 0 the prior’s arms hold infinite mass", |it| it.prior().b() == 0.0),
        ("with a = 0 a weight that the data do not see has infinite mass in its tails", |it| {
            it.prior().a() == 0.0 && (0..2).any(|i| it.data().likelihood().precision[i][i] == 0.0)
        }),
        ("The best bound misses % of the mass", |it| quotes_missed(it, best(it))),
        ("Your bound misses % of the mass", |it| {
            quotes_missed(it, [it.setting("gamma1"), it.setting("gamma2")])
        }),
        ("where the best misses %", |it| {
            quotes_missed(it, best(it)) && it.value("captured") >= it.value("your_captured") - 1e-12
        }),
        ("and gives wᵢ an sd of # where the exact one is #", |it| {
            let variance = it.data().posterior(best(it)).covariance[it.i()][it.i()];
            it.quotes(&[variance.sqrt(), it.pair("exact_sd")[it.i()]])
        }),
        ("because the data leave a direction open and the tails are heavy", |it| {
            it.data().likelihood().determinant == 0.0 && it.prior().a() <= 1.0
        }),
    ];
    assert_truthful(SWEEPS, claims, &[]);
}
