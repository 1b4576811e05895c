//! Cancelling attacks that cross on their way.
//!
//! An attack that a well makes while garbage is on its way to it cancels that garbage, as it would
//! have if the network took no time. The referee and the well's owner each work this out, oldest
//! first, and must come to the same rows.

use std::collections::VecDeque;

use crate::engine::Frames;

/// The owner's side: what its well has sent, and on which frames.
#[derive(Clone, Debug, Default)]
pub struct Sent(VecDeque<(Frames, u8)>);

impl Sent {
    pub fn add(&mut self, frame: Frames, rows: u8) {
        self.0.push_back((frame, rows));
    }

    /// What is left of `rows` that set out when the referee had seen `since` frames of this well.
    pub fn meet(&mut self, rows: u8, since: Frames) -> u8 {
        self.0.retain(|&(frame, rows)| frame >= since && rows > 0);
        cancel(rows, self.0.iter_mut().map(|(_, rows)| rows))
    }
}

/// The referee's side: the garbage that a well has been told of, and has not yet taken.
#[cfg(feature = "online")]
#[derive(Clone, Debug, Default)]
pub struct InFlight(VecDeque<(Frames, u8)>);

#[cfg(feature = "online")]
impl InFlight {
    /// The well must take it by frame `due`.
    pub fn add(&mut self, due: Frames, rows: u8) {
        self.0.push_back((due, rows));
    }

    /// None of it is due before `due`.
    pub fn postpone(&mut self, due: Frames) {
        for (own, _) in &mut self.0 {
            *own = due.max(*own);
        }
    }

    /// What is left of an attack that the well has just made.
    pub fn meet(&mut self, rows: u8) -> u8 {
        cancel(rows, self.0.iter_mut().map(|(_, rows)| rows))
    }

    /// Returns whether `rows` is what is left of the oldest.
    pub fn take(&mut self, rows: u8) -> bool {
        self.0.pop_front().is_some_and(|(_, left)| left == rows)
    }

    pub fn is_overdue(&self, frame: Frames) -> bool {
        self.0.front().is_some_and(|&(due, _)| frame > due)
    }
}

/// Takes `rows` off `others` in turn, and returns those that found nothing to cancel.
fn cancel<'a>(rows: u8, others: impl Iterator<Item = &'a mut u8>) -> u8 {
    others.fold(rows, |left, other| {
        let cancelled = left.min(*other);
        *other -= cancelled;
        left - cancelled
    })
}
