//! Finding things: the cards of the contents page, and the search.

mod cards;
mod index;
mod passage;
mod ranking;
mod tool;
mod words;

#[cfg(any(test, target_arch = "wasm32"))]
pub use cards::cards;
pub use index::Kind;
pub use passage::Piece;
pub use ranking::{Answer, search};
pub use tool::Tool;
