//! The bot's opinion of one placement.

use super::reason::Reason;
use super::verdict::Verdict;
use crate::engine::{Board, Frames, Piece, Position};

/// One placement, and what the bot makes of it. Times are those of `Playback::elapsed`.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// Among the player's pieces, from 0, over all the rounds.
    pub number: u32,
    /// The frame during which it locked.
    pub frame: Frames,
    /// When it was about to be played: the place for a take-over.
    pub retry_from: Frames,
    /// The well before it locked.
    pub board: Board,
    /// What the player could see as the piece came into play.
    pub position: Position,
    /// The rows of garbage in the meter then.
    pub incoming: u32,
    pub played: Piece,
    /// Given, with a reason, for an inaccuracy or worse.
    pub better: Option<Piece>,
    /// Whether the better piece is the one that hold gives at `retry_from`.
    pub better_uses_hold: bool,
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    /// Of the position that it left, from 0 to 100.
    pub worth: u8,
}

impl Judgement {
    pub(super) fn excused(self, reason: Reason) -> Self {
        let verdict = Verdict::Good;
        let reason = Some(reason);
        Self { verdict, reason, better: None, better_uses_hold: false, ..self }
    }
}
