use std::sync::Arc;

use super::{Page, PagePiece};
use crate::engine::{Board, Point};

/// The pages of a fumen, if there is one, and which is open.
#[derive(Clone, Default)]
pub struct Pages {
    pages: Arc<[Page]>,
    index: usize,
}

impl Pages {
    pub fn new(pages: Vec<Page>) -> Self {
        Self { pages: pages.into(), index: 0 }
    }

    pub fn current(&self) -> Option<&Page> {
        self.pages.get(self.index)
    }

    /// Returns the page turned to, if there is one.
    pub fn turn(&mut self, by: isize) -> Option<&Page> {
        self.index = self.index.checked_add_signed(by).filter(|&index| index < self.pages.len())?;
        self.current()
    }

    /// The piece that the open page places, if `board` is that page's field.
    pub fn placement_on(&self, board: &Board) -> Option<PagePiece> {
        self.current().filter(|page| shows(page, board))?.piece()
    }

    /// Turns to the next page if `board` has become its field, and on past pages that only repeat it.
    pub fn follow(&mut self, board: &Board) {
        let later = self.pages.iter().skip(self.index + 1).take_while(|page| shows(page, board));
        let with_piece = later.clone().position(|page| page.piece().is_some());
        self.index += with_piece.map_or(later.take(1).count(), |skipped| skipped + 1);
    }

    pub fn title(&self) -> String {
        format!("Page {} of {}", self.index + 1, self.pages.len())
    }
}

/// Whether the same cells are filled, in whatever colours.
fn shows(page: &Page, board: &Board) -> bool {
    let rows = page.stack().rows();
    let agrees = |(row, y): (&Vec<Option<_>>, i8)| {
        let is_filled = |x| board.block(Point::new(x, y)).is_some();
        row.iter().zip(0..).all(|(block, x)| block.is_some() == is_filled(x))
    };
    rows.len() == usize::from(board.stack_height()) && rows.iter().zip(0..).all(agrees)
}
