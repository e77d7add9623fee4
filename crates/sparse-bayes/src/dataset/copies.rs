//! Rows that were entered more than once. A copy tells nothing new, but makes the noise look like zero.

use std::cmp::Ordering;

use super::Dataset;

/// With fewer different rows than this, or more copies of each, the table is a tally.
const FEWEST_DIFFERENT: usize = 10;
const MOST_COPIES: usize = 20;
/// Where this share of the different rows have inputs in common, some agree in the target by chance.
const REPLICATED: f64 = 0.2;
/// The same where a fresh row has this chance of meeting an earlier one's inputs.
const BY_CHANCE: f64 = 0.1;
/// A row that recurs this many times as often as most do is a common case, such as all zeros.
const COMMON: usize = 5;

impl Dataset {
    /// For each row, the first that it is a copy of, or else itself. `None` if no row is a copy.
    ///
    /// In a table of a few discrete values rows repeat honestly, and are no copies.
    pub(crate) fn originals(&self) -> Option<Vec<usize>> {
        let mut order = Vec::from_iter(0..self.rows());
        order.sort_by(|&one, &other| self.compare(one, other));
        let groups =
            Vec::from_iter(order.chunk_by(|&one, &other| self.compare(one, other).is_eq()));
        let firsts = Vec::from_iter(groups.iter().map(|group| group[0]));
        if firsts.len() == self.rows() || self.repeats_honestly(&firsts) {
            return None;
        }
        let mut sizes = Vec::from_iter(groups.iter().map(|group| group.len()));
        let usual = *sizes.select_nth_unstable(groups.len() / 2).1;
        let mut originals = Vec::from_iter(0..self.rows());
        for group in groups.iter().filter(|group| group.len() <= COMMON * usual) {
            group.iter().for_each(|&row| originals[row] = group[0]);
        }
        Some(originals)
    }

    fn compare(&self, one: usize, other: usize) -> Ordering {
        let whole = |row| (self.input(row), self.targets().get(row), self.labels().get(row));
        // Every number is finite.
        whole(one).partial_cmp(&whole(other)).unwrap_or(Ordering::Equal)
    }

    /// For one of each of the different rows, sorted by their inputs.
    fn repeats_honestly(&self, different: &[usize]) -> bool {
        let count = different.len();
        let alike = different.chunk_by(|&one, &other| self.input(one) == self.input(other));
        let replicated: usize = alike.map(<[usize]>::len).filter(|&rows| rows > 1).sum();
        let chance_in = |j: usize| {
            let mut values = Vec::from_iter(different.iter().map(|&row| self.input(row)[j]));
            values.sort_by(f64::total_cmp);
            let pairs: usize =
                values.chunk_by(f64::eq).map(|run| run.len() * (run.len() - 1)).sum();
            pairs as f64 / (count as f64 * (count - 1) as f64)
        };
        let mut chances = (0..self.dimension()).scan(count as f64, |chance, j| {
            *chance *= chance_in(j);
            Some(*chance)
        });
        count < FEWEST_DIFFERENT
            || self.rows() > MOST_COPIES * count
            || replicated as f64 >= REPLICATED * count as f64
            || chances.all(|chance| chance >= BY_CHANCE)
    }
}

/// The rows that are no copies.
pub fn firsts(originals: &[usize]) -> Vec<usize> {
    (0..originals.len()).filter(|&row| originals[row] == row).collect()
}
