//! A guess at how much of a fit is done.

/// The weight of the latest step in the running level, so that one small gain is not the end.
const SMOOTHING: f64 = 0.05;
/// The most that is claimed before the fit has stopped.
const ALMOST: f64 = 0.99;

/// Gains fall roughly geometrically, so progress is how far their logarithm has come.
#[derive(Debug, Clone, Default)]
pub struct Progress {
    /// The first and the smoothed log gain, above that at which the fit stops.
    levels: Option<(f64, f64)>,
    done: f64,
}

impl Progress {
    pub fn record(&mut self, gain: f64, min_gain: f64) {
        let height = (gain / min_gain).max(1.0).ln();
        let (first, level) = self.levels.get_or_insert((height.max(1.0), height.max(1.0)));
        *level += SMOOTHING * (height - *level);
        self.done = self.done.max(1.0 - *level / *first).min(ALMOST);
    }

    pub fn done(&self) -> f64 {
        self.done
    }
}
