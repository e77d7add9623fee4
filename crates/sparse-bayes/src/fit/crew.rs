//! Independent pieces of a fit, such as its folds, which natively run side by side.
//!
//! No piece sees another, and their outcomes are read in order, so threads cannot change a result.

use crate::error::Error;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// One step of one piece, on this thread.
    Step,
    /// Some milliseconds on each of rayon's threads.
    AllCores,
}

pub trait Piece: Send {
    type Outcome: Send;

    /// The outcome, once there is one.
    fn step(&mut self) -> Result<Option<Self::Outcome>, Error>;
}

pub enum Member<P: Piece> {
    Working(P),
    Done(Result<P::Outcome, Error>),
}

impl<P: Piece> Member<P> {
    fn is_working(&self) -> bool {
        matches!(self, Self::Working(_))
    }

    fn step(&mut self) {
        if let Self::Working(piece) = self
            && let Some(outcome) = piece.step().transpose()
        {
            *self = Self::Done(outcome);
        }
    }
}

pub struct Crew<P: Piece> {
    pub members: Vec<Member<P>>,
}

impl<P: Piece> Crew<P> {
    pub fn new(pieces: impl IntoIterator<Item = P>) -> Self {
        Self { members: pieces.into_iter().map(Member::Working).collect() }
    }

    /// A single step goes to the first piece at work from `turn` on, counting in a circle.
    pub fn advance(&mut self, pace: Pace, turn: usize) {
        let count = self.members.len();
        let (before, after) = self.members.split_at_mut(turn % count.max(1));
        let working = Vec::from_iter(after.iter_mut().chain(before).filter(|it| it.is_working()));
        match pace {
            #[cfg(not(target_arch = "wasm32"))]
            Pace::AllCores if working.len() > 1 => share_out(working),
            _ => working.into_iter().take(1).for_each(Member::step),
        }
    }

    /// The outcomes that come before the first piece still at work.
    pub fn outcomes(&self) -> impl Iterator<Item = Result<&P::Outcome, Error>> {
        self.members.iter().map_while(|member| match member {
            Member::Working(_) => None,
            Member::Done(outcome) => Some(outcome.as_ref().map_err(Error::clone)),
        })
    }
}

/// Each thread takes the first piece that is free, so that no more are begun than there are threads.
#[cfg(not(target_arch = "wasm32"))]
fn share_out<P: Piece>(members: Vec<&mut Member<P>>) {
    use std::time::{Duration, Instant};

    use rayon::iter::{ParallelBridge, ParallelIterator};

    const SLICE: Duration = Duration::from_millis(30);
    let start = Instant::now();
    members.into_iter().par_bridge().for_each(|member| {
        while member.is_working() && start.elapsed() < SLICE {
            member.step();
        }
    });
}
