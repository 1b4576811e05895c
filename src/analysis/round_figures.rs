//! A player's figures for one round of a match, as TETR.IO counts them.

use crate::engine::{Event, Frames, Game};

/// What one player has done in the round in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundFigures {
    pub time: Frames,
    pub pieces: u32,
    /// Rows of garbage earned, before any cancelling.
    pub attack: u32,
    pub received: u32,
    pub cancelled: u32,
    /// Rows of garbage cleared from the well.
    pub dug: u32,
    /// How many clears in a row have been back-to-back, and the most that there were.
    pub chain: u32,
    pub longest_chain: u32,
}

impl RoundFigures {
    /// Takes in a frame that `game` has just played.
    pub(super) fn observe(&mut self, events: &[Event], game: &Game) {
        if game.frame() < self.time {
            // A new round has begun.
            *self = Self::default();
        }
        self.time = game.frame();
        self.dug = game.garbage_cleared();
        for event in events {
            match *event {
                Event::Lock(lock) => {
                    self.pieces += 1;
                    self.attack += u32::from(lock.attack);
                    if lock.clear.lines > 0 {
                        self.chain = if lock.clear.back_to_back { self.chain + 1 } else { 0 };
                        self.longest_chain = self.longest_chain.max(self.chain);
                    }
                }
                Event::GarbageQueued(rows) => self.received += u32::from(rows),
                Event::GarbageCancelled(rows) => self.cancelled += u32::from(rows),
                _ => {}
            }
        }
    }

    /// APM.
    pub fn attack_per_minute(&self) -> f64 {
        60.0 * self.per_second(self.attack)
    }

    /// APP.
    pub fn attack_per_piece(&self) -> f64 {
        f64::from(self.attack) / f64::from(self.pieces.max(1))
    }

    /// VS: rows sent and dug in a hundred seconds.
    pub fn versus_score(&self) -> f64 {
        100.0 * self.per_second(self.attack + self.dug)
    }

    fn per_second(&self, count: u32) -> f64 {
        f64::from(count) * f64::from(Frames::SECOND.0) / f64::from(self.time.0.max(1))
    }
}
