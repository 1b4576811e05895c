//! Between the `fumen` crate's fields and the engine's stacks.

use fumen::CellColor;

use super::{HEIGHT, WIDTH};
use crate::engine::{Block, PieceKind, Stack};

/// Rows from the floor up.
pub type Field = [[CellColor; WIDTH as usize]; HEIGHT as usize];

/// What each cell code stands for, in order.
pub const CELLS: [(CellColor, Option<Block>); 9] = [
    (CellColor::Empty, None),
    (CellColor::I, Some(Block::Piece(PieceKind::I))),
    (CellColor::L, Some(Block::Piece(PieceKind::L))),
    (CellColor::O, Some(Block::Piece(PieceKind::O))),
    (CellColor::Z, Some(Block::Piece(PieceKind::Z))),
    (CellColor::T, Some(Block::Piece(PieceKind::T))),
    (CellColor::J, Some(Block::Piece(PieceKind::J))),
    (CellColor::S, Some(Block::Piece(PieceKind::S))),
    (CellColor::Grey, Some(Block::Garbage)),
];

pub fn colour(block: Option<Block>) -> CellColor {
    CELLS.iter().find(|cell| cell.1 == block).map_or(CellColor::Grey, |cell| cell.0)
}

pub fn to_stack(field: &Field) -> Stack {
    let row = |row: &[CellColor; _]| row.iter().map(|&cell| CELLS[cell as usize].1).collect();
    Stack::from_floor(field.iter().map(row).collect())
}

/// As much of `stack` as a field holds.
pub fn from_stack(stack: &Stack) -> Field {
    let block = |x: usize, y: usize| *stack.rows().get(y)?.get(x)?;
    std::array::from_fn(|y| std::array::from_fn(|x| colour(block(x, y))))
}
