//! What the command and the reference tests reach from outside the crate. No promise covers it.

pub use crate::export::figure_document;
pub use crate::lesson::{Fault, check_lesson, lesson_text};

pub use crate::models::mixture;
pub use crate::models::normal_mean;
pub use crate::models::regularised;
