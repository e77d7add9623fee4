//! The sentence and the numbers.

use super::births::Source;
use super::per_cent;
use super::study::{Moment, SWEEPS, after};
use crate::chapters::{Readout, Verdict};
use crate::figure::Role;
use crate::notation::{count, nats, number, signed_nats};

/// A fit this close to where it ends, in kilograms, looks finished in every panel.
const SETTLED: f64 = 0.005;
/// A wider interval than this share of the exact one is not worth calling narrow.
const NARROW: f64 = 0.98;

pub fn verdict(now: Moment) -> Verdict {
    let (q, [boys, girls]) = (now.q(), now.study.start);
    let (sweeps, swaps) = (count(now.sweeps, "sweep"), count(now.swaps(), "swap"));
    let end = after(&now.found.variational, SWEEPS);
    if after(&now.found.likelihood, now.sweeps).has_empty {
        return Verdict::new(
            "EM has an empty component:",
            " one mean starts so far away that it gets no baby, and only a prior can bring it back.",
        );
    }
    if boys == girls {
        let rest = format!(
            " from equal means they can never part them, and the variational interval is {} of the exact width.",
            per_cent(now.whole_spread_ratio())
        );
        return Verdict::new("EM and variational Bayes are stuck on the diagonal:", rest);
    }
    if (0..2).any(|k| (q.mean[k] - end.mean[k]).abs() > SETTLED) {
        let rest = format!(
            " after {sweeps} the variational fit is still moving, with a KL of {}.",
            number(now.kl())
        );
        return Verdict::new("Too early to say:", rest);
    }
    if let Source::Recorded { full_term } = now.study.source {
        let [real, fitted] =
            [now.found.births.truth, now.found.peak.moments.mean].map(|[a, b]| a - b);
        let rest = if full_term {
            format!(
                " they differ by only {real:.2} kg, so one bell fits, and the variational interval is {} of the exact width.",
                per_cent(now.whole_spread_ratio())
            )
        } else {
            format!(
                " they differ by {real:.2} kg, but even the exact posterior says {fitted:.2}, stretched by premature births."
            )
        };
        let lead = if full_term {
            "The sexes cannot be told apart:"
        } else {
            "Every method is wrong about the sexes:"
        };
        return Verdict::new(lead, rest);
    }
    if q.is_merged() {
        let rest = format!(
            " it merges both means at {} kg, with an interval {} as wide as the exact one.",
            number(q.mean[0]),
            per_cent(now.whole_spread_ratio())
        );
        return Verdict::new("Variational Bayes is overconfident:", rest);
    }
    let width = per_cent(now.spread_ratio());
    let fault = match now.spread_ratio() < NARROW {
        true => format!("keeps one of two peaks, at {width} of its width"),
        false => "keeps only one of two peaks".into(),
    };
    match now.swaps() {
        0 => Verdict::new(
            "Both are overconfident:",
            format!(" variational Bayes {fault}, and Gibbs has not found the other in {sweeps}."),
        ),
        _ => Verdict::new(
            "Variational Bayes is overconfident:",
            format!(" it {fault}, while Gibbs visits both, with {swaps} in {sweeps}."),
        ),
    }
}

pub fn readouts(now: Moment) -> Vec<Readout> {
    let (found, q) = (now.found, now.q());
    let share = |name, label, ratio| Readout {
        text: per_cent(ratio),
        ..Readout::number(name, label, Role::Bound, ratio)
    };
    let [sampled, fitted] = super::compare::errors(now);
    vec![
        share("spread_ratio", "variational width ÷ one peak’s", now.spread_ratio()),
        Readout::log("kl", "KL, means and labels", Role::Bound, now.kl()),
        Readout::log("bound", "bound L", Role::Bound, q.objective),
        Readout::log("log_evidence", "log evidence", Role::Prior, found.log_evidence),
        Readout {
            text: now.swaps().to_string(),
            ..Readout::number("swaps", "Gibbs swaps", Role::Data, now.swaps() as f64)
        },
        Readout::pair(
            "em_means",
            "EM’s means",
            Role::Compare,
            Some(after(&found.likelihood, now.sweeps).mean),
        ),
        Readout::pair("mode_means", "", Role::Compare, Some(after(&found.mode, now.sweeps).mean)),
        Readout::pair("variational_means", "", Role::Bound, Some(q.mean)),
        share("whole_spread_ratio", "", now.whole_spread_ratio()),
        Readout::log("kl_means", "", Role::Bound, found.kl_over_means),
        Readout::number("gibbs_error", "", Role::Data, sampled),
        Readout::number("variational_error", "", Role::Bound, fitted),
        Readout::term(
            "gap",
            format!(
                "{} {} = {}",
                nats(found.log_evidence),
                signed_nats(-q.objective),
                nats(now.kl())
            ),
        ),
    ]
}
