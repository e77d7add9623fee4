//! Homework: a student's work as it goes, the file that they hand in, and the marking of a class's files.

mod hand_in;
#[cfg(test)]
mod key_tests;
mod keys;
mod marking;
mod marks;
mod restart;
#[cfg(test)]
mod tests;
mod variants;
mod work;
#[cfg(test)]
mod work_tests;

pub use hand_in::Attempt;
pub use marking::Marking;
#[cfg(any(test, target_arch = "wasm32"))]
pub use {keys::KeyText, marking::PickedFile, marks::Marks};
