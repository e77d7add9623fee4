#![doc = include_str!("../README.md")]

mod dataset;
mod error;
mod fit;
mod learners;
mod numerics;
#[cfg(test)]
mod strategies;
mod table;
mod text;
#[doc(hidden)]
pub mod unstable;
mod wording;

pub use dataset::{Dataset, Task};
pub use error::Error;
pub use fit::{Basis, Estimate, Fit, FitOptions, FittedModel, Limits, Machine, Model};
pub use learners::design::Design;
pub use learners::kernel::KernelMatrix;
pub use learners::prediction::Prediction;
pub use learners::prior::Prior;
pub use learners::rvm::{
    RvmClassifier, RvmModel, RvmRegression, VariationalOptions, VariationalRvm,
};
pub use learners::sbl::{Method, Move, MoveKind, Noise, Sbl, SblOptions};
pub use learners::stop::Stop;
pub use learners::svm::Svm;
pub use table::Table;
