//! The engine of Sparsity Lab, an interactive teaching visualizer for sparse Bayesian learning.
//!
//! The models follow Wipf, Palmer and Rao, *Perspectives on Sparse Bayesian Learning*, and use its
//! symbols and equation numbers. Logarithms are natural.
//!
//! - [`Prior`]: the sparse prior and the Gaussian bounds whose envelope it is.
//! - [`TwoWeights`]: the evidence, the posterior and the global best `γ` for two weights.
//! - [`Sbl`]: the learner for any [`Design`], by EM, MacKay's rule or sequential moves.
//! - [`RvmRegression`], [`RvmClassifier`], [`VariationalRvm`]: relevance vector machines.
//! - [`Svm`]: support vector machines on a [`KernelMatrix`].
//! - [`Table`], [`Dataset`], [`Fit`]: from a file to a [`FittedModel`], with any of these machines.
//! - [`figure_svg`]: any chapter's figures, as the page draws them.

mod cache;
mod chapters;
mod controls;
mod data;
mod error;
mod export;
mod figure;
mod fit;
mod jobs;
mod lesson;
mod models;
mod notation;
mod numerics;
// Most of what a session offers is for the page. The wasm32 lint run finds what is truly dead there.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod session;
#[cfg(test)]
mod strategies;
#[doc(hidden)]
pub mod unstable;
#[cfg(target_arch = "wasm32")]
mod web;

pub use data::dataset::{Dataset, Task};
pub use data::table::Table;
pub use error::Error;
pub use export::figure_svg;
pub use fit::{Basis, Estimate, Fit, FitOptions, FittedModel, Limits, Machine, Model};
pub use models::design::Design;
pub use models::kernel::KernelMatrix;
pub use models::prediction::Prediction;
pub use models::prior::Prior;
pub use models::rvm::{RvmClassifier, RvmModel, RvmRegression, VariationalOptions, VariationalRvm};
pub use models::sbl::{Method, Move, MoveKind, Noise, Sbl, SblOptions};
pub use models::stop::Stop;
pub use models::svm::Svm;
pub use models::two_weights::{Optimum, Posterior, TwoWeights};
