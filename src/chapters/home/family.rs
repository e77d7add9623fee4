//! Figure 1 at a glance: the prior, every bound faintly, and one boldly.

use sparse_bayes::Prior;

use crate::chapters::shared::Envelope;
use crate::chapters::shared::wording::either_sign;
use crate::figure::{
    Arrow, Axis, Dash, Dots, Figure, Fill, Handle, Label, Layer, Line, Motion, Point, Role, Symbol,
};
use crate::notation::{from_log, number};
use crate::numerics::{geomspace, linspace};

const W_END: f64 = 4.0;
/// On log–log axes. It holds the knee of every b on the slider.
const W_RANGE: std::ops::Range<f64> = 3e-5..30.0;
/// The same for the density, as multiples of the linear axis's top.
const DENSITY_RANGE: [f64; 2] = [1e-3, 1e4];
/// The faint bounds have the variances 10^(n/2), for n from the first of these to the second.
const FAMILY: [i32; 2] = [-4, 3];
const FAMILY_ON_LOG_AXES: [i32; 2] = [-17, 5];

/// `log_log` goes from 0, for linear axes, to 1.
pub fn figure(title: &str, prior: Prior, gamma: f64, log_log: f64) -> Figure {
    let (height, log_unit) = Envelope::of(prior, gamma).density_axis();
    let [floor, ceiling] = DENSITY_RANGE.map(|factor| factor * height.hi);
    let log_height = Axis::log(&height.title, floor..ceiling);
    let x = Axis::linear("w", -W_END..W_END).turning_into(Axis::log("w", W_RANGE), log_log);
    let mut figure = Figure::new("gaussians", title, x, height.turning_into(log_height, log_log));
    let curves = Curves { prior, log_unit, log_log };

    let (outline, bound) = (curves.prior(), curves.bound(gamma));
    figure.add(Fill::under(Role::Prior, 0.06, &outline, 0.0));
    figure.add(Fill::under(Role::Bound, 0.14, &bound, 0.0));
    let [first, last] = if log_log > 0.0 { FAMILY_ON_LOG_AXES } else { FAMILY };
    let family = (first..=last).map(|n| 10_f64.powf(f64::from(n) / 2.0));
    figure.layer(Layer::Trails, |figure| {
        figure.extend(
            family
                .map(|gamma| Line::guide(Role::Bound, curves.bound(gamma)).named("another bound")),
        );
    });
    figure.add(Line::new(Role::Prior, outline).named("prior"));
    let name = format!("bound for γ = {}", number(gamma));
    let spike = vec![[0.0; 2], [0.0, figure.y.hi]];
    let own = if gamma == 0.0 && prior.b() == 0.0 { spike } else { bound };
    figure.add(Line::new(Role::Bound, own).dash(Dash::Solid).named(name));

    let spots: &[f64] = if log_log < 0.5 { &[-0.45, -0.7, -1.2, -2.0] } else { &[0.4, 3.0, 0.05] };
    let on_prior = spots.iter().map(|&w| curves.on_prior(w));
    let side = if log_log < 0.5 { [-1.0, 0.0] } else { [1.0, 1.0] };
    figure.add(Label::new(Role::Prior, "sparse prior", on_prior).towards(side));
    curves.mark_contact(&mut figure, gamma);
    match log_log {
        0.0 => curves.mark_peak(&mut figure),
        1.0 => curves.mark_knee(&mut figure),
        _ => {}
    }
    let touches = prior.contact(gamma).map(|y| format!("touches at {}", either_sign(y.sqrt())));
    figure.describe(format!(
        "The prior peaks at {}, and its bounds are Gaussians under it. The one for γ = {} {}.",
        from_log(prior.f(0.0)),
        number(gamma),
        touches.as_deref().unwrap_or("touches nowhere"),
    ))
}

struct Curves {
    prior: Prior,
    log_unit: f64,
    log_log: f64,
}

impl Curves {
    fn on_prior(&self, w: f64) -> Point {
        [w, (self.prior.log_density(w) - self.log_unit).exp()]
    }

    fn on_bound(&self, w: f64, gamma: f64) -> Point {
        [w, (self.prior.log_bound(w, gamma) - self.log_unit).exp()]
    }

    /// Its right half, and the mirror image too until that has left the logarithmic frame.
    fn whole(&self, half: Vec<Point>) -> Vec<Point> {
        let mirrored = half.iter().rev().filter(|_| self.log_log < 1.0).map(|&[w, p]| [-w, p]);
        mirrored.chain(half.iter().copied()).collect()
    }

    fn prior(&self) -> Vec<Point> {
        let (least, count) =
            if self.log_log > 0.0 { (W_RANGE.start / 2.0, 110) } else { (4e-3, 70) };
        let end = if self.log_log > 0.0 { W_RANGE.end } else { W_END };
        self.whole(geomspace(least, end, count).map(|w| self.on_prior(w)).collect())
    }

    fn bound(&self, gamma: f64) -> Vec<Point> {
        let deviation = gamma.sqrt().max(W_RANGE.start);
        let end = if self.log_log > 0.0 { 6.5 } else { (W_END / deviation).min(4.0) };
        let flank = linspace(0.0, 1.0, 30).skip(1).map(|t| end * t * t.sqrt() * deviation);
        let top = (W_RANGE.start / 2.0).min(0.01 * end * deviation);
        self.whole([top].into_iter().chain(flank).map(|w| self.on_bound(w, gamma)).collect())
    }

    fn mark_contact(&self, figure: &mut Figure, gamma: f64) {
        let contact = self.prior.contact(gamma).map(f64::sqrt);
        let least = if self.log_log > 0.0 { W_RANGE.start } else { 0.0 };
        let at = self.on_bound(contact.unwrap_or(0.0).max(least), gamma);
        let name = format!("γ = {}", number(gamma));
        let text = match contact {
            Some(_) if gamma == 0.0 => format!("{name}: all its mass is at w = 0"),
            Some(_) if figure.contains(at) => "one of many\nGaussians".into(),
            Some(_) => format!("{name} touches beyond the frame"),
            None => format!("{name}\ntouches nowhere"),
        };
        let nearest = [figure.x.fraction(at[0]), figure.y.fraction(at[1])];
        let anchor =
            if figure.contains(at) { at } else { figure.at(nearest.map(|t| t.clamp(0.0, 1.0))) };
        let spots =
            if self.log_log < 0.5 { [[1.0, 0.5], [1.0, 0.75]] } else { [[1.0, 0.75], [1.0, 0.95]] };
        let spots = spots.map(|[x, y]| [figure.x.value(x), figure.y.value(y)]);
        let label = Label::new(Role::Bound, text, spots).calling(anchor);
        // While the axes turn, their ranges say nothing of where the frame ends.
        figure.extend([0.0, 1.0].contains(&self.log_log).then_some(label));
        let handle = Handle::new(Envelope::CONTACT_HANDLES[1], Role::Bound, Motion::Horizontal, at);
        figure.add(handle.named("Contact point", name));
    }

    fn mark_peak(&self, figure: &mut Figure) {
        if self.on_prior(0.0)[1] > figure.y.hi {
            figure.add(Arrow::new(Role::Prior, [0.0, figure.y.hi], [0.0, 1.0]));
        }
        if self.prior.b() == 0.0 {
            let beside_the_tip = [[0.3, figure.y.value(0.95)]];
            figure.add(Label::new(Role::Prior, "∞, as b = 0", beside_the_tip).towards([1.0, 0.0]));
        }
    }

    fn mark_knee(&self, figure: &mut Figure) {
        if self.prior.b() == 0.0 {
            let start = self.on_prior(4.0 * W_RANGE.start);
            return figure.add(Label::new(Role::Prior, "no knee: it rises to ∞", [start]));
        }
        let knee = self.on_prior((2.0 * self.prior.b()).sqrt());
        figure.add(Dots::new(Role::Prior, Symbol::Dot, [knee]).named("knee"));
        figure.add(Label::new(Role::Prior, "knee at √(2b)", [knee]).towards([1.0, 1.0]));
    }
}
