//! What a chapter says in words about the reader's table and its fit.

use serde::{Deserialize, Serialize};

use crate::controls::{Choice, Offer, Remark};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Analysis {
    pub name: String,
    /// Its rows and columns, in words.
    pub size: String,
    pub columns: Vec<ColumnView>,
    /// What a column could be for.
    pub roles: Vec<Choice>,
    pub notes: Vec<Remark>,
    pub is_refused: bool,
    /// From that refusal.
    pub way_out: Option<Offer>,
    /// Whether the figures show a fit, if only an earlier one.
    pub has_fit: bool,
    pub kept: Option<KeptList>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ColumnView {
    pub name: String,
    /// Its first cells.
    pub sample: String,
    /// Empty until it is known.
    pub role: &'static str,
}

/// Every column's weight, or every kept row's.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KeptList {
    /// How to read it.
    pub caption: String,
    /// How to read its bars.
    pub legend: String,
    pub is_of_columns: bool,
    pub has_sds: bool,
    /// One for each machine, if there are several.
    pub classes: Vec<String>,
    /// The heaviest first, and the pruned last.
    pub entries: Vec<KeptEntry>,
    pub constant: KeptEntry,
    /// Where zero lies along the bars, from 0 to 1.
    pub zero: f64,
    /// A fit that would say more.
    pub offer: Option<Remark>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KeptEntry {
    pub name: String,
    /// What a row can be known by.
    pub detail: String,
    /// For each machine, unless that pruned it.
    pub weights: Vec<Option<WeightView>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WeightView {
    pub value: String,
    pub sd: String,
    /// Its bar's left end, middle and right end, from 0 to 1.
    pub bar: Option<[f64; 3]>,
}
