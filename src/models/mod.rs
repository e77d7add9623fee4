//! The mathematics: pure functions, with no drawing and no browser.
//!
//! Equation numbers are those of Wipf, Palmer and Rao, *Perspectives on Sparse Bayesian Learning*.

pub mod coordinate;
pub mod noise;
pub mod one_weight;
pub mod prior;
mod scale_mixture;
pub mod two_weights;
