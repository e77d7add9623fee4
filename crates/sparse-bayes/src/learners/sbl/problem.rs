//! A regression problem in the learner's own units: unit columns, and targets of spread 1.

use super::options::Noise;
use crate::error::{Error, check};
use crate::learners::design::{Design, MAX_MAGNITUDE, check_magnitudes};
use crate::learners::prior::Prior;
use crate::numerics::Gaussian;

/// The least learned noise variance, as a share of the targets' variance. Below it `s` and `q`
/// are mostly rounding error, and with `d = 0` the objective may have no maximum.
pub const NOISE_FLOOR: f64 = 1e-8;
/// A learned noise variance starts at this share of the targets' variance, as Tipping's does.
pub const FIRST_NOISE: f64 = 0.1;
/// A mean this many standard deviations from zero would cost four digits in every sum of squares.
const LARGE_OFFSET: f64 = 100.0;
/// Targets whose spread is this small against their mean differ by rounding alone.
const FLAT: f64 = 4.0 * f64::EPSILON;
/// In the learner's units, so that products of three hyperparameters stay finite.
const MAX_HYPERPARAMETER: f64 = 1e75;

#[derive(Debug, Clone)]
pub struct Problem {
    pub design: Design,
    pub targets: Vec<f64>,
    /// `Φᵀt`
    pub projections: Vec<f64>,
    /// The user's targets are `offset + scale · targets`.
    pub offset: f64,
    pub scale: f64,
    /// The prior in the user's units.
    pub prior: Prior,
    /// The same prior in each column's units.
    pub priors: Vec<Prior>,
    pub noise: Noise,
}

impl Problem {
    pub fn new(design: &Design, t: &[f64], prior: Prior, noise: Noise) -> Result<Self, Error> {
        design.check_rows(t.len())?;
        check_magnitudes("a target", t)?;
        let (offset, scale) = offset_and_scale(t, design.has_bias());
        check("the targets' spread", scale, scale >= MAX_MAGNITUDE.recip(), "at least 1e-60")?;
        let targets: Vec<f64> = t.iter().map(|t| (t - offset) / scale).collect();
        let noise = Noise {
            given: noise.given.map(|v| rescaled("noise_variance", v, scale * scale)).transpose()?,
            prior: rescaled_prior(["c", "d"], noise.prior, scale * scale)?,
        };
        let priors = (0..design.columns())
            .map(|j| rescaled_prior(["a", "b"], prior, (scale / design.length(j)).powi(2)))
            .collect::<Result<_, _>>()?;
        let projections = design.project(&targets);
        let design = design.clone();
        Ok(Self { design, targets, projections, offset, scale, prior, priors, noise })
    }

    /// The posterior of the weights of `columns`, whose inner products are `gram`, under `gamma`.
    pub fn posterior(
        &self,
        columns: &[usize],
        gamma: &[f64],
        noise_variance: f64,
        gram: impl Fn(usize, usize) -> f64,
        is_rough: bool,
    ) -> Gaussian {
        let precision = noise_variance.recip();
        let entry = |i, j| precision * gram(i, j) + if i == j { gamma[i].recip() } else { 0.0 };
        let h: Vec<f64> = columns.iter().map(|&j| precision * self.projections[j]).collect();
        let solve =
            if is_rough { Gaussian::roughly_from_precision } else { Gaussian::from_precision };
        solve(entry, &h).unwrap_or_else(|| {
            let whiten = |x: &[f64]| x.iter().map(|x| x * precision.sqrt()).collect();
            let columns = columns.iter().map(|&j| whiten(self.design.unit(j))).collect();
            Gaussian::from_least_squares(columns, whiten(&self.targets), gamma)
        })
    }

    /// One of the learner's units of weight `j`, in the user's.
    pub fn weight_unit(&self, j: usize) -> f64 {
        self.scale / self.design.length(j)
    }

    /// The part of the bias weight that centring took out.
    pub fn bias_offset(&self) -> f64 {
        if self.offset == 0.0 {
            return 0.0;
        }
        self.offset / (self.design.unit(0)[0] * self.design.length(0))
    }

    /// Whether a `γ` can be exactly zero.
    pub fn prunes(&self) -> bool {
        self.prior.b() == 0.0
    }

    /// The columns worth a weight. At `b = 0` proportional columns only share out one `γ`.
    pub fn candidates(&self) -> Vec<usize> {
        if self.prunes() {
            self.design.distinct().to_vec()
        } else {
            (0..self.design.columns()).collect()
        }
    }
}

/// `value` as a multiple of `unit`, if it is zero or the arithmetic can bear it.
pub fn rescaled(name: &'static str, value: f64, unit: f64) -> Result<f64, Error> {
    let bearable = (MAX_HYPERPARAMETER.recip()..=MAX_HYPERPARAMETER).contains(&(value / unit));
    let expected = "within 75 orders of magnitude of the data's scale";
    Ok(check(name, value, value == 0.0 || bearable, expected)? / unit)
}

pub fn rescaled_prior(names: [&'static str; 2], prior: Prior, unit: f64) -> Result<Prior, Error> {
    let shape = check(names[0], prior.a(), prior.a() <= MAX_MAGNITUDE, "at most 1e60")?;
    Ok(Prior::unchecked(shape, rescaled(names[1], prior.b(), unit)?))
}

/// Centring moves the bias weight's prior mean, so it is kept for offsets that would do harm.
fn offset_and_scale(t: &[f64], has_bias: bool) -> (f64, f64) {
    let count = t.len() as f64;
    let mean = t[0] + t.iter().map(|value| value - t[0]).sum::<f64>() / count;
    let centre = if has_bias { mean } else { 0.0 };
    let largest = t.iter().map(|t| (t - centre).abs()).fold(0.0, f64::max);
    if largest <= FLAT * centre.abs() {
        return (centre, if centre == 0.0 { 1.0 } else { centre.abs() });
    }
    let squares: f64 = t.iter().map(|t| ((t - centre) / largest).powi(2)).sum();
    let spread = largest * (squares / count).sqrt();
    (if centre.abs() > LARGE_OFFSET * spread { centre } else { 0.0 }, spread)
}
