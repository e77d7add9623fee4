//! The data that the chapters fit.

pub mod bundled;
pub mod friedman;

pub use sparse_bayes::unstable::synthetic;
