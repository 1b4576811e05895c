//! From frames to real time, and back.

use std::time::{Duration, Instant};

use crate::engine::Frames;
use crate::text::Tenths;

/// How fast game time runs, in quarters of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u32);

impl Speed {
    pub const NORMAL: Self = Self(4);

    pub fn faster(self) -> Self {
        Self((self.0 * 2).min(64))
    }

    pub fn slower(self) -> Self {
        Self((self.0 / 2).max(1))
    }

    /// The frames that pass between two drawings, of which sixty a second are enough.
    pub fn frames_a_drawing(self) -> Frames {
        Frames((self.0 / Self::NORMAL.0).max(1))
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0 {
            quarters @ (1 | 2) => write!(f, "1/{}×", 4 / quarters),
            quarters => write!(f, "{}×", quarters / 4),
        }
    }
}

/// When frames fall due. Each time is counted from the start, so that lateness never adds up.
#[derive(Clone, Copy, Debug)]
pub struct FrameClock {
    start: Instant,
    played: Frames,
    speed: Speed,
    /// When it was last asked for a frame.
    now: Instant,
}

impl FrameClock {
    pub fn new(start: Instant, speed: Speed) -> Self {
        Self { start, played: Frames::ZERO, speed, now: start }
    }

    /// When `frames` more will have fallen due.
    pub fn after(&self, frames: Frames) -> Instant {
        self.start + duration(self.played + frames) * Speed::NORMAL.0 / self.speed.0
    }

    /// Counts the next frame as played, if its time is up.
    pub fn take_frame(&mut self, now: Instant) -> bool {
        self.now = now;
        let is_due = self.after(Frames::ONE) <= now;
        self.played += Frames(is_due.into());
        is_due
    }

    /// How far the coming frame had got when the clock was last asked for one: 0 to 9.
    pub fn tenth(&self) -> u8 {
        let start = self.after(Frames::ZERO);
        let end = self.after(Frames::ONE);
        let passed = self.now.saturating_duration_since(start).div_duration_f64(end - start);
        ((passed * f64::from(Tenths::IN_A_FRAME)) as u8).min(Tenths::IN_A_FRAME - 1)
    }
}

pub fn duration(frames: Frames) -> Duration {
    Duration::from_secs(frames.0.into()) / Frames::SECOND.0
}

/// The whole frames that `duration` holds.
pub fn frames(duration: Duration) -> Frames {
    Frames((duration * Frames::SECOND.0).as_secs().try_into().unwrap_or(u32::MAX))
}
