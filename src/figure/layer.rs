//! The parts of a figure that can be left out, or kept back until a question has been answered.

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Layer {
    #[default]
    Base,
    /// Whatever says which γ is best.
    Best,
    /// A posterior mean.
    Mean,
    /// Words that invite a drag, which paper has no use for.
    Hint,
}
