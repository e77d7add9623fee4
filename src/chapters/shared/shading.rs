//! Shading by prior × likelihood. Contours alone mislead: the area of an overlap is not its mass.

use sparse_bayes::Prior;

use crate::figure::{Ellipse, Fill, Grid, Point, Role};
use crate::models::two_weights::{Likelihood, TwoWeights};
use crate::notation::percent_from_log;
use crate::numerics::{LN_TAU, argmax, linspace};

const BANDS: usize = 7;
const BAND_OPACITY: f64 = 0.085;
/// The darkest band is the product's peak measured this far from the arms, which may be infinite.
const SOFTENING: f64 = 0.25;
/// The captured mass is blurred by this share of the window's height, which keeps its total and
/// lets a needle show.
const BLUR: f64 = 0.004;
const GRID_LINES: usize = 48;
/// Extra grid lines on both sides of each axis, to resolve the arms.
const NEAR_AXIS: [f64; 4] = [0.0, 0.03, 0.08, 0.16];

/// One scale of darkness for both panels, so that a poor γ visibly captures little.
pub struct Shading {
    prior: Prior,
    likelihood: Likelihood,
    /// The box that holds all the shade.
    extent: [[f64; 2]; 2],
    log_peak: f64,
    blur: f64,
    /// Where the product is largest.
    pub heart: Point,
}

impl Shading {
    pub fn new(prior: Prior, likelihood: Likelihood, reach: f64, height_in_view: f64) -> Self {
        let mut nodes: Vec<f64> = linspace(-reach, reach, 25).collect();
        nodes.extend(likelihood.centre.iter().filter(|w| w.abs() < reach));
        let softened: Vec<(f64, f64)> =
            nodes.iter().map(|&w| (w, prior.f(w * w + SOFTENING * SOFTENING))).collect();
        let samples: Vec<(Point, f64)> = softened
            .iter()
            .flat_map(|&(x, fx)| {
                softened
                    .iter()
                    .map(move |&(y, fy)| ([x, y], fx + fy + likelihood.log_density([x, y])))
            })
            .collect();
        let (heart, log_peak) =
            argmax(samples.iter().copied(), |sample| sample.1).unwrap_or_default();
        // Generous in level and in margin, since these samples are coarse.
        let (floor, margin) = (log_peak + Self::relative_level(0) - 3.0, reach / 12.0);
        let extent = [0, 1].map(|i| {
            let seen = samples.iter().filter(|sample| sample.1 >= floor).map(|sample| sample.0[i]);
            let [lo, hi] = seen.fold([heart[i]; 2], |[lo, hi], w| [lo.min(w), hi.max(w)]);
            [(lo - margin).max(-reach), (hi + margin).min(reach)]
        });
        Self { prior, likelihood, extent, log_peak, blur: BLUR * height_in_view, heart }
    }

    /// Darkness goes as the square root of density, so that the faint outskirts show.
    fn relative_level(band: usize) -> f64 {
        2.0 * ((band as f64 + 2.0) / (BANDS as f64 + 1.8)).ln()
    }

    fn levels(&self) -> impl Iterator<Item = (usize, f64)> {
        (0..BANDS).map(|band| (band, self.log_peak + Self::relative_level(band)))
    }

    fn name(product: &str, band: usize) -> String {
        format!(
            "{product} above {} of the softened peak",
            percent_from_log(Self::relative_level(band))
        )
    }

    /// The true prior times the likelihood.
    pub fn joint(&self) -> Vec<Fill> {
        let [xs, ys] = self.extent.map(|[lo, hi]| {
            let near = NEAR_AXIS.into_iter().flat_map(|w| [w, -w]).filter(|w| (lo..hi).contains(w));
            let mut nodes: Vec<f64> = linspace(lo, hi, GRID_LINES).chain(near).collect();
            nodes.sort_by(f64::total_cmp);
            nodes
        });
        // An infinite arm counts as it would a hair's breadth away.
        let [fx, fy] = [&xs, &ys]
            .map(|nodes| nodes.iter().map(|w| self.prior.f(w * w + 1e-4)).collect::<Vec<_>>());
        let grid = Grid::new(xs.clone(), ys.clone(), |i, j| {
            fx[i] + fy[j] + self.likelihood.log_density([xs[i], ys[j]])
        });
        self.levels()
            .map(|(band, level)| {
                Fill::rings(Role::Data, BAND_OPACITY, grid.above(level))
                    .named(Self::name("overlap", band))
            })
            .collect()
    }

    /// The bound times the likelihood: the posterior, scaled by the evidence.
    pub fn captured(&self, data: &TwoWeights, gamma: [f64; 2]) -> Vec<Fill> {
        let posterior = data.posterior(gamma);
        let [[xx, xy], [_, yy]] = posterior.covariance;
        let blur = self.blur * self.blur;
        let determinant = data.posterior_determinant(gamma) + blur * (xx + yy + blur);
        let unit = Ellipse::from_covariance(
            posterior.mean,
            [[xx + blur, xy], [xy, yy + blur]],
            determinant,
        );
        // An unbounded evidence is only as dark as the scale goes.
        let log_peak = (data.log_evidence(self.prior, gamma) - LN_TAU - determinant.ln() / 2.0)
            .min(self.log_peak + 2.0);
        let reached = self.levels().filter(|&(_, level)| level < log_peak);
        reached
            .map(|(band, level)| {
                Fill::new(
                    Role::Bound,
                    BAND_OPACITY,
                    unit.scaled((2.0 * (log_peak - level)).sqrt()).outline(),
                )
                .named(Self::name("bound × likelihood", band))
            })
            .collect()
    }
}
