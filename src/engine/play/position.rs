use serde::{Deserialize, Serialize};

use crate::engine::rules::garbage::Garbage;
use crate::engine::{
    Board, Frames, Goal, Invalid, Piece, PieceKind, Point, Queue, Rotation, Rules, Stack,
};
use crate::text::is_default;
use crate::text::ron::Document;

/// A piece described by the cells that it covers, which needs no knowledge of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedPiece {
    pub kind: PieceKind,
    pub state: Rotation,
    pub cells: [Point; 4],
}

impl From<Piece> for PlacedPiece {
    fn from(piece: Piece) -> Self {
        let mut cells = piece.cells();
        cells.sort();
        Self { kind: piece.kind(), state: piece.rotation(), cells }
    }
}

impl PlacedPiece {
    /// The piece of `rules` that covers these cells in this state, if there is one.
    pub fn resolve(mut self, rules: &Rules) -> Option<Piece> {
        self.cells.sort();
        let ordinary = rules.system().piece(self.kind, self.state, Point::default());
        let big = rules.big_from.is_some().then(|| ordinary.enlarged());
        std::iter::once(ordinary)
            .chain(big)
            .map(|unmoved| unmoved.moved(self.cells[0] - Self::from(unmoved).cells[0]))
            .find(|&piece| Self::from(piece) == self)
    }
}

/// A situation to play from, in place of the mode's own start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    /// Without a board, the mode's own starting board and garbage are used.
    #[serde(skip_serializing_if = "is_default")]
    pub board: Option<Stack>,
    /// Dealt before the mode's randomizer, in state 0.
    #[serde(skip_serializing_if = "is_default")]
    pub queue: Queue,
    #[serde(skip_serializing_if = "is_default")]
    pub hold: Option<PieceKind>,
    /// Already in play. Without it, the first piece of the queue spawns.
    #[serde(skip_serializing_if = "is_default")]
    pub piece: Option<PlacedPiece>,
}

impl Document for Position {}

impl Position {
    /// Fills `board` with its own cells or, if it has none, with the mode's cells and garbage.
    pub(super) fn set_up(
        &self,
        board: &mut Board,
        rules: &Rules,
        garbage: &mut Garbage,
        now: Frames,
    ) {
        board.set_stack(self.board.as_ref().unwrap_or(&rules.board), now);
        if self.board.is_none()
            && let Goal::Dig { rows, at_once } = rules.goal
        {
            garbage.refill(board, rows, at_once, now);
        }
    }

    /// Its piece in play, if it has one that fits on `board`.
    pub(super) fn piece_on(&self, board: &Board, rules: &Rules) -> Option<Piece> {
        self.piece?.resolve(rules).filter(|&piece| board.fits(piece))
    }

    pub fn check(&self, rules: &Rules) -> Result<(), Invalid> {
        let mut board = rules.empty_board();
        if let Some(stack) = &self.board {
            stack.check(board.width(), board.kept_rows())?;
            board.set_stack(stack, Frames::ZERO);
        }
        let Some(placed) = self.piece else { return Ok(()) };
        let Some(piece) = placed.resolve(rules) else {
            return Err(Invalid::new("piece", "has cells that are not its shape in that state"));
        };
        if !board.fits(piece) {
            return Err(Invalid::new("piece", "overlaps the board or lies outside the well"));
        }
        Ok(())
    }
}
