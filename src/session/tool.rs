//! The pages that show no figure of their own.

use serde::Serialize;

use super::place::Origin;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Edit,
    Open,
    Mark,
}

impl Tool {
    pub const ALL: [Self; 3] = [Self::Edit, Self::Open, Self::Mark];

    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.id() == id)
    }

    /// Permanent: links hold it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Edit => "edit",
            Self::Open => Origin::OWN,
            Self::Mark => "mark",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Edit => "Write a lesson",
            Self::Open => "Open a lesson",
            Self::Mark => "Mark hand-ins",
        }
    }
}
