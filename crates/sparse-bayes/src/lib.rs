#![doc = include_str!("../README.md")]

mod data;
mod error;
mod fit;
mod models;
mod numerics;
#[cfg(test)]
mod strategies;
#[doc(hidden)]
pub mod unstable;
mod wording;

pub use data::dataset::{Dataset, Task};
pub use data::table::Table;
pub use error::Error;
pub use fit::{Basis, Estimate, Fit, FitOptions, FittedModel, Limits, Machine, Model};
pub use models::design::Design;
pub use models::kernel::KernelMatrix;
pub use models::prediction::Prediction;
pub use models::prior::Prior;
pub use models::rvm::{RvmClassifier, RvmModel, RvmRegression, VariationalOptions, VariationalRvm};
pub use models::sbl::{Method, Move, MoveKind, Noise, Sbl, SblOptions};
pub use models::stop::Stop;
pub use models::svm::Svm;
