//! Figure 2: the plane of two weights.

use sparse_bayes::Prior;

use super::contours::{Level, Section};
use super::shading::Shading;
use super::{GAMMAS, Scene, Variances, WEIGHTS, Window};
use crate::figure::{
    Dash, Dots, Ellipse, Figure, Fill, Handle, Label, Layer, Line, Motion, Point, Role, Symbol,
};
use crate::models::two_weights::{Likelihood, Optimum, TwoWeights};
use crate::notation::{number, pair};

/// The likelihood is outlined two standard deviations out, 2 below its largest log value.
const LIKELIHOOD_RADIUS: f64 = 2.0;
/// The frame keeps to the named scene until less of the likelihood than this would be left in it.
const LEAST_RADIUS_SHOWN: f64 = 1.0;
/// A panel widens its window to fill itself, so what has no end is drawn this many times as far.
const OVERREACH: f64 = 5.0;

/// Whom the labels are for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Vocabulary {
    /// Someone who has read nothing yet.
    Plain,
    /// Someone who has met the likelihood and the bound.
    Taught,
    /// Someone who holds the figure against the paper's.
    Paper,
}

pub struct Plane<'a> {
    pub(super) prior: Prior,
    pub(super) data: &'a TwoWeights,
    likelihood: Likelihood,
    window: Window,
    level: Level,
    constraint: Vec<Point>,
    shading: Shading,
}

impl<'a> Plane<'a> {
    pub fn new(prior: Prior, scene: &'a Scene, optimum: Optimum, zoomed: Option<Window>) -> Self {
        let likelihood = scene.data.likelihood();
        let whole =
            Window::LEAST.with(scene.usual, LIKELIHOOD_RADIUS).with(likelihood, LEAST_RADIUS_SHOWN);
        let window = zoomed.unwrap_or(whole);
        let level = Level::through(prior, scene.anchor).showing(optimum.representative());
        Self {
            prior,
            data: &scene.data,
            likelihood,
            window,
            level,
            constraint: level.constraint(OVERREACH * window.reach()),
            shading: Shading::new(prior, likelihood, whole.reach() + 1.0, window.height()),
        }
    }

    /// The left panel: the true prior, the likelihood and their product.
    pub fn overlap(&self, title: &str) -> Figure {
        let mut figure = self.window.figure("overlap", title);
        let constraint = &self.constraint;
        self.draw_likelihood(&mut figure);
        figure.add(Fill::new(Role::Prior, 0.06, constraint.clone()));
        figure.layer(Layer::Shading, |figure| figure.extend(self.shading.joint()));
        figure.add(Line::new(Role::Prior, constraint.clone()).named("prior"));
        self.label_star(&mut figure, "prior");
        figure.extend(self.likelihood_label(Vocabulary::Paper));
        figure.add_to(Layer::Shading, self.callout(Role::Data, "overlap", self.shading.heart));

        let arm_ends = self.level.tip();
        // A star's waist lies inside the straight line from tip to tip.
        let is_star = 2.0 * constraint[constraint.len() / 8][0] < arm_ends;
        let (shape, arms) = match (is_star, arm_ends.is_finite()) {
            (true, true) => ("a star whose", format!("arms end at {}", number(arm_ends))),
            (true, false) => ("a star whose", "arms reach ∞".into()),
            (false, _) => ("rounded, and", format!("ends at {}", number(arm_ends))),
        };
        figure.add(Label::note(Role::Prior, &arms).optional().minor());
        let Likelihood { centre, determinant, .. } = self.likelihood;
        let likelihood = match self.likelihood_ellipse() {
            None => "flat".into(),
            Some(_) if determinant == 0.0 => format!("a band through w = {}", pair(centre)),
            Some(_) => format!("centred on w = {}", pair(centre)),
        };
        figure.describe(format!(
            "The prior’s contour is {shape} {arms}. The likelihood is {likelihood}. In the frame, they overlap most near {}.",
            pair(self.shading.heart),
        ))
    }

    /// The right panel: a Gaussian bound inside the prior's contour, and the fit that it gives.
    /// With `has_rivals` it has the paper's two hypotheses too, and the evidence of each.
    pub fn hypotheses(
        &self,
        title: &str,
        own: &Variances,
        words: Vocabulary,
        has_rivals: bool,
    ) -> Figure {
        let mut figure = self.constrained("hypotheses", title, own.gamma);
        if !has_rivals {
            // It is the mass that the bars add up, and a riddle without them.
            figure.remove_layer(Layer::Shading);
        }
        let best = own.optimum.representative();
        let whose = if own.is_best() { "best" } else { "your" };
        if has_rivals {
            self.draw_rivals(&mut figure);
        }
        let shows_best = own.optimum.gamma().is_some() && !own.following;
        if shows_best {
            let style = |line: Line| line.width(1.25).opacity(0.55).named("best bound");
            figure.layer(Layer::Best, |figure| self.draw_bound(figure, best, style));
        }
        self.fill_bound(&mut figure, own.gamma);
        self.draw_bound(&mut figure, own.gamma, |line| line.named(format!("{whose} bound")));

        let mean = self.data.posterior(own.gamma).mean;
        figure.layer(Layer::Mean, |figure| {
            figure.add(
                Dots::new(Role::Bound, Symbol::Diamond, [mean]).radius(4.5).named("posterior mean"),
            );
            figure.add(self.callout(Role::Bound, mean_words(mean, own.gamma, words), mean).minor());
        });
        figure.extend(self.likelihood_label(words).map(Label::minor));
        let [star, bound] = match words {
            Vocabulary::Plain => ["sparse prior", "Gaussian"],
            Vocabulary::Paper => ["variational\nconstraint", "bound"],
            Vocabulary::Taught => ["prior", "bound"],
        };
        self.label_star(&mut figure, star);
        let label = self.bound_label(Role::Bound, &format!("{whose} {bound}"), own.gamma);
        figure.add(match label.anchors[..] {
            // Play would send it hopping from place to place.
            [upper, lower, ..] if words == Vocabulary::Plain && !has_rivals => {
                let [across, up] = self.far_corner();
                let spot = self.window.at([(0.07 - across).abs(), (0.05 - up).abs()]);
                let target = if lower[1] == upper[1] || up > 0.0 { upper } else { lower };
                Label { anchors: vec![spot], ..label }.calling(target)
            }
            _ => label,
        });
        if shows_best {
            let best_mean = self.data.posterior(best).mean;
            figure.layer(Layer::Best, |figure| {
                figure.add(Dots::new(Role::Bound, Symbol::Ring, [best_mean]).named("best mean"));
                let name = if words == Vocabulary::Plain { "best fit" } else { "best mean" };
                figure.add(Label::new(Role::Bound, name, [best_mean]).optional());
            });
        }
        let is_shy = words == Vocabulary::Plain && own.following;
        figure.extend(own.handles().map(|handle| Handle { is_shy, ..handle.small() }));
        let mut description = format!(
            "A Gaussian bound inside the prior’s contour. With γ = {} the posterior mean is {}.",
            pair(own.gamma),
            pair(mean),
        );
        if has_rivals {
            self.label_rivals(&mut figure);
            let bars = self.bars(own, shows_best);
            let shares = bars.bars.iter().map(|bar| format!("{} {}", bar.name, bar.value));
            description += &format!(" Evidence: {}.", Vec::from_iter(shares).join(", "));
            figure.add(bars);
        }
        figure.describe(description)
    }

    /// The constraint and the likelihood, shaded by the mass that `gamma` captures.
    pub fn constrained(&self, name: &'static str, title: &str, gamma: [f64; 2]) -> Figure {
        let mut figure = self.window.figure(name, title);
        // The star goes first, where it is not painted again while the data or γ are dragged.
        figure.add(Fill::new(Role::Prior, 0.06, self.constraint.clone()));
        figure.add(Line::new(Role::Prior, self.constraint.clone()).named("variational constraint"));
        self.draw_likelihood(&mut figure);
        figure
            .layer(Layer::Shading, |figure| figure.extend(self.shading.captured(self.data, gamma)));
        figure
    }

    /// Draws where the bound for `gamma` reaches the prior's level, if it does.
    pub fn draw_bound(&self, figure: &mut Figure, gamma: [f64; 2], style: impl Fn(Line) -> Line) {
        let solid = |points: Vec<Point>| Line::new(Role::Bound, points).dash(Dash::Solid);
        match self.level.section(gamma) {
            Section::Ellipse(ellipse) => figure.add(style(solid(ellipse.outline()))),
            Section::Needle(axis) => {
                let end = OVERREACH * self.window.reach();
                let ends = [-end, end].map(|distance| on_axis(axis, distance));
                figure.add(style(solid(ends.into()).width(3.0)));
            }
            Section::Origin | Section::Sunk => {}
        }
    }

    fn fill_bound(&self, figure: &mut Figure, gamma: [f64; 2]) {
        if let Section::Ellipse(ellipse) = self.level.section(gamma) {
            figure.add(Fill::new(Role::Bound, 0.14, ellipse.outline()));
        }
    }

    pub fn bound_label(&self, role: Role, name: &str, gamma: [f64; 2]) -> Label {
        let side = self.far_corner().map(|fraction| 2.0 * fraction - 1.0);
        let edge = |i: usize| self.window.0[i][usize::from(side[i] > 0.0)].abs();
        match self.level.section(gamma) {
            Section::Ellipse(ellipse) => {
                // Only the part inside the frame can carry a label.
                let [across, up] = [0, 1].map(|i| (0.9 * edge(i) / ellipse.semi_axes[i]).min(1.0));
                let on_ellipse =
                    |x: f64, y: f64| [x * ellipse.semi_axes[0], y * ellipse.semi_axes[1]];
                let spots = [0.7, 0.55, 0.85].into_iter().flat_map(|t: f64| {
                    let (x, y) = if across <= up {
                        (t * across, (1.0 - (t * across).powi(2)).sqrt())
                    } else {
                        ((1.0 - (t * up).powi(2)).sqrt(), t * up)
                    };
                    [[side[0], 1.0], [side[0], -1.0]].map(|[sx, sy]| on_ellipse(sx * x, sy * y))
                });
                Label::new(role, name, spots)
            }
            Section::Needle(axis) => {
                let spots = [0.65, 0.8, 0.4].map(|t| on_axis(axis, side[axis] * t * edge(axis)));
                Label::new(role, format!("{name}:\na needle, {} = 0", GAMMAS[1 - axis]), spots)
            }
            Section::Origin => {
                Label::new(role, format!("{name}:\na point, γ = (0, 0)"), [[0.0; 2]])
            }
            Section::Sunk => Label::note(role, format!("{name} has sunk below this level")),
        }
    }

    fn label_star(&self, figure: &mut Figure, name: &str) {
        let away = 2.0 * self.far_corner()[0] - 1.0;
        let spots = [0.8, 0.6, 0.95].map(|share| self.on_arm([away, 1.0], 1, share));
        figure.add(Label::new(Role::Prior, name, spots).towards([away, 0.0]).minor());
    }

    /// The point of the contour, in the quadrant of these signs, that is nearest to a share of
    /// the way out to the window's side along an axis.
    fn on_arm(&self, signs: Point, axis: usize, share: f64) -> Point {
        let wanted = share * self.window.0[axis][usize::from(signs[axis] > 0.0)].abs();
        let along = wanted.min(0.9 * self.level.tip());
        let mut point = [self.level.width_at(along); 2];
        point[axis] = along;
        [signs[0] * point[0], signs[1] * point[1]]
    }

    /// Words for a point that moves about under the likelihood, from a place that it leaves free.
    fn callout(&self, role: Role, text: impl Into<String>, target: Point) -> Label {
        let [across, up] = self.far_corner();
        let spots = [[0.98, 0.02], [0.66, 0.02]]
            .map(|[x, y]| self.window.at([(x - across).abs(), (y - up).abs()]));
        Label::new(role, text, spots).calling(target)
    }

    fn likelihood_ellipse(&self) -> Option<Ellipse> {
        let Likelihood { centre, precision, determinant, .. } = self.likelihood;
        (precision != [[0.0; 2]; 2]).then(|| {
            Ellipse::from_precision(centre, precision, determinant).scaled(LIKELIHOOD_RADIUS)
        })
    }

    fn draw_likelihood(&self, figure: &mut Figure) {
        let Some(ellipse) = self.likelihood_ellipse() else {
            return figure
                .add(Label::note(Role::Data, "The likelihood is flat: both columns are zero"));
        };
        figure.add(Fill::new(Role::Data, 0.08, ellipse.outline()));
        figure.add(Line::new(Role::Data, ellipse.outline()).named("likelihood at 2 sd"));
        let at = ellipse.centre;
        figure.add(
            Handle::new(Scene::HANDLE, Role::Data, Motion::Free, at)
                .named("Likelihood’s centre", format!("w = {}", pair(at))),
        );
    }

    pub fn likelihood_label(&self, words: Vocabulary) -> Option<Label> {
        let ellipse = self.likelihood_ellipse()?;
        // A band's own points lie far outside the frame.
        let visible = Ellipse {
            semi_axes: ellipse.semi_axes.map(|length| length.min(self.window.reach())),
            ..ellipse
        };
        let mut spots = visible.outline();
        spots.retain(|&point| self.window.contains(point));
        let outwards = ellipse.centre.map(f64::signum);
        let how_far = |point: &Point| 0.7 * outwards[0] * point[0] + outwards[1] * point[1];
        spots.sort_by(|p, q| how_far(q).total_cmp(&how_far(p)));
        let name = if words == Vocabulary::Plain { "good fits\nto the data" } else { "likelihood" };
        Some(if spots.is_empty() {
            Label::note(Role::Data, "The likelihood’s outline is beyond the frame").optional()
        } else {
            Label::new(Role::Data, name, spots.into_iter().step_by(4).take(6))
        })
    }

    /// The corner opposite the likelihood, as fractions of the frame.
    pub fn far_corner(&self) -> Point {
        [f64::from(self.likelihood.centre[0] < -1.0), f64::from(self.likelihood.centre[1] < -3.0)]
    }
}

fn mean_words(mean: Point, gamma: [f64; 2], words: Vocabulary) -> String {
    if words != Vocabulary::Plain {
        return format!("posterior mean\n{}", pair(mean));
    }
    // The strip is about w₂, unless it is plainly the other weight that goes.
    let i = usize::from(gamma[0] >= 0.1 * gamma[1]);
    let exactly = if gamma[i] == 0.0 { "exactly " } else { "" };
    format!("the fit: {} = {exactly}{}", WEIGHTS[i], number(mean[i]))
}

fn on_axis(axis: usize, distance: f64) -> Point {
    if axis == 0 { [distance, 0.0] } else { [0.0, distance] }
}
