//! Where a support vector machine gets its kernel from.
//!
//! It reads only the columns of points whose coefficient moves, which are little more than the
//! support vectors. So the others need never be computed.

use std::sync::{Arc, OnceLock};

use crate::learners::kernel::{Kernel, KernelMatrix};

/// Clones share the numbers, so each class's machine finds the columns that the others needed.
#[derive(Clone)]
pub enum KernelColumns {
    Whole(KernelMatrix),
    OnDemand(Arc<(Kernel, Vec<OnceLock<Vec<f64>>>)>),
}

impl KernelColumns {
    pub fn on_demand(kernel: Kernel) -> Self {
        let columns = vec![OnceLock::new(); kernel.points()];
        Self::OnDemand(Arc::new((kernel, columns)))
    }

    pub fn points(&self) -> usize {
        match self {
            Self::Whole(matrix) => matrix.points(),
            Self::OnDemand(shared) => shared.0.points(),
        }
    }

    /// The most that a column can cost, in multiplications.
    pub fn column_work(&self) -> usize {
        match self {
            Self::Whole(matrix) => matrix.points(),
            Self::OnDemand(shared) => shared.0.column_work(),
        }
    }

    /// The kernel of a point with itself.
    pub fn diagonal(&self, point: usize) -> f64 {
        match self {
            Self::Whole(matrix) => matrix.column(point)[point],
            Self::OnDemand(shared) => shared.0.diagonal(point),
        }
    }

    pub fn column(&self, point: usize) -> &[f64] {
        match self {
            Self::Whole(matrix) => matrix.column(point),
            Self::OnDemand(shared) => {
                let (kernel, columns) = &**shared;
                columns[point].get_or_init(|| {
                    let mut column = vec![0.0; kernel.points()];
                    kernel.fill(point, 0, &mut column);
                    column
                })
            }
        }
    }
}

impl std::fmt::Debug for KernelColumns {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "KernelColumns({0} × {0})", self.points())
    }
}
