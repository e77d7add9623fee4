//! Which points matter, in a sentence.

use super::fitting::{Curve, Fitting, Portrait};
use crate::Stop;
use crate::chapters::Verdict;
use crate::models::regularised::Loss;
use crate::notation::{count, number, percent};

pub fn verdict(job: &Fitting, portrait: &Portrait) -> Verdict {
    let Portrait { fitted, residuals, marked, matter, moved, .. } = portrait;
    let (all, lambda) = (job.points.len(), job.lambda);
    if fitted.stop != Stop::Converged {
        let rest =
            format!(": λ = {} is too small for it, and this is as far as it got.", number(lambda));
        return Verdict::new("The solver ran out of steps", rest);
    }
    match &fitted.curve {
        Curve::Weights(_, weights) if lambda == 0.0 && fitted.is_underdetermined => {
            return Verdict::new(
                format!("The points cannot settle {} weights", weights.len()),
                ": with fewer distinct x than that and λ = 0, endlessly many curves tie. This one has small weights.",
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
        _ if residuals.iter().all(|u| u.abs() < 1e-6) => {
            (format!("All {all} points dictate the fit"), "it passes through every one".into())
        }
        _ => {
            let squares = residuals.iter().map(|u| u * u);
            let share = squares.clone().fold(0.0, f64::max) / squares.sum::<f64>();
            (
                format!("All {all} points matter, the far ones most"),
                format!("the farthest alone is {} of the loss", percent(share.ln())),
            )
        }
    };
    Verdict::new(lead, format!(": {rest}.{drag}"))
}
