use super::Beat;
pub fn beats() -> Vec<Beat> {
    super::sparsity_lecture::beats()
}
