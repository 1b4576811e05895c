//! The game in progress, in a file that only grows, so that a crash loses at most its last line.
//!
//! The process that plays the game holds a lock on the file, so one that nobody holds was left by
//! a crash. `writer` has the file, and `solo` and `shared` what the two kinds of journal hold.

mod shared;
mod solo;
mod writer;

pub use self::shared::{OwnSeat, Seating, SharedMatch};
pub use self::solo::Interrupted;
pub use self::writer::Journal;
use self::writer::Opened;
use super::{FileName, Problems, Store};
use crate::engine::Frames;

/// How often a game in play is written to its journal, which is as much as a crash can lose.
pub const JOURNAL_EVERY: Frames = Frames(30);

impl Store {
    /// The game to offer for resuming. Every other that a crash has cut short becomes a replay.
    pub fn interrupted_game(&self, problems: &mut Problems) -> Option<Interrupted> {
        self.save_interrupted_matches(problems);
        self.interrupted_solo_game(problems)
    }

    /// Removes the journal of a deleted game, unless a window is playing it.
    pub fn delete_journal(&self, name: &FileName) {
        for extension in [solo::EXTENSION, shared::EXTENSION] {
            if let Some(journal) = Opened::named(self, name, extension) {
                journal.remove();
            }
        }
    }
}
