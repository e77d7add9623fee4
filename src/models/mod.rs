//! The small models that the chapters show: pure functions, with no drawing and no browser.
//!
//! Equation numbers are those of Wipf, Palmer and Rao, *Perspectives on Sparse Bayesian Learning*.

pub mod mixture;
pub mod noise;
pub mod normal_mean;
pub mod one_weight;
pub mod regularised;
mod scale_mixture;
pub mod two_weights;

// What they and the chapters take from `sparse-bayes`.

pub mod coordinate {
    pub use sparse_bayes::unstable::Coordinate;
}

pub mod design {
    pub use sparse_bayes::Design;
}

pub mod kernel {
    pub use sparse_bayes::KernelMatrix;
    pub use sparse_bayes::unstable::gaussian;
}

pub mod prior {
    pub use sparse_bayes::Prior;
}
