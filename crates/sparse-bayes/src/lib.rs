#![doc = include_str!("../README.md")]
// Without the reader, nothing makes notes or codings, though saved models still hold them.
#![cfg_attr(not(feature = "table"), allow(dead_code, unused_imports))]

mod dataset;
mod error;
mod fit;
mod learners;
mod notes;
mod numerics;
mod predictor;
mod spelling;
#[cfg(test)]
mod strategies;
#[cfg(feature = "table")]
mod table;
mod text;
#[doc(hidden)]
pub mod unstable;
mod wording;

#[cfg(feature = "table")]
pub use dataset::from_table::{Choices, ColumnRef};
pub use dataset::{ColumnRole, Dataset, Task};
pub use error::{Counted, Error};
pub use fit::{Basis, Fit, FitOptions, FitStatus, Limits, Model, Start};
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
pub use notes::{Note, NoteKind, Remedy, TableError, TableErrorKind};
#[cfg(feature = "table")]
pub use predictor::Predictions;
pub use predictor::{Estimate, FittedModel, Machine};
pub use spelling::{DateOrder, DecimalMark};
#[cfg(feature = "table")]
pub use table::{ReadOptions, Table};
