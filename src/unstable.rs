//! Models that the reference tests reach from outside the crate. No promise covers them.

pub use crate::models::mixture;
pub use crate::models::normal_mean;
pub use crate::models::regularised;
