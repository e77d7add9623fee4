//! Figure 1: the prior as the envelope of its bounds, over y = w² and over w.

use std::f64::consts::LN_10;

use sparse_bayes::Prior;

use crate::chapters::shared::wording::either_sign;
use crate::controls::{Form, State};
use crate::figure::{
    Arrow, Axis, Dash, Dots, Figure, Fill, Handle, Label, Layer, Line, Motion, Point, Role, Symbol,
};
use crate::notation::{from_log, number, round, superscript};
use crate::numerics::{geomspace, linspace};

const FIXED_GAMMAS: [f64; 3] = [0.25, 1.0, 4.0];
const Y_END: f64 = 8.0;
const W_END: f64 = 5.0;
/// The vertical range follows the prior at this y, where it is 1 at a = b = 0. The peak itself
/// would not do: it spans many decades and ends at ∞.
const SHOULDER: f64 = 0.0585;
/// Trails lie on a fixed lattice in log γ, so that they hold still as more are added.
const TRAILS_PER_DECADE: f64 = 8.0;
const MOST_TRAILS: f64 = 64.0;

/// What the envelope is of. The likelihood under unknown noise has the same form as the prior.
#[derive(Debug, Clone, Copy)]
pub struct Subject {
    pub name: &'static str,
    pub role: Role,
    pub abscissa: &'static str,
    /// The variance's symbol and its key.
    pub variance: (&'static str, &'static str),
    /// The symbol of the rate, whose being 0 makes the peak infinite.
    pub rate: &'static str,
    /// Added to every log density.
    pub log_factor: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Envelope {
    pub subject: Subject,
    pub prior: Prior,
    pub gamma: f64,
    /// The range of γ swept so far.
    pub trail: Option<[f64; 2]>,
    /// The w at which the gap is shown.
    pub probe: Option<f64>,
}

/// One way to plot a log density.
struct Panel {
    figure: Figure,
    /// Whether the abscissa is y = w² rather than w.
    squared: bool,
    /// For a linear ordinate, the log of its unit.
    log_unit: Option<f64>,
    log_factor: f64,
}

impl Panel {
    fn point(&self, w: f64, log_density: f64) -> Point {
        let log_density = log_density + self.log_factor;
        [
            if self.squared { w * w } else { w },
            self.log_unit.map_or(log_density, |unit| (log_density - unit).exp()),
        ]
    }

    /// Samples crowd towards 0, where the prior spikes, and include `extra` on both sides.
    fn curve(
        &self,
        extra: impl IntoIterator<Item = f64>,
        log_density: impl Fn(f64) -> f64,
    ) -> Vec<Point> {
        let end = if self.squared { Y_END.sqrt() } else { W_END };
        let mut half: Vec<f64> = linspace(0.0, 1.0, 56).map(|t| end * t * t).collect();
        half.extend(extra.into_iter().filter(|&w| w < end));
        half.sort_by(f64::total_cmp);
        let mirrored = half.iter().rev().filter(|_| !self.squared).map(|&w| -w);
        mirrored.chain(half.iter().copied()).map(|w| self.point(w, log_density(w))).collect()
    }

    fn bound(&self, prior: Prior, gamma: f64) -> Vec<Point> {
        if self.squared {
            return [0.0, Y_END].map(|y| [y, prior.tangent(y, gamma) + self.log_factor]).to_vec();
        }
        self.curve(linspace(0.1, 4.0, 20).map(|z| z * gamma.sqrt()), |w| prior.log_bound(w, gamma))
    }
}

impl Envelope {
    pub const PROBE_HANDLES: [&str; 2] = ["probe-y", "probe-w"];
    pub const CONTACT_HANDLES: [&str; 2] = ["contact-y", "contact-w"];

    pub fn of(prior: Prior, gamma: f64) -> Self {
        let subject = Subject {
            name: "prior",
            role: Role::Prior,
            abscissa: "w",
            variance: ("γ", "gamma"),
            rate: "b",
            log_factor: 0.0,
        };
        Self { subject, prior, gamma, trail: None, probe: None }
    }

    pub fn declare_gamma(form: &mut Form, hint: &'static str) -> f64 {
        form.log("gamma", "γ", 0.01..=100.0).or_zero().hint(hint).default(2.0)
    }

    /// Sets γ so that the bound touches where its handle was dragged, and returns it.
    pub fn drag(&self, handle: &str, [x, _]: Point, state: &mut State) -> Option<f64> {
        let prior = self.prior;
        let panel = Self::CONTACT_HANDLES.iter().position(|&id| id == handle)?;
        let w = if panel == 0 { x.sqrt() } else { x.max(0.0) };
        // Rounding down near w = 0 could lose the contact altogether.
        let gamma = round(prior.tight_gamma(w), 3).max(prior.tight_gamma(0.0));
        state.set_number(self.subject.variance.1, gamma);
        Some(gamma)
    }

    /// The left panel.
    pub fn tangents(&self, title: &str) -> Figure {
        let figure = Figure::new(
            "tangents",
            title,
            Axis::linear("y = w²", 0.0..Y_END),
            self.log_axis("f(y) = log p", Y_END),
        );
        self.draw(Panel { figure, squared: true, log_unit: None, log_factor: self.subject.log_factor }).describe(format!(
            "The log prior is a convex curve in y, and each bound is a straight line under it. The line for γ = {} {}.",
            number(self.gamma),
            self.prior.contact(self.gamma).map_or("touches nowhere".into(), |y| format!("touches at y = {}", number(y))),
        ))
    }

    /// The right panel.
    pub fn gaussians(&self, title: &str, logarithmic: bool) -> Figure {
        let Subject { name, abscissa, variance: (symbol, _), log_factor, .. } = self.subject;
        let (y, log_unit) = if logarithmic {
            (self.log_axis("log density", W_END * W_END), None)
        } else {
            let (axis, log_unit) = self.density_axis();
            (axis, Some(log_unit))
        };
        let figure = Figure::new("gaussians", title, Axis::linear(abscissa, -W_END..W_END), y);
        self.draw(Panel { figure, squared: false, log_unit, log_factor }).describe(format!(
            "The {name} peaks at {}, and its bounds are Gaussians under it. The one for {symbol} = {} {}.",
            from_log(self.prior.f(0.0) + log_factor),
            number(self.gamma),
            self.prior.contact(self.gamma).map_or("touches nowhere".into(), |y| format!("touches at {}", either_sign(y.sqrt()))),
        ))
    }

    /// A linear axis that holds the prior's shoulders, and the log of its unit.
    pub fn density_axis(&self) -> (Axis, f64) {
        let log_top = self.prior.f(SHOULDER) + self.subject.log_factor + 1.16_f64.ln();
        let power = if log_top.abs() < 6.0 { 0.0 } else { (log_top / LN_10).floor() };
        let unit = if power.abs() < 1e5 {
            format!("10{}", superscript(&power.to_string()))
        } else {
            from_log(power * LN_10)
        };
        let title = if power == 0.0 { "density".into() } else { format!("density ÷ {unit}") };
        (Axis::linear(title, 0.0..(steady(log_top) - power * LN_10).exp().min(1e3)), power * LN_10)
    }

    fn log_axis(&self, title: &str, last_y: f64) -> Axis {
        let [top, bottom] = [SHOULDER, last_y].map(|y| self.prior.f(y) + self.subject.log_factor);
        let margin = 0.4 + 0.04 * (top - bottom);
        Axis::linear(title, steady(bottom - 2.1 * margin)..steady(top + margin))
    }

    fn draw(&self, mut panel: Panel) -> Figure {
        let Self { prior, gamma, .. } = *self;
        let Subject { name, role, variance: (symbol, _), .. } = self.subject;
        let (name, places) = if panel.squared {
            (format!("log {name}"), [2.2, 2.5, 1.7, 0.7])
        } else {
            (name.to_owned(), [-0.6, -1.5, -3.5, -4.4])
        };
        let contact = |gamma: f64| prior.contact(gamma).map(f64::sqrt);
        let curve = panel.curve(contact(gamma), |w| prior.log_density(w));
        let bound = panel.bound(prior, gamma);
        if panel.log_unit.is_some() {
            panel.figure.add(Fill::under(role, 0.045, &curve, 0.0));
            panel.figure.add(Fill::under(Role::Bound, 0.13, &bound, 0.0));
        }
        let first = panel.figure.marks.len();
        self.draw_trails(&mut panel);
        panel.figure.put_in_layer(Layer::Trails, first);
        for fixed in FIXED_GAMMAS {
            let touches = contact(fixed)
                .into_iter()
                .flat_map(|w| [w, -w])
                .map(|w| panel.point(w, prior.log_density(w)));
            let dots =
                Dots::new(Role::Compare, Symbol::Dot, touches).named(self.name("contact", fixed));
            panel.figure.add(
                Line::new(Role::Compare, panel.bound(prior, fixed))
                    .named(self.name("bound", fixed)),
            );
            panel.figure.add(dots);
        }
        panel.figure.add(Line::new(role, curve).named(name.clone()));
        // A filled bound needs no dashes to tell it from the prior.
        let dash = if panel.log_unit.is_some() { Dash::Solid } else { Dash::Dashed };
        panel.figure.add(Line::new(Role::Bound, bound).dash(dash).named(self.name("bound", gamma)));
        self.draw_own_bound(&mut panel);
        let first = panel.figure.marks.len();
        self.draw_probe(&mut panel);
        panel.figure.put_in_layer(Layer::Probe, first);
        self.draw_peak(&mut panel);

        panel.figure.add(Label::new(
            role,
            name,
            places.map(|w| panel.point(w, prior.log_density(w))),
        ));
        // Without a probe or trails this is the overview, where one panel's names serve for both.
        for fixed in FIXED_GAMMAS
            .into_iter()
            .filter(|&fixed| fixed != gamma)
            .filter(|_| panel.squared || self.probe.is_some() || self.trail.is_some())
        {
            let nowhere = if contact(fixed).is_none() { "\ntouches nowhere" } else { "" };
            let label = Label::new(
                Role::Compare,
                format!("{symbol} = {}{nowhere}", number(fixed)),
                self.anchors(&panel, fixed),
            );
            panel.figure.add(if nowhere.is_empty() || !panel.squared {
                label.optional()
            } else {
                label
            });
        }
        panel.figure
    }

    /// `bound for γ = 2`
    fn name(&self, what: &str, gamma: f64) -> String {
        format!("{what} for {} = {}", self.subject.variance.0, number(gamma))
    }

    /// Places on a bound where it has parted from the prior.
    fn anchors(&self, panel: &Panel, gamma: f64) -> Vec<Point> {
        let on_bound = |w: f64| panel.point(w, self.prior.log_bound(w, gamma));
        if panel.log_unit.is_some() {
            let spots = [0.0, -0.5, 0.5, -1.5, 1.5, -2.0].map(|z: f64| on_bound(z * gamma.sqrt()));
            // A bound that is flat on the axis has no place of its own to be named at.
            return spots
                .into_iter()
                .filter(|&[_, height]| panel.figure.y.fraction(height) > 0.02)
                .collect();
        }
        let peak = self.prior.log_bound(0.0, gamma) + panel.log_factor;
        let at_height = |up: f64| (2.0 * gamma * (peak - panel.figure.y.value(up))).sqrt();
        let side = if panel.squared { 1.0 } else { -1.0 };
        [0.1, 0.2, 0.04]
            .map(at_height)
            .into_iter()
            .chain([2.8, 0.9, 0.5, 0.1])
            .map(|w| on_bound(side * w))
            .collect()
    }

    fn draw_own_bound(&self, panel: &mut Panel) {
        let Self { prior, gamma, .. } = *self;
        let contact = prior.contact(gamma).map(f64::sqrt);
        let w = contact.unwrap_or(0.0);
        let at = panel.point(w, prior.log_bound(w, gamma));
        let name = format!("{} = {}", self.subject.variance.0, number(gamma));
        let figure = &mut panel.figure;
        let nearest = [at[0].min(figure.x.hi), at[1].max(figure.y.lo).min(figure.y.hi)];
        let text = match contact {
            Some(_) if gamma == 0.0 => {
                figure.add(
                    Line::new(Role::Bound, [[0.0, figure.y.lo], [0.0, figure.y.hi]])
                        .named(self.name("bound", gamma)),
                );
                format!("{name}: all its mass is at w = 0")
            }
            Some(_) if figure.contains(at) => name.clone(),
            Some(_) => format!("{name} touches beyond the frame"),
            None => format!("{name}\ntouches nowhere"),
        };
        if contact.is_some() && !panel.squared {
            figure.add(
                Dots::new(Role::Bound, Symbol::Dot, [[-at[0], at[1]]])
                    .radius(4.5)
                    .named("mirrored contact point"),
            );
        }
        figure.add(Label::new(Role::Bound, text, [nearest]));
        let id = Self::CONTACT_HANDLES[usize::from(!panel.squared)];
        figure
            .add(Handle::new(id, Role::Bound, Motion::Horizontal, at).named("Contact point", name));
    }

    fn draw_peak(&self, panel: &mut Panel) {
        let Subject { role, rate, log_factor, .. } = self.subject;
        let log_peak = self.prior.f(0.0) + log_factor;
        let tip = [0.0, panel.figure.y.hi];
        if panel.point(0.0, self.prior.f(0.0))[1] > tip[1] {
            let text = match panel.log_unit {
                _ if self.prior.b() == 0.0 => format!("∞, as {rate} = 0"),
                Some(_) => format!("peak {}", from_log(log_peak)),
                None => format!("log peak {}", number(log_peak)),
            };
            let beside = panel.point(SHOULDER.sqrt(), 0.0)[0];
            panel.figure.add(Arrow::new(role, tip, [0.0, 1.0]));
            panel.figure.add(Label::new(role, text, [[beside, panel.figure.y.value(0.94)]]));
        }
    }

    fn draw_trails(&self, panel: &mut Panel) {
        let Some([from, to]) = self.trail else { return };
        let prior = self.prior;
        let [first, last] = [from, to].map(|gamma| gamma.log10() * TRAILS_PER_DECADE);
        let count = (last.floor() - first.ceil() + 1.0).min(MOST_TRAILS) as usize;
        let on_lattice = |index: f64| 10_f64.powf(index / TRAILS_PER_DECADE);
        for gamma in geomspace(on_lattice(first.ceil()), on_lattice(last.floor()), count) {
            panel.figure.add(
                Line::guide(Role::Bound, panel.bound(prior, gamma))
                    .opacity(0.3)
                    .named("swept bounds"),
            );
        }
        // The best of the swept bounds at w is the one nearest to the tight γ.
        let upper = panel.curve([], |w| prior.log_bound(w, prior.tight_gamma(w).max(from).min(to)));
        panel.figure.add(
            Line::new(Role::Bound, upper)
                .dash(Dash::Solid)
                .width(7.0)
                .opacity(0.28)
                .named("best of the swept bounds"),
        );
    }

    fn draw_probe(&self, panel: &mut Panel) {
        let Some(w) = self.probe else { return };
        let Self { prior, gamma, .. } = *self;
        let (floor, ceiling) = (panel.figure.y.lo, panel.figure.y.hi);
        let ends = [prior.log_bound(w, gamma), prior.log_density(w)].map(|log| panel.point(w, log));
        let [below @ [x, _], above] = ends.map(|[x, height]| [x, height.max(floor).min(ceiling)]);
        let text = if panel.log_unit.is_some() {
            format!("tight γ = {}", number(prior.tight_gamma(w)))
        } else {
            format!("gap {}", number(prior.gap(w, gamma)))
        };
        let figure = &mut panel.figure;
        figure.add(Line::guide(Role::Data, [[x, floor], above]));
        figure.add(Line::new(Role::Data, [below, above]).width(3.5).named("gap at the probe"));
        figure.add(Dots::new(Role::Data, Symbol::Dot, ends).named("ends of the gap"));
        figure.add_to(
            Layer::Best,
            Label::new(Role::Data, text, [above, [x, below[1].midpoint(above[1])]]),
        );
        let id = Self::PROBE_HANDLES[usize::from(!panel.squared)];
        figure.add(
            Handle::new(id, Role::Data, Motion::Horizontal, [x, floor])
                .named("Probe", format!("w = {}", number(w))),
        );
    }
}

/// Rounds the log of an axis's end by under half a pixel. While a and b are small the axis then
/// holds still, and need not be drawn again.
fn steady(log: f64) -> f64 {
    (log * 256.0).round() / 256.0
}
