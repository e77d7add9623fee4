//! The shape of the best Gaussian, in words.

use super::WEIGHTS;
use crate::chapters::Verdict;
use crate::notation::number;

/// By the number of axes along which the Gaussian is thin.
const SHAPES: [&str; 4] = ["ball", "pancake", "needle", "point"];
/// While b > 0, a Gaussian looks thin where it is under a third of its length, or where its γ is
/// lost beside the noise. These choose words only: a dropped bump always has an exact zero.
const THIN_SHARE: f64 = 1.0 / 9.0;
const THIN_GAMMA: f64 = 0.25;

/// `(24, 0, 1.5)`
pub fn triple(values: [f64; 3]) -> String {
    format!("({})", values.map(number).join(", "))
}

/// The best Gaussian's label.
pub fn shape(gamma: [f64; 3], b: f64) -> String {
    match thin_axes(gamma, b).len() {
        thin @ 1.. if b > 0.0 => format!("almost a {}", SHAPES[thin]),
        thin => SHAPES[thin].into(),
    }
}

fn thin_axes(gamma: [f64; 3], b: f64) -> Vec<usize> {
    let widest = gamma.into_iter().fold(0.0, f64::max);
    let limit = if b > 0.0 { THIN_GAMMA.max(THIN_SHARE * widest) } else { 0.0 };
    (0..3).filter(|&i| gamma[i] <= limit).collect()
}

pub fn verdict(best_gamma: Option<[f64; 3]>, b: f64) -> Verdict {
    let Some(gamma) = best_gamma else {
        return Verdict::new(
            "The evidence is unbounded",
            ": with a > 0 and b = 0 it grows without limit as any γ falls to 0, so no Gaussian is best.",
        );
    };
    let thin = thin_axes(gamma, b);
    let rest = match thin[..] {
        _ if b > 0.0 => {
            format!(", with γ = {}: while b > 0 it drops no bump exactly.", triple(gamma))
        }
        [] => ": the data need all three bumps, so it has room in every direction.".into(),
        [i] => {
            format!(
                ": it lies in the sheet {} = 0, so it drops bump {} exactly.",
                WEIGHTS[i],
                i + 1
            )
        }
        [i, j] => format!(
            ": it lies along {}, where two sheets cross, so it drops bumps {} and {} exactly.",
            WEIGHTS[3 - i - j],
            i + 1,
            j + 1
        ),
        _ => ": the data look like noise, so it drops all three bumps exactly.".into(),
    };
    let almost = if b > 0.0 && !thin.is_empty() { "almost " } else { "" };
    Verdict::new(format!("The best Gaussian is {almost}a {}", SHAPES[thin.len()]), rest)
}
