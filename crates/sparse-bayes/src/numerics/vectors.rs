//! Inner loops on slices. Where two differ in length, the shorter decides.

use fearless_simd::{f64x4, prelude::*};

use super::lanes::{fours, load, total, unrolled, vectorised};

/// `xᵀy`
pub fn dot(x: &[f64], y: &[f64]) -> f64 {
    vectorised!(simd => sum_of_products::<_, false>(simd, x, y))
}

/// `|x − y|²`
pub fn squared_distance(x: &[f64], y: &[f64]) -> f64 {
    vectorised!(simd => sum_of_products::<_, true>(simd, x, y))
}

/// `Σ xᵢyᵢ`, or `Σ (xᵢ − yᵢ)²`, in enough partial sums to hide the latency of an addition.
#[inline(always)]
fn sum_of_products<S: Simd, const DIFFERENCES: bool>(simd: S, x: &[f64], y: &[f64]) -> f64 {
    let length = x.len().min(y.len());
    let ((x, x_rest), (y, y_rest)) = (fours(&x[..length]), fours(&y[..length]));
    let ((x, x_fours), (y, y_fours)) = (x.as_chunks::<4>(), y.as_chunks::<4>());
    let mut sums = [f64x4::splat(simd, 0.0); 4];
    for (x, y) in x.iter().zip(y) {
        unrolled!(k in [0, 1, 2, 3] {
            let (x, y) = (load(simd, &x[k]), load(simd, &y[k]));
            sums[k] += if DIFFERENCES { (x - y) * (x - y) } else { x * y };
        });
    }
    let mut sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (x, y) in x_fours.iter().zip(y_fours) {
        let (x, y) = (load(simd, x), load(simd, y));
        sum += if DIFFERENCES { (x - y) * (x - y) } else { x * y };
    }
    let mut rest = 0.0;
    for (x, y) in x_rest.iter().zip(y_rest) {
        rest += if DIFFERENCES { (x - y) * (x - y) } else { x * y };
    }
    total(sum) + rest
}

/// `y += factor · x`
pub fn add_scaled(y: &mut [f64], factor: f64, x: &[f64]) {
    vectorised!(simd => add_scaled_in(simd, y, factor, x));
}

/// `columnₖ += factor · weightₖ · x`, for every column.
pub(super) fn add_outer(columns: &mut [Vec<f64>], factor: f64, weights: &[f64], x: &[f64]) {
    vectorised!(simd => for (column, weight) in columns.iter_mut().zip(weights) {
        add_scaled_in(simd, column, factor * weight, x);
    });
}

#[inline(always)]
fn add_scaled_in<S: Simd>(simd: S, y: &mut [f64], factor: f64, x: &[f64]) {
    let length = x.len().min(y.len());
    let ((y, y_rest), (x, x_rest)) = (y[..length].as_chunks_mut(), fours(&x[..length]));
    for (y, x) in y.iter_mut().zip(x) {
        (load(simd, y) + load(simd, x) * factor).store_array(y);
    }
    for k in 0..3 {
        if let (Some(y), Some(x)) = (y_rest.get_mut(k), x_rest.get(k)) {
            *y += factor * x;
        }
    }
}

/// `y += factor · x²`
pub fn add_squares(y: &mut [f64], factor: f64, x: &[f64]) {
    let length = x.len().min(y.len());
    let ((y, y_rest), (x, x_rest)) = (y[..length].as_chunks_mut(), fours(&x[..length]));
    vectorised!(simd => for (y, x) in y.iter_mut().zip(x) {
        (load(simd, y) + load(simd, x) * factor * load(simd, x)).store_array(y);
    });
    y_rest.iter_mut().zip(x_rest).for_each(|(y, x)| *y += x * factor * x);
}

/// `sum += x ∘ y`
pub fn add_products(sum: &mut [f64], x: &[f64], y: &[f64]) {
    let length = sum.len().min(x.len()).min(y.len());
    let (sum, sum_rest) = sum[..length].as_chunks_mut();
    let ((x, x_rest), (y, y_rest)) = (fours(&x[..length]), fours(&y[..length]));
    vectorised!(simd => for (sum, (x, y)) in sum.iter_mut().zip(x.iter().zip(y)) {
        (load(simd, sum) + load(simd, x) * load(simd, y)).store_array(sum);
    });
    sum_rest.iter_mut().zip(x_rest.iter().zip(y_rest)).for_each(|(sum, (x, y))| *sum += x * y);
}

/// `Σ weightₖ · vectorₖ`, of the given length even if there are no terms.
pub fn combine<'a>(
    length: usize,
    vectors: impl IntoIterator<Item = &'a [f64]>,
    weights: &[f64],
) -> Vec<f64> {
    let mut sum = vec![0.0; length];
    add_combination(&mut sum, &mut vectors.into_iter(), weights);
    sum
}

/// `sum += Σ weightₖ · vectorₖ`. Four terms share each pass over the sum.
pub fn add_combination(
    sum: &mut [f64],
    vectors: &mut dyn Iterator<Item = &[f64]>,
    weights: &[f64],
) {
    let (mut group, mut factors, mut held): ([&[f64]; 4], _, _) = ([&[]; 4], [0.0; 4], 0);
    for (vector, &weight) in vectors.zip(weights) {
        if vector.len() < sum.len() {
            add_scaled(sum, weight, vector);
            continue;
        }
        (group[held], factors[held]) = (vector, weight);
        held = (held + 1) % 4;
        if held == 0 {
            add_four(sum, factors, group);
        }
    }
    (0..held).for_each(|k| add_scaled(sum, factors[k], group[k]));
}

/// `sum += Σ weightₖ · columnₖ`, for columns that start `stride` apart in one `matrix`.
pub fn add_columns(sum: &mut [f64], matrix: &[f64], stride: usize, weights: &[f64]) {
    /// Columns read side by side: as many as the processor can fetch ahead.
    const GROUP: usize = 16;
    let (whole, rest) = sum.as_chunks_mut::<4>();
    let (blocks, singles) = whole.as_chunks_mut::<4>();
    vectorised!(simd => for (group, weights) in weights.chunks(GROUP).enumerate() {
        let mut first = group * GROUP * stride;
        for block in blocks.iter_mut() {
            let mut sums = [f64x4::splat(simd, 0.0); 4];
            let mut at = first;
            for &weight in weights {
                let column = fours(&matrix[at..][..16]).0;
                unrolled!(k in [0, 1, 2, 3] { sums[k] += load(simd, &column[k]) * weight; });
                at += stride;
            }
            unrolled!(k in [0, 1, 2, 3] {
                (load(simd, &block[k]) + sums[k]).store_array(&mut block[k]);
            });
            first += 16;
        }
        for four in singles.iter_mut() {
            let mut sum = f64x4::splat(simd, 0.0);
            for (k, &weight) in weights.iter().enumerate() {
                sum += f64x4::from_slice(simd, &matrix[first + k * stride..][..4]) * weight;
            }
            (load(simd, four) + sum).store_array(four);
            first += 4;
        }
        for (one, at) in rest.iter_mut().zip(first..) {
            let mut sum = 0.0;
            for (k, weight) in weights.iter().enumerate() {
                sum += matrix[at + k * stride] * weight;
            }
            *one += sum;
        }
    });
}

fn add_four(sum: &mut [f64], [p, q, r, s]: [f64; 4], [a, b, c, d]: [&[f64]; 4]) {
    let (whole, rest) = sum.as_chunks_mut::<4>();
    let count = whole.len();
    vectorised!(simd => {
        let (a, b) = (&fours(a).0[..count], &fours(b).0[..count]);
        let (c, d) = (&fours(c).0[..count], &fours(d).0[..count]);
        let whole = &mut whole[..count];
        let (p, q) = (f64x4::splat(simd, p), f64x4::splat(simd, q));
        let (r, s) = (f64x4::splat(simd, r), f64x4::splat(simd, s));
        for i in 0..count {
            let first = load(simd, &a[i]) * p + load(simd, &b[i]) * q;
            let second = load(simd, &c[i]) * r + load(simd, &d[i]) * s;
            (load(simd, &whole[i]) + (first + second)).store_array(&mut whole[i]);
        }
    });
    for (sum, i) in rest.iter_mut().zip(4 * count..) {
        *sum += (a[i] * p + b[i] * q) + (c[i] * r + d[i] * s);
    }
}

/// The mean and the root mean square about it. Equal values give that value and exactly 0.
pub fn mean_and_sd(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count().max(1) as f64;
    let first = values.clone().next().unwrap_or(0.0);
    let mean = first + values.clone().map(|value| value - first).sum::<f64>() / count;
    (mean, (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_sum_exactly_at_every_length() {
        for length in 0..40 {
            let vector = |k: usize| Vec::from_iter((0..length).map(|i| ((i * k) % 7) as f64));
            let (x, y) = (vector(1), vector(3));
            let pairs = || x.iter().zip(&y);
            assert_eq!(dot(&x, &y), pairs().map(|(x, y)| x * y).sum::<f64>());
            assert_eq!(squared_distance(&x, &y), dot(&x, &x) - 2.0 * dot(&x, &y) + dot(&y, &y));
            let mut sum = x.clone();
            add_columns(
                &mut sum,
                &[&x[..], &[9.0], &y, &[9.0]].concat().repeat(9),
                length + 1,
                &[1.0; 18],
            );
            assert_eq!(sum, Vec::from_iter(pairs().map(|(x, y)| 10.0 * x + 9.0 * y)));
            let sum =
                combine(length, [&x[..], &y, &x, &y, &x, &[]], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
            assert_eq!(sum, Vec::from_iter(pairs().map(|(x, y)| 9.0 * x + 6.0 * y)));
        }
    }
}
