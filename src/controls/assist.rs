//! Buttons that the controls hold down for the player, and when they let go.

use crate::engine::{Button, Direction, Game};

/// A held soft-drop key repeats faster than the piece falls. No more rows than this are owed to it,
/// so that the piece stops when the key is let go.
const MAX_ROWS_OWED: u8 = 2;

/// The buttons that are down because of a tap, each until it has done its work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Assists {
    /// A turn that was tapped between pieces, held through the spawn frame.
    pub initial_turn: Option<Button>,
    /// Likewise for hold, where the rules have IHS.
    pub initial_hold: bool,
    /// Held until the piece is blocked.
    pub wall: Option<Direction>,
    pub drop: Option<Drop>,
    /// The pieces locked so far. A lock ends every assist.
    pieces: u32,
}

/// How far an assisted soft drop goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drop {
    /// `from` is where the piece was last seen. `is_new` holds on the frame of the first tap.
    Rows {
        owed: u8,
        from: Option<i8>,
        is_new: bool,
    },
    Floor,
}

impl Assists {
    pub fn holds(&self, button: Button) -> bool {
        self.initial_turn == Some(button)
            || (self.initial_hold && button == Button::Hold)
            || self.wall.map(Direction::button) == Some(button)
            || (self.drop.is_some() && button == Button::Soft)
    }

    /// Ends the assists that have done their work.
    pub fn begin_frame(&mut self, game: &Game) {
        let pieces = game.outcome().pieces;
        if pieces != self.pieces {
            *self = Self { pieces, ..Self::default() };
        }
        let Some(piece) = game.piece() else { return };
        self.initial_turn = None;
        self.initial_hold = false;
        self.wall = self.wall.filter(|direction| game.board().fits(piece.shifted(*direction)));

        // Under rules where a soft drop locks the piece, the button stays down until it has.
        let has_landed =
            game.rules().soft_drop_only_speeds_gravity() && game.board().is_grounded(piece);
        self.drop = match self.drop.filter(|_| !has_landed) {
            Some(Drop::Rows { owed, from, .. }) => {
                let row = piece.origin().y;
                let owed = owed.saturating_sub((from.unwrap_or(row) - row).max(0) as u8);
                (owed > 0).then_some(Drop::Rows { owed, from: Some(row), is_new: false })
            }
            other => other,
        };
    }

    pub fn owe_a_row(&mut self, game: &Game) {
        match &mut self.drop {
            Some(Drop::Rows { owed, is_new, .. }) if *is_new || *owed < MAX_ROWS_OWED => {
                *owed = owed.saturating_add(1)
            }
            Some(_) => {}
            None => {
                self.drop = Some(Drop::Rows {
                    owed: 1,
                    from: game.piece().map(|piece| piece.origin().y),
                    is_new: true,
                })
            }
        }
    }

    /// Whether the piece has far to go, so that the next key is meant for where it will be.
    pub fn is_dropping_far(&self) -> bool {
        matches!(self.drop, Some(Drop::Floor))
            || matches!(self.drop, Some(Drop::Rows { owed, .. }) if owed > MAX_ROWS_OWED)
    }
}
