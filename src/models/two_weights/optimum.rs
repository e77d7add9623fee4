//! The global maximum of the evidence. Coordinate ascent would stop at local ones.

use super::TwoWeights;
use crate::numerics::{argmax, scan_for_peaks};
use sparse_bayes::Prior;
use sparse_bayes::unstable::Coordinate;

/// Evidences this close, relative to their size, differ by rounding alone.
const TIE: f64 = 8.0 * f64::EPSILON;
/// Maxima whose γs agree this well, on the data's own scale, are one maximum found twice.
const SAME_POINT: f64 = 1e-6;
/// Slack in the pruning test, so that rounding at q² = s cannot lose the maximum on the axis.
const THRESHOLD_SLACK: f64 = 1e-12;

/// Where the evidence (eq. 18) is largest.
///
/// ```
/// use sparse_bayes::Prior;
/// use sparsity_lab::{Optimum, TwoWeights};
///
/// let data = TwoWeights::new(&[[1.0, 0.0], [0.0, 1.0]], &[3.0, 0.8], 1.0)?;
/// let Optimum::Unique { gamma, .. } = data.optimum(Prior::new(0.0, 0.0)?) else { panic!() };
/// assert_eq!(data.posterior(gamma).mean[1], 0.0);
/// assert_eq!(data.optimum(Prior::new(1.0, 0.0)?), Optimum::Unbounded);
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Optimum {
    /// One finite `γ` beats all others.
    #[non_exhaustive]
    Unique {
        /// Exactly 0 where a weight is pruned.
        gamma: [f64; 2],
        /// The maximum.
        log_evidence: f64,
    },
    /// Several `γ` share the maximum.
    #[non_exhaustive]
    Tied {
        /// Two of them.
        gammas: [[f64; 2]; 2],
        /// Whether everything between those two ties as well.
        segment: bool,
        /// The maximum.
        log_evidence: f64,
    },
    /// A column is zero and `a = 0 < b`, so the evidence rises for ever with its `γ`.
    #[non_exhaustive]
    AtInfinity {
        /// Infinite for each zero column.
        gamma: [f64; 2],
        /// The supremum.
        log_evidence: f64,
    },
    /// `b = 0 < a`: the evidence grows without limit as either `γ` falls to 0.
    Unbounded,
}

impl Optimum {
    /// The maximiser, if there is exactly one and it is finite.
    pub fn gamma(&self) -> Option<[f64; 2]> {
        match *self {
            Self::Unique { gamma, .. } => Some(gamma),
            _ => None,
        }
    }

    /// A finite γ to show even when no single one is best.
    pub(crate) fn representative(&self) -> [f64; 2] {
        /// The largest number that a link can hold.
        const AS_GOOD_AS_INFINITE: f64 = 1e15;
        match *self {
            Self::Unique { gamma, .. } | Self::Tied { gammas: [gamma, _], .. } => gamma,
            Self::AtInfinity { gamma, .. } => {
                gamma.map(|x| if x.is_finite() { x } else { AS_GOOD_AS_INFINITE })
            }
            // Where the best γ goes as b falls to 0 with a fixed.
            Self::Unbounded => [0.0; 2],
        }
    }

    /// The supremum of the log evidence.
    pub fn log_evidence(&self) -> f64 {
        match *self {
            Self::Unique { log_evidence, .. }
            | Self::Tied { log_evidence, .. }
            | Self::AtInfinity { log_evidence, .. } => log_evidence,
            Self::Unbounded => f64::INFINITY,
        }
    }
}

impl TwoWeights {
    /// The global maximum of [`log_evidence`](Self::log_evidence) over `γ ≥ 0`.
    pub fn optimum(&self, prior: Prior) -> Optimum {
        if prior.b() == 0.0 && prior.a() > 0.0 {
            return Optimum::Unbounded;
        }
        if self.gram.norm.contains(&0.0) {
            return self.optimum_with_zero_column(prior);
        }
        let peaks = if prior.b() == 0.0 {
            self.flat_prior_peaks()
        } else {
            self.scan(prior, |second| second.best_gamma(prior))
        };
        let evidence = |gamma: &[f64; 2]| self.log_evidence(prior, *gamma);
        let log_evidence = peaks.iter().map(evidence).fold(f64::NEG_INFINITY, f64::max);
        let floor = log_evidence - TIE * (1.0 + log_evidence.abs());
        // Peaks come sparsest first, so a weight on the threshold is pruned.
        let mut best = peaks.into_iter().filter(|gamma| evidence(gamma) >= floor);
        let gamma = best.next().unwrap_or([prior.tight_gamma(0.0); 2]);
        match best.find(|other| !self.same_point(prior, gamma, *other)) {
            Some(other) => {
                let segment = prior.b() == 0.0 && self.gram.area == 0.0;
                Optimum::Tied { gammas: [gamma, other], segment, log_evidence }
            }
            None => Optimum::Unique { gamma, log_evidence: evidence(&gamma) },
        }
    }

    /// Every finite local maximum, the global one included. Empty if the evidence is unbounded.
    pub(crate) fn local_maxima(&self, prior: Prior) -> Vec<[f64; 2]> {
        let optimum = self.optimum(prior);
        let mut found: Vec<[f64; 2]> = match optimum {
            Optimum::Unique { gamma, .. } => vec![gamma],
            Optimum::Tied { gammas, segment: false, .. } => gammas.to_vec(),
            _ => return Vec::new(),
        };
        let candidates = if prior.b() == 0.0 {
            self.flat_prior_peaks()
        } else {
            let on_branch = |branch: usize| {
                let mut peaks = self.scan(prior, |second| second.peaks(prior)[branch]);
                // The slope also changes sign where a branch ends, which is no peak.
                peaks.retain(|&[x, y]| {
                    self.coordinate(0, y).log_slope(prior, x).abs() < SAME_POINT * prior.k()
                });
                peaks
            };
            [on_branch(0), on_branch(1)].concat()
        };
        for gamma in candidates {
            if !found.iter().any(|&known| self.same_point(prior, known, gamma)) {
                found.push(gamma);
            }
        }
        found
    }

    fn same_point(&self, prior: Prior, one: [f64; 2], other: [f64; 2]) -> bool {
        let each = self.coordinates(one);
        (0..2).all(|i| {
            let scale = if prior.b() == 0.0 { one[i] + 1.0 / each[i].s } else { one[i] };
            (one[i] - other[i]).abs() <= SAME_POINT * scale
        })
    }

    /// A zero column decouples the weights, and the data say nothing about its γ.
    fn optimum_with_zero_column(&self, prior: Prior) -> Optimum {
        let gamma = self.coordinates([0.0; 2]).map(|each| each.best_gamma(prior));
        if prior.a() > 0.0 {
            return Optimum::Unique { gamma, log_evidence: self.log_evidence(prior, gamma) };
        }
        let with_unseen =
            |value: f64| [0, 1].map(|i| if self.gram.norm[i] == 0.0 { value } else { gamma[i] });
        if prior.b() == 0.0 {
            let log_evidence = self.log_evidence(prior, gamma);
            Optimum::Tied { gammas: [gamma, with_unseen(1.0)], segment: true, log_evidence }
        } else {
            // So far beyond b that b/γ vanishes, yet small enough to square.
            let log_evidence = self.log_evidence(prior, with_unseen(1e100));
            Optimum::AtInfinity { gamma, log_evidence }
        }
    }

    /// At a = b = 0 the only candidates are the origin, one point on each axis and one inside.
    fn flat_prior_peaks(&self) -> Vec<[f64; 2]> {
        let flat = Prior::SPARSE;
        let [first, second] = self.coordinates([0.0; 2]).map(|each| each.best_gamma(flat));
        let mut peaks = vec![[0.0; 2], [first, 0.0], [0.0, second]];
        let interior = self.interior_peak();
        // Without an interior peak the highest of these is the maximum, whatever rounding does.
        let highest = argmax(peaks.iter().copied(), |&gamma| self.log_evidence(flat, gamma))
            .filter(|_| interior.is_none());
        peaks.extend(interior);
        let zeros_hold = |&gamma: &[f64; 2]| {
            let each = self.coordinates(gamma);
            (0..2)
                .all(|i| gamma[i] > 0.0 || each[i].q.powi(2) <= each[i].s * (1.0 + THRESHOLD_SLACK))
        };
        // With parallel columns both axes lie on one ridge, where the test is pure rounding.
        let parallel = self.gram.area == 0.0;
        peaks.retain(|gamma| {
            zeros_hold(gamma) || Some(*gamma) == highest || (parallel && *gamma != [0.0; 2])
        });
        peaks
    }

    /// The stationary point with both γ positive, in closed form.
    fn interior_peak(&self) -> Option<[f64; 2]> {
        let gram = &self.gram;
        let least_squares = gram.adjugate_projection.map(|x| x / gram.area);
        let m = -gram.cross / gram.area / (least_squares[0] * least_squares[1]);
        // The root of r² − (1 − m) r + m that lies nearer zero.
        let r = 2.0 * m / (1.0 - m + ((1.0 - m).powi(2) - 4.0 * m).sqrt().copysign(1.0 - m));
        let gamma = [0, 1].map(|i| {
            least_squares[i].powi(2) * (1.0 - r) / (1.0 + r) - gram.norm[1 - i] / gram.area
        });
        (r.abs() < 1.0 && gamma.iter().all(|x| x.is_finite() && *x > 0.0)).then_some(gamma)
    }

    /// For b > 0: lets `choose` solve for γ₂, and finds each γ₁ where the slope falls through 0.
    fn scan(&self, prior: Prior, choose: impl Fn(Coordinate) -> f64) -> Vec<[f64; 2]> {
        let partner = |x: f64| choose(self.coordinate(1, x));
        let slope = |x: f64| {
            let y = partner(x);
            if self.gram.area > 0.0 {
                return self.coordinate(0, y).log_slope(prior, x);
            }
            // Parallel columns share one data term, which γ₂'s stationarity gives exactly.
            let share = x * self.gram.norm[0] / (y * self.gram.norm[1]);
            share * (prior.a() - prior.b() / y) + prior.b() / x - prior.a()
        };
        let peaks = scan_for_peaks(slope, prior.tight_gamma(0.0), self.largest_gamma(prior, 0));
        peaks.into_iter().map(|x| [x, partner(x)]).collect()
    }

    /// The slowest rate at which the evidence falls with log γ far out. A peak needs it positive.
    pub(super) fn tail_decay(&self, prior: Prior) -> f64 {
        let along_ridge = if self.gram.area > 0.0 { prior.k() } else { prior.k() + prior.a() };
        prior.k().min(along_ridge)
    }

    /// A γᵢ beyond which the evidence only falls, whatever the other γ is.
    pub(super) fn largest_gamma(&self, prior: Prior, i: usize) -> f64 {
        let gram = &self.gram;
        // A peak lies below q²/s² + 1/s + 2b, where q²/s is at most G(t).
        let least_s = if gram.area > 0.0 { gram.area / gram.norm[1 - i] } else { gram.norm[i] };
        let reach = 1.0 + gram.target_norm + prior.b() * (gram.norm[0] + gram.norm[1]);
        // A negative a, which only the mode in 1/γ has, pushes the peak further out.
        8.0 * (reach / least_s + prior.b()) / self.tail_decay(prior).min(0.5)
    }
}
