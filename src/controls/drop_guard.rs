//! The hard-drop guard. A drop that comes just after its piece has locked by itself would throw
//! the next piece away, so it is ignored.

use crate::engine::{Button, Frames, Game, Input};

const GUARDED_FRAMES: Frames = Frames(7);

/// When the latest piece locked by itself, as far as the guard needs to know.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct DropGuard {
    /// The frame and the count of pieces that would mean that a piece has just locked by itself.
    after_own_lock: Option<(Frames, u32)>,
    guarded: std::ops::Range<Frames>,
}

impl DropGuard {
    /// Returns whether a hard drop is ignored on `game`'s next frame.
    pub fn begin_frame(&mut self, game: &Game) -> bool {
        if self.after_own_lock == Some((game.frame(), game.outcome().pieces)) {
            self.guarded = game.frame()..game.frame() + GUARDED_FRAMES;
        }
        game.rules().uses_player_handling() && self.guarded.contains(&game.frame())
    }

    /// `inputs` are those that `game` is about to play.
    pub fn end_frame(&mut self, game: &Game, inputs: &[Input]) {
        self.after_own_lock = if inputs.contains(&Input::Press(Button::Hard)) {
            None
        } else {
            Some((game.frame() + Frames::ONE, game.outcome().pieces + 1))
        };
    }
}
