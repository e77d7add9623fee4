//! What the reader is told about a link that could not stand.

/// Something wrong with a link, and what was done about it.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    pub problem: String,
    pub remedy: String,
    /// Whether the link was wrong, and did not just hold a value that its others overrule.
    pub is_fault: bool,
}

impl Notice {
    pub fn new(problem: String, remedy: impl Into<String>) -> Self {
        Self { problem, remedy: remedy.into(), is_fault: true }
    }

    pub fn sentence(&self) -> String {
        format!("{}; {}.", self.problem, self.remedy)
    }
}
