//! A line has two weights, so Laplace's Gaussian can be held against the exact posterior.

use super::line_figures;
use crate::cache::Cache;
use crate::chapters::{Readout, Verdict, View};
use crate::figure::{Point, Role};
use crate::models::regularised::{
    Approximation, Basis, Chain, LineDraws, Loss, Problem, Quadrature,
};
use crate::notation::{count, nats, number};

/// The place of the point that can be dragged.
pub const OUTLIER: usize = 10;
pub const SLOPE: [f64; 2] = [0.0, 1.0];
/// Over the sliders' ranges, this gives the slope's sd to 0.3% and the log evidence to 0.004.
const NODES: usize = 121;
const REACH: f64 = 7.0;

pub struct LineScene {
    pub points: [Point; 12],
    pub loss: Loss,
    pub kappa: f64,
    pub lambda: f64,
    pub steps: usize,
    pub seed: u64,
    pub cache: Cache,
}

/// One posterior, three ways.
pub struct Posterior {
    pub problem: Problem,
    pub mode: Point,
    pub exact: Quadrature,
    pub laplace: Option<Approximation>,
    pub chain: Option<Chain>,
    /// The points whose residuals give the peak its curvature, or its kinks.
    pub shaping: Vec<usize>,
}

impl LineScene {
    fn posterior(&self) -> Posterior {
        let problem = Problem::new(&Basis::Line, &self.points, self.loss, self.kappa, self.lambda);
        // Only λ = 0 is refused, and the control does not admit it.
        let fit = problem.minimise().ok();
        let mode = fit.as_ref().map_or([0.0; 2], |fit| [fit.weights[0], fit.weights[1]]);
        let shapes = |&(i, u): &(usize, f64)| match (self.loss, &fit) {
            (Loss::Tube { .. }, Some(fit)) => fit.pulls[i] != 0.0 && fit.pulls[i].abs() < 1.0,
            _ => self.loss.firm_curvature(u) > 0.0,
        };
        // A drag does not change the random numbers.
        let draws = self
            .cache
            .get_or_make((self.steps, self.seed), || LineDraws::new(self.steps, self.seed));
        Posterior {
            shaping: problem.residuals(&mode).enumerate().filter(shapes).map(|(i, _)| i).collect(),
            exact: Quadrature::new(&problem, mode, NODES, REACH),
            laplace: problem.laplace(&mode),
            chain: problem.sample_line(mode, &draws),
            problem,
            mode,
        }
    }

    pub fn view(&self) -> View {
        let posterior = self.posterior();
        let figures = vec![
            line_figures::fit(self, &posterior),
            line_figures::slope(&posterior),
            line_figures::plane(self, &posterior),
        ];
        View::new(self.verdict(&posterior), figures, readouts(&posterior))
    }

    fn verdict(&self, Posterior { exact, laplace, shaping, .. }: &Posterior) -> Verdict {
        let truth = number(exact.sd[1]);
        let Some(sd) = laplace.as_ref().map(|laplace| laplace.sd_along(&SLOPE)) else {
            let (lead, why) = match self.loss {
                Loss::Tube { .. } => {
                    ("The tube has no Gaussian", ": straight pieces and kinks give no curvature")
                }
                _ => ("The Hessian is singular", ", since no residual lies where the loss curves"),
            };
            return Verdict::new(
                lead,
                format!("{why}. Sampling still works; the slope’s exact sd is {truth}."),
            );
        };
        if self.loss == Loss::Square {
            let rest =
                format!(": the risk is quadratic, so nothing is lost. The slope’s sd is {truth}.");
            return Verdict::new("For squares the Gaussian is exact", rest);
        }
        let excess = 100.0 * (sd / exact.sd[1] - 1.0);
        let lead = match excess {
            1.0.. => format!("The Gaussian is {}% too wide", excess.round()),
            ..=-1.0 => format!("The Gaussian is {}% too narrow", -excess.round()),
            _ => "The Gaussian’s width is right to 1%".into(),
        };
        let felt = match shaping.len() == self.points.len() {
            true => "Every residual lies".into(),
            false => format!("It feels only the {}", count(shaping.len(), "residual")),
        };
        let rest = format!(
            ": the slope’s sd is {}, against the exact {truth}. {felt} where the loss curves.",
            number(sd)
        );
        Verdict::new(lead, rest)
    }
}

fn readouts(Posterior { exact, laplace, chain, .. }: &Posterior) -> Vec<Readout> {
    const SINGULAR: &str = "the Hessian is singular";
    let (sd, log_evidence) = (laplace.as_ref())
        .map_or((f64::NAN, f64::NAN), |laplace| (laplace.sd_along(&SLOPE), laplace.log_evidence));
    let (sampled, acceptance) = chain
        .as_ref()
        .map_or((f64::NAN, f64::NAN), |chain| (chain.along(&SLOPE).1, chain.acceptance));
    let by_laplace = if laplace.is_some() { nats(log_evidence) } else { "none".into() };
    vec![
        Readout::number("exact_sd", "slope’s sd, exact", Role::Prior, exact.sd[1]),
        Readout::number("laplace_sd", "by Laplace", Role::Bound, sd).because(SINGULAR),
        Readout::number("metropolis_sd", "by Metropolis", Role::Data, sampled).because(SINGULAR),
        Readout::number("acceptance", "share of steps accepted", Role::Data, acceptance)
            .because(SINGULAR),
        Readout::log("log_evidence", "log evidence, exact", Role::Prior, exact.log_evidence),
        Readout::log("laplace_log_evidence", "by Laplace", Role::Bound, log_evidence)
            .because(SINGULAR),
        Readout::number("width_ratio", "", Role::Bound, sd / exact.sd[1]),
        Readout::term("account", format!("{} (Laplace: {by_laplace})", nats(exact.log_evidence))),
    ]
}
