//! The engine of Sparsity Lab, an interactive teaching visualizer for sparse Bayesian learning.
//!
//! The models follow Wipf, Palmer and Rao, *Perspectives on Sparse Bayesian Learning*, and use its
//! symbols and equation numbers. Logarithms are natural.
//!
//! - [`TwoWeights`]: the evidence, the posterior and the global best `γ` for two weights.
//! - [`figure_svg`]: any chapter's figures, as the page draws them.
//!
//! The learners, and the route from a table to a prediction, are in [`sparse_bayes`], which is under the MIT licence alone.

mod cache;
mod chapters;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod contents;
mod controls;
mod data;
mod error;
mod export;
mod figure;
#[cfg(any(test, target_arch = "wasm32"))]
mod homework;
mod jobs;
mod lesson;
mod models;
mod notation;
mod numerics;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod open_chapter;
// Most of what a session offers is for the page. The wasm32 lint run finds what is truly dead there.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
mod session;
#[cfg(test)]
mod strategies;
#[doc(hidden)]
pub mod unstable;
#[cfg(target_arch = "wasm32")]
mod web;

pub use error::Error;
pub use export::figure_svg;
pub use models::two_weights::{Optimum, Posterior, TwoWeights};

/// The manual's Rust examples, as tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../docs/fitting.md"), include_str!("../docs/learner.md"))]
struct Manual;
