//! The posterior under the sparse prior itself: a mixture of every bound's, each weighted by its evidence.

use sparse_bayes::Prior;

use super::TwoWeights;
use crate::models::scale_mixture::log_mixture_factor;

/// Components lighter than this many nats below the whole cannot reach the tenth digit of a moment.
const NEGLIGIBLE: f64 = 60.0;
/// Along parallel columns, a variance with a smaller `a` than this outlasts the nodes, and its tail is summed as a series.
const SLOW_TAIL: f64 = 0.6;
/// In log γ: how far before the nodes' end that series begins, where the other γ still has room.
const SERIES_MARGIN: f64 = 12.0;

#[derive(Debug, Clone, Copy)]
pub struct Moments {
    /// `None` where the tails are too heavy for one.
    pub mean: Option<[f64; 2]>,
    pub sd: [f64; 2],
}

impl TwoWeights {
    /// `log_total` is the finite [`log_true_evidence`](Self::log_true_evidence).
    pub(crate) fn exact_moments(&self, prior: Prior, log_total: f64) -> Moments {
        let (a, [mut firsts, seconds]) = (prior.a(), self.all_nodes(prior));
        let is_unseen = self.gram.norm.map(|norm| norm == 0.0);
        let is_parallel = self.gram.area == 0.0 && is_unseen == [false; 2];
        // Along the open direction the mass falls like γ^(−2a − ½), and the variance grows like γ.
        let decay = 2.0 * a - 0.5;
        let mut last_row = 1.0;
        if let [.., before, last] = firsts[..]
            && is_parallel
            && decay > 0.0
            && a < SLOW_TAIL
        {
            firsts.retain(|node| node.0 <= last.0 * (-SERIES_MARGIN).exp());
            last_row = -(-decay * (last.0 / before.0).ln()).exp_m1().recip();
        }
        let offset = 2.0 * log_mixture_factor(prior) - log_total;
        let (mut mass, mut mean, mut squares) = (0.0, [0.0; 2], [0.0; 2]);
        for (row, &(x, log_weight_x)) in (1..).zip(&firsts) {
            let tail = if row == firsts.len() { last_row } else { 1.0 };
            for &(y, log_weight_y) in &seconds {
                let log_share = log_weight_x + log_weight_y + self.log_marginal([x, y]) + offset;
                if !(log_share.is_finite() && (is_parallel || log_share > -NEGLIGIBLE)) {
                    continue;
                }
                let (share, each) = (log_share.min(0.0).exp(), self.coordinates([x, y]));
                if share == 0.0 {
                    continue;
                }
                mass += share;
                for (i, gamma) in [x, y].into_iter().enumerate() {
                    // West's update, since a small spread about a large mean would cancel.
                    let step = each[i].mean(gamma) - mean[i];
                    mean[i] += step * share / mass;
                    squares[i] += share
                        * (step * step * (1.0 - share / mass) + tail * each[i].variance(gamma));
                }
            }
        }
        let sd = [0, 1].map(|i| match is_unseen[i] {
            true if a > 1.0 => (prior.b() / (a - 1.0)).sqrt(),
            true => f64::INFINITY,
            false if is_parallel && decay <= 0.0 => f64::INFINITY,
            false => (squares[i] / mass).sqrt(),
        });
        let has_mean = !(is_parallel && a == 0.0 || is_unseen.contains(&true) && a <= 0.5);
        Moments { mean: has_mean.then_some(mean), sd }
    }

    /// The log of prior × likelihood at each of these values of weight `i`, summed over the other weight. For `b > 0`.
    pub(crate) fn log_joint_along(&self, prior: Prior, i: usize, places: &[f64]) -> Vec<f64> {
        let nodes = std::mem::take(&mut self.all_nodes(prior)[1 - i]);
        let parts = Vec::from_iter(nodes.iter().map(|&(other, log_weight)| {
            (self.log_likelihood_along(i, other), log_weight + log_mixture_factor(prior))
        }));
        let at = |&w: &f64| {
            let terms = parts.iter().map(|(likelihood, log_weight)| likelihood(w) + log_weight);
            let terms = Vec::from_iter(terms.filter(|term| term.is_finite()));
            let most = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            prior.log_density(w)
                + most
                + terms.iter().map(|term| (term - most).exp()).sum::<f64>().ln()
        };
        places.iter().map(at).collect()
    }

    /// The log likelihood of weight `i`, with the other averaged over a Gaussian of variance `other`.
    fn log_likelihood_along(&self, i: usize, other: f64) -> impl Fn(f64) -> f64 + use<> {
        let alone = self.log_marginal(if i == 0 { [0.0, other] } else { [other, 0.0] });
        let own = self.coordinate(i, other);
        move |w| alone + w * (own.q - own.s * w / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::linspace;

    fn moments(data: &TwoWeights, a: f64, b: f64) -> Moments {
        let prior = Prior::unchecked(a, b);
        data.exact_moments(prior, data.log_true_evidence(prior))
    }

    /// By NumPy, on a grid of 2,401 × 2,401 weights: the share captured, the means and the sds, then the best bound's.
    #[test]
    fn both_posteriors_match_an_integral_over_the_weights() {
        let usual = TwoWeights::checked(&[[1.0, 0.7], [0.0, 0.7]], &[5.0, 0.7], 1.0);
        let two_arms = TwoWeights::checked(&[[1.0, 0.95], [0.0, 0.3]], &[5.0, 0.6], 1.0);
        for (data, level, wanted) in [
            (
                &usual,
                1.0,
                [
                    0.679194, 3.631028, 0.917211, 1.356955, 1.090647, 3.917847, 0.635609, 1.046566,
                    0.805498,
                ],
            ),
            (
                &usual,
                0.1,
                [
                    0.638793, 4.192059, 0.696358, 1.369726, 1.135765, 4.512088, 0.34105, 1.081948,
                    0.711781,
                ],
            ),
            (
                &usual,
                1e-4,
                [
                    0.327086, 4.478929, 0.367826, 1.297125, 0.929968, 4.781913, 0.025002, 0.988751,
                    0.199072,
                ],
            ),
            (
                &two_arms,
                0.01,
                [
                    0.286421, 2.698696, 2.124812, 2.442103, 2.413372, 4.342771, 0.467499, 1.380739,
                    1.078145,
                ],
            ),
        ] {
            let (prior, exact) = (Prior::unchecked(level, level), moments(data, level, level));
            let gamma = data.optimum(prior).representative();
            let (best, share) = (
                data.posterior(gamma),
                data.log_evidence(prior, gamma) - data.log_true_evidence(prior),
            );
            let sd = [0, 1].map(|i| best.covariance[i][i].sqrt());
            let got =
                [&[share.exp()][..], &exact.mean.unwrap(), &exact.sd, &best.mean, &sd].concat();
            assert!(
                got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 2e-5),
                "{got:?}"
            );
        }
    }

    /// By SciPy's quadrature along w₁, out to 10⁶⁵.
    #[test]
    fn parallel_columns_have_a_finite_sd_only_above_a_quarter() {
        let data = TwoWeights::checked(&[[1.0, 2.0]], &[5.0], 1.0);
        for (level, mean, sd) in [(0.3, 1.761095, 4.594890), (1.0, 1.258328, 1.968547)] {
            let exact = moments(&data, level, level);
            assert!(
                (exact.mean.unwrap()[0] - mean).abs() < 1e-4 && (exact.sd[0] - sd).abs() < 1e-3,
                "{exact:?}"
            );
        }
        assert_eq!(moments(&data, 0.25, 0.25).sd, [f64::INFINITY; 2]);
        assert!(moments(&data, 0.0, 1.0).mean.is_none());
    }

    #[test]
    fn the_joint_along_either_weight_sums_to_the_true_evidence() {
        let (data, prior) = (
            TwoWeights::checked(&[[1.0, 0.7], [0.0, 0.7]], &[5.0, 0.7], 1.0),
            Prior::unchecked(0.1, 0.1),
        );
        let places = Vec::from_iter(linspace(-15.0, 20.0, 701));
        for i in [0, 1] {
            let total: f64 =
                data.log_joint_along(prior, i, &places).iter().map(|it| 0.05 * it.exp()).sum();
            assert!((total.ln() - data.log_true_evidence(prior)).abs() < 1e-8);
        }
    }
}
