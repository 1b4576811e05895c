//! The bot's own board: a bit for each cell, and nothing else.

use crate::engine::{Board, MAX_HEIGHT, MAX_WIDTH, Point};

pub(super) const COLUMNS: usize = MAX_WIDTH as usize;
/// The spare rows stay empty, so that a pattern can be matched at the very top without a check.
const ROWS: usize = MAX_HEIGHT as usize + 8;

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
    /// Only a starting board can have any. The first piece to lock clears them.
    has_full_rows: bool,
}

/// The lowest column, and what an upright I would clear in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Well {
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
        self.heights.iter().map(|&height| u16::from(height)).sum::<u16>() - self.cells
    }

    /// Of equally low columns, the rightmost is the well.
    pub fn well(&self) -> Well {
        let rank = |(x, &height): (usize, &u8)| usize::from(height) * COLUMNS + (COLUMNS - 1 - x);
        let lowest = self.heights().iter().enumerate().map(rank).min().unwrap_or(0);
        let (floor, column) = (lowest / COLUMNS, COLUMNS - 1 - lowest % COLUMNS);
        let ready = self.full_row & !(1 << column);
        let ready_rows = self.rows[floor..].iter().take_while(|&&row| row == ready).count();
        Well { column: column as u8, ready_rows: ready_rows as u8 }
    }

    /// Fills `cells`, which must be empty, and clears the full rows. Returns how many there were.
    #[inline]
    pub fn place(&mut self, cells: [Point; 4]) -> u8 {
        let mut clears = self.has_full_rows;
        for Point { x, y } in cells {
            let (x, y) = (x as usize % COLUMNS, y as u8);
            if y < self.kept_rows {
                let row = &mut self.rows[usize::from(y)];
                *row |= 1 << x;
                clears |= *row == self.full_row;
                self.heights[x] = self.heights[x].max(y + 1);
                self.height = self.height.max(y + 1);
                self.cells += 1;
            }
        }
        if clears { self.clear_full_rows() } else { 0 }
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
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        let fours = self.rows.as_chunks::<4>().0.iter().take(self.height.div_ceil(4).into());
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
