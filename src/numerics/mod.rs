//! Numerical tools that know nothing of the models.

mod histogram;
mod jumps;
mod peaks;
mod refinement;

pub use histogram::staircase;
pub use jumps::{runs_between_jumps, split_at_jumps};
pub use peaks::scan_for_peaks;
pub use refinement::Refinement;
pub use sparse_bayes::unstable::lanes;
pub use sparse_bayes::unstable::numerics::*;

/// The standard normal quantile that leaves 2.5% in each tail.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// `count` values in geometric progression between two positive ends.
pub fn geomspace(from: f64, to: f64, count: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
    linspace(from.ln(), to.ln(), count).map(f64::exp)
}

/// The steps of a long iteration that are worth a frame: each up to `dense`, then one in every tenth more.
pub fn milestones(dense: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0_usize), move |&step| {
        step.checked_add(if step < dense { 1 } else { 1 + step / 10 })
    })
}
