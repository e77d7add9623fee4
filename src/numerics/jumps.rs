//! Curves that may jump.

/// A change between two samples that is worth a closer look.
const SUSPECT: f64 = 0.4;
/// One that stays this large, however close the samples, is a jump.
const JUMP: f64 = 0.05;
/// Narrows a step of the sampling to a ten-millionth of itself.
const HALVINGS: usize = 24;

/// Samples a curve at `places`, as runs with a jump between one and the next. Both sides of each
/// jump are added, and places without a sample are skipped.
pub fn runs_between_jumps<T: Copy>(
    places: impl Iterator<Item = f64>,
    sample: impl Fn(f64) -> Option<T>,
    distance: impl Fn(&T, &T) -> f64,
) -> Vec<Vec<(f64, T)>> {
    // Always keeping the half with the larger change closes in on a jump, or shows there is none.
    let jump = |mut lo: (f64, T), mut hi: (f64, T)| {
        for halving in 0..HALVINGS {
            if distance(&lo.1, &hi.1) < if halving == 0 { SUSPECT } else { JUMP } {
                return None;
            }
            let place = lo.0.midpoint(hi.0);
            let middle = (place, sample(place)?);
            if distance(&middle.1, &lo.1) > distance(&middle.1, &hi.1) {
                hi = middle
            } else {
                lo = middle
            }
        }
        Some([lo, hi])
    };
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    for next in places.filter_map(|place| Some((place, sample(place)?))) {
        if let Some([before, after]) = run.last().and_then(|&last| jump(last, next)) {
            run.push(before);
            runs.push(std::mem::replace(&mut run, vec![after]));
        }
        run.push(next);
    }
    runs.extend((!run.is_empty()).then_some(run));
    runs
}

/// [`runs_between_jumps`] for a function whose values are of order 1, or NaN where it has none.
pub fn split_at_jumps(f: impl Fn(f64) -> f64, xs: impl Iterator<Item = f64>) -> Vec<Vec<[f64; 2]>> {
    let runs = runs_between_jumps(xs, |x| Some(f(x)).filter(|y| !y.is_nan()), |y, z| (y - z).abs());
    runs.into_iter().map(|run| run.into_iter().map(Into::into).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::linspace;

    #[test]
    fn a_jump_splits_a_curve_and_a_steep_rise_does_not() {
        let runs = split_at_jumps(|x| f64::from(x > 0.31), linspace(0.0, 1.0, 5));
        assert!(runs.len() == 2 && (runs[1][0][0] - 0.31).abs() < 1e-7);
        assert_eq!(split_at_jumps(|x| (1e3 * (x - 0.31)).tanh(), linspace(0.0, 1.0, 5)).len(), 1);
    }
}
