//! The bot's own board: a bit for each cell, and nothing else.

use super::columns::Columns;
use crate::engine::{Board, MAX_HEIGHT, MAX_WIDTH, Point};

const COLUMNS: usize = MAX_WIDTH as usize;
/// The spare rows stay empty, so that a pattern can be matched at the very top without a check.
const ROWS: usize = MAX_HEIGHT as usize + 4;

/// Which cells of a well are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    rows: [u16; ROWS],
    heights: [u8; COLUMNS],
    cells: u16,
    full_row: u16,
    width: u8,
    height: u8,
    kept_rows: u8,
    /// Only a starting board can have full rows. The first piece to lock clears them.
    has_full_rows: bool,
}

/// The lowest column, and what an upright I would clear in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LowestColumn {
    pub column: u8,
    /// The rows, from the well's floor up, that lack only this column.
    pub ready_rows: u8,
}

impl From<&Board> for Field {
    fn from(board: &Board) -> Self {
        let rows = (0..board.kept_rows()).map(|y| board.row_mask(y));
        Self::new(board.width(), board.kept_rows(), rows)
    }
}

impl Field {
    /// `rows` go from the floor up, with bit `x` set where column `x` is filled.
    pub fn new(width: u8, kept_rows: u8, rows: impl IntoIterator<Item = u16>) -> Self {
        let full_row = u16::MAX >> (MAX_WIDTH - width);
        let mut field = Self {
            rows: [0; ROWS],
            heights: [0; COLUMNS],
            cells: 0,
            full_row,
            width,
            height: kept_rows,
            kept_rows,
            has_full_rows: false,
        };
        for (row, mask) in field.rows[..kept_rows.into()].iter_mut().zip(rows) {
            *row = mask & full_row;
            field.cells += row.count_ones() as u16;
            field.has_full_rows |= *row == full_row;
        }
        field.measure();
        field
    }

    /// The field of `rows` of cells, from the floor up, in which `None` is empty.
    pub fn of_cells<T>(width: u8, kept_rows: u8, rows: &[impl AsRef<[Option<T>]>]) -> Self {
        let mask = |row: &[Option<T>]| {
            row.iter().rfold(0, |mask, cell| mask << 1 | u16::from(cell.is_some()))
        };
        Self::new(width, kept_rows, rows.iter().map(|row| mask(row.as_ref())))
    }

    /// The field as Big pieces meet it: a cell for each 2×2 block, filled if any of the four is.
    pub(super) fn halved(&self) -> Self {
        let halve = |pair: &[u16]| {
            let row = pair.iter().fold(0, |row, part| row | part);
            (0..self.width / 2).fold(0, |half, x| half | u16::from(row >> (2 * x) & 0b11 != 0) << x)
        };
        Self::new(self.width / 2, self.kept_rows.div_ceil(2), self.rows().chunks(2).map(halve))
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows up to the highest filled cell.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// The height of each column, from the left.
    pub fn heights(&self) -> &[u8] {
        &self.heights[..self.width.into()]
    }

    /// The rows up to the highest filled cell, from the floor.
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.height.into()]
    }

    /// The number of empty cells that have a filled one somewhere above them.
    pub fn holes(&self) -> u16 {
        Columns::from(self.heights).sum() - self.cells
    }

    /// The lowest column, or the rightmost of those that are equally low.
    #[inline]
    pub fn well(&self) -> LowestColumn {
        let heights = self.skyline();
        let floor = heights.min();
        let column = heights.last_equal_to(floor);
        let ready = self.full_row & !(1 << column);
        let ready_rows = self.rows[floor.into()..].iter().take_while(|&&row| row == ready).count();
        LowestColumn { column, ready_rows: ready_rows as u8 }
    }

    /// Whether `cell` is inside the kept rows of the well, and empty.
    pub fn is_free(&self, cell: Point) -> bool {
        (cell.x as u8) < self.width
            && (cell.y as u8) < self.kept_rows
            && self.rows[cell.y as usize] >> cell.x & 1 == 0
    }

    /// Fills `cells`, which are in reading order, and clears the full rows. Returns how many there were.
    pub fn place(&mut self, cells: [Point; 4]) -> u8 {
        if self.overlaps(cells) { self.place_what_fits(cells) } else { self.place_fitting(cells) }
    }

    /// Whether any of `cells` is filled, as those of a piece that spawned into the stack are.
    pub(super) fn overlaps(&self, cells: [Point; 4]) -> bool {
        cells.into_iter().any(|cell| (cell.y as u8) < self.kept_rows && !self.is_free(cell))
    }

    /// Like `place`, for cells that are known to be empty.
    #[inline(always)]
    pub(super) fn place_fitting(&mut self, cells: [Point; 4]) -> u8 {
        let top = cells[0].y as u8 + 1;
        if top > self.kept_rows {
            return self.place_what_fits(cells);
        }
        self.height = self.height.max(top);
        self.cells += 4;
        let mut clears = self.has_full_rows;
        for cell in cells {
            clears |= self.fill(cell);
        }
        if clears { self.clear_full_rows() } else { 0 }
    }

    /// The heights, with a wall in every column beyond the last.
    #[inline]
    pub(super) fn skyline(&self) -> Columns {
        Columns::from(self.heights) | Columns::from_column(self.width)
    }

    pub(super) fn cells(&self) -> u16 {
        self.cells
    }

    pub(super) fn full_row(&self) -> u16 {
        self.full_row
    }

    /// Every row, the empty ones above the stack included.
    pub(super) fn all_rows(&self) -> &[u16; ROWS] {
        &self.rows
    }

    /// The rows in fours, each in 16 bits of a word, as far as the stack goes.
    pub(super) fn words(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        let fours = self.rows.as_chunks::<4>().0[..self.height.div_ceil(4).into()].iter();
        fours.map(|four| four.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row)))
    }

    /// Bit `y` is set where row `y` has a hole.
    pub(super) fn rows_with_holes(&self) -> u64 {
        let mut above = 0;
        self.rows().iter().rev().fold(0, |found, &row| {
            above |= row;
            found << 1 | u64::from(above != row)
        })
    }

    /// Fills `cell`. Returns whether that makes its row full.
    #[inline(always)]
    fn fill(&mut self, cell: Point) -> bool {
        let x = cell.x as usize % COLUMNS;
        let y = cell.y as u8;
        self.heights[x] = self.heights[x].max(y + 1);
        self.rows[usize::from(y)] |= 1 << x;
        self.rows[usize::from(y)] == self.full_row
    }

    /// As in the engine, the cells above the kept rows vanish.
    #[cold]
    fn place_what_fits(&mut self, cells: [Point; 4]) -> u8 {
        for cell in cells {
            if self.is_free(cell) {
                self.fill(cell);
                self.cells += 1;
            }
        }
        self.height = self.kept_rows;
        self.clear_full_rows()
    }

    fn clear_full_rows(&mut self) -> u8 {
        let height = usize::from(self.height);
        let mut kept = 0;
        for y in 0..height {
            let row = std::mem::take(&mut self.rows[y]);
            let stays = row != self.full_row;
            self.rows[kept] = if stays { row } else { 0 };
            kept += usize::from(stays);
        }
        let cleared = (height - kept) as u8;
        self.cells -= u16::from(cleared) * u16::from(self.width);
        self.has_full_rows = false;
        self.measure();
        cleared
    }

    /// Finds the heights afresh. The stack must be no higher than `height` says.
    fn measure(&mut self) {
        self.height = self.rows().iter().rposition(|&row| row != 0).map_or(0, |y| y as u8 + 1);
        let mut heights = [0u16; COLUMNS];
        for (&row, level) in self.rows().iter().zip(1..) {
            for (x, height) in heights.iter_mut().enumerate() {
                *height = if row & 1 << x != 0 { level } else { *height };
            }
        }
        self.heights = heights.map(|height| height as u8);
    }
}
