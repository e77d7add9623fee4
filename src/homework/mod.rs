//! Marking a class's hand-ins. [`crate::session`] records the work, and writes the files.

#[cfg(test)]
mod engine_tests;
#[cfg(test)]
mod key_tests;
mod keys;
mod marking;
mod results;
#[cfg(test)]
mod tests;

pub use keys::KeyText;
pub use marking::{Marking, PickedFile};
pub use results::ClassResults;
