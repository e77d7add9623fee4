//! The samples and the basis of bumps that `risk` and `laplace` share.

pub mod samples;
pub mod scene;

/// Finer than a hand can drag, and short in a link.
pub fn thousandths(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}
