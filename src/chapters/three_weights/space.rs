//! The space of the three weights, painted from back to front.
//!
//! The Gaussian lies inside the star, so the star's nearest wall hides nothing. Its webs do.

use super::camera::{Camera, Vector};
use super::ellipsoid::Ellipsoid;
use super::gaussian::Gaussian;
use super::patch::Finish;
use super::star::Star;
use super::{Params, WEIGHTS, wording};
use crate::figure::{Axis, Dots, Figure, Fill, Label, Layer, Line, Mark, Point, Role, Symbol};
use crate::notation::number;
use crate::numerics::argmax;

/// Holds the sheets' corners from every side.
const REACH: f64 = 11.5;
const AXIS_END: f64 = 9.7;
const AXIS_NAME: f64 = 10.8;
/// In a corner that no sheet reaches.
const HANDLE_AT: Point = [9.6, -9.6];
const STAR: Finish = Finish { role: Role::Prior, backing: 0.82, tones: [0.03, 0.5], coats: 14 };
/// Darker, to tell the flat faces that the box cuts from the star's own.
const CUT: Finish = Finish { tones: [0.26, 0.55], ..STAR };
const LIKELIHOOD: Finish = Finish { role: Role::Data, backing: 1.0, tones: [0.3, 0.95], coats: 12 };

pub fn figure(params @ Params { hyper, camera, data, best, .. }: &Params) -> Figure {
    // The titles keep a pinned curve from being laid over a view from elsewhere.
    let [x, y] = ["across", "up"]
        .map(|way| Axis::linear(format!("{way}, {}", camera.angles()), -REACH..REACH));
    let mut figure = Figure::new("space", "Each fit is one point in this space", x, y).frameless();
    let gaussian = best.map(|best| Gaussian::new(best.gamma));
    let held = gaussian.as_ref().map_or(Vector::zeros(), |gaussian| gaussian.semi_axes);
    let star = Star::holding(hyper.prior.b(), held);
    let axes = data.covariance.cholesky().map_or(data.covariance, |root| root.unpack());
    let likelihood = Ellipsoid { centre: data.centre, axes };

    // Both go in whole, and the parts that no web hides are painted again on top.
    figure.extend((0..3).map(|i| stretch_of_axis(i, [-AXIS_END, star.tip()], camera)));
    figure.add(LIKELIHOOD.flat(0.5, vec![likelihood.silhouette(camera)]));
    draw_star_around(&mut figure, camera, star, gaussian.as_ref());
    draw_likelihood(&mut figure, camera, star, &likelihood);
    for (i, name) in WEIGHTS.into_iter().enumerate() {
        figure.add(stretch_of_axis(i, [star.tip(), AXIS_END], camera));
        let end = camera.project(Vector::ith(i, AXIS_NAME));
        figure.add(Label::new(Role::Axis, name, [end]).centred());
    }
    if let Some(best) = best {
        let mean = Dots::new(Role::Bound, Symbol::Diamond, [camera.project(best.mean.into())]);
        figure.add_to(Layer::Mean, mean.radius(2.5).named("posterior mean"));
    }
    label_solids(&mut figure, params);
    figure.layer(Layer::Hint, |figure| {
        figure.add(camera.handle(HANDLE_AT));
        let beside = [0.6, -0.6].map(|aside| [HANDLE_AT[0] + aside, HANDLE_AT[1]]);
        figure.add(Label::new(Role::Axis, "drag to turn", beside).optional());
    });
    figure.describe(description(params, star))
}

/// Its ends are measured towards the reader.
fn stretch_of_axis(i: usize, ends: [f64; 2], camera: &Camera) -> Line {
    let points = ends.map(|end| camera.project(Vector::ith(i, end * camera.eye[i].signum())));
    Line::new(Role::Axis, points).width(1.25).named(WEIGHTS[i])
}

fn draw_star_around(figure: &mut Figure, camera: &Camera, star: Star, gaussian: Option<&Gaussian>) {
    let edge = |points| Line::new(Role::Prior, points).width(1.0).opacity(0.5).named("prior");
    let mesh = star.mesh();
    for signs in camera.octants() {
        let patch = mesh.patch(signs, camera);
        // Little shows of the far octants, which so can do with half the coats.
        let is_far = signs.dot(&camera.eye.map(f64::signum)) < 0.0;
        figure.extend(patch.coats(if is_far {
            Finish { coats: STAR.coats / 2, ..STAR }
        } else {
            STAR
        }));
        figure.add(edge(patch.outline()));
        if let Some(gaussian) = gaussian {
            gaussian.draw_core(figure, signs, camera);
        }
    }
    let cuts: Vec<_> = (0..3).filter(|_| star.is_cut()).map(|i| mesh.cut(i, camera)).collect();
    for (ring, normal) in &cuts {
        figure.add(CUT.flat(camera.shade(*normal), vec![ring.clone()]));
    }
    if let Some(gaussian) = gaussian {
        gaussian.draw_shell(figure, camera);
    }
    // Edges that pass in front show that the Gaussian is inside.
    figure.add(Line::guide(Role::Prior, mesh.ribs(camera)));
    figure.extend(cuts.into_iter().map(|(ring, _)| edge(ring).opacity(0.7)));
}

fn draw_likelihood(figure: &mut Figure, camera: &Camera, star: Star, likelihood: &Ellipsoid) {
    let outline = likelihood.silhouette(camera);
    figure.add(Fill::new(Role::Data, 0.16, outline.clone()));
    figure.extend(likelihood.patch(camera, &|w| star.sight(w, camera.eye)).coats(LIKELIHOOD));
    figure.add(Line::new(Role::Data, outline).width(1.0).opacity(0.8).named("likelihood at 1 sd"));
}

fn label_solids(figure: &mut Figure, Params { hyper, best, .. }: &Params) {
    figure.add(match best {
        Some(best) => {
            let spots = extremes(figure, Role::Bound, [[1.0, 0.5], [1.0, -0.5], [-0.5, -1.0]]);
            Label::new(Role::Bound, wording::shape(best.gamma, hyper.prior.b()), spots)
        }
        None => Label::note(Role::Bound, "no Gaussian is best"),
    });
    let spots = extremes(figure, Role::Data, [[-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0]]);
    figure.add(if spots.is_empty() {
        Label::note(Role::Data, "the likelihood lies beyond the picture")
    } else {
        Label::new(Role::Data, "likelihood", spots).optional()
    });
    let spots = extremes(figure, Role::Prior, [[-1.0, -0.9], [1.0, 0.9], [-1.0, 0.9]]);
    figure.add(Label::new(Role::Prior, "prior", spots).optional());
}

/// For each direction, the point of a role's lines in the picture that lies furthest that way.
fn extremes(figure: &Figure, role: Role, directions: [Point; 3]) -> Vec<Point> {
    let lines = figure.marks.iter().flat_map(|mark| match mark {
        Mark::Line(line) if line.role == role => &line.points[..],
        _ => &[],
    });
    let points: Vec<Point> = lines.copied().filter(|&at| figure.contains(at)).collect();
    let furthest = |[x, y]: Point| argmax(points.iter().copied(), |at| x * at[0] + y * at[1]);
    directions.into_iter().filter_map(furthest).collect()
}

fn description(Params { hyper, data, best, .. }: &Params, star: Star) -> String {
    let b = hyper.prior.b();
    let prior = match (b > 0.0, star.is_rounded(), star.is_cut()) {
        (false, ..) => "three crossing sheets".into(),
        (_, true, _) => "rounded".into(),
        (_, _, true) => "a star whose arms are cut off by the picture".into(),
        _ => format!("a star whose arms end at {}", number(star.tip())),
    };
    format!(
        "The space of the three weights. The prior is {prior}. The likelihood is centred on w = {}. {}.",
        wording::triple(data.centre.into()),
        wording::verdict(best.map(|best| best.gamma), b).lead,
    )
}
