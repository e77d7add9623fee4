//! Figure 2: the plane of two weights.

use super::contours::{Level, Section};
use super::shading::Shading;
use super::{GAMMAS, Scene, Variances, WEIGHTS};
use crate::Prior;
use crate::figure::{
    Arrow, Axis, Bar, Bars, Dash, Dots, Ellipse, Figure, Fill, Handle, Label, Layer, Line, Motion,
    Point, Role, Symbol,
};
use crate::models::two_weights::{Likelihood, Optimum, TwoWeights};
use crate::notation::{nats, number, pair, percent_from_log};

/// The frame is this far from the origin on every side.
const REACH: f64 = 8.0;
/// The likelihood is outlined two standard deviations out, 2 below its largest log value.
const LIKELIHOOD_RADIUS: f64 = 2.0;
/// The paper's two hypotheses: our name for each, the paper’s, and its γ.
const HYPOTHESES: [(&str, &str, [f64; 2]); 2] =
    [("narrow", "Ha", [25.0, 0.16]), ("round", "Hb", [2.0, 2.0])];

pub struct Plane<'a> {
    prior: Prior,
    data: &'a TwoWeights,
    likelihood: Likelihood,
    level: Level,
    constraint: Vec<Point>,
    shading: Shading,
}

impl<'a> Plane<'a> {
    pub fn new(prior: Prior, scene: &'a Scene, optimum: Optimum) -> Self {
        let likelihood = scene.data.likelihood();
        let level = Level::through(prior, scene.anchor).showing(optimum.representative());
        let shading = Shading::new(prior, likelihood, REACH);
        Self {
            prior,
            data: &scene.data,
            likelihood,
            level,
            constraint: level.constraint(1.1 * REACH),
            shading,
        }
    }

    /// The left panel: the true prior, the likelihood and their product.
    pub fn overlap(&self, title: &str) -> Figure {
        let mut figure = blank("overlap", title);
        let constraint = &self.constraint;
        figure.add(Fill::new(Role::Prior, 0.06, constraint.clone()));
        figure.layer(Layer::Shading, |figure| figure.extend(self.shading.joint()));
        self.draw_likelihood(&mut figure, 2.25);
        figure.add(Line::new(Role::Prior, constraint.clone()).named("prior"));
        figure.add(Label::new(Role::Prior, "prior", self.far_side()));
        self.label_likelihood(&mut figure);
        figure.add_to(Layer::Shading, Label::new(Role::Data, "overlap", [self.shading.heart]));

        let arm_ends = self.level.tip();
        // A star's waist lies inside the straight line from tip to tip.
        let is_star = 2.0 * constraint[constraint.len() / 8][0] < arm_ends;
        let (shape, arms) = match (is_star, arm_ends.is_finite()) {
            (true, true) => ("a star whose", format!("arms end at {}", number(arm_ends))),
            (true, false) => ("a star whose", "arms reach ∞".into()),
            (false, _) => ("rounded, and", format!("ends at {}", number(arm_ends))),
        };
        if arm_ends > REACH {
            figure.extend([0, 1].map(|axis| arrow(axis, REACH, Role::Prior)));
        }
        let tip = arm_ends.min(0.92 * REACH);
        figure
            .add(Label::new(Role::Prior, &arms, [[0.0, tip], [0.0, -tip], [-tip, 0.0]]).optional());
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

    /// The right panel: Gaussian bounds inside the prior's contour, and the evidence of each.
    pub fn hypotheses(&self, title: &str, own: &Variances) -> Figure {
        let mut figure = self.constrained("hypotheses", title, own.gamma);
        let best = own.optimum.representative();
        let has_best = own.optimum.gamma().is_some();
        let own_name = if own.is_best() { "best bound" } else { "your bound" };

        for (_, name, gamma) in HYPOTHESES {
            self.draw_bound(&mut figure, gamma, |line| {
                Line { role: Role::Compare, ..line }.dash(Dash::Solid).width(1.25).named(name)
            });
        }
        let shows_best = has_best && !own.following;
        if shows_best {
            let style =
                |line: Line| line.dash(Dash::Solid).width(1.0).opacity(0.55).named("best bound");
            figure.layer(Layer::Best, |figure| self.draw_bound(figure, best, style));
        }
        self.draw_bound(&mut figure, own.gamma, |line| line.named(own_name));

        let mean = self.data.posterior(own.gamma).mean;
        figure.add_to(
            Layer::Mean,
            Dots::new(Role::Bound, Symbol::Diamond, [mean]).named("posterior mean"),
        );
        figure.add_to(
            Layer::Mean,
            Label::new(Role::Bound, format!("posterior mean\n{}", pair(mean)), [mean]),
        );
        self.label_bound(&mut figure, Role::Bound, own_name, own.gamma);
        if shows_best {
            let best_mean = self.data.posterior(best).mean;
            figure.add_to(
                Layer::Best,
                Dots::new(Role::Bound, Symbol::Ring, [best_mean]).named("best mean"),
            );
            figure.add_to(Layer::Best, Label::new(Role::Bound, "best mean", [best_mean]));
        }
        for (name, _, gamma) in HYPOTHESES {
            self.label_bound(&mut figure, Role::Compare, name, gamma);
        }
        self.label_likelihood(&mut figure);
        let centre = self.likelihood.centre;
        let up_the_arm =
            self.constraint.iter().copied().filter(|&[x, y]| {
                x * centre[0] <= 0.0 && y.abs() > x.abs() && y.abs() < 0.9 * REACH
            });
        let mut spots = Vec::from_iter(up_the_arm.step_by(3));
        spots.sort_by(|p, q| (p[1] - 0.55 * REACH).abs().total_cmp(&(q[1] - 0.55 * REACH).abs()));
        figure.add(Label::new(Role::Prior, "prior", spots.into_iter().take(8)).optional());

        figure.extend(own.handles());
        let bars = self.bars(own, shows_best);
        let shares: Vec<String> =
            bars.bars.iter().map(|bar| format!("{} {}", bar.name, bar.value)).collect();
        figure.add(bars);
        figure.describe(format!(
            "Gaussian bounds inside the prior’s contour. With γ = {} the posterior mean is {}. Evidence: {}.",
            pair(own.gamma),
            pair(mean),
            shares.join(", "),
        ))
    }

    /// The constraint and the likelihood, shaded by the mass that `gamma` captures.
    pub fn constrained(&self, name: &'static str, title: &str, gamma: [f64; 2]) -> Figure {
        let mut figure = blank(name, title);
        self.draw_likelihood(&mut figure, 1.5);
        figure
            .layer(Layer::Shading, |figure| figure.extend(self.shading.captured(self.data, gamma)));
        figure.add(
            Line::new(Role::Prior, self.constraint.clone())
                .dash(Dash::Dotted)
                .width(1.9)
                .named("variational constraint"),
        );
        figure
    }

    /// Draws where the bound for `gamma` reaches the prior's level, if it does.
    pub fn draw_bound(&self, figure: &mut Figure, gamma: [f64; 2], style: impl Fn(Line) -> Line) {
        match self.level.section(gamma) {
            Section::Ellipse(ellipse) => {
                figure.add(style(Line::new(Role::Bound, ellipse.outline())))
            }
            Section::Needle(axis) => {
                // The lower arrow stays inside the frame, off the tick labels.
                let ends = [-0.94 * REACH, REACH].map(|end| arrow(axis, end, Role::Bound));
                figure.add(
                    style(Line::new(Role::Bound, ends.iter().map(|arrow| arrow.at)))
                        .dash(Dash::Solid),
                );
                figure.extend(ends);
            }
            Section::Origin | Section::Sunk => {}
        }
    }

    pub fn label_bound(&self, figure: &mut Figure, role: Role, name: &str, gamma: [f64; 2]) {
        let side = self.far_corner().map(|fraction| 2.0 * fraction - 1.0);
        figure.add(match self.level.section(gamma) {
            Section::Ellipse(ellipse) => {
                // Only the part inside the frame can carry a label.
                let [across, up] = ellipse.semi_axes.map(|length| (0.9 * REACH / length).min(1.0));
                let on_ellipse =
                    |x: f64, y: f64| [x * ellipse.semi_axes[0], y * ellipse.semi_axes[1]];
                let spots = [0.55, 0.4, 0.75].into_iter().flat_map(|t: f64| {
                    let (x, y) = if across <= up {
                        (t * across, (1.0 - (t * across).powi(2)).sqrt())
                    } else {
                        ((1.0 - (t * up).powi(2)).sqrt(), t * up)
                    };
                    [[side[0], 1.0], [side[0], -1.0], [-side[0], side[1]]]
                        .map(|[sx, sy]| on_ellipse(sx * x, sy * y))
                });
                Label::new(role, name, spots)
            }
            Section::Needle(axis) => {
                let spots = [0.45, 0.8, 0.25].map(|t| on_axis(axis, side[axis] * t * REACH));
                Label::new(role, format!("{name}:\na needle, {} = 0", GAMMAS[1 - axis]), spots)
            }
            Section::Origin => {
                Label::new(role, format!("{name}:\na point, γ = (0, 0)"), [[0.0; 2]])
            }
            Section::Sunk => Label::note(role, format!("{name} has sunk below this level")),
        });
    }

    fn likelihood_ellipse(&self) -> Option<Ellipse> {
        let Likelihood { centre, precision, determinant, .. } = self.likelihood;
        (precision != [[0.0; 2]; 2]).then(|| {
            Ellipse::from_precision(centre, precision, determinant).scaled(LIKELIHOOD_RADIUS)
        })
    }

    fn draw_likelihood(&self, figure: &mut Figure, width: f64) {
        let Some(ellipse) = self.likelihood_ellipse() else {
            return figure
                .add(Label::note(Role::Data, "The likelihood is flat: both columns are zero"));
        };
        figure.add(Fill::new(Role::Data, 0.05, ellipse.outline()));
        figure
            .add(Line::new(Role::Data, ellipse.outline()).width(width).named("likelihood at 2 sd"));
        let at = ellipse.centre;
        figure.add(
            Handle::new(Scene::HANDLE, Role::Data, Motion::Free, at)
                .named("Likelihood’s centre", format!("w = {}", pair(at))),
        );
    }

    pub fn label_likelihood(&self, figure: &mut Figure) {
        let Some(ellipse) = self.likelihood_ellipse() else { return };
        // A band's own points lie far outside the frame.
        let visible = Ellipse {
            semi_axes: ellipse.semi_axes.map(|length| length.min(3.0 * REACH)),
            ..ellipse
        };
        let mut spots: Vec<Point> = visible
            .outline()
            .into_iter()
            .step_by(3)
            .filter(|&point| figure.contains(point))
            .collect();
        spots.sort_by(|p, q| q[1].abs().total_cmp(&p[1].abs()));
        figure.add(if spots.is_empty() {
            Label::note(Role::Data, "The likelihood’s outline is beyond the frame")
        } else {
            Label::new(Role::Data, "likelihood", spots.into_iter().take(6))
        });
    }

    /// The corner opposite the likelihood, as fractions of the frame.
    pub fn far_corner(&self) -> Point {
        [f64::from(self.likelihood.centre[0] < -1.0), f64::from(self.likelihood.centre[1] < -3.0)]
    }

    /// The waist of the star in each quadrant, away from the likelihood first.
    fn far_side(&self) -> [Point; 4] {
        let waist = self.constraint[self.constraint.len() / 8][0] + 0.15;
        let [x, y] = self.far_corner().map(|fraction| (2.0 * fraction - 1.0) * waist);
        [[x, -y], [x, y], [-x, y], [-x, -y]]
    }

    fn bars(&self, own: &Variances, shows_best: bool) -> Bars {
        let mut entries: Vec<(&str, [f64; 2], Role)> =
            HYPOTHESES.map(|(name, _, gamma)| (name, gamma, Role::Compare)).to_vec();
        entries.push((if own.is_best() { "best" } else { "yours" }, own.gamma, Role::Bound));
        if shows_best {
            entries.push(("best", own.optimum.representative(), Role::Bound));
        }
        let evidence = |gamma: [f64; 2]| self.data.log_evidence(self.prior, gamma);
        let bounded = own.optimum.log_evidence().is_finite();
        let finite = entries.iter().map(|entry| evidence(entry.1)).filter(|x| x.is_finite());
        let full = if bounded {
            own.optimum.log_evidence()
        } else {
            finite.fold(f64::NEG_INFINITY, f64::max)
        };
        let bar = |(name, gamma, role): (&'static str, [f64; 2], Role)| {
            let log_share = (evidence(gamma) - full).min(0.0);
            let value = if evidence(gamma) == f64::INFINITY {
                "∞".into()
            } else {
                percent_from_log(log_share)
            };
            let detail = format!("γ = {}, L = {}", pair(gamma), nats(evidence(gamma)));
            let series = HYPOTHESES.iter().find(|it| it.0 == name).map_or(name, |it| it.1);
            Bar { name, series, detail, length: log_share.exp(), value, role }
        };
        let footnote = if bounded {
            "Each bar is the overlap of a bound with the likelihood, as a share of the best that any γ can do."
        } else {
            "No γ is best here, so each bar is a share of the largest finite one."
        };
        Bars::new("evidence", footnote, entries.into_iter().map(bar).collect(), self.far_corner())
    }
}

fn blank(name: &'static str, title: &str) -> Figure {
    let [x, y] = WEIGHTS.map(|weight| Axis::linear(weight, -REACH..REACH));
    Figure::new(name, title, x, y).square()
}

fn on_axis(axis: usize, distance: f64) -> Point {
    if axis == 0 { [distance, 0.0] } else { [0.0, distance] }
}

/// Points outwards along an axis.
fn arrow(axis: usize, distance: f64, role: Role) -> Arrow {
    Arrow::new(role, on_axis(axis, distance), on_axis(axis, distance.signum()))
}
