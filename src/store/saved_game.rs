//! A replay under its file's name.

use super::FileName;
use crate::engine::{Input, Position, Status};
use crate::replay::Replay;

/// An abandoned game with fewer pieces than this was a false start.
const FALSE_START_PIECES: u32 = 5;

/// A replay, and the name that its file has or will have.
#[derive(Clone, Debug)]
pub struct SavedGame {
    pub name: FileName,
    pub replay: Replay,
}

impl SavedGame {
    /// Names a new game by its date and mode. The random part keeps two windows apart.
    pub fn new(replay: Replay) -> Self {
        Self::tagged(replay, &format!("{:06x}", rand::random::<u32>() >> 8))
    }

    /// Names a game by its date, its mode and `tag`.
    pub fn tagged(replay: Replay, tag: &str) -> Self {
        let date = replay.details().date.strftime("%Y%m%d-%H%M%S");
        let mode: String = replay.setup().mode().name().chars().take(24).collect();
        let name = FileName::plain(&format!("{date}-{mode}-{tag}"));
        Self { name: name.expect("a date makes a name"), replay }
    }

    /// Whether nothing much is lost with it: a few pieces, on a board that is not the player's own.
    pub fn is_false_start(&self) -> bool {
        let outcome = self.replay.outcome();
        outcome.status == Status::Quit
            && outcome.pieces < FALSE_START_PIECES
            && !self.has_own_position()
    }

    /// Whether it began from a fumen or an edited board, or was given one on the way.
    fn has_own_position(&self) -> bool {
        let mut playback = self.replay.playback();
        let mut is_set = *self.replay.setup().position() != Position::default();
        while !is_set && playback.step(|_| {}) {
            is_set = playback.inputs()[0].iter().any(Input::sets_position);
        }
        is_set
    }
}
