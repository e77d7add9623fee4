//! Inner loops on slices, written so that the compiler vectorises them.

/// Independent partial sums: enough to hide the latency of an addition.
const LANES: usize = 8;

pub fn dot(x: &[f64], y: &[f64]) -> f64 {
    let length = x.len().min(y.len());
    let (x, x_rest) = x[..length].as_chunks::<LANES>();
    let (y, y_rest) = y[..length].as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (x, y) in x.iter().zip(y) {
        for lane in 0..LANES {
            sums[lane] += x[lane] * y[lane];
        }
    }
    sums.iter().sum::<f64>() + x_rest.iter().zip(y_rest).map(|(x, y)| x * y).sum::<f64>()
}

/// `y += factor · x`
pub fn add_scaled(y: &mut [f64], factor: f64, x: &[f64]) {
    for (y, x) in y.iter_mut().zip(x) {
        *y += factor * x;
    }
}

/// `Σ weightₖ · vectorₖ`, of the given length even if there are no terms.
pub fn combine<'a>(
    length: usize,
    vectors: impl IntoIterator<Item = &'a [f64]>,
    weights: &[f64],
) -> Vec<f64> {
    let mut sum = vec![0.0; length];
    for (vector, &weight) in vectors.into_iter().zip(weights) {
        add_scaled(&mut sum, weight, vector);
    }
    sum
}

/// `|x − y|²`, for slices of one length.
pub fn squared_distance(x: &[f64], y: &[f64]) -> f64 {
    let (x, x_rest) = x.as_chunks::<LANES>();
    let (y, y_rest) = y.as_chunks::<LANES>();
    let rest = x_rest.iter().zip(y_rest).map(|(x, y)| (x - y) * (x - y)).sum();
    if x.is_empty() {
        return rest;
    }
    let mut sums = [0.0; LANES];
    for (x, y) in x.iter().zip(y) {
        for lane in 0..LANES {
            sums[lane] += (x[lane] - y[lane]) * (x[lane] - y[lane]);
        }
    }
    sums.iter().sum::<f64>() + rest
}

/// The mean and the root mean square about it. Equal values give that value and exactly 0.
pub fn mean_and_sd(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count().max(1) as f64;
    let first = values.clone().next().unwrap_or(0.0);
    let mean = first + values.clone().map(|value| value - first).sum::<f64>() / count;
    (mean, (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}
