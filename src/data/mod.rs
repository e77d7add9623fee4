//! Data to fit.

pub mod bundled;
pub mod dataset;
pub mod friedman;
pub mod synthetic;
pub mod table;
