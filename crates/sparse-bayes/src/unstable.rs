//! Internals that `sparsity-lab` shares. Like the hidden methods, they may change in any version.

pub use crate::data::synthetic;
pub use crate::data::table::coding::{Coding, Prepared};
pub use crate::data::table::encoding::text_of;
pub use crate::data::table::roles::{Choices, Plan, Role, Surface};
pub use crate::data::table::{table_text, writer};
pub use crate::error::{check, positive};
pub use crate::fit::{Predictions, Predictor, Standing};
pub use crate::models::coordinate::Coordinate;
pub use crate::models::kernel::gaussian;
pub use crate::wording::{count, cut};

pub mod numerics {
    pub use crate::numerics::{
        LN_TAU, add_scaled, argmax, bells, combine, dot, falling_cubic_roots, falling_root,
        linspace, mean_and_sd, sigmoid,
    };
}

pub mod lanes {
    pub use crate::numerics::lanes::{load, total, vectorised};
}
