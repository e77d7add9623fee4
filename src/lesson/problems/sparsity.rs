//! The problems of `exercises-1`.

use std::f64::consts::FRAC_1_SQRT_2;

use super::variation::Variation;
use super::{Problem, Set};
use crate::lesson::Tolerance;
use crate::notation::{exact, number, round};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

pub const SET: &Set = &[
    ("tightest-bound", tightest_bound),
    ("best-variance", best_variance),
    ("vanishing-variance", vanishing_variance),
    ("pure-noise", pure_noise),
    ("swap-the-pruned-weight", swap_the_pruned_weight),
];

fn tightest_bound(vary: &mut Variation) -> Problem {
    let (a, b) = (vary.pick([0.25, 0.5, 1.0, 1.5]), vary.pick([0.1, 0.2, 0.5, 1.0]));
    let w = vary.pick([1.2, 1.5, 1.8, 2.2, 2.5]);
    let gamma = Prior::unchecked(a, b).tight_gamma(w);
    Problem::new(gamma, &[("a", a), ("b", b), ("w", w)]).with_text("gamma", exact(gamma))
}

fn best_variance(vary: &mut Variation) -> Problem {
    let (t, noise) =
        (vary.pick([0.6, 1.6, 1.8, 2.2, 2.5, 2.8]), vary.pick([0.5, 0.8, 1.0, 1.5, 2.0]));
    let gamma = Coordinate { s: 1.0 / noise, q: t / noise }.best_gamma(Prior::SPARSE);
    Problem::new(gamma, &[("t", t), ("noise_variance", noise)])
}

fn vanishing_variance(vary: &mut Variation) -> Problem {
    const B: f64 = 1e-8;
    let (t, a) = (vary.pick([0.3, 0.4, 0.5, 0.6, 0.7, 0.8]), vary.pick([B, B, 0.02, 0.05, 0.1]));
    let gamma = Coordinate { s: 1.0, q: t }.best_gamma(Prior::unchecked(a, B));
    let (start, route, end) = if a == B {
        ("a=0.1&b=0.1".to_owned(), "a 0.1 1e-8", "a = b = 10⁻⁸".to_owned())
    } else {
        (format!("a={a}&b=1&path=a_fixed"), "b 1 1e-8", format!("a = {a} and b = 10⁻⁸"))
    };
    Problem::new(gamma, &[("t", t)])
        .with_text("start", start)
        .with_text("route", route)
        .with_text("end", end)
}

fn pure_noise(vary: &mut Variation) -> Problem {
    let (weights, sd) =
        (vary.pick([150.0, 200.0, 300.0, 500.0, 800.0]), vary.pick([0.5, 1.5, 2.0]));
    let share = libm::erfc(FRAC_1_SQRT_2);
    let survivors = weights * share;
    let numbers =
        [("weights", weights), ("sd", sd), ("two_sd", 2.0 * sd), ("noise_variance", sd * sd)];
    Problem {
        // Three digits of the share, and then the nearest whole weight.
        tolerance: Tolerance { within: 0.0, margin: 0.01 * survivors + 0.5 },
        ..Problem::new(survivors, &numbers).with_text("per_cent", number(100.0 * share))
    }
}

fn swap_the_pruned_weight(vary: &mut Variation) -> Problem {
    let [t1, t2] = [vary.pick([2.5, 3.0, 3.5, 4.0]), vary.pick([0.5, 0.6, 0.7, 0.8, 0.9])];
    let [along, across] = [t1, t2].map(|t| round(t / t1.hypot(t2), 3));
    Problem {
        goal: Some(Box::new(|view, state| {
            let phi: Vec<&str> = state.get("phi").unwrap_or_default().split(',').collect();
            let [first, second] = [0, 1].map(|i| view.entry("best_gamma", i));
            matches!(phi[..], ["1", _, "0", _]) && first == 0.0 && second > 0.0
        })),
        ..Problem::new(along, &[("t1", t1), ("t2", t2), ("along", along), ("across", across)])
    }
}
