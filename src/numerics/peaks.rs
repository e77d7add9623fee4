//! Every local maximum of a function of one scale.

use super::falling_root;

/// The peaks of a function of `x > 0` between `lo` and `hi`, given its slope, which is positive at `lo`.
///
/// It follows slopes, because values can be too flat to locate a peak.
pub fn scan_for_peaks(slope: impl Fn(f64) -> f64, lo: f64, hi: f64) -> Vec<f64> {
    /// About a quarter in log x; no peak of an evidence is narrower.
    const RATIO: f64 = 1.28;
    let (mut x, mut rising, mut peaks) = (lo / RATIO, true, Vec::new());
    while x < hi.min(f64::MAX) && x > 0.0 {
        let next = (x * RATIO).max(x.next_up());
        let still_rising = slope(next) > 0.0;
        if rising && !still_rising {
            peaks.push(falling_root(&slope, x, next));
        }
        (x, rising) = (next, still_rising);
    }
    peaks
}
