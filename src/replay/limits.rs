//! The most that a replay may hold, so that no file costs much time or memory to read and play.
//!
//! Its length is limited too, by `Frames::LONGEST_GAME`.

pub const MAX_REPLAY_BYTES: usize = 16 << 20;
/// Each value in a list costs far more memory than its text, so they are counted before parsing.
pub(super) const MAX_COMMAS: usize = 300_000;
pub(super) const MAX_COMMANDS: usize = 4000;
/// For each player.
pub(super) const MAX_FRAME_INPUTS: usize = 10_000;
/// Over all the players and rounds. No frame begins once this many have locked.
pub(super) const MAX_PIECES: u32 = 1_000_000;
