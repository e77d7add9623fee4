//! Why a learner has stopped.

/// The reason for stopping. Whatever it is, the learner's state is valid and can predict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Stop {
    /// No further step would gain anything worth having.
    Converged,
    /// The steps allowed have been used up.
    StepLimit,
    /// `b = 0 < a`: the objective grows without limit as any `γ` falls to 0, whatever the data.
    Unbounded,
    /// Converged with the learned noise variance held at its floor; it would have fallen further.
    NoiseFloor,
    /// Whoever was waiting for the fit ended it early, and kept the model as it stood.
    Interrupted,
}

impl Stop {
    /// As programs read it, in the command's JSON and in Python.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Converged => "converged",
            Self::StepLimit => "step_limit",
            Self::Unbounded => "unbounded",
            Self::NoiseFloor => "noise_floor",
            Self::Interrupted => "interrupted",
        }
    }
}
