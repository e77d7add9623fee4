//! The sentence and the numbers.

use super::births::Source;
use super::compare::{errors, history};
use super::growth::Widths;
use super::study::{Moment, SWEEPS, after};
use super::{Comparison, per_cent};
use crate::chapters::shared::wording::read_alike;
use crate::chapters::{Readout, Verdict};
use crate::figure::Role;
use crate::notation::{count, nats, number, signed_nats};

/// A fit this close to where it ends, in kilograms, looks finished in every panel.
const SETTLED: f64 = 0.005;
/// A wider interval than this share of the exact one is not worth calling narrow.
const NARROW: f64 = 0.98;

pub fn verdict(now: Moment, comparison: Comparison, widths: Option<&Widths>) -> Verdict {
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
            " from equal means they never part, and the variational fit has {} of the whole posterior’s width.",
            per_cent(now.whole_spread_ratio())
        );
        return Verdict::new("EM and variational Bayes are stuck on the diagonal:", rest);
    }
    match (comparison, widths) {
        (Comparison::Work, _) => return about_work(now),
        (Comparison::Growth, Some(widths)) => return about_growth(widths),
        _ => {}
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
                " they differ by only {real:.2} kg, so one bell fits, and the variational fit has {} of the whole posterior’s width.",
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
    if q.is_merged() || !now.has_two_peaks() {
        return about_whole_posterior(now);
    }
    let width = per_cent(now.spread_ratio());
    let fault = match now.spread_ratio() < NARROW {
        true => format!("keeps one of two peaks, at {width} of its width"),
        false => "keeps only one of two peaks".into(),
    };
    match now.has_visited_both_peaks() {
        false => Verdict::new(
            "Both are overconfident:",
            format!(" variational Bayes {fault}, and Gibbs has not visited both in {sweeps}."),
        ),
        true => Verdict::new(
            "Variational Bayes is overconfident:",
            format!(" it {fault}, while Gibbs visits both, with {swaps} in {sweeps}."),
        ),
    }
}

/// For a fit that has picked no peak, or had only one to pick.
fn about_whole_posterior(now: Moment) -> Verdict {
    let (q, ratio) = (now.q(), now.whole_spread_ratio());
    let what = match q.is_merged() {
        true => format!("it merges both means at {} kg", number(q.mean[0])),
        false => "it sits to one side of a single blob".into(),
    };
    let rest = format!(" {what}, with {} of the whole posterior’s width.", per_cent(ratio));
    Verdict::new("Variational Bayes is overconfident:", rest)
}

fn about_work(now: Moment) -> Verdict {
    let rows = history(now);
    let ahead = rows.iter().rev().take_while(|(_, [sampled, fitted])| sampled < fitted);
    let [sampled, fitted] = errors(now);
    let lead = match ahead.last() {
        _ if read_alike(sampled, fitted) => "The two are level:".into(),
        Some((1, _)) => "Gibbs is ahead from the first sweep:".into(),
        Some((sweep, _)) => format!("Gibbs overtakes at sweep {sweep} and stays ahead:"),
        None => "Variational Bayes is ahead:".into(),
    };
    let [sampled, fitted] = [sampled, fitted].map(number);
    let rest = format!(
        " after {} the error in exact sds is {sampled} for Gibbs, and {fitted} for the variational fit.",
        count(now.sweeps, "sweep")
    );
    Verdict::new(lead, rest)
}

fn about_growth(Widths { ratios, own, .. }: &Widths) -> Verdict {
    let last = ratios.last().unwrap_or(own)[1];
    let lead = match last < NARROW {
        true => "More data does not cure it:",
        false => "With enough data it is not too narrow:",
    };
    let rest = format!(
        " at n = 10⁵ the variational fit has {} of the heavier mean’s exact width, against {} for this sample.",
        per_cent(last),
        per_cent(own[1])
    );
    Verdict::new(lead, rest)
}

pub fn readouts(now: Moment) -> Vec<Readout> {
    let (found, q) = (now.found, now.q());
    let share = |name, label, ratio| Readout {
        text: per_cent(ratio),
        ..Readout::number(name, label, Role::Bound, ratio)
    };
    let [sampled, fitted] = errors(now);
    vec![
        share("spread_ratio", "variational width ÷ one peak’s", now.spread_ratio()),
        share("whole_spread_ratio", "÷ the whole posterior’s", now.whole_spread_ratio()),
        Readout::log("kl", "KL, means and labels", Role::Bound, now.kl()),
        Readout::log("bound", "bound L", Role::Bound, q.objective),
        Readout::log("log_evidence", "log evidence", Role::Prior, found.log_evidence),
        Readout {
            text: now.swaps().to_string(),
            ..Readout::number("swaps", "Gibbs swaps", Role::Data, now.swaps() as f64)
        },
        Readout::list(
            "em_means",
            "EM’s means",
            Role::Compare,
            Some(after(&found.likelihood, now.sweeps).mean),
        ),
        Readout::list(
            "mode_means",
            "the posterior mode",
            Role::Compare,
            Some(after(&found.mode, now.sweeps).mean),
        ),
        Readout::list("variational_means", "the variational means", Role::Bound, Some(q.mean)),
        Readout::log("kl_means", "", Role::Bound, found.kl_over_means),
        Readout::number("gibbs_error", "Gibbs’s error, in exact sds", Role::Data, sampled),
        Readout::number("variational_error", "the variational error", Role::Bound, fitted),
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
