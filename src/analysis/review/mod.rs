//! The bot's opinion of each placement of a game. `docs/review.md` explains the verdicts.

mod reason;
mod verdict;

pub use reason::Reason;
pub use verdict::Verdict;

use crate::engine::{Board, Frames, Piece};

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// From 0 to 100.
    pub accuracy: u8,
    pub placements: Vec<Judgement>,
    /// How many pieces came after the last one that a review takes.
    pub unreviewed: u32,
}

/// One placement, and what the bot makes of it. Times are those of `Playback::elapsed`.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// When it locked.
    pub frame: Frames,
    /// When it was about to be played: the place for a take-over.
    pub retry_from: Frames,
    /// The well before it locked.
    pub board: Board,
    pub played: Piece,
    pub better: Option<Piece>,
    pub better_uses_hold: bool,
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    /// Of the position that it left, from 0 to 100.
    pub worth: u8,
}
