//! The pages that show no figure of their own.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Contents,
    /// The part of the contents that is for teaching.
    Lectures,
    Edit,
    Open,
    Mark,
}

impl Tool {
    pub const FOR_TEACHERS: [Self; 3] = [Self::Edit, Self::Open, Self::Mark];
    /// A lecturer passes through these, and so they keep presenter mode.
    pub const FOR_FINDING: [Self; 2] = [Self::Contents, Self::Lectures];

    pub fn find(id: &str) -> Option<Self> {
        Self::FOR_FINDING.into_iter().chain(Self::FOR_TEACHERS).find(|tool| tool.id() == id)
    }

    /// Permanent: links hold it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Contents => "contents",
            Self::Lectures => "lectures",
            Self::Edit => "edit",
            Self::Open => "lesson",
            Self::Mark => "mark",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Contents => "Contents",
            Self::Lectures => "Lectures",
            Self::Edit => "Write a lesson",
            Self::Open => "Open a lesson",
            Self::Mark => "Mark hand-ins",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Contents | Self::Lectures => "",
            Self::Edit => "An editor for your own slides or homework, with any of these figures.",
            Self::Open => "Play a lesson’s file that someone has sent you.",
            Self::Mark => "Drop in a class’s homework, and get a table of grades.",
        }
    }
}
