//! Which points matter, in a sentence.

use sparse_bayes::Stop;

use super::fitting::{Curve, FitSummary, Fitting};
use crate::chapters::Verdict;
use crate::chapters::shared::curves::Scene;
use crate::models::regularised::Loss;
use crate::notation::{count, number, percent_from_log};
use crate::numerics::argmax;

/// The penalties that a fit to clean data is held against.
const RIVALS: [f64; 6] = [0.0, 0.01, 0.1, 1.0, 10.0, 100.0];
/// An error within this factor of the best rival's is as good.
const AS_GOOD: f64 = 1.2;

pub fn verdict(job: &Fitting, summary: &FitSummary) -> Verdict {
    let FitSummary { fitted, residuals, marked, matter, moved, error, .. } = summary;
    let (all, lambda) = (job.points.len(), job.lambda);
    if fitted.stop != Stop::Converged {
        let rest =
            format!(": λ = {} is too small for it, and this is as far as it got.", number(lambda));
        return Verdict::new("The solver ran out of steps", rest);
    }
    match &fitted.curve {
        Curve::Weights(_, weights) if lambda == 0.0 && fitted.is_underdetermined => {
            let this = match summary.interpolates() {
                true => "passes through every point",
                false => "has the smallest weights",
            };
            return Verdict::new(
                format!("The points cannot settle {} weights", weights.len()),
                format!(
                    ": with fewer distinct x and λ = 0, endlessly many curves tie. This one {this}."
                ),
            );
        }
        Curve::Spline(spline) if spline.knots() < all => {
            return Verdict::new(
                format!("All {all} points matter, at only {} knots", spline.knots()),
                ": those that repeat an x act as their mean, with their combined weight.",
            );
        }
        Curve::Spline(_) if lambda == 0.0 => {
            return Verdict::new(
                format!("All {all} points dictate the fit"),
                ": at λ = 0 bending is free, so the spline passes through every one.",
            );
        }
        _ => {}
    }
    let drag = match (job.points[job.chosen] == job.home, &fitted.before) {
        (true, _) if job.scene == Scene::Clean && job.loss != Loss::Square => {
            format!(" The fit is {} rms from the true curve.", number(*error))
        }
        (true, _) => String::new(),
        (false, None) => " Your drag has moved the fit by exactly 0.".into(),
        (false, Some(_)) => format!(" Your drag has moved the fit by {}.", number(*moved)),
    };
    let (lead, rest) = match job.loss {
        Loss::Tube { .. } if *matter == 0 => {
            ("No point matters".into(), "the tube holds them all, so the fit lies flat".into())
        }
        Loss::Tube { .. } if *matter == all => {
            (format!("All {all} points matter"), "none lies inside the tube".into())
        }
        Loss::Tube { .. } => (
            format!("Only {matter} of the {all} points matter"),
            format!("the tube holds {}, with no pull at all", count(all - matter, "other")),
        ),
        Loss::Huber { .. } if !marked.is_empty() => (
            format!("All {all} points matter, {} at a capped pull", marked.len()),
            "beyond δ, going further adds nothing".into(),
        ),
        _ if summary.interpolates() => {
            (format!("All {all} points dictate the fit"), "it passes through every one".into())
        }
        Loss::Square if job.scene == Scene::Clean => smoothness(job, summary),
        _ => {
            let squares = residuals.iter().map(|u| u * u);
            let share = squares.clone().fold(0.0, f64::max) / squares.sum::<f64>();
            (
                format!("All {all} points matter, the far ones most"),
                format!("the farthest alone is {} of the loss", percent_from_log(share.ln())),
            )
        }
    };
    Verdict::new(lead, format!(": {rest}.{drag}"))
}

/// Judges λ by whether a larger or a smaller one would come nearer the true curve.
fn smoothness(job: &Fitting, FitSummary { residuals, error, .. }: &FitSummary) -> (String, String) {
    let rivals = RIVALS.into_iter().filter_map(|lambda| Some((lambda, job.error_at(lambda)?)));
    let better = argmax(rivals, |rival| -rival.1).filter(|rival| AS_GOOD * rival.1 < *error);
    let misfit = (residuals.iter().map(|u| u * u).sum::<f64>() / residuals.len() as f64).sqrt();
    let gaps = format!(
        "it is {} rms from the points and {} from the true curve",
        number(misfit),
        number(*error)
    );
    let Some((lambda, least)) = better else {
        let lead = match job.lambda {
            0.0 => "A penalty would do little for this fit",
            _ => "The fit has about the right λ",
        };
        return (lead.into(), gaps);
    };
    let lead = if job.lambda < lambda { "The fit is too wiggly" } else { "The fit is too flat" };
    // Least squares shows no λ.
    let rival = if job.lambda == 0.0 { "a penalty λ" } else { "λ" };
    (lead.into(), format!("{gaps}, where {rival} = {} gets {}", number(lambda), number(least)))
}
