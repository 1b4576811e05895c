use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Frames, Invalid, Point, Position, Turn};

/// A button of the game's controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Button {
    /// Move left.
    Left,
    /// Move right.
    Right,
    /// Soft drop.
    Soft,
    /// Hard drop, or the sonic drop in modes that have that instead.
    Hard,
    /// Turn clockwise.
    Cw,
    /// Turn anticlockwise.
    Ccw,
    /// Half turn.
    Half,
    /// Swap with the held piece.
    Hold,
}

impl Button {
    pub(crate) const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::Soft,
        Self::Hard,
        Self::Cw,
        Self::Ccw,
        Self::Half,
        Self::Hold,
    ];

    pub(crate) fn direction(self) -> Option<Direction> {
        match self {
            Self::Left => Some(Direction::Left),
            Self::Right => Some(Direction::Right),
            _ => None,
        }
    }

    pub(crate) fn turn(self) -> Option<Turn> {
        match self {
            Self::Cw => Some(Turn::Clockwise),
            Self::Ccw => Some(Turn::Anticlockwise),
            Self::Half => Some(Turn::Half),
            _ => None,
        }
    }
}

/// A way to shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) fn button(self) -> Button {
        match self {
            Self::Left => Button::Left,
            Self::Right => Button::Right,
        }
    }

    pub(crate) fn offset(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
        }
    }
}

/// Something that a player does within a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A button goes down.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// A direction was held through a countdown: it is down, with auto-shift fully charged.
    Charge(Direction),
    #[doc(hidden)]
    Command(Arc<Command>),
}

/// A rare input that is not a button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Position(Position),
    Handling(Handling),
    /// Switches gravity, and with it the lock delay, on or off.
    Gravity(bool),
}

#[doc(hidden)]
impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self::Command(Arc::new(command))
    }
}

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
