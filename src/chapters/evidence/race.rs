//! EM, MacKay's update and the sequential rule, from one start.

use crate::Prior;
use crate::chapters::shared::GAMMAS;
use crate::chapters::shared::wording::agreeing;
use crate::chapters::{Readout, Verdict};
use crate::figure::{Axis, Dash, Dots, Figure, Label, Line, Point, Role, Symbol};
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
    /// Where one more step would take it.
    next: [f64; 2],
}

impl Runner {
    /// Returns the label for its head.
    fn draw(&self, figure: &mut Figure, path: Vec<Point>) -> Label {
        let end = path.last().copied();
        let (width, radius) = if self.dash == Dash::Solid { (1.5, 9.0) } else { (2.0, 4.5) };
        figure.add(Line::new(Role::Prior, path).dash(self.dash).width(width).named(self.name));
        figure.add(
            Dots::new(Role::Prior, self.symbol, end)
                .radius(radius)
                .named(format!("{} now", self.name)),
        );
        Label::new(Role::Prior, self.name, end)
    }

    /// The sequential rule can leap off a local maximum, so being there is not enough.
    fn rests_at(&self, goal: [f64; 2]) -> bool {
        let is_there =
            |gamma: [f64; 2]| (0..2).all(|i| (gamma[i] - goal[i]).abs() <= ARRIVED * goal[i]);
        is_there(self.at) && is_there(self.next)
    }
}

pub struct Race {
    step: usize,
    runners: [Runner; 3],
}

impl Race {
    pub fn run(data: &TwoWeights, prior: Prior, start: [f64; 2], step: usize) -> Self {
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
            let mut path: Vec<[f64; 2]> = data.climb(prior, rule, start).take(step + 2).collect();
            let next = path.remove(step + 1);
            Runner { name, readout, dash, symbol, at: path[step], next, path }
        });
        Self { step, runners }
    }

    /// Adds the paths to the map of the evidence.
    pub fn draw(&self, figure: &mut Figure) {
        for runner in &self.runners {
            let label = runner.draw(figure, runner.path.clone());
            figure.add(label.optional());
        }
    }

    /// Against the step: the γ that a runner has furthest from the summit, or else the smaller one.
    pub fn figure(&self, optimum: Optimum) -> Figure {
        let best = optimum.representative();
        let is_far = |i: &usize| {
            self.runners.iter().any(|runner| (runner.at[*i] / best[*i]).log10().abs() > 3.0)
        };
        let smaller = usize::from(best[1] <= best[0]);
        let i = [smaller, 1 - smaller].into_iter().find(is_far).unwrap_or(smaller);
        let (x, y) = (
            Axis::log_with_zero("step", 1.0..LAST_STEP as f64),
            Axis::log_with_zero(GAMMAS[i], 1e-6..1e3),
        );
        let mut figure = Figure::new("race", format!("The race: {} at each step", GAMMAS[i]), x, y);
        if optimum.gamma().is_some() {
            figure.add(
                Line::guide(Role::Bound, [[0.0, best[i]], [LAST_STEP as f64, best[i]]])
                    .width(4.0)
                    .named("summit"),
            );
        }
        let mut standings = Vec::new();
        for runner in &self.runners {
            let label = runner.draw(
                &mut figure,
                runner
                    .path
                    .iter()
                    .enumerate()
                    .map(|(step, gamma)| [step as f64, gamma[i]])
                    .collect(),
            );
            figure.add(label);
            standings.push(format!("{} {}", runner.name, shown(runner.at[i])));
        }
        figure.add(Label::new(
            Role::Bound,
            "summit",
            [1.0, 500.0]
                .map(|step| [step, best[i]])
                .into_iter()
                .filter(|_| optimum.gamma().is_some()),
        ));
        figure.describe(format!(
            "{} after {}: {}.",
            GAMMAS[i],
            count(self.step, "step"),
            standings.join(", ")
        ))
    }

    pub fn readouts(&self) -> impl Iterator<Item = Readout> {
        self.runners.iter().map(|&Runner { readout: (name, label), at, .. }| Readout {
            text: format!("({}, {})", shown(at[0]), shown(at[1])),
            ..Readout::list(name, label, Role::Prior, Some(at))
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
        if let Some(&local) = maxima.iter().skip(1).find(|&&local| sequential.rests_at(local)) {
            let rest = format!(
                ", γ = {}: no change of one γ helps, though γ = {} is higher.",
                pair(local),
                pair(best)
            );
            return Some(Verdict::new("The sequential rule is stuck on a local maximum", rest));
        }
        if let Some(i) = (0..2).find(|&i| best[i] > 0.0 && self.step > 0 && em.at[i] == 0.0) {
            let rest = format!(
                ": they only rescale a γ, whereas the summit has {} = {}.",
                GAMMAS[i],
                number(best[i])
            );
            return Some(Verdict::new(
                format!("EM and MacKay cannot leave {} = 0", GAMMAS[i]),
                rest,
            ));
        }
        for local in maxima.iter().skip(1) {
            let stuck: Vec<&str> = [em, mackay]
                .iter()
                .filter(|runner| runner.rests_at(*local))
                .map(|runner| runner.name)
                .collect();
            if !stuck.is_empty() {
                let rest = format!(", γ = {}, though γ = {} is higher.", pair(*local), pair(best));
                return Some(Verdict::new(
                    format!("{} stopped on a local maximum", stuck.join(" and ")),
                    rest,
                ));
            }
        }
        let Some(i) = best.iter().rposition(|&gamma| gamma == 0.0) else {
            let arrived = self.runners.iter().filter(|runner| runner.rests_at(best)).count();
            let summit = log_captured.map_or("keeps both weights".into(), |share| {
                format!("captures {} of the true evidence", percent(share))
            });
            let rest = format!(
                ": the summit, γ = {}, {summit}, and {arrived} of the 3 rules {} reached it by step {}.",
                pair(best),
                agreeing(arrived, ["has", "have"]),
                self.step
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
