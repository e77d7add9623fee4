//! Numbers that measure nothing: counters of the rows, and codes for a missing cell.

use crate::numerics::range;

/// Fewer values than this rise, or lie apart, by chance.
const FEWEST: usize = 10;
/// A code lies so many of the other values' ranges away from them.
const FAR: f64 = 3.0;
/// A single 999 may be a real price or count, and has to lie further.
const VERY_FAR: f64 = 10.0;
/// What loggers and surveys write for no value, with either sign.
const CODES: [f64; 16] = [
    99.0,
    99.9,
    99.99,
    999.0,
    999.25,
    999.9,
    999.99,
    9999.0,
    9999.9,
    9999.99,
    32_768.0,
    99_999.0,
    99_999.9,
    999_999.0,
    9_999_999.0,
    99_999_999.0,
];
/// A counter keeps this share of its numbers when some rows have been deleted.
const DENSE: f64 = 0.8;

fn are_whole(values: &[Option<f64>]) -> bool {
    values.len() >= FEWEST && values.iter().all(|value| value.is_some_and(|x| x.fract() == 0.0))
}

/// Whole numbers that rise from each row to the next. In a sorted table they give the answer away.
pub fn rises_with_every_row(values: &[Option<f64>]) -> bool {
    values.is_sorted_by(|one, next| one < next) && are_whole(values)
}

/// Nearly every whole number of a range, each once, in any order.
pub fn counts_the_rows(values: &[Option<f64>]) -> bool {
    let [lo, hi] = range(values.iter().flatten().copied());
    let span = hi - lo + 1.0;
    are_whole(values) && (DENSE * span..=span).contains(&(values.len() as f64)) && {
        let mut is_seen = vec![false; span as usize];
        values.iter().flatten().all(|x| !std::mem::replace(&mut is_seen[(x - lo) as usize], true))
    }
}

fn looks_like_a_code(value: f64) -> bool {
    value.abs() >= CODES[0] && CODES.contains(&value.abs())
}

/// Whether a value that occurs so many `times` stands for none, beside others in this range.
pub fn is_missing_code(value: f64, times: usize, [lo, hi]: [f64; 2]) -> bool {
    let far = if value < 0.0 || times > 1 { FAR } else { VERY_FAR };
    let is_far = lo < hi && (lo - value).max(value - hi) > far * (hi - lo);
    (is_far || value < 0.0 && lo >= 0.0) && looks_like_a_code(value)
}

/// In rising order.
pub fn missing_codes(values: &[Option<f64>]) -> Vec<f64> {
    let values = values.iter().flatten().copied();
    let mut candidates = Vec::from_iter(values.clone().filter(|&x| looks_like_a_code(x)));
    if candidates.is_empty() || values.clone().count() < FEWEST + candidates.len() {
        return Vec::new();
    }
    let others = range(values.filter(|&x| !looks_like_a_code(x)));
    candidates.sort_by(f64::total_cmp);
    let runs = candidates.chunk_by(|one, other| one == other);
    runs.filter(|run| is_missing_code(run[0], run.len(), others)).map(|run| run[0]).collect()
}

/// Any other whole number that recurs far beyond the rest, and how often.
pub fn outlying_value(values: &[Option<f64>]) -> Option<(f64, usize)> {
    let values = values.iter().flatten().copied();
    range(values.clone()).into_iter().filter(|end| end.fract() == 0.0).find_map(|end| {
        let others = values.clone().filter(|&x| x != end);
        let ([lo, hi], times) =
            (range(others.clone()), values.clone().filter(|&x| x == end).count());
        let is_far = lo < hi && (lo - end).max(end - hi) > FAR * (hi - lo);
        (times > 1 && is_far && others.count() >= FEWEST).then_some((end, times))
    })
}
