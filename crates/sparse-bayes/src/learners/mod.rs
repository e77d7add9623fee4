//! The learners, and what they are made of.
//!
//! Equation numbers are those of Wipf, Palmer and Rao, *Perspectives on Sparse Bayesian Learning*.

pub mod coordinate;
pub mod design;
pub mod kernel;
pub mod prediction;
pub mod prior;
pub mod rvm;
pub mod sbl;
pub mod stop;
pub mod svm;
