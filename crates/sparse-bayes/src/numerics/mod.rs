//! Linear algebra and other numerical tools that know nothing of the models.

mod bells;
pub mod lanes;
mod products;
mod root_covariance;
mod roots;
pub mod synthetic;
mod tiles;
mod triangle;
mod vectors;

pub use bells::{Panels, bells};
pub use products::{inner_products, orthogonalise};
pub use root_covariance::{Gaussian, RootCovariance};
pub use roots::{falling_cubic_roots, falling_root, quadratic_roots};
pub use tiles::Strips;
pub use vectors::{
    add_columns, add_combination, add_products, add_scaled, add_squares, combine, dot, mean_and_sd,
    squared_distance,
};

/// log 2π
pub const LN_TAU: f64 = 1.837_877_066_409_345_3;

/// `count` evenly spaced values, both ends included exactly.
pub fn linspace(from: f64, to: f64, count: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
    let last = count.saturating_sub(1).max(1);
    (0..count)
        .map(move |i| if i == last { to } else { from + (to - from) * i as f64 / last as f64 })
}

/// `log(1 + change/from)`, where `to = from + change`: exact whether the change is tiny or vast.
pub fn log_ratio(from: f64, to: f64, change: f64) -> f64 {
    if to > from / 2.0 { (change / from).ln_1p() } else { (to / from).ln() }
}

/// `1/(1 + e⁻ᶻ)`
pub fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

/// The logarithm of [`sigmoid`], finite for every finite `z`.
pub fn log_sigmoid(z: f64) -> f64 {
    z.min(0.0) - (-z.abs()).exp().ln_1p()
}

/// The least and the most. Of no values, the least is the larger.
pub fn range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([f64::MAX, f64::MIN], |[lo, hi], x| [lo.min(x), hi.max(x)])
}

/// The item with the largest score; the first of equals.
pub fn argmax<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    let best =
        scored.reduce(|best, next| if next.0 > best.0 || best.0.is_nan() { next } else { best });
    best.map(|(_, item)| item)
}
