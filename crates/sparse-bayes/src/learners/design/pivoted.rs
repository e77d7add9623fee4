//! Cholesky's method on a Gaussian kernel, pivoting on the largest remainder. It finds `K = LLᵀ` to
//! rounding from `R` of the `N` columns, in `O(NR²)` time and `O(NR)` memory.

use crate::learners::kernel::Kernel;
use crate::numerics::{add_combination, argmax};

/// No entry of `K − LLᵀ` exceeds its largest diagonal one, and below this that is rounding error.
pub const REMAINDER: f64 = 1e-14;

pub struct Pivoted {
    pub kernel: Kernel,
    /// The columns of `L`.
    pub factor: Vec<Vec<f64>>,
    /// For each of those, the square of its largest entry. They fall.
    pub pivots: Vec<f64>,
    /// The diagonal of `K − LLᵀ`.
    remainders: Vec<f64>,
    /// The place of the largest of those.
    pivot: usize,
}

impl Pivoted {
    /// The kernel must be Gaussian, so that its diagonal is 1.
    pub fn new(kernel: Kernel) -> Self {
        let remainders = vec![1.0; kernel.points()];
        Self { kernel, factor: Vec::new(), pivots: Vec::new(), remainders, pivot: 0 }
    }

    pub fn is_whole(&self) -> bool {
        self.remainders[self.pivot] <= REMAINDER
    }

    /// Adds a column to a factor that is not yet whole.
    pub fn extend(&mut self) {
        let pivot = self.pivot;
        let mut column = vec![0.0; self.remainders.len()];
        self.kernel.fill(pivot, 0, &mut column);
        let weights = Vec::from_iter(self.factor.iter().map(|earlier| -earlier[pivot]));
        add_combination(&mut column, &mut self.factor.iter().map(Vec::as_slice), &weights);
        self.pivots.push(self.remainders[pivot]);
        let scale = self.remainders[pivot].sqrt().recip();
        for (entry, remainder) in column.iter_mut().zip(&mut self.remainders) {
            // Tails this small change no sum, and their products would be subnormal, which is slow.
            *entry = if entry.abs() < REMAINDER * REMAINDER { 0.0 } else { *entry * scale };
            *remainder -= *entry * *entry;
        }
        self.remainders[pivot] = 0.0;
        self.factor.push(column);
        self.pivot = argmax(0..self.remainders.len(), |&i| self.remainders[i]).unwrap_or(0);
    }
}
