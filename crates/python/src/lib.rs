//! `sparse_bayes._core`, which the estimators call once they have checked and converted their arrays.

mod model;
mod settings;
mod waiting;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::model::{Model, fit};
}
