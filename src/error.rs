//! Why the engine refuses a link, or cannot draw it.

/// A refusal. Its message names the cause.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings in a link are not valid.
    #[error("{0}")]
    Link(String),
    /// The table that a figure shows cannot be fitted.
    #[error("{0}")]
    Table(String),
    /// The canvas or the SVG writer failed.
    #[error("could not draw: {0}")]
    Draw(String),
    /// A fault of the program rather than of its input.
    #[error("internal error: {0}")]
    Internal(String),
}
