//! Relevance vector machines: sparse Bayesian learning made dependable on real data.

mod ascent;
mod classifier;
mod laplace;
mod logistic;
mod model;
mod progress;
mod regression;
mod shortlist;
mod summit;
#[cfg(test)]
mod tests;
mod thinning;
mod variational;
mod widening;

pub use classifier::RvmClassifier;
pub use model::{RvmModel, SavedPosterior};
pub use regression::RvmRegression;
pub use variational::{VariationalOptions, VariationalRvm};
