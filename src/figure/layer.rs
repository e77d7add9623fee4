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
    /// One choice of weights.
    Fit,
    /// A Gaussian prior, and what is drawn from it at random.
    Draws,
    /// Shading by prior × likelihood.
    Shading,
    /// The place at which prior and bound are compared.
    Probe,
    /// The bounds that a sweep has left behind.
    Trails,
    /// A bar chart.
    Bars,
}
