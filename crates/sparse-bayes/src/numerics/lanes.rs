//! Four doubles at a time, on whatever instructions the processor has.
//!
//! Every loop fixes its own lanes and its order of summation, and none fuses a multiplication with
//! an addition. AVX2, NEON, WebAssembly and plain code therefore agree to the last bit.

use fearless_simd::{f64x4, prelude::*};

/// Evaluates the body as compiled for this processor. What it calls must be `#[inline(always)]`.
#[doc(hidden)]
#[macro_export]
macro_rules! vectorised {
    ($simd:ident => $body:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $body)
    };
}
pub use vectorised;

/// Repeats the body for each index. A loop would stay one in a build that is optimised for size,
/// and its sums would leave the registers.
macro_rules! unrolled {
    ($index:ident in [$($value:literal),*] $body:block) => { $({ let $index: usize = $value; $body })* };
}
pub(super) use unrolled;

/// One value in each lane.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f64; 4]) -> f64x4<S> {
    f64x4::load_array_ref(simd, values)
}

/// The whole fours of `values`, and the rest.
#[inline(always)]
pub fn fours(values: &[f64]) -> (&[[f64; 4]], &[f64]) {
    values.as_chunks()
}

/// The sum of the lanes.
#[inline(always)]
pub fn total<S: Simd>(lanes: f64x4<S>) -> f64 {
    // Taken lane by lane, the sums would be kept as four scalars throughout the caller's loop.
    let (low, high) = lanes.split();
    let [first, second] = (low + high).to_array();
    first + second
}
