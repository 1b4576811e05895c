use super::checkpoint::Hasher;
use super::limits::MAX_PIECES;
use super::{Playback, Replay};
use crate::engine::{Event, Frames, Outcome, Status};
use crate::text::ron::write_line;

/// The first place at which a replay, played again, differs from what was recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("checkpoint {checkpoint} disagrees, at piece {} and time {}: {cause}", at.pieces, at.frames)]
pub struct Mismatch {
    checkpoint: usize,
    at: Outcome,
    cause: String,
}

impl Mismatch {
    /// The number of the checkpoint, counted from 1 through the whole replay.
    pub fn checkpoint(&self) -> usize {
        self.checkpoint
    }
}

impl Replay {
    /// Plays the game again and compares it with the recorded checkpoints and result.
    ///
    /// # Errors
    ///
    /// If the seed, the rules, the inputs or the result have been changed.
    pub fn verify(&self) -> Result<(), Mismatch> {
        let mut check = Check { playback: self.playback(), checkpoint: 0 };
        for number in 0..self.rounds.len() {
            if number > 0 && !check.playback.begin_next_round() {
                return Err(check.mismatch("no round can follow this one"));
            }
            check.round(self, number)?;
        }
        let mut played = check.playback.round().outcome();
        let if_broken_off = [Status::Quit, check.playback.round().final_status()];
        if played.status == Status::Playing && if_broken_off.contains(&self.outcome.status) {
            played.status = self.outcome.status;
        }
        if played == self.outcome {
            return Ok(());
        }
        Err(check.mismatch(format!(
            "the recorded result is not the one played, {}",
            write_line(&played)
        )))
    }
}

/// A replay being played again and compared with its checkpoints.
struct Check {
    playback: Playback,
    /// How many checkpoints have been looked at.
    checkpoint: usize,
}

impl Check {
    fn round(&mut self, replay: &Replay, number: usize) -> Result<(), Mismatch> {
        const CHANGED: &str = "the seed, the rules or the inputs are not those that were recorded";
        let record = &replay.rounds[number];
        let mut recorded = record.checkpoints.0.iter().copied();
        let mut hasher = Hasher::new(&replay.setup);
        while !self.playback.is_at_end_of_round() {
            let mut has_locked = false;
            self.playback.pass_quiet_frames(Frames::LONGEST_GAME);
            self.playback.play_frame(|_, event, _| has_locked |= matches!(event, Event::Lock(_)));
            if has_locked && hasher.is_due(self.playback.round()) {
                self.checkpoint += 1;
                let hash = hasher.checkpoint(
                    self.playback.round(),
                    &record.tracks,
                    self.playback.played(),
                );
                if recorded.next() != Some(hash) {
                    return Err(self.mismatch(CHANGED));
                }
            }
        }

        self.checkpoint += 1;
        let round = self.playback.round();
        let status =
            if number + 1 == replay.rounds.len() { replay.outcome.status } else { Status::Playing };
        let hash = hasher.close(round, &record.tracks, self.playback.played(), status);
        if round.frame() != record.frames && !round.is_over() {
            Err(self.mismatch(format!("a replay holds at most {MAX_PIECES} pieces")))
        } else if round.frame() != record.frames {
            Err(self.mismatch("the game ends before the recording does"))
        } else if !recorded.eq([hash]) {
            Err(self.mismatch(format!("{CHANGED}, or the status is not")))
        } else {
            Ok(())
        }
    }

    fn mismatch(&self, cause: impl Into<String>) -> Mismatch {
        Mismatch {
            checkpoint: self.checkpoint,
            at: self.playback.round().outcome(),
            cause: cause.into(),
        }
    }
}
