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

pub trait Stepped: Send {
    type Outcome: Send;

    /// The outcome, once there is one.
    fn step(&mut self) -> Result<Option<Self::Outcome>, Error>;
}

pub enum Slot<P: Stepped> {
    Working(P),
    Done(Result<P::Outcome, Error>),
}

impl<P: Stepped> Slot<P> {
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

pub struct Tasks<P: Stepped> {
    pub slots: Vec<Slot<P>>,
}

impl<P: Stepped> Tasks<P> {
    pub fn new(pieces: impl IntoIterator<Item = P>) -> Self {
        Self { slots: pieces.into_iter().map(Slot::Working).collect() }
    }

    /// A single step goes to the first piece at work from `turn` on, counting in a circle.
    pub fn advance(&mut self, pace: Pace, turn: usize) {
        let count = self.slots.len();
        let (before, after) = self.slots.split_at_mut(turn % count.max(1));
        let working = Vec::from_iter(after.iter_mut().chain(before).filter(|it| it.is_working()));
        match pace {
            #[cfg(not(target_arch = "wasm32"))]
            Pace::AllCores if working.len() > 1 => share_out(working),
            _ => working.into_iter().take(1).for_each(Slot::step),
        }
    }

    /// The outcomes that come before the first piece still at work.
    pub fn outcomes(&self) -> impl Iterator<Item = Result<&P::Outcome, Error>> {
        self.slots.iter().map_while(|slot| match slot {
            Slot::Working(_) => None,
            Slot::Done(outcome) => Some(outcome.as_ref().map_err(Error::clone)),
        })
    }
}

/// Each thread takes the first piece that is free, so that no more are begun than there are threads.
#[cfg(not(target_arch = "wasm32"))]
fn share_out<P: Stepped>(slots: Vec<&mut Slot<P>>) {
    use std::time::{Duration, Instant};

    use rayon::iter::{ParallelBridge, ParallelIterator};

    const SLICE: Duration = Duration::from_millis(30);
    let start = Instant::now();
    slots.into_iter().par_bridge().for_each(|slot| {
        while slot.is_working() && start.elapsed() < SLICE {
            slot.step();
        }
    });
}
