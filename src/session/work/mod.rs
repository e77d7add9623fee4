//! A student's work on homework as it goes, and the file that they hand in.

mod hand_in;
mod recording;
mod restart;
#[cfg(test)]
pub mod student;
#[cfg(test)]
mod tests;
mod variants;

pub use hand_in::Attempt;
#[cfg(any(test, target_arch = "wasm32"))]
pub use hand_in::{HandIn, LONGEST_NAME};
