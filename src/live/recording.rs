//! Where a live game's inputs go, or come from.

use crate::engine::{Frames, Round, Setup};
use crate::replay::{Playback, Recorder, Replay, Streams};

/// The rounds of a live game, with their inputs: being written, read back, or shared online.
pub(super) enum Recording {
    Writing(Recorder),
    Reading(Playback),
    Sharing(Streams),
}

impl Recording {
    pub fn setup(&self) -> &Setup {
        match self {
            Self::Writing(recorder) => recorder.setup(),
            Self::Reading(playback) => playback.replay().setup(),
            Self::Sharing(streams) => streams.setup(),
        }
    }

    pub fn round(&self) -> &Round {
        match self {
            Self::Writing(recorder) => recorder.round(),
            Self::Reading(playback) => playback.round(),
            Self::Sharing(streams) => streams.round(),
        }
    }

    pub fn elapsed(&self) -> Frames {
        match self {
            Self::Writing(recorder) => recorder.elapsed(),
            Self::Reading(playback) => playback.elapsed(),
            Self::Sharing(streams) => streams.elapsed(),
        }
    }

    pub fn replay(&self) -> Replay {
        match self {
            Self::Writing(recorder) => recorder.final_replay(),
            Self::Reading(playback) => playback.replay().clone(),
            Self::Sharing(streams) => streams.replay(0),
        }
    }

    /// Whether no more frames can follow. Online, only the referee can say so.
    pub fn is_at_end(&self) -> bool {
        let is_decided = self.round().is_last_and_over();
        match self {
            Self::Writing(recorder) => is_decided || recorder.is_full(),
            Self::Reading(playback) => {
                is_decided || playback.elapsed() >= playback.replay().length()
            }
            Self::Sharing(_) => false,
        }
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        if let Self::Writing(recorder) = self { Some(recorder) } else { None }
    }
}
