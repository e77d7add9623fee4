use proptest::collection::vec;
use proptest::prelude::*;
use sparse_bayes::Stop;

use super::*;
use crate::numerics::lanes::{load, total, vectorised};
use crate::numerics::{geomspace, linspace};
use crate::strategies::{decades, seeded, zero_or_decades};

/// Relative: rounding in a sum of a few dozen terms, with a wide margin.
const SLACK: f64 = 1e-9;

fn bumps() -> Basis {
    Basis::Bumps { centres: linspace(-4.0, 4.0, 7).collect(), width: 1.5 }
}

/// Inputs on a coarse grid, so that some repeat.
fn points() -> impl Strategy<Value = Vec<[f64; 2]>> {
    vec((-8..8, -2.0..2.0_f64).prop_map(|(x, y)| [f64::from(x) / 2.0, y]), 10..25)
}

fn smooth_losses() -> impl Strategy<Value = Loss> {
    prop_oneof![
        decades(-2, 0).prop_map(|delta| Loss::Huber { delta }),
        (decades(-1, 0), decades(-2, 0))
            .prop_map(|(epsilon, beta)| Loss::SoftTube { epsilon, beta }),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_newton_step_raises_the_risk(
        points in points(), loss in smooth_losses(), lambda in zero_or_decades(-6, 6),
    ) {
        let problem = Problem::new(&bumps(), &points, loss, 1.0, lambda);
        let mut solver = Solver::new(problem.clone()).unwrap();
        let mut risk = problem.risk(&solver.theta);
        while solver.step().is_continue() {
            prop_assert!(problem.risk(&solver.theta) <= risk);
            risk = problem.risk(&solver.theta);
        }
        prop_assert!(risk.is_finite());
    }

    #[test]
    fn at_the_minimum_the_pulls_balance_the_penalty(
        points in points(),
        loss in prop_oneof![smooth_losses(), decades(-2, 0).prop_map(|epsilon| Loss::Tube { epsilon })],
        lambda in decades(-1, 3),
    ) {
        let problem = Problem::new(&bumps(), &points, loss, 1.0, lambda);
        let fit = problem.minimise().unwrap();
        prop_assert_eq!(fit.stop, Stop::Converged);
        for (j, weight) in fit.weights.iter().enumerate() {
            let force = dot(&problem.column(j), &fit.pulls) - problem.penalty(j) * weight;
            prop_assert!(force.abs() < 1e-5, "{force}");
        }
    }

    #[test]
    fn the_spectrum_agrees_with_laplace_and_finds_the_highest_peak(
        points in points(), lambda in decades(-3, 3), tau in decades(-1, 2),
    ) {
        let spectrum = Spectrum::new(&bumps(), &points);
        let problem = Problem::new(&bumps(), &points, Loss::Square, tau / 2.0, lambda);
        let want = problem.laplace(&problem.ridge()).unwrap().log_evidence;
        prop_assert!((spectrum.at(lambda, tau).log() - want).abs() < SLACK * (1.0 + want.abs()));
        let [given, joint] = [Some(tau), None].map(|tau| spectrum.best(tau).log());
        for lambda in geomspace(1e-6, 1e9, 60) {
            let [here, tighter] = [lambda, 2.0 * lambda].map(|lambda| spectrum.at(lambda, tau));
            prop_assert!(tighter.fit <= here.fit + SLACK && tighter.complexity <= here.complexity);
            prop_assert!(spectrum.at(lambda, tau).log() <= given + SLACK * (1.0 + given.abs()));
        }
        prop_assert!(given <= joint + SLACK * (1.0 + joint.abs()));
    }

    #[test]
    fn a_spline_on_doubled_points_is_one_with_half_the_penalty(
        points in points(), lambda in zero_or_decades(-4, 4), x in -6.0..6.0_f64,
    ) {
        let once = Spline::fit(&points, lambda / 2.0).unwrap();
        let twice = Spline::fit(&points.repeat(2), lambda).unwrap();
        prop_assert!((once.value(x) - twice.value(x)).abs() < 1e-7);
        let slope = |x: f64| once.value(x + 1.0) - once.value(x);
        prop_assert!((slope(4.0) - slope(9.0)).abs() < 1e-7, "straight beyond the end");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn metropolis_agrees_with_quadrature(
        points in points(),
        loss in prop_oneof![
            Just(Loss::Square), Just(Loss::Huber { delta: 0.5 }), Just(Loss::Tube { epsilon: 0.5 }),
        ],
        seed in 0..100_u64,
    ) {
        let problem = Problem::new(&Basis::Line, &points, loss, 2.0, 1.0);
        let mode = problem.minimise().unwrap().weights;
        let exact = Quadrature::new(&problem, [mode[0], mode[1]], 151, 10.0);
        let chain = problem.sample(&mode, 50_000, seed).unwrap();
        for (i, row) in [[1.0, 0.0], [0.0, 1.0]].iter().enumerate() {
            let (mean, sd) = chain.along(row);
            prop_assert!((mean - exact.mean[i]).abs() < 0.1 * exact.sd[i]);
            prop_assert!((sd / exact.sd[i] - 1.0).abs() < 0.06);
        }
    }
}

#[test]
fn the_credible_region_of_a_gaussian_is_its_ellipse() {
    let points = [[-1.0, 0.3], [0.5, 0.1], [2.0, 1.4]];
    let problem = Problem::new(&Basis::Line, &points, Loss::Square, 5.0, 1.0);
    let mode = problem.ridge();
    let level = Quadrature::new(&problem, [mode[0], mode[1]], 301, 8.0).level(0.95);
    assert!((level - problem.risk(&mode) - 20_f64.ln()).abs() < 0.02);
}

#[test]
fn a_spline_needs_two_distinct_inputs() {
    assert!(Spline::fit(&[[1.0, 0.0], [1.0, 2.0]], 1.0).is_none());
    assert_eq!(Spline::fit(&[[0.0, 0.0], [1.0, 2.0]], 1.0).unwrap().value(3.0), 6.0);
}

#[test]
fn the_fast_paths_for_a_line_agree_with_the_general_ones() {
    let points = [[-1.0, -0.4], [-0.3, 0.5], [0.2, 0.4], [0.9, 2.5], [1.7, 1.8]];
    for loss in [
        Loss::Square,
        Loss::Huber { delta: 0.3 },
        Loss::Tube { epsilon: 0.25 },
        Loss::SoftTube { epsilon: 0.25, beta: 0.3 },
    ] {
        for u in crate::numerics::linspace(-2.0, 2.0, 401) {
            let fourfold = vectorised!(simd => total(loss.pieces().values(load(simd, &[u; 4]))));
            assert!((fourfold / 4.0 - loss.value(u)).abs() < 1e-14, "{loss:?} at {u}");
        }
        let problem = Problem::new(&Basis::Line, &points, loss, 5.0, 1.0);
        let mode = problem.minimise().unwrap().weights;
        let general = problem.sample(&mode, 2000, 3).unwrap();
        let fast = problem.sample_line([mode[0], mode[1]], &LineDraws::new(2000, 3)).unwrap();
        assert_eq!(fast.acceptance, general.acceptance);
        assert!((fast.along(&[1.0, 2.0]).1 - general.along(&[1.0, 2.0]).1).abs() < 1e-12);
    }
}

#[test]
fn the_spectrum_is_accurate_with_more_bumps_than_inputs() {
    for (inputs, bumps) in
        (8..20).flat_map(|inputs| (inputs..=40).map(move |bumps| (inputs, bumps)))
    {
        let points =
            Vec::from_iter(linspace(-4.0, 4.0, inputs).flat_map(|x| [[x, x.sin()], [x, 0.0]]));
        let width = 14.0 / bumps as f64;
        let basis = Basis::Bumps { centres: linspace(-5.0, 5.0, bumps).collect(), width };
        let problem = Problem::new(&basis, &points, Loss::Square, 50.0, 0.5);
        let want = problem.laplace(&problem.ridge()).unwrap().log_evidence;
        let got = Spectrum::new(&basis, &points).at(0.5, 100.0).log();
        assert!((got - want).abs() < SLACK * (1.0 + want.abs()), "{bumps} on {inputs}");
    }
}
