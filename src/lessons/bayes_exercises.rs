use super::Beat;
pub fn beats(s: u64) -> Vec<Beat> {
    super::sparsity_exercises::beats(s)
}
