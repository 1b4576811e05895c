use crate::engine::{Frames, Round, Setup};
use crate::replay::{Playback, Recorder, Replay};

/// The rounds of a live game, with their inputs: being written, or being read back.
pub(super) enum Recording {
    Writing(Recorder),
    Reading(Playback),
}

impl Recording {
    pub fn setup(&self) -> &Setup {
        match self {
            Self::Writing(recorder) => recorder.setup(),
            Self::Reading(playback) => playback.replay().setup(),
        }
    }

    pub fn round(&self) -> &Round {
        match self {
            Self::Writing(recorder) => recorder.round(),
            Self::Reading(playback) => playback.round(),
        }
    }

    pub fn elapsed(&self) -> Frames {
        match self {
            Self::Writing(recorder) => recorder.elapsed(),
            Self::Reading(playback) => playback.elapsed(),
        }
    }

    pub fn replay(&self) -> Replay {
        match self {
            Self::Writing(recorder) => recorder.final_replay(),
            Self::Reading(playback) => playback.replay().clone(),
        }
    }

    /// Whether no more frames can follow.
    pub fn is_at_end(&self) -> bool {
        self.round().is_last_and_over()
            || match self {
                Self::Writing(recorder) => recorder.is_full(),
                Self::Reading(playback) => playback.elapsed() >= playback.replay().length(),
            }
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        if let Self::Writing(recorder) = self { Some(recorder) } else { None }
    }
}
