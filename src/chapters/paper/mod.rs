//! Controls and figures that the chapters on Wipf, Palmer and Rao's paper share.

mod contours;
mod envelope;
mod hyper;
mod plane;
mod scene;
mod shading;
#[cfg(test)]
mod tests;
mod variances;
mod verdict;

pub use envelope::Envelope;
pub use hyper::Hyper;
pub use plane::Plane;
pub use scene::Scene;
pub use variances::Variances;
pub use verdict::{best_gamma_readout, sparsity_verdict};

/// The two weights' names.
pub const WEIGHTS: [&str; 2] = ["w₁", "w₂"];
pub const GAMMAS: [&str; 2] = ["γ₁", "γ₂"];
