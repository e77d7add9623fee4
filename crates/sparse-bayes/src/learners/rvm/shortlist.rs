//! Which pruned columns a classifier looks at.
//!
//! Every move shifts the mode, and with it every column's `s`, which costs `NMK` to recompute. So the
//! design is scanned only now and then, and the moves between choose from the best it had.

use super::laplace::Laplace;
use crate::learners::sbl::moves::Proposal;

/// A scan hands on at most one column in this many, within the bounds of `LENGTH`.
const THINNING: usize = 4;
const LENGTH: (usize, usize) = (32, 128);
/// Multiplications in one step of a scan: some tens of milliseconds.
const SCAN_WORK: usize = 200_000_000;
/// Reading a column costs about as much as its products with this many kept ones.
const READING: usize = 16;
/// Scan again once the best move gains less than this share of the best that the last scan found.
const STALE: f64 = 0.03;

#[derive(Debug, Clone, Default)]
pub struct Shortlist {
    columns: Vec<usize>,
    /// A scan under way: how many columns it has seen, and the additions among them.
    scan: Option<(usize, Vec<Proposal>)>,
    /// The best gain that the last scan found.
    scanned_gain: f64,
    /// The best gain among `columns` when they were last looked at.
    listed_gain: f64,
    /// Whether no move has been made since the last scan.
    fresh: bool,
}

pub enum Choice {
    Move(Proposal),
    Scanning,
    Nothing,
}

impl Shortlist {
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// The next move among the columns for which `allowed` holds. The caller must make it.
    pub fn choose(&mut self, laplace: &Laplace, allowed: impl Fn(&Proposal) -> bool) -> Choice {
        let best_of =
            |proposals: Vec<Proposal>| Proposal::best(proposals.into_iter().filter(&allowed));
        if self.scan.is_none() {
            let kept =
                best_of((0..laplace.kept.len()).filter_map(|k| laplace.kept_proposal(k)).collect());
            let mut best = kept;
            if kept.is_none_or(|kept| kept.gain < self.listed_gain) {
                let addition = best_of(laplace.additions(&self.columns));
                self.listed_gain = addition.map_or(0.0, |addition| addition.gain);
                best = Proposal::best(kept.into_iter().chain(addition));
            }
            match best {
                Some(best)
                    if self.fresh || best.to == 0.0 || best.gain > STALE * self.scanned_gain =>
                {
                    self.fresh = false;
                    if best.to == 0.0 && !self.columns.contains(&best.column) {
                        self.columns.push(best.column);
                    }
                    return Choice::Move(best);
                }
                None if self.fresh => return Choice::Nothing,
                _ => {}
            }
        }
        self.scan_more(laplace, allowed);
        Choice::Scanning
    }

    fn scan_more(&mut self, laplace: &Laplace, allowed: impl Fn(&Proposal) -> bool) {
        let (seen, mut found) = self.scan.take().unwrap_or_default();
        let unseen = &laplace.design.distinct()[seen..];
        let count = SCAN_WORK.div_ceil(laplace.design.rows() * (laplace.kept.len() + READING));
        found.extend(
            laplace.additions(&unseen[..count.min(unseen.len())]).into_iter().filter(allowed),
        );
        if count < unseen.len() {
            self.scan = Some((seen + count, found));
            return;
        }
        found.sort_by(|x, y| y.gain.total_cmp(&x.gain));
        self.scanned_gain = found.first().map_or(0.0, |best| best.gain);
        let length = (laplace.design.distinct().len() / THINNING).clamp(LENGTH.0, LENGTH.1);
        self.columns = found.iter().take(length).map(|addition| addition.column).collect();
        self.columns.sort_unstable();
        (self.listed_gain, self.fresh) = (f64::INFINITY, true);
    }
}
