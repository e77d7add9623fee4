//! The prior and its Gaussian bounds in the plane, cut at one common density.

use std::f64::consts::FRAC_PI_2;

use sparse_bayes::Prior;

use crate::figure::{Ellipse, Point};
use crate::numerics::linspace;

/// The best bound is always cut at least this many standard deviations out.
const LEAST_RADIUS: f64 = 1.0;

/// The density that the prior has at an anchor. A fixed one could exceed the peak as a and b change.
#[derive(Debug, Clone, Copy)]
pub struct Level {
    prior: Prior,
    anchor: Point,
    /// Nats below the anchor's density.
    lowered: f64,
}

/// Where a bound reaches the level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Section {
    Ellipse(Ellipse),
    /// The whole of this axis: the other γ is 0, where the density is infinite.
    Needle(usize),
    Origin,
    /// Even its peak is lower.
    Sunk,
}

impl Level {
    pub fn through(prior: Prior, anchor: Point) -> Self {
        Self { prior, anchor, lowered: 0.0 }
    }

    /// Lowered if need be, so that the bound for `gamma` does not sink.
    pub fn showing(self, gamma: [f64; 2]) -> Self {
        let shortfall = (LEAST_RADIUS * LEAST_RADIUS - self.radius_squared(gamma)) / 2.0;
        Self {
            lowered: self.lowered + if shortfall.is_finite() { shortfall.max(0.0) } else { 0.0 },
            ..self
        }
    }

    /// The closed contour `(b + w₁²/2)(b + w₂²/2) = const`, with its arms cut off at `reach`.
    pub fn constraint(&self, reach: f64) -> Vec<Point> {
        let (b, excess) = (self.prior.b(), self.excess());
        let diagonal =
            if excess > 0.0 { (excess / ((b * b + excess / 2.0).sqrt() + b)).sqrt() } else { 0.0 };
        let end = self.tip().min(reach.max(diagonal));
        // Steps are short at the waist, where it bends, and at the tip, where it turns round.
        let unit = diagonal.max(1e-3 * end).max(f64::MIN_POSITIVE);
        let eighth = linspace(0.0, 1.0, 40).map(|t| {
            let growth = ((end - diagonal) / unit).ln_1p() * (FRAC_PI_2 * t * t.sqrt()).sin();
            let along = diagonal + unit * growth.exp_m1();
            [along, self.width_at(along)]
        });
        let quarter: Vec<Point> = eighth.clone().rev().chain(eighth.map(|[x, y]| [y, x])).collect();
        let turns: [fn(Point) -> Point; 4] =
            [|p| p, |[x, y]| [-y, x], |[x, y]| [-x, -y], |[x, y]| [y, -x]];
        let mut ring: Vec<Point> =
            turns.iter().flat_map(|turn| quarter.iter().copied().map(turn)).collect();
        ring.push(ring[0]);
        ring
    }

    /// How far the contour lies from an axis, this far out along it.
    pub fn width_at(&self, along: f64) -> f64 {
        let b = self.prior.b();
        ((self.excess() - b * along * along) / (b + along * along / 2.0)).max(0.0).sqrt()
    }

    /// How far the arms reach.
    pub fn tip(&self) -> f64 {
        if self.prior.b() > 0.0 { (self.excess() / self.prior.b()).sqrt() } else { f64::INFINITY }
    }

    /// Twice the contour's constant less b², in a form that does not cancel when b is large.
    fn excess(&self) -> f64 {
        let [x, y] = self.anchor.map(|w| w * w);
        let (b, growth) = (self.prior.b(), (self.lowered / self.prior.k()).exp_m1());
        (b * (x + y) + x * y / 2.0) * (1.0 + growth) + 2.0 * b * b * growth
    }

    pub fn section(&self, gamma: [f64; 2]) -> Section {
        match gamma.map(|x| x == 0.0) {
            [true, _] | [_, true] if self.prior.b() > 0.0 => return Section::Sunk,
            [true, true] => return Section::Origin,
            [false, true] => return Section::Needle(0),
            [true, false] => return Section::Needle(1),
            [false, false] => {}
        }
        let radius_squared = self.radius_squared(gamma);
        if radius_squared > 0.0 {
            Section::Ellipse(Ellipse {
                centre: [0.0; 2],
                semi_axes: gamma.map(|x| (x * radius_squared).sqrt()),
                angle: 0.0,
            })
        } else {
            Section::Sunk
        }
    }

    /// Of the bound's contour, in standard deviations.
    fn radius_squared(&self, gamma: [f64; 2]) -> f64 {
        let Self { prior, anchor, lowered } = *self;
        // log p̂(0; γ) − log p(anchor), arranged so that the large constants drop out.
        let height = |i: usize| {
            prior.k() * (1.0 + (prior.tight_gamma(anchor[i]) / gamma[i]).ln())
                - prior.b() / gamma[i]
        };
        2.0 * (height(0) + height(1) + lowered)
    }
}
