//! Data to fit.

pub mod synthetic;
