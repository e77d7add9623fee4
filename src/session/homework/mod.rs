//! Homework: a student's work as it goes, the file that they hand in, and the marking of a class's files.

mod hand_in;
mod marking;
mod marks;
#[cfg(test)]
mod tests;
mod work;

pub use marking::Marking;
#[cfg(any(test, target_arch = "wasm32"))]
pub use marks::Marks;
