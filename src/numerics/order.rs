//! Sorting through one copy of the standard sort. Each further copy adds 5 kB to the page.

use std::cmp::Ordering;

/// Stable sorts.
pub trait Order<T> {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// In the order of [`f64::total_cmp`].
    fn order_by(&mut self, key: impl Fn(&T) -> f64) {
        self.order_with(|one, other| key(one).total_cmp(&key(other)));
    }

    fn order(&mut self)
    where
        T: PartialOrd,
    {
        // Only NaN fails to compare with itself.
        let is_nan = |item: &T| item.partial_cmp(item).is_none();
        self.order_with(|one, other| {
            one.partial_cmp(other).unwrap_or_else(|| is_nan(one).cmp(&is_nan(other)))
        });
    }
}

impl<T> Order<T> for [T] {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (i, j) in swaps(self.len(), &|i, j| compare(&self[i], &self[j])).into_iter().enumerate()
        {
            self.swap(i, j);
        }
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut from: Vec<usize> = (0..count).collect();
    from.sort_by(|&i, &j| compare(i, j));
    for place in 0..count {
        // An item that was at an earlier place has been swapped away from it since.
        while from[place] < place {
            from[place] = from[from[place]];
        }
    }
    from
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::strategies::seeded(200))]

        #[test]
        fn it_is_a_stable_sort(keys in prop::collection::vec(0..9_u8, 0..60)) {
            let mut items: Vec<(u8, usize)> = keys.iter().copied().zip(0..).collect();
            items.order_by(|item| f64::from(item.0));
            prop_assert!(items.is_sorted_by(|one, other| one < other));
            prop_assert!(items.iter().all(|&(key, place)| keys[place] == key));
        }
    }
}
