//! What a key can be bound to in a game.

use serde::{Deserialize, Serialize};

use crate::engine::Button;

/// What a key does to the piece: one of the game's buttons, or a shortcut for holding one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Control {
    Left,
    Right,
    Soft,
    Hard,
    Cw,
    Ccw,
    Half,
    Hold,
    WallLeft,
    WallRight,
    /// Soft drop to the floor.
    Floor,
}

impl Control {
    pub fn button(self) -> Button {
        match self {
            Self::Left | Self::WallLeft => Button::Left,
            Self::Right | Self::WallRight => Button::Right,
            Self::Soft | Self::Floor => Button::Soft,
            Self::Hard => Button::Hard,
            Self::Cw => Button::Cw,
            Self::Ccw => Button::Ccw,
            Self::Half => Button::Half,
            Self::Hold => Button::Hold,
        }
    }

    pub(super) fn is_wall(self) -> bool {
        matches!(self, Self::WallLeft | Self::WallRight)
    }

    /// A shortcut does the same however long its key is down.
    pub(super) fn is_shortcut(self) -> bool {
        self.is_wall() || self == Self::Floor
    }
}
