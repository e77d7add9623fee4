//! EM, MacKay's update and the sequential rule, from one start.

use sparse_bayes::Prior;

use crate::chapters::Readout;
use crate::chapters::shared::GAMMAS;
use crate::chapters::shared::wording::agreeing;
use crate::figure::{Axis, Dots, Figure, Label, Line, Point, Role, Symbol};
use crate::models::two_weights::race::{Rule, TINIEST};
use crate::models::two_weights::{Optimum, TwoWeights};
use crate::notation::{count, number, pair};

pub const LAST_STEP: usize = 1000;
/// A runner has arrived when its γs are right to the three digits shown. Zeros must be exact.
const ARRIVED: f64 = 1e-3;

/// An ink, a stroke's width and opacity, and the symbol at its head.
type Look = (Role, f64, f64, Symbol);

/// The paths share the ridge, so each is narrower than the one that it is painted over.
const LOOKS: [Look; 3] = [
    (Role::Compare, 7.0, 0.5, Symbol::Dot),
    (Role::Data, 2.5, 1.0, Symbol::Cross),
    (Role::Prior, 1.0, 1.0, Symbol::Ring),
];

struct Runner {
    name: &'static str,
    readout: (&'static str, &'static str),
    look: Look,
    path: Vec<[f64; 2]>,
    at: [f64; 2],
    /// Where one more step would take it.
    next: [f64; 2],
}

impl Runner {
    /// Returns the label for its head.
    fn draw(&self, figure: &mut Figure, path: Vec<Point>, words: &str) -> Label {
        let ((role, width, opacity, symbol), end) = (self.look, path.last().copied());
        let line = Line::guide(role, path).width(width).opacity(opacity);
        figure.add(line.named(self.name));
        let radius = if symbol == Symbol::Ring { 10.0 } else { 6.0 };
        figure.add(Dots::new(role, symbol, end).radius(radius).named(format!("{} now", self.name)));
        Label::new(role, words, end)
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
            (Rule::Em, "EM", ("em_gamma", "EM’s γ"), LOOKS[0]),
            (Rule::MacKay, "MacKay", ("mackay_gamma", "MacKay’s γ"), LOOKS[1]),
            (
                Rule::Sequential,
                "sequential",
                ("sequential_gamma", "the sequential rule’s γ"),
                LOOKS[2],
            ),
        ]
        .map(|(rule, name, readout, look)| {
            let mut path: Vec<[f64; 2]> = data.climb(prior, rule, start).take(step + 2).collect();
            let next = path.remove(step + 1);
            Runner { name, readout, look, at: path[step], next, path }
        });
        Self { step, runners }
    }

    /// Adds the paths to the map of the evidence.
    pub fn draw(&self, figure: &mut Figure) {
        for runner in &self.runners {
            let mut label = runner.draw(figure, runner.path.clone(), runner.name);
            // The peak is crowded, and only the sequential rule turns a corner of its own.
            label.anchors.extend(runner.path.get(1).filter(|_| runner.look == LOOKS[2]));
            figure.add(label.optional());
        }
    }

    /// Against the step: the γ that a runner has furthest from the peak, or else the smaller one.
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
        let mut figure =
            Figure::new("race", format!("Three climbers: {} at each step", GAMMAS[i]), x, y);
        if optimum.gamma().is_some() {
            figure.add(
                Line::guide(Role::Bound, [[0.0, best[i]], [LAST_STEP as f64, best[i]]])
                    .width(4.0)
                    .named("summit"),
            );
        }
        let mut standings = Vec::new();
        for runner in &self.runners {
            let standing = format!("{} {}", runner.name, shown(runner.at[i]));
            let mut label = runner.draw(
                &mut figure,
                runner
                    .path
                    .iter()
                    .enumerate()
                    .map(|(step, gamma)| [step as f64, gamma[i]])
                    .collect(),
                &standing.replace(' ', "\n"),
            );
            // Late in the race the heads crowd the frame's edge.
            let earlier = [self.step / 5, self.step / 25];
            label.anchors.extend(earlier.map(|step| [step as f64, runner.path[step][i]]));
            figure.add(label);
            standings.push(standing);
        }
        figure.add(Label::new(
            Role::Bound,
            "peak",
            [500.0, 1.0]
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
        self.runners.iter().map(|&Runner { readout: (name, label), look, at, .. }| Readout {
            text: format!("({}, {})", shown(at[0]), shown(at[1])),
            ..Readout::list(name, label, look.0, Some(at))
        })
    }

    /// A clause on how the runners fare on their way to `best`.
    pub fn standing(&self, best: [f64; 2], maxima: &[[f64; 2]]) -> String {
        let [em, mackay, sequential] = &self.runners;
        if let Some(&local) = maxima.iter().skip(1).find(|&&local| sequential.rests_at(local)) {
            return format!("the sequential rule is stuck on a local maximum, γ = {}", pair(local));
        }
        if let Some(i) = (0..2).find(|&i| best[i] > 0.0 && self.step > 0 && em.at[i] == 0.0) {
            return format!(
                "EM and MacKay cannot leave {} = 0, as they only rescale a γ",
                GAMMAS[i]
            );
        }
        for &local in maxima.iter().skip(1) {
            let stuck = match [em, mackay].map(|runner| runner.rests_at(local)) {
                [true, true] => "EM and MacKay",
                [true, false] => em.name,
                [false, true] => mackay.name,
                [false, false] => continue,
            };
            return format!("{stuck} stopped on a local maximum, γ = {}", pair(local));
        }
        let Some(i) = best.iter().rposition(|&gamma| gamma == 0.0) else {
            let arrived = self.runners.iter().filter(|runner| runner.rests_at(best)).count();
            let verb = agreeing(arrived, ["has", "have"]);
            return format!("{arrived} of the 3 rules {verb} reached it");
        };
        match sequential.path.iter().rposition(|gamma| gamma[i] != 0.0) {
            None => format!("{} starts at exactly 0", GAMMAS[i]),
            Some(last) if last < self.step => {
                let only = if mackay.at[i] > 0.0 { "only " } else { "" };
                format!("{only}the sequential rule gets {} to 0, at step {}", GAMMAS[i], last + 1)
            }
            Some(_) => format!("the race to {} = 0 is still on", GAMMAS[i]),
        }
    }
}

fn shown(gamma: f64) -> String {
    if gamma == TINIEST { format!("<{}", number(TINIEST)) } else { number(gamma) }
}
