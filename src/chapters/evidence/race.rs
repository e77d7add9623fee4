//! EM, MacKay's update and the sequential rule, from one start.

use crate::chapters::paper::GAMMAS;
use crate::chapters::{Readout, Verdict};
use crate::figure::{Bar, Bars, Dash, Dots, Figure, Label, Line, Role, Symbol};
use crate::models::prior::Prior;
use crate::models::two_weights::race::{Rule, TINIEST};
use crate::models::two_weights::{Optimum, TwoWeights};
use crate::notation::{count, number, pair, percent};

pub const LAST_STEP: usize = 1000;
/// A runner has arrived when its γs are right to the three digits shown. Zeros must be exact.
const ARRIVED: f64 = 1e-3;

struct Runner {
    name: &'static str,
    readout: (&'static str, &'static str),
    dash: Dash,
    symbol: Symbol,
    path: Vec<[f64; 2]>,
    at: [f64; 2],
}

impl Runner {
    /// The first step from which it stays at `goal`.
    fn arrival(&self, goal: [f64; 2]) -> Option<usize> {
        let is_there =
            |gamma: &&[f64; 2]| (0..2).all(|i| (gamma[i] - goal[i]).abs() <= ARRIVED * goal[i]);
        let stayed = self.path.iter().rev().take_while(is_there).count();
        (stayed > 0).then(|| self.path.len() - stayed)
    }
}

pub struct Race<'a> {
    data: &'a TwoWeights,
    prior: Prior,
    step: usize,
    runners: [Runner; 3],
}

impl<'a> Race<'a> {
    pub fn run(data: &'a TwoWeights, prior: Prior, start: [f64; 2], step: usize) -> Self {
        let runners = [
            (Rule::Em, "EM", ("em_gamma", "EM’s γ"), Dash::Dotted, Symbol::Dot),
            (Rule::MacKay, "MacKay", ("mackay_gamma", "MacKay’s γ"), Dash::Dashed, Symbol::Cross),
            (
                Rule::Sequential,
                "sequential",
                ("sequential_gamma", "the sequential rule’s γ"),
                Dash::Solid,
                Symbol::Ring,
            ),
        ]
        .map(|(rule, name, readout, dash, symbol)| {
            let path: Vec<[f64; 2]> = data.climb(prior, rule, start).take(step + 1).collect();
            Runner { name, readout, dash, symbol, at: path[step], path }
        });
        Self { data, prior, step, runners }
    }

    pub fn draw(&self, figure: &mut Figure, optimum: Optimum) {
        let mut bars = Vec::new();
        for runner @ &Runner { name, dash, symbol, at, .. } in &self.runners {
            figure.add(
                Line::new(Role::Prior, runner.path.iter().copied())
                    .dash(dash)
                    .width(if dash == Dash::Solid { 1.25 } else { 1.75 }),
            );
            figure.add(Dots::new(Role::Prior, symbol, [at]).radius(match symbol {
                Symbol::Ring => 10.0,
                _ => 5.0,
            }));
            figure.add(Label::new(Role::Prior, name, [at]));
            let log_evidence = self.data.log_evidence(self.prior, at);
            let (length, value) = match log_evidence - optimum.log_evidence() {
                _ if log_evidence == f64::INFINITY => (1.0, "∞".into()),
                log_share => (log_share.exp(), percent(log_share)),
            };
            bars.push(Bar {
                name,
                detail: format!("γ = ({}, {})", shown(at[0]), shown(at[1])),
                length,
                value,
                role: Role::Prior,
            });
        }
        let footnote = "Each bar is a share of the best evidence. Nearly all of it comes early; \
                        whether a γ reaches 0 is a matter of the last per cent.";
        let title = format!("after {}", count(self.step, "step"));
        figure.add(Bars { title, footnote: footnote.into(), bars, corner: [1.0, 1.0] });
    }

    pub fn readouts(&self) -> impl Iterator<Item = Readout> {
        self.runners.iter().map(|&Runner { readout: (name, label), at, .. }| Readout {
            text: format!("({}, {})", shown(at[0]), shown(at[1])),
            ..Readout::pair(name, label, Role::Prior, Some(at))
        })
    }

    /// `None` if there is no single maximum to race for.
    pub fn verdict(
        &self,
        optimum: Optimum,
        maxima: &[[f64; 2]],
        log_captured: Option<f64>,
    ) -> Option<Verdict> {
        let best = optimum.gamma()?;
        let [em, mackay, sequential] = &self.runners;
        let after = count(self.step, "step");
        if let Some(&local) =
            maxima.iter().skip(1).find(|&&local| sequential.arrival(local).is_some())
        {
            let rest = format!(
                ", γ = {}: no change of one γ helps, though γ = {} is higher.",
                pair(local),
                pair(best)
            );
            return Some(Verdict::new("The sequential rule is stuck on a local maximum", rest));
        }
        let Some(i) = best.iter().rposition(|&gamma| gamma == 0.0) else {
            let arrivals = self.runners.iter().map(|runner| match runner.arrival(best) {
                Some(step) => format!("{} at step {step}", runner.name),
                None => format!("{} not yet", runner.name),
            });
            let captured = log_captured.map_or(String::new(), |share| {
                format!(", which captures {} of the true evidence", percent(share))
            });
            let rest = format!(
                ": the summit is γ = {}{captured}; {}.",
                pair(best),
                arrivals.collect::<Vec<_>>().join(", ")
            );
            return Some(Verdict::new("There is no zero to reach", rest));
        };
        let others = format!(
            "after {after} EM has {} = {} and MacKay {}.",
            GAMMAS[i],
            shown(em.at[i]),
            shown(mackay.at[i])
        );
        Some(match sequential.path.iter().rposition(|gamma| gamma[i] != 0.0) {
            None => Verdict::new(
                format!("{} starts at exactly 0", GAMMAS[i]),
                format!(", where it belongs: {others}"),
            ),
            Some(last) if last < self.step => {
                let only = if mackay.at[i] > 0.0 { "Only the" } else { "The" };
                Verdict::new(
                    format!("{only} sequential rule lands on {} = 0", GAMMAS[i]),
                    format!(", at step {}; {others}", last + 1),
                )
            }
            Some(_) => Verdict::new(
                format!("The summit has {} = 0, and the race is on", GAMMAS[i]),
                format!(": {others}"),
            ),
        })
    }
}

fn shown(gamma: f64) -> String {
    if gamma == TINIEST { format!("<{}", number(TINIEST)) } else { number(gamma) }
}
