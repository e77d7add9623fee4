//! Refusals, which the engine shares with `sparse-bayes`.

pub use sparse_bayes::Error;
pub use sparse_bayes::unstable::{check, positive};
