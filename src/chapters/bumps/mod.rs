//! The samples and the basis of bumps that `risk` and `laplace` share.

pub mod samples;
pub mod scene;
