//! Root finding.

/// Enough for bisection alone to exhaust a double from any bracket.
const MAX_STEPS: usize = 200;
/// A bracket this narrow, relative to its ends, holds only rounding error.
const RESOLUTION: f64 = 4.0 * f64::EPSILON;

/// The point where `f` falls through zero, given `0 < lo ≤ hi` and `f(lo) > 0 ≥ f(hi)`.
///
/// Bisects geometrically while the ends differ in scale, then uses the Illinois variant of
/// false position. It keeps the bracket, so it also converges onto a jump.
pub fn falling_root(f: impl Fn(f64) -> f64, mut lo: f64, mut hi: f64) -> f64 {
    let (mut above, mut below) = (f(lo), f(hi));
    let mut last_moved_lo = None;
    for _ in 0..MAX_STEPS {
        if below == 0.0 || hi - lo <= RESOLUTION * hi {
            break;
        }
        let secant = lo + (hi - lo) * (above / (above - below));
        let x = if hi < 2.0 * lo && secant.is_finite() {
            // Staying off the ends lets the far end close in once the near one has converged.
            let margin = 0.5 * RESOLUTION * hi;
            secant.max(lo + margin).min(hi - margin)
        } else {
            lo.sqrt() * hi.sqrt()
        };
        let value = f(x);
        let moved_lo = value > 0.0;
        let damping = if last_moved_lo == Some(moved_lo) { 0.5 } else { 1.0 };
        if moved_lo {
            (lo, above, below) = (x, value, below * damping);
        } else {
            (hi, below, above) = (x, value, above * damping);
        }
        last_moved_lo = Some(moved_lo);
    }
    hi
}

/// The lowest and highest points where `c₃x³ + c₂x² + c₁x + c₀` falls through zero, given that
/// `c₃ < 0` and that all its positive roots lie between `lo > 0` and `hi`.
///
/// Cardano's formula cancels when roots differ in scale, so this brackets by the turning points.
pub fn falling_cubic_roots([c3, c2, c1, c0]: [f64; 4], lo: f64, hi: f64) -> [f64; 2] {
    // Divided by x, which keeps its sign and delays overflow.
    let cubic = |x: f64| (c3 * x + c2) * x + c1 + c0 / x;
    match quadratic_roots(3.0 * c3, 2.0 * c2, c1) {
        Some([dip, crest]) if dip > lo && cubic(dip) < 0.0 && cubic(crest) > 0.0 => {
            [falling_root(cubic, lo, dip), falling_root(cubic, crest, hi)]
        }
        _ => [falling_root(cubic, lo, hi); 2],
    }
}

/// The distinct real roots of `a x² + b x + c` in rising order, without cancellation.
pub fn quadratic_roots(a: f64, b: f64, c: f64) -> Option<[f64; 2]> {
    let discriminant = b * b - 4.0 * a * c;
    (discriminant > 0.0).then(|| {
        let q = -0.5 * (b + discriminant.sqrt().copysign(b));
        let (one, other) = (q / a, c / q);
        [one.min(other), one.max(other)]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_root_to_full_precision_across_two_hundred_decades() {
        let root = falling_root(|x| 2e-60 - x * x, 1e-100, 1e100);
        assert!((root / 2e-60_f64.sqrt() - 1.0).abs() < 1e-15);
    }

    #[test]
    fn converges_onto_a_jump() {
        let root = falling_root(|x| if x < 3.0 { 1.0 } else { -1e-3 }, 1.0, 10.0);
        assert!((root - 3.0).abs() < 1e-12, "{root}");
    }

    #[test]
    fn the_small_quadratic_root_does_not_cancel() {
        assert_eq!(quadratic_roots(1.0, -1e20, 1.0), Some([1e-20, 1e20]));
    }
}
