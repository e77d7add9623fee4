//! The mathematics: pure functions, with no drawing and no browser.
//!
//! Equation numbers are those of Wipf, Palmer and Rao, *Perspectives on Sparse Bayesian Learning*.

pub mod coordinate;
pub mod design;
pub mod hyperprior;
pub mod kernel;
pub mod mixture;
pub mod noise;
pub mod normal_mean;
pub mod one_weight;
pub mod prediction;
pub mod prior;
pub mod regularised;
pub mod rvm;
pub mod sbl;
mod scale_mixture;
pub mod stop;
pub mod svm;
pub mod three_weights;
pub mod two_weights;
