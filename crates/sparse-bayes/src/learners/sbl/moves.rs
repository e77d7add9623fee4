//! What one step changes, and what it gains.

use crate::learners::coordinate::Coordinate;
use crate::learners::prior::Prior;

/// A move that gains fewer nats is not worth making.
pub const MIN_GAIN: f64 = 1e-6;
/// Moves that gain fewer nats change no prediction visibly, and as additions only split a weight
/// between twin columns. A search may ignore them.
pub const ROUGH_GAIN: f64 = 1e-3;
/// Gains this close, relatively, are a tie, which the earlier column wins whatever the rounding.
pub const TIE: f64 = 1e-7;

/// The kinds of step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum MoveKind {
    /// One `γ` leaves zero.
    Add,
    /// One positive `γ` changes.
    Reestimate,
    /// One `γ` fails the test `q² > s` and becomes exactly zero.
    Delete,
    /// The noise variance changes.
    Noise,
    /// EM or MacKay's rule updates every positive `γ`, and a learned noise variance.
    Sweep,
}

/// One step of a learner.
///
/// ```
/// use sparse_bayes::{Design, Method, MoveKind, Noise, Sbl, SblOptions};
///
/// let design = Design::from_columns(2, vec![1.0, 0.0, 0.0, 1.0])?;
/// let options = SblOptions::default().method(Method::Sequential).noise(Noise::given(1.0)?);
/// let mut learner = Sbl::new(&design, &[3.0, 0.8], options)?;
/// let _ = learner.step();
/// let first = learner.last_move().unwrap();
/// assert_eq!((first.kind, first.column), (MoveKind::Add, Some(0)));
/// # Ok::<(), sparse_bayes::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// What changes.
    pub kind: MoveKind,
    /// The column, if only one is concerned.
    pub column: Option<usize>,
    /// The rise in the objective: predicted from `s` and `q` for one column, otherwise measured.
    pub gain: f64,
}

/// The best new value for one `γ`.
#[derive(Debug, Clone, Copy)]
pub struct Proposal {
    pub column: usize,
    pub coordinate: Coordinate,
    pub from: f64,
    pub to: f64,
    pub gain: f64,
}

impl Proposal {
    /// `None` if `γ` is at its best already, or has no finite best.
    pub fn new(column: usize, coordinate: Coordinate, prior: Prior, from: f64) -> Option<Self> {
        if from == 0.0 && !coordinate.survives() {
            return None;
        }
        let to = coordinate.best_gamma(prior);
        let gain = coordinate.gain(prior, from, to);
        (to != from && gain.is_finite()).then_some(Self { column, coordinate, from, to, gain })
    }

    pub fn kind(&self) -> MoveKind {
        match (self.from > 0.0, self.to > 0.0) {
            (false, _) => MoveKind::Add,
            (true, true) => MoveKind::Reestimate,
            (true, false) => MoveKind::Delete,
        }
    }

    /// A deletion counts however little it gains, so that no column that fails the test is kept.
    pub fn is_worthwhile(&self) -> bool {
        self.gain > MIN_GAIN || self.to == 0.0
    }

    /// Whether a relevance vector machine makes this move, in a `rough` search or a final one.
    pub fn is_relevant(&self, rough: bool) -> bool {
        self.gain > ROUGH_GAIN || self.to == 0.0 || (self.from > 0.0 && !rough)
    }

    pub fn as_move(&self) -> Move {
        Move { kind: self.kind(), column: Some(self.column), gain: self.gain }
    }

    /// The worthwhile proposal with the largest gain.
    pub fn best(proposals: impl IntoIterator<Item = Self>) -> Option<Self> {
        let worthwhile = proposals.into_iter().filter(Self::is_worthwhile);
        worthwhile.reduce(|best, next| {
            let handicap = if next.column < best.column { 1.0 - TIE } else { 1.0 + TIE };
            if next.gain > best.gain * handicap { next } else { best }
        })
    }
}
