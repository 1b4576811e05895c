use serde::{Deserialize, Serialize};

use super::patch::{Missing, Patchable, patchable, replaced_whole};
use crate::engine::{Frames, Invalid, Steps};
use crate::text::Tenths;

/// A falling speed: `rows` every `frames` frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gravity {
    pub rows: u64,
    pub frames: u64,
}

impl Gravity {
    /// "20G" means to the floor at once, in a well of any height.
    pub fn is_instant(self) -> bool {
        self.rows >= 20 * self.frames
    }

    /// Whether a piece falls less than a row each frame.
    pub fn is_below_1g(self) -> bool {
        self.rows < self.frames
    }

    pub(crate) fn instant(self) -> Self {
        Self { rows: 20 * self.frames, ..self }
    }

    pub(crate) fn at_least_1g(self) -> Self {
        Self { rows: self.rows.max(self.frames), ..self }
    }

    /// The speed over a frame in which the soft drop was held for `tenths`. A soft drop starts from
    /// a row a second, so that it works without gravity.
    pub(crate) fn soft_dropped(self, factor: u8, tenths: u8) -> Self {
        let gained = self.rows.max(self.frames / 60) * u64::from(factor) - self.rows;
        let gained = gained * u64::from(tenths) / u64::from(Tenths::IN_A_FRAME);
        Self { rows: self.rows + gained, ..self }
    }
}

/// Gravity by level, in the unit that its source uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GravityCurve {
    /// "G". Zero switches gravity off.
    RowsPerFrame(Steps<u32>),
    FramesPerRow(Steps<u32>),
    /// 256ths of a row each frame.
    Per256(Steps<u32>),
    MicrosPerRow(Steps<u32>),
}

impl GravityCurve {
    /// `frames` is always a multiple of 60, so that a row a second is a whole number of `rows`.
    pub fn at(&self, level: u32) -> Gravity {
        let (rows, frames) = match self {
            Self::RowsPerFrame(steps) => (steps.at(level), 1),
            Self::FramesPerRow(steps) => (1, steps.at(level)),
            Self::Per256(steps) => (steps.at(level), 256),
            // A frame lasts 50,000 / 3 microseconds.
            Self::MicrosPerRow(steps) => (50_000, 3 * steps.at(level)),
        };
        Gravity { rows: u64::from(rows) * 60, frames: u64::from(frames) * 60 }
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        let (steps, range) = match self {
            Self::RowsPerFrame(steps) => (steps, 0..=40),
            Self::FramesPerRow(steps) => (steps, 1..=3600),
            Self::Per256(steps) => (steps, 0..=40 * 256),
            Self::MicrosPerRow(steps) => (steps, 1..=60_000_000),
        };
        steps.check("gravity", |value| value, range)
    }
}

patchable! {
    /// Once the clock has passed `after`, gravity is 20G and these delays replace the level's.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Overtime / OvertimePatch {
        pub after: Frames,
        pub lock_delay: Frames,
        pub entry_delay: Frames,
        pub clear_delay: Frames,
    }
}

patchable! {
    /// Gravity that grows with every frame, once the clock has passed `after`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct RisingGravity / RisingGravityPatch {
        pub after: Frames,
        /// In millionths of a G.
        pub per_second: u32,
    }
}

impl RisingGravity {
    /// `frames` is the same at all times, so that the part of a row already gathered keeps its worth.
    pub(crate) fn at(self, base: Gravity, clock: Frames) -> Gravity {
        const FRAMES: u64 = 60 * 1_000_000;
        let gained = u64::from(self.per_second) * u64::from((clock - self.after).0);
        let rows = (base.rows * FRAMES / base.frames).saturating_add(gained);
        Gravity { rows: rows.min(20 * FRAMES), frames: FRAMES }
    }
}

replaced_whole!(GravityCurve);
