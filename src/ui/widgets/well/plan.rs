//! The places of pieces that are yet to come, as marks on a well's empty cells.

use crate::bot::Field;
use crate::engine::{Block, Board, Piece, Point};

/// One cell of a planned piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub at: Point,
    /// The block whose colour the mark has.
    pub block: Block,
    pub label: char,
}

/// `pieces` played one after the other on `board`, numbered from 1. Each is drawn where its cells
/// are before any row has cleared, so it may be in two parts.
pub fn numbered(board: &Board, pieces: impl IntoIterator<Item = Piece>) -> Vec<Mark> {
    let mut field = Field::from(board);
    let mut marks = Vec::new();
    let mut rows_left: Vec<i8> = (0..i8::MAX).collect();
    for (piece, label) in pieces.into_iter().zip("1234567890".chars().cycle()) {
        let block = Block::Piece(piece.kind());
        let cells = piece.cells();
        let unlowered = |cell: Point| Point::new(cell.x, rows_left[cell.y as usize]);
        marks.extend(cells.map(|cell| Mark { at: unlowered(cell), block, label }));
        for y in (0..=cells[0].y).rev() {
            let mut row = (0..board.width() as i8).map(|x| Point::new(x, y));
            if row.all(|cell| cells.contains(&cell) || !field.is_free(cell)) {
                rows_left.remove(y as usize);
            }
        }
        field.place(cells);
    }
    marks
}
