//! The ways in which a game ends.

use serde::{Deserialize, Serialize};

use super::patch::{Missing, Patchable, patchable, replaced_whole};
use crate::engine::Frames;

patchable! {
    /// What wins the game.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Goal / GoalPatch {
        Endless,
        Rows(value: u32),
        /// Lasting this long.
        Time(value: Frames),
        Level(value: u32),
        /// Clearing `rows` of garbage, of which the well holds `at_once`.
        Dig {
            rows: u32,
            at_once: u8,
        },
    }
}

patchable! {
    /// A torikan: reaching `level` later than `time` loses the game there.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct TimeLimit / TimeLimitPatch {
        pub level: u32,
        pub time: Frames,
    }
}

patchable! {
    /// Play that goes on after the goal, with the clock and the score stopped.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct CreditRoll / CreditRollPatch {
        pub length: Frames,
        pub empties_well: bool,
        /// How long a locked cell stays visible, if it fades at all.
        pub fade_after: Option<Frames> = None,
    }
}

/// Which of a mode's credit rolls is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RollKind {
    Usual,
    /// The one that only the best games earn.
    Invisible,
}

/// A time limit that may be another under the arcade's World rule, which is SRS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Torikan {
    pub level: u32,
    pub time: Frames,
    /// Replaces `time` with a rotation system in which moves restart the lock delay.
    #[serde(default)]
    pub world_time: Option<Frames>,
}

/// Where a piece may not lock. Locking while it overlaps the stack always tops out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockOut {
    Never,
    /// With every cell above the visible rows.
    AllAbove,
    /// With any cell above the visible rows.
    AnyAbove,
    /// Without having fallen.
    SpawnRow,
}

replaced_whole!(LockOut, RollKind);
