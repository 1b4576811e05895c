//! Frames in which nothing can happen: a piece hangs in the air between two steps of gravity, and
//! no held key is due to repeat. Most frames of a modern game are such, so a replay passes many at once.
//!
//! Whatever else a frame can do must be ruled out here. A property test plays games both ways.

use super::{Game, Phase};
use crate::engine::{Button, Frames, Goal, Grading};

impl Game {
    /// How many of the next frames are certain to be quiet, if they have no inputs.
    pub(crate) fn quiet_frames(&self) -> Frames {
        let Phase::Falling(active) = &self.phase else { return Frames::ZERO };
        let gravity = self.progress.gravity;
        let is_hanging = self.has_gravity
            && !gravity.is_instant()
            && !active.is_resting
            && !self.is_held(Button::Soft)
            && !self.board.is_grounded(active.piece);
        if !is_hanging || !self.rules.takes_every_tap() || self.has_a_timer_running() {
            return Frames::ZERO;
        }
        let still_to_gather = gravity.frames.saturating_sub(active.fraction + 1);
        let before_step = still_to_gather.checked_div(gravity.rows).map(u32::try_from);
        let mut quiet = before_step.and_then(Result::ok).map_or(Frames::LONGEST_GAME, Frames);
        if let Some(direction) = self.pad.held_direction() {
            let (das, _) = self.das_and_arr_in_tenths();
            quiet = quiet.min(self.auto_shift.frames_of_charging(direction, das));
        }
        if let Goal::Time(limit) = self.rules.goal {
            quiet = quiet.min(limit - self.progress.clock - Frames::ONE);
        }
        quiet
    }

    /// Does what stepping without inputs would, for at most [`Game::quiet_frames`].
    pub(crate) fn pass_quiet_frames(&mut self, frames: Frames) {
        let Phase::Falling(active) = &mut self.phase else { return };
        active.fraction += self.progress.gravity.rows * u64::from(frames.0);
        self.pad.begin_frame();
        self.auto_shift.pass_modern_frames(frames);
        self.progress.clock += frames;
        self.frame += frames;
    }

    /// Whether some rule counts the frames for itself.
    fn has_a_timer_running(&self) -> bool {
        self.has_timed_garbage
            || self.progress.roll.is_some()
            || self.rules.rising_gravity.is_some()
            || self.rules.overtime.is_some()
            || matches!(self.rules.grading, Grading::Points { .. })
    }
}
