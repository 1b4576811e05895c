use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::engine::{Frames, Invalid};

/// How held keys repeat, in the modes that leave this to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handling {
    /// Delayed auto-shift: the wait before a held direction repeats.
    pub das: Frames,
    /// Auto-repeat rate: the wait between repeats. Zero goes to the wall at once.
    pub arr: Frames,
    /// A pause in auto-shift after a spawn or a turn.
    pub das_cut: Frames,
    /// How many times faster than gravity a soft drop falls. Zero is instant.
    pub soft_drop: u8,
}

impl Handling {
    pub const DAS: RangeInclusive<u32> = 1..=30;
    pub const ARR: RangeInclusive<u32> = 0..=10;
    pub const DAS_CUT: RangeInclusive<u32> = 0..=20;
    pub const SOFT_DROP: RangeInclusive<u32> = 0..=60;

    pub fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("das", self.das.0, Self::DAS)?;
        Invalid::unless_within("arr", self.arr.0, Self::ARR)?;
        Invalid::unless_within("das_cut", self.das_cut.0, Self::DAS_CUT)?;
        Invalid::unless_within("soft_drop", self.soft_drop.into(), Self::SOFT_DROP)
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self { das: Frames(10), arr: Frames(2), das_cut: Frames::ZERO, soft_drop: 20 }
    }
}
