//! Data to fit.

pub mod dataset;
pub mod synthetic;
pub mod table;
