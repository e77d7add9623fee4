//! Models that the reference tests reach from outside the crate. No promise covers them.

pub use crate::models::regularised;
