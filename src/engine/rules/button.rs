use serde::{Deserialize, Serialize};

use crate::engine::{Direction, Turn};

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

impl Direction {
    pub(crate) fn button(self) -> Button {
        match self {
            Self::Left => Button::Left,
            Self::Right => Button::Right,
        }
    }
}
