//! Relevance vector machines: sparse Bayesian learning made dependable on real data.

mod classifier;
mod laplace;
mod logistic;
mod model;
mod progress;
mod regression;
mod shortlist;
#[cfg(test)]
mod tests;
mod variational;
mod widening;

pub use classifier::RvmClassifier;
pub use model::{RvmModel, SavedPosterior};
pub use regression::RvmRegression;
pub use variational::{VariationalOptions, VariationalRvm};
