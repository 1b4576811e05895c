//! What fills a cell, and how many cells a well may have.

use crate::engine::{Frames, PieceKind};

pub const MIN_WIDTH: u8 = 4;

pub const MAX_WIDTH: u8 = 16;

/// The most rows that a well keeps, hidden ones included.
pub const MAX_HEIGHT: u8 = 40;

/// What a filled cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Block {
    /// Part of a locked piece.
    Piece(PieceKind),
    /// Grey: garbage, or part of a starting board.
    Garbage,
}

impl Block {
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Piece(kind) => kind.letter(),
            Self::Garbage => 'X',
        }
    }
}

/// A filled cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub block: Block,
    pub locked_at: Frames,
    /// Whether its piece had no colour.
    pub is_bone: bool,
}
