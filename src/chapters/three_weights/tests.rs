use proptest::prelude::*;

use super::camera::{Camera, Vector};
use super::gaussian::Gaussian;
use super::star::Star;
use crate::chapters::lecture_tests::{read, view};
use crate::chapters::tests::opened;
use crate::figure::layout::{Paint, Picture, Shape};
use crate::figure::{Figure, Mark, Point, Role};
use crate::strategies::{decades, seeded, zero_or_decades};

const NEEDLE: &str = "heights=2.3,4.8,4.1,2.1,1.2,2.4,-0.1,-2.1";
const PANCAKE: &str = "";
const BALL: &str = "heights=2.2,4.2,2,-1.5,-1.2,3.6,2.8,-0.4";

fn link(scene: &str, level: f64) -> String {
    format!("three-weights?a={level}&b={level}&{scene}")
}

fn triple(link: &str, name: &str) -> [f64; 3] {
    read(link, name).try_into().unwrap()
}

fn star(scene: &str, b: f64) -> Star {
    Star::holding(b, Gaussian::new(triple(&link(scene, b), "best_gamma")).semi_axes)
}

fn space(link: &str) -> Figure {
    view(link).figures.remove(1)
}

/// The values are from SciPy's L-BFGS-B on the dense form of eq. 18, from a grid of starts.
#[test]
fn the_best_gamma_is_that_of_an_independent_solver() {
    for (scene, level, gamma, log_evidence, mean) in [
        (NEEDLE, 0.0, [21.776565, 0.0, 0.0], -14.93562914, [4.562243, 0.0, 0.0]),
        (PANCAKE, 0.0, [22.703778, 0.0, 18.137067], -16.84787581, [4.661877, 0.0, 4.144473]),
        (BALL, 0.0, [14.895258, 9.40229, 11.124811], -17.9107668, [3.684453, -2.78294, 3.137102]),
        (
            NEEDLE,
            0.25,
            [13.201963, 0.723539, 0.617021],
            -16.49248751,
            [4.271467, 0.298853, 0.154482],
        ),
        (BALL, 0.25, [7.331166, 3.417505, 5.141227], -19.54551976, [3.060125, -1.84761, 2.479489]),
    ] {
        let link = link(scene, level);
        assert!((read(&link, "best_log_evidence")[0] - log_evidence).abs() < 1e-7, "{link}");
        for (name, wanted) in [("best_gamma", gamma), ("best_posterior_mean", mean)] {
            for (got, wanted) in triple(&link, name).into_iter().zip(wanted) {
                assert!((got - wanted).abs() <= 1e-5 * wanted.abs(), "{name} is {got} at {link}");
            }
        }
    }
}

#[test]
fn the_six_armed_star_ends_at_six_and_a_half() {
    let star = star(NEEDLE, 0.25);
    assert!((star.tip() - 6.5).abs() < 1e-12 && !star.is_rounded() && !star.is_cut());
}

#[test]
fn webs_grow_as_b_falls_until_they_fill_their_sheets() {
    for scene in [NEEDLE, PANCAKE, BALL] {
        let webs = [0.25, 0.01, 1e-4, 0.0].map(|b| {
            let star = star(scene, b);
            (0..=80).filter(|&i| star.holds(Vector::new(0.1, 0.1, 0.0) * f64::from(i))).count()
        });
        assert!(webs.is_sorted() && webs[0] < webs[1] && webs[3] == 81, "{webs:?} for {scene}");
    }
}

#[test]
fn turning_follows_the_hand_goes_right_round_and_changes_no_result() {
    let mut chapter = opened("three-weights?turn=170&tilt=80");
    let before = chapter.view();
    chapter.drag("view", [2.5, -2.5]);
    assert_eq!(chapter.link(), opened("three-weights?turn=-170&tilt=90").link());
    assert_eq!(format!("{:?}", chapter.view().readouts), format!("{:?}", before.readouts));
    assert_eq!(chapter.view().figures[0], before.figures[0], "the fit would be repainted");

    let near_side = Camera::new(30.0, 20.0).eye;
    let [right, up] = Camera::new(35.0, 25.0).project(near_side);
    assert!(right > 0.0 && up < 0.0);
}

#[test]
fn the_star_and_the_gaussian_can_be_left_out_and_the_axes_stay() {
    let mut figure = space(&link(PANCAKE, 0.01));
    [Role::Prior, Role::Bound, Role::Data].into_iter().for_each(|role| figure.remove(role));
    assert!(figure.marks.iter().all(|mark| mark.role() == Some(Role::Axis)));
    assert!(!figure.marks.iter().any(|mark| matches!(mark, Mark::Fill(_))));
    let shapes = Picture::new(&figure, [175.0, 190.0]).shapes;
    for name in super::WEIGHTS {
        assert!(shapes.iter().any(|shape| matches!(shape, Shape::Text(it) if it.text == name)));
    }
}

#[test]
fn the_picture_has_no_ticks_and_equal_scales_at_any_size() {
    for size in [[620.0, 430.0], [175.0, 190.0]] {
        let picture = Picture::new(&space(&link(PANCAKE, 0.0)), size);
        let [right, up] = picture.data_at([size[0] / 2.0 + 50.0, size[1] / 2.0 - 50.0]);
        assert!(picture.axes.iter().all(Vec::is_empty) && (right - up).abs() < 1e-12);
        let hides = |shape: &Shape| {
            matches!(shape, Shape::Polygon { paint: Paint(Role::Background, _), .. })
        };
        assert!(picture.shapes.iter().any(hides));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_gaussian_stays_inside_the_star(
        b in zero_or_decades(-8, 1),
        gamma in prop::array::uniform3(zero_or_decades(-4, 2)),
        direction in prop::array::uniform3(0.01..1.0_f64),
    ) {
        let semi_axes = Gaussian::new(gamma).semi_axes;
        let on_it = Vector::from(direction).normalize().component_mul(&semi_axes);
        prop_assert!(Star::holding(b, semi_axes).holds(on_it));
    }

    /// Views along an axis or a sheet are where a projection degenerates.
    #[test]
    fn every_surface_has_finite_corners_from_every_side(
        level in zero_or_decades(-15, 15),
        size in zero_or_decades(-1, 14),
        heights in prop::array::uniform8(1.0..6.0_f64),
        eighths in (-4..=4, -2..=2),
        aside in prop_oneof![Just(0.0), decades(-9, 1)],
    ) {
        let heights = heights.map(|t| (size * t).to_string()).join(",");
        let (turn, tilt) = (f64::from(45 * eighths.0) + aside, 45 * eighths.1);
        let link = link(&format!("heights={heights}&turn={turn}&tilt={tilt}"), level);
        for mark in space(&link).marks {
            if let Mark::Fill(fill) = mark {
                let corners: Vec<Point> = fill.rings.concat();
                prop_assert!(corners.concat().iter().all(|x| x.is_finite()), "{link}");
                prop_assert!((0.0..=1.0).contains(&fill.opacity), "{link}");
            }
        }
    }
}
