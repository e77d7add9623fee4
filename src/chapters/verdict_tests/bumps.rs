//! `risk` and `laplace`.

use super::said::{Said, is_near};
use super::sweep::Sweep;
use super::{ALWAYS, Claim, assert_truthful};
use crate::figure::Point;

pub const SWEEPS: &[Sweep] = &[RISK, LAPLACE];

const RISK: Sweep = Sweep {
    grids: &[
        &[
            &["scene=clean"],
            &[
                "loss=square",
                "loss=ridge&lambda=0.001",
                "loss=ridge&lambda=1",
                "loss=ridge&lambda=1000",
            ],
            &["bumps=3", "bumps=5", "bumps=8", "bumps=12", "bumps=24", "bumps=25", "bumps=40"],
        ],
        &[
            &["scene=outliers", "scene=clean", "scene=repeated"],
            &["loss=tube", "loss=huber", "loss=huber&delta=1.5", "loss=square", "loss=spline"],
            &["seed=1", "at=-5.1,-0.06", "at=0,1.4"],
        ],
        &[&["lambda=1e-15", "epsilon=1.2"]],
    ],
    ..Sweep::of("risk", [11, 4])
};

fn residuals(it: &Said) -> Vec<f64> {
    it.points("loss", "residuals").iter().map(|point| point[0].abs()).collect()
}

fn count_residuals(it: &Said, is_counted: impl Fn(f64) -> bool) -> f64 {
    residuals(it).into_iter().filter(|&size| is_counted(size)).count() as f64
}

fn all_matter(it: &Said) -> bool {
    it.quotes(&[it.count("fit", "data")]) && it.quotes(&[it.value("matter")])
}

fn distinct_inputs(it: &Said) -> f64 {
    let points = it.points("fit", "data");
    (0..points.len()).filter(|&i| points[..i].iter().all(|other| other[0] != points[i][0])).count()
        as f64
}

fn lambda(it: &Said) -> f64 {
    if it.chose("loss", "square") { 0.0 } else { it.setting("lambda") }
}

fn error_at(it: &Said, lambda: f64) -> f64 {
    let loss = if it.chose("loss", "spline") { "spline" } else { "ridge" };
    it.with(&format!("loss={loss}&lambda={lambda}")).value("error")
}

/// The verdict tries whole decades, so one between them may do a little better than it allows.
fn no_lambda_does_much_better(it: &Said) -> bool {
    [0.0, 0.003, 0.03, 0.3, 3.0, 30.0, 1000.0]
        .into_iter()
        .all(|other| it.value("error") < 1.3 * error_at(it, other))
}

fn rival(it: &Said) -> f64 {
    super::phrase::find_all("λ = # gets", &it.view.verdict.rest)[0].numbers[0].parse().unwrap()
}

/// The solver leaves a residual this near the tube's edge.
const ON_EDGE: f64 = 2e-3;

const LOSSES: &[Claim] = &[
    ("Fitting", |it| it.is_waiting()),
    ("The tube needs λ above 0", |it| it.chose("loss", "tube") && lambda(it) == 0.0),
    ("its solver gives each point a say of at most C = 1/λ, and that must be finite", ALWAYS),
    (
        "The solver ran out of steps: λ = # is too small for it, and this is as far as it got",
        |it| it.quotes(&[lambda(it)]) && !it.with("lambda=1").verdict.lead.contains("ran out"),
    ),
    (
        "The points cannot settle # weights: with fewer distinct x and λ = 0, endlessly many curves tie",
        |it| {
            it.quotes(&[it.setting("bumps") + 1.0])
                && distinct_inputs(it) < it.number(0)
                && lambda(it) == 0.0
        },
    ),
    ("(This one|it|so the spline) passes through every (point|one)", |it| {
        count_residuals(it, |size| size > 1e-6) == 0.0
    }),
    ("This one has the smallest weights", |it| {
        it.chose("loss", "huber") || is_near(error_at(it, 1e-10), it.value("error"), 1e-3)
    }),
    ("All # points (matter|dictate the fit)", all_matter),
    (
        "at only # knots: those that repeat an x act as their mean, with their combined weight",
        |it| it.quotes(&[distinct_inputs(it)]) && it.number(0) < it.count("fit", "data"),
    ),
    ("at λ = 0 bending is free", |it| it.chose("loss", "spline") && lambda(it) == 0.0),
    ("No point matters: the tube holds them all, so the fit lies flat", |it| {
        let fit = it.points("fit", "fit");
        it.value("matter") == 0.0
            && it.value("loss") == 0.0
            && fit.iter().all(|point| point[1] == fit[0][1])
    }),
    ("none lies inside the tube", |it| {
        count_residuals(it, |size| size < it.setting("epsilon") - ON_EDGE) == 0.0
    }),
    ("Only # of the # points matter: the tube holds # other(|s), with no pull at all", |it| {
        let (matter, all) = (it.value("matter"), it.count("fit", "data"));
        it.quotes(&[matter, all, all - matter])
            && count_residuals(it, |size| size < it.setting("epsilon") + ON_EDGE) >= all - matter
    }),
    ("# at a capped pull: beyond δ, going further adds nothing", |it| {
        it.quotes(&[count_residuals(it, |size| size > it.setting("delta"))])
    }),
    ("the far ones most: the farthest alone is % of the loss", |it| {
        let largest =
            it.points("loss", "residuals").iter().map(|point| point[1]).fold(0.0, f64::max);
        (it.share(0) - largest / it.value("loss")).abs() <= 0.005
    }),
    ("The fit has about the right λ", |it| lambda(it) > 0.0 && no_lambda_does_much_better(it)),
    ("A penalty would do little for this fit", |it| {
        lambda(it) == 0.0 && no_lambda_does_much_better(it)
    }),
    ("The fit is too wiggly", |it| lambda(it) < rival(it)),
    ("The fit is too flat", |it| lambda(it) > rival(it)),
    ("it is # rms from the points and # from the true curve", |it| {
        it.quotes(&[(it.value("loss") / it.count("fit", "data")).sqrt(), it.value("error")])
    }),
    ("λ = # gets #", |it| {
        it.quotes_at(1, error_at(it, it.number(0))) && it.number(1) < it.value("error")
    }),
    (", where λ =", |it| !it.chose("loss", "square")),
    (", where a penalty", |it| lambda(it) == 0.0),
    ("The fit is # rms from the true curve", |it| it.quotes(&[it.value("error")])),
    ("Your drag has moved the fit by (exactly |)#", |it| {
        it.quotes(&[it.value("moved")]) && it.chapter.state().has("at")
    }),
    ("# support vector(|s), ringed", |it| {
        it.quotes(&[it.count("fit", "support vectors")]) && it.number(0) > 0.0
    }),
    ("# point(|s) beyond δ, ringed", |it| {
        it.quotes(&[it.count("fit", "beyond δ")]) && it.number(0) > 0.0
    }),
    ("The fit: no (support vectors|points beyond δ)", |it| {
        it.count("fit", "support vectors") + it.count("fit", "beyond δ") == 0.0
    }),
];

const LAPLACE: Sweep = Sweep {
    grids: &[
        &[
            &["steps=100"],
            &["loss=soft_tube", "loss=tube", "loss=huber&delta=2"],
            &["epsilon=0.02", "epsilon=0.3", "epsilon=1"],
            &["lambda=0.01", "lambda=100"],
        ],
        &[
            &["steps=100&lambda=1e-4&kappa=100&beta=1e-3"],
            &["epsilon=0.01", "epsilon=0.9", "epsilon=1"],
        ],
        &[
            &["scene=curve", "scene=noise", "scene=noise&seed=2", "scene=noise&seed=3"],
            &["noise_sd=0.1", "noise_sd=0.5", "noise_sd=1"],
            &["rvm=1", "lambda=3000"],
        ],
        &[&[
            "scene=repeated&lambda=1e-4&noise_sd=0.01",
            "scene=noise&rvm=1",
            "scene=noise&seed=6&lambda=3000",
        ]],
    ],
    ..Sweep::of("laplace", [11, 4])
};

fn ringed(it: &Said) -> f64 {
    it.count("fit", "points that add curvature") + it.count("fit", "points on a kink")
}

fn excess_width(it: &Said) -> f64 {
    it.value("laplace_sd") / it.value("exact_sd") - 1.0
}

fn shows_other_sds(it: &Said) -> bool {
    it.text("laplace_sd") != it.text("exact_sd")
}

/// The fit and the complexity at the best λ.
fn parts_at_best(it: &Said) -> Point {
    let best = it.with(&format!("lambda={}", it.value("best_lambda")));
    [best.value("fit"), best.value("complexity")]
}

fn falls(it: &Said, series: &str, sign: f64) -> bool {
    it.points("marginal", series).is_sorted_by(|one, next| sign * one[1] >= sign * next[1])
}

const GAUSSIANS: &[Claim] = &[
    ("The tube has no Gaussian: straight pieces and kinks give no curvature", |it| {
        it.chose("loss", "tube") && it.value("laplace_sd").is_nan()
    }),
    ("The Hessian is singular, since no residual lies where the loss curves", |it| {
        it.value("laplace_sd").is_nan() && ringed(it) == 0.0
    }),
    ("Sampling still works; the slope’s exact sd is #", |it| {
        it.quotes(&[it.value("exact_sd")]) && it.value("metropolis_sd") > 0.0
    }),
    (
        "For squares the Gaussian is exact: the risk is quadratic, so nothing is lost. The slope’s sd is #",
        |it| it.quotes(&[it.value("exact_sd")]) && excess_width(it).abs() < 1e-6,
    ),
    ("The Gaussian is % too wide", |it| {
        (it.share(0) - excess_width(it)).abs() <= 0.005 && shows_other_sds(it)
    }),
    ("The Gaussian is % too narrow", |it| {
        (it.share(0) + excess_width(it)).abs() <= 0.005 && shows_other_sds(it)
    }),
    ("The Gaussian’s width is right to %", |it| excess_width(it).abs() < it.share(0)),
    ("the slope’s sd is #, against the exact #", |it| {
        it.quotes(&[it.value("laplace_sd"), it.value("exact_sd")])
    }),
    ("It feels only the # residual(|s) where the loss curves", |it| {
        it.quotes(&[ringed(it)]) && ringed(it) < it.count("fit", "data")
    }),
    ("(Every residual lies where the loss curves|every point adds curvature)", |it| {
        ringed(it) == it.count("fit", "data")
    }),
    ("ringed points (add curvature|sit on a kink)", |it| ringed(it) > 0.0),
    ("no point (adds curvature|sits on a kink)", |it| ringed(it) == 0.0),
    ("# of them shape", |it| it.quotes(&[ringed(it)])),
    ("under samples from it", |it| it.count("weights", "Metropolis") > 0.0),
    (
        "The evidence keeps # of the # bumps, once each has its own λ. The error is # rms, against # with one λ",
        |it| {
            it.quotes(&[
                it.value("rvm_kept"),
                it.count("weights", "one λ"),
                it.value("rvm_error"),
                it.value("error"),
            ])
        },
    ),
    ("(with a λ each,|With one λ for each,) # (survive|do)", |it| {
        it.quotes(&[it.value("rvm_kept")])
    }),
    ("with a λ each, 1 survives", |it| it.value("rvm_kept") == 1.0),
    ("With one λ for each, none does", |it| it.value("rvm_kept") == 0.0),
    ("(drops none|bumps have a weight)", |it| {
        it.points("weights", "one λ").iter().all(|point| point[1] != 0.0)
    }),
    ("The best λ is infinite, which gives a flat line: bumps add more complexity than fit", |it| {
        it.value("best_lambda").is_infinite()
            && it.value("log_evidence") < it.value("best_log_evidence")
    }),
    ("The curve drawn is for your λ = #", |it| it.quotes(&[it.setting("lambda")])),
    ("The data favour λ = #", |it| {
        it.quotes(&[it.value("best_lambda")])
            && it
                .points("marginal", "log evidence")
                .iter()
                .all(|point| point[1] <= it.value("best_log_evidence") + 1e-9)
    }),
    ("where you are", |it| is_near(it.setting("lambda"), it.value("best_lambda"), 0.07)),
    ("A smaller one would fit better, but pay more than that in complexity", |it| {
        let smaller = it.with(&format!("lambda={}", it.setting("lambda") / 2.0));
        smaller.value("fit") > it.value("fit")
            && smaller.value("log_evidence") < it.value("log_evidence")
    }),
    ("Yours is about as good", |it| {
        it.value("best_log_evidence") - it.value("log_evidence") < 0.01
    }),
    ("Yours fits better but is more complex", |it| {
        it.value("fit") > parts_at_best(it)[0] && it.value("complexity") > parts_at_best(it)[1]
    }),
    ("Yours gives up too much fit", |it| it.value("fit") < parts_at_best(it)[0]),
    ("and has % of the best evidence", |it| {
        it.quotes_share(it.value("log_evidence") - it.value("best_log_evidence"))
    }),
    ("Fit and complexity both fall as λ rises", |it| {
        falls(it, "fit", 1.0) && falls(it, "− complexity", -1.0)
    }),
    ("(with its 95% bands|with its bands|bars: 95% intervals)", |it| {
        it.count("fit", "95% band for the curve") > 0.0
    }),
];

#[test]
fn of_the_risk() {
    assert_truthful(&[RISK], LOSSES, &[]);
}

#[test]
fn of_laplace() {
    assert_truthful(&[LAPLACE], GAUSSIANS, &[]);
}
