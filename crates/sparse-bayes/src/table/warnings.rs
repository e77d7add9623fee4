//! Numbers that are fitted as they stand, but that the user should look at.

/// Fewer values than this rise, or lie apart, by chance.
const FEWEST: usize = 10;
/// A code lies so many of the other values' ranges away from them.
const FAR: f64 = 3.0;

/// Whole numbers that rise from each row to the next. In a sorted table they give the answer away.
pub fn counts_the_rows(values: &[Option<f64>]) -> bool {
    let are_whole = values.iter().all(|value| value.is_some_and(|x| x.fract() == 0.0));
    values.len() >= FEWEST && are_whole && values.is_sorted_by(|one, next| one < next)
}

/// A whole number such as −999 that recurs far beyond all the others, and how often.
pub fn missing_code(values: &[Option<f64>]) -> Option<(f64, usize)> {
    let values = values.iter().flatten().copied();
    let range = |values: &mut dyn Iterator<Item = f64>| {
        values.fold([f64::MAX, f64::MIN], |[lo, hi], x| [lo.min(x), hi.max(x)])
    };
    range(&mut values.clone()).into_iter().filter(|code| code.fract() == 0.0).find_map(|code| {
        let others = values.clone().filter(|&x| x != code);
        let ([lo, hi], times) =
            (range(&mut others.clone()), values.clone().filter(|&x| x == code).count());
        let is_far = lo < hi && (lo - code).max(code - hi) > FAR * (hi - lo);
        (times > 1 && is_far && others.count() >= FEWEST).then_some((code, times))
    })
}
