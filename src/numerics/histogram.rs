//! Samples as a density.

/// A staircase of densities over `bins` equal bins from `lo`. Values outside them still count.
pub fn staircase(
    values: impl Iterator<Item = f64>,
    lo: f64,
    width: f64,
    bins: usize,
) -> Vec<[f64; 2]> {
    let (per_width, mut counts, mut total) = (width.recip(), vec![0_u32; bins], 0_u32);
    for value in values {
        // The nudge sends a rounded value that lies on an edge always the same way.
        let place = (value - lo) * per_width + 1e-9;
        if (0.0..bins as f64).contains(&place) {
            counts[place as usize] += 1;
        }
        total += 1;
    }
    let each = per_width / f64::from(total.max(1));
    let tread = |(i, &count): (usize, &u32)| {
        [i, i + 1].map(|edge| [lo + edge as f64 * width, f64::from(count) * each])
    };
    counts.iter().enumerate().flat_map(tread).collect()
}
