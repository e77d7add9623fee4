//! Geometry of Figures 1 and 2, asserted on what is drawn.

use proptest::prelude::*;
use sparse_bayes::Prior;

use super::contours::{Level, Section};
use super::*;
use crate::controls::{Form, State};
use crate::figure::layout::{Paint, Picture, Shape};
use crate::figure::{Dash, Role};
use crate::strategies::{decades, prior, seeded};

fn log_prior(prior: Prior, [x, y]: [f64; 2]) -> f64 {
    prior.log_density(x) + prior.log_density(y)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_ellipse_crosses_the_constraint(
        prior in prior(),
        anchor in [0.1..6.0, 0.1..6.0],
        gamma in [decades(-6, 3), decades(-6, 3)],
    ) {
        let level = log_prior(prior, anchor);
        let log_bound = |[x, y]: [f64; 2]| prior.log_bound(x, gamma[0]) + prior.log_bound(y, gamma[1]);
        match Level::through(prior, anchor).section(gamma) {
            Section::Ellipse(ellipse) => for point in ellipse.outline() {
                prop_assert!((log_bound(point) - level).abs() < 1e-9, "not at the common level");
                prop_assert!(log_prior(prior, point) >= level - 1e-9, "outside the constraint");
            },
            section => prop_assert!(section == Section::Sunk && log_bound([0.0; 2]) <= level + 1e-9),
        }
    }

    #[test]
    fn the_constraint_is_a_contour_of_the_prior(prior in prior(), anchor in [0.1..6.0, 0.1..6.0]) {
        for point in Level::through(prior, anchor).constraint(9.0) {
            prop_assert!((log_prior(prior, point) - log_prior(prior, anchor)).abs() < 1e-6);
        }
    }

    #[test]
    fn a_lowered_level_shows_the_bound_and_still_constrains_it(prior in prior(), gamma in [decades(-1, 2), decades(-1, 2)]) {
        let level = Level::through(prior, [5.0, 0.4]).showing(gamma);
        let Section::Ellipse(ellipse) = level.section(gamma) else { panic!("it sank") };
        let cut = log_prior(prior, level.constraint(9.0)[0]);
        prop_assert!((prior.log_bound(ellipse.semi_axes[0], gamma[0]) + prior.log_bound(0.0, gamma[1]) - cut).abs() < 1e-6);
    }

    #[test]
    fn a_drawn_tangent_has_its_slope_after_clipping(prior in prior(), w in decades(-1, 0), size in [250.0..900.0, 250.0..600.0]) {
        let gamma = prior.tight_gamma(2.8 * w);
        let picture = Picture::new(&Envelope::of(prior, gamma).tangents(""), size);
        let drawn = picture.shapes.iter().find_map(|shape| match shape {
            Shape::Path { points, paint: Paint(Role::Bound, _), dash: Dash::Dashed, .. } => Some(points),
            _ => None,
        });
        let &[from, to] = drawn.unwrap().as_slice() else { panic!("a tangent is one segment") };
        prop_assert!([from, to].iter().all(|&end| picture.frame.nearest(end).iter().zip(end).all(|(x, y)| (x - y).abs() < 1e-9)));
        let [[x0, y0], [x1, y1]] = [from, to].map(|end| picture.data_at(end));
        prop_assert!(((y1 - y0) / (x1 - x0) / Prior::slope(gamma) - 1.0).abs() < 1e-9);
        let contact = (2.8 * w).powi(2);
        prop_assert!((y0 + Prior::slope(gamma) * (contact - x0) - prior.f(contact)).abs() < 1e-9);
    }
}

#[test]
fn both_of_the_papers_hypotheses_touch_the_default_contour() {
    let (prior, anchor) = (Prior::SPARSE, [5.0, 0.4]);
    for gamma in [[25.0, 0.16], [2.0, 2.0]] {
        let Section::Ellipse(ellipse) = Level::through(prior, anchor).section(gamma) else {
            panic!("{gamma:?} sank")
        };
        let reach = ellipse.outline().iter().map(|[x, y]| x * y).fold(0.0, f64::max);
        assert!((reach - 2.0).abs() < 1e-12);
    }
}

#[test]
fn every_scene_anchors_its_contour_inside_the_likelihood() {
    for id in [
        "default",
        "orthogonal",
        "both_kept",
        "both_pruned",
        "correlated",
        "one_observation",
        "two_maxima",
    ] {
        let mut state = State::parse(&format!("scene={id}"));
        let scene = Scene::declare(&mut Form::new(&mut state, &Default::default()));
        let likelihood = scene.data.likelihood();
        assert!(
            state.has("scene") && likelihood.log_peak - likelihood.log_density(scene.anchor) < 2.0,
            "{id}"
        );
    }
}

/// The story says that no round bound earns much more than γ = (9, 9), at about half of the best.
#[test]
fn the_best_round_bound_earns_about_half_of_the_best() {
    let data = Scene::declare(&mut Form::new(&mut State::default(), &Default::default())).data;
    let prior = Prior::new(0.01, 0.01).unwrap();
    let best = data.optimum(prior).log_evidence();
    let share = |gamma: f64| (data.log_evidence(prior, [gamma; 2]) - best).exp();
    let most = crate::numerics::geomspace(1e-3, 1e3, 601).map(share).fold(0.0, f64::max);
    assert!(share(9.0) > 0.5 && most < 0.56, "{} and {most}", share(9.0));
}
