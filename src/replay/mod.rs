//! Games kept as their inputs: recording them, storing them, and playing them again.
//!
//! `docs/replay-format.md` specifies the file.

mod checkpoint;
mod details;
mod format;
mod journal;
mod limits;
mod playback;
mod recorder;
mod speed;
mod stream_journal;
mod streams;
mod stretch;
mod track;
mod verify;

use std::sync::Arc;

pub use checkpoint::fingerprint;
#[cfg(feature = "app")]
pub use details::fresh_seed;
pub use details::{Details, Difficulty, Origin, Strength};
pub use journal::JournalEntry;
pub use limits::MAX_REPLAY_BYTES;
pub use playback::Playback;
pub use recorder::{Recorder, Savepoint, Tape};
pub use speed::Speed;
pub use stream_journal::{StreamCursor, StreamEntry};
pub use streams::Streams;
pub use stretch::{Feed, Stretch};
pub use track::FrameInputs;
pub use verify::Mismatch;

use self::checkpoint::Checkpoints;
use self::track::Track;
use crate::engine::{Frames, Outcome, Setup, Summary};

/// A recorded game. It holds its own rules, so it plays the same on any machine.
///
/// `parse` reads the text of a replay file, and `to_string` writes it. A clone is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    details: Details,
    setup: Arc<Setup>,
    outcome: Outcome,
    rounds: Arc<[RoundRecord]>,
}

/// The recording of one round. A solo game has a single round.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RoundRecord {
    frames: Frames,
    /// One for each player.
    tracks: Vec<Track>,
    checkpoints: Checkpoints,
}

impl RoundRecord {
    fn empty(setup: &Setup) -> Self {
        let tracks = vec![Track::default(); setup.players()];
        Self { frames: Frames::ZERO, tracks, checkpoints: Checkpoints::default() }
    }
}

impl Replay {
    /// The mode, seed and start of the game.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The result as it was recorded. [`Replay::verify`] checks it.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// How long the recording plays, a credit roll included.
    pub fn length(&self) -> Frames {
        self.rounds.iter().fold(Frames::ZERO, |length, round| length + round.frames)
    }

    /// The game before its first frame, ready to be stepped through.
    pub fn playback(&self) -> Playback {
        Playback::new(self)
    }

    /// The time in which the first player placed the pieces of the result. Online, that leaves out
    /// what the others played after their well had ended, and a race counts its last round alone.
    pub(crate) fn time_played(&self) -> Frames {
        if !self.setup.is_refereed() {
            return self.length();
        }
        // The result's clock serves, unless a credit roll has followed it.
        if self.setup.rules().versus.is_some() || self.setup.rules().credit_roll.is_none() {
            return self.outcome.frames;
        }
        let mut playback = self.playback();
        while playback.step(|_| {}) {}
        playback.game().frame()
    }

    pub(crate) fn round_count(&self) -> usize {
        self.rounds.len()
    }

    pub(crate) fn details(&self) -> &Details {
        &self.details
    }

    pub(crate) fn with_details(self, details: Details) -> Self {
        Self { details, ..self }
    }

    pub(crate) fn summary(&self) -> Summary<'_> {
        self.setup.summary(self.outcome)
    }
}
