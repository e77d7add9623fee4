//! `limit`.

use sparse_bayes::Prior;

use super::paper::{BEST, NO_SINGLE_BEST, PRIORS, SCENES};
use super::said::{Said, is_near, pair};
use super::sweep::{Sweep, computed};
use super::{Claim, assert_truthful};
use crate::figure::Point;
use crate::jobs::Request;
use crate::models::two_weights::Optimum;
use crate::open_chapter::OpenChapter;

pub const SWEEPS: &[Sweep] = &[Sweep {
    grids: &[
        &[PRIORS, SCENES],
        &[
            &["a=0.01&b=0.01", "a=1e-6&b=1e-6"],
            &["path=together", "path=a_fixed", "path=b_fixed", "path=squared"],
            &["scene=both_pruned", "scene=one_observation", "scene=orthogonal&t=3,1"],
        ],
        &[
            &["a=0&b=0", "a=1e-4&b=1e-4"],
            &[
                "scene=orthogonal&t=3,1.001",
                "scene=orthogonal&t=3,0.9999",
                "scene=one_observation&t=1",
            ],
        ],
    ],
    outcome: with_few_maps,
    ..Sweep::of("limit", [11, 3])
}];

/// A map is slow, and no verdict waits for it, so only the default scene's is computed.
fn with_few_maps(chapter: &OpenChapter, request: &Request) -> Option<Vec<u8>> {
    let has_other_data = ["scene", "phi", "t"].iter().any(|key| chapter.state().has(key));
    if request.name == "survival" && has_other_data { None } else { computed(chapter, request) }
}

/// The best γ elsewhere on the path.
fn gamma_at(it: &Said, epsilon: f64) -> Point {
    let mut chapter = it.chapter.fork();
    chapter.set("epsilon", &epsilon.to_string()).unwrap();
    pair(&chapter.view(), "best_gamma")
}

/// An ε at which the next term of each law is below a few per cent.
const FAR_ALONG: f64 = 1e-14;

fn follows_law(it: &Said, power: f64) -> bool {
    let gamma = match it.chose("path", "squared") {
        // No link can hold so small a b.
        true => {
            let ratio = it.prior().b() / it.prior().a().powi(2);
            it.data()
                .optimum(Prior::unchecked(FAR_ALONG, ratio * FAR_ALONG * FAR_ALONG))
                .representative()
        }
        false => gamma_at(it, FAR_ALONG),
    };
    is_near(gamma[it.i()], it.number(0) * FAR_ALONG.powf(power), 0.03)
}

fn profile_heights(it: &Said) -> Vec<f64> {
    it.points("profile", "evidence").iter().map(|point| point[1]).collect()
}

/// Whether the words and the drawing have the readouts' measurement, on this side of the band's edge.
fn is_leftover(it: &Said, is_outside: bool) -> bool {
    let (s, q) = (it.value("s"), it.value("q"));
    let drawn = ["measurement", "within the noise"].map(|name| it.points("leftover", name)[0][0]);
    drawn == [q / s, -it.value("threshold")]
        && it.quotes(&[q / s, it.value("threshold")])
        && (q * q > s) == is_outside
}

const CLAIMS: &[Claim] = &[
    ("what wᵢ leaves over for it, q/s = #, lies inside the noise, ±#", |it| {
        let pruned = 1 - it.i();
        let one = it.data().coordinates(it.best_gamma())[pruned];
        it.quotes(&[one.q / one.s, one.s.sqrt().recip()])
            && it.number(0).abs() <= it.number(1)
            && it.best_gamma()[pruned] == 0.0
    }),
    ("q/s = # lies inside the noise, ±#", |it| is_leftover(it, false)),
    ("q/s = # lies outside the noise, ±#", |it| is_leftover(it, true)),
    ("s = 0, so nothing is left to measure", |it| it.value("s") == 0.0),
    ("This limit is not sparse: on this path γ tends to (#, #)", |it| {
        (0..2).all(|i| it.number(i) > 0.0 && is_near(gamma_at(it, 1e-10)[i], it.number(i), 0.01))
    }),
    ("one of many that tie at a = b = 0", |it| {
        matches!(it.data().optimum(Prior::SPARSE), Optimum::Tied { segment: true, .. })
    }),
    (
        "The useful weight wᵢ has collapsed( too|), to # where the data want #: a narrow Gaussian now earns more than the fit does",
        |it| {
            let wanted = it.data().posterior(it.gamma_in_the_limit()).mean[it.i()];
            it.has_collapsed(it.i())
                && it.quotes(&[it.best_mean()[it.i()], wanted])
                && it.number(0).abs() < wanted.abs()
        },
    ),
    ("wᵢ has collapsed too", |it| it.is_small(1 - it.i())),
    ("wᵢ has collapsed, to", |it| !it.is_small(1 - it.i())),
    (
        "The optimum jumps at ε = #, from γ = (#, #) to (#, #): two peaks trade places, and nothing between is ever best",
        |it| {
            let [before, after] = [0.994, 1.006].map(|factor| gamma_at(it, factor * it.number(0)));
            (0..2).all(|i| {
                is_near(before[i], it.number(1 + i), 0.1)
                    && is_near(after[i], it.number(3 + i), 0.1)
            }) && it.found.numbers[1..3] != it.found.numbers[3..]
        },
    ),
    ("γᵢ approaches # × √ε as ε falls", |it| follows_law(it, 0.5)),
    ("γᵢ approaches # × ³√ε as ε falls", |it| follows_law(it, 1.0 / 3.0)),
    ("γᵢ approaches # × ε as ε falls", |it| follows_law(it, 1.0)),
    ("γᵢ approaches b/a as ε falls", |it| {
        is_near(gamma_at(it, FAR_ALONG)[it.i()], FAR_ALONG / it.prior().a(), 0.03)
    }),
    ("γᵢ falls to 0 with ε", |it| {
        gamma_at(it, FAR_ALONG)[it.i()] < it.best_gamma()[it.i()]
            && gamma_at(it, 0.0)[it.i()] == 0.0
    }),
    ("γᵢ never reaches 0 on this path", |it| gamma_at(it, 0.0)[it.i()] > 0.0),
    ("and is exactly 0 only at a = b = 0", |it| it.gamma_in_the_limit().contains(&0.0)),
    ("q² = # > s = #", |it| {
        it.quotes(&[it.value("q").powi(2), it.value("s")]) && it.number(0) > it.number(1)
    }),
    ("q² = # ≤ s = #", |it| {
        it.value("q").powi(2) <= it.value("s") && it.number(0) <= it.number(1)
    }),
    ("q² is just above s = #", |it| {
        it.value("q").powi(2) > it.value("s") && it.quotes(&[it.value("q").powi(2)])
    }),
    ("with γᵢ held at #", |it| it.quotes(&[it.optimum().representative()[it.i()]])),
    ("It peaks at exactly 0", |it| {
        profile_heights(it).last().is_some_and(|&last| last < 0.0)
            && it.value("q").powi(2) <= it.value("s")
    }),
    ("It is level", |it| profile_heights(it).iter().all(|&height| height == 0.0)),
    ("It rises for ever", |it| profile_heights(it).is_sorted()),
    ("It rises to ∞ at 0", |it| profile_heights(it)[0] == f64::INFINITY),
    ("with # jump", |it| {
        it.quotes(&[it.parts("trace", "jump").len() as f64]) && it.count("trace", "γ₁") > 0.0
    }),
    ("empty, as no single γ is best on this path", |it| {
        it.count("trace", "γ₁") == 0.0 && gamma_at(it, 0.01)[0].is_nan()
    }),
    ("still being computed", |it| it.is_waiting()),
    ("At the path’s end a γ is exactly 0", |it| gamma_at(it, 0.0).contains(&0.0)),
    ("At the path’s end no γ is 0", |it| gamma_at(it, 0.0).iter().all(|&gamma| gamma > 0.0)),
    ("At the path’s end (the evidence is unbounded|no single γ is best)", |it| {
        gamma_at(it, 0.0)[0].is_nan()
    }),
    ("At a = b = 0: zeros only here", |it| it.gamma_in_the_limit().contains(&0.0)),
    ("At a = b = 0: no zeros even here", |it| {
        it.gamma_in_the_limit().iter().all(|&gamma| gamma > 0.0)
    }),
    ("At a = b = 0: a tie", |it| it.gamma_in_the_limit()[0].is_nan()),
];

#[test]
fn of_the_limit() {
    assert_truthful(SWEEPS, CLAIMS, &[NO_SINGLE_BEST, BEST].concat());
}
