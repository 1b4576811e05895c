use crate::engine::{Block, Cell, Frames, MAX_HEIGHT, MAX_WIDTH, Piece, Point, Stack};

/// No cell goes this high. The space above the well is free, but without a limit a home-made kick
/// table could lift a piece until its row overflowed an `i8`.
const CEILING: i8 = 60;

const ROWS: usize = MAX_HEIGHT as usize;
const COLUMNS: usize = MAX_WIDTH as usize;

/// A set of rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(u64);

impl RowSet {
    pub fn contains(self, y: i8) -> bool {
        (0..MAX_HEIGHT as i8).contains(&y) && self.0 >> y & 1 == 1
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = i8> {
        let end = u64::BITS - self.0.leading_zeros();
        (self.0.trailing_zeros() as i8..end as i8).filter(move |&y| self.contains(y))
    }
}

/// One row of the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Row {
    /// Bit `x` is set where column `x` is filled. Collisions read only this.
    mask: u16,
    /// Likewise for the cells without colour.
    bones: u16,
    blocks: [Option<Block>; COLUMNS],
    locked_at: [Frames; COLUMNS],
}

impl Row {
    const EMPTY: Self =
        Self { mask: 0, bones: 0, blocks: [None; COLUMNS], locked_at: [Frames::ZERO; COLUMNS] };

    fn fill(&mut self, x: usize, block: Block, now: Frames) {
        self.mask |= 1 << x;
        self.blocks[x] = Some(block);
        self.locked_at[x] = now;
    }

    fn has_garbage(&self) -> bool {
        self.blocks.contains(&Some(Block::Garbage))
    }
}

/// The well and the cells locked in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    width: u8,
    height: u8,
    kept_rows: u8,
    /// Every row from here up is empty, which spares a falling piece most of its collision tests.
    stack_height: u8,
    rows: [Row; ROWS],
}

impl Board {
    /// Cells that lock above `kept_rows` vanish.
    pub(crate) fn new(width: u8, height: u8, kept_rows: u8) -> Self {
        Self { width, height, kept_rows, stack_height: 0, rows: [Row::EMPTY; ROWS] }
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of visible rows. Cells can lock above them.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// What fills a cell, if anything does.
    pub fn block(&self, at: Point) -> Option<Block> {
        self.cell(at).map(|cell| cell.block)
    }

    /// The number of rows up to the highest filled cell.
    pub fn stack_height(&self) -> u8 {
        self.stack_height
    }

    pub(crate) fn kept_rows(&self) -> u8 {
        self.kept_rows
    }

    pub(crate) fn cell(&self, at: Point) -> Option<Cell> {
        let row = self.rows.get(at.y as usize)?;
        let block = (*row.blocks.get(at.x as usize)?)?;
        Some(Cell {
            block,
            locked_at: row.locked_at[at.x as usize],
            is_bone: row.bones >> at.x & 1 == 1,
        })
    }

    /// Bit `x` is set where column `x` of row `y` is filled.
    pub(crate) fn row_mask(&self, y: u8) -> u16 {
        self.rows.get(usize::from(y)).map_or(0, |row| row.mask)
    }

    /// As a `u8`, a negative coordinate is past every bound.
    pub(crate) fn is_inside(&self, at: Point) -> bool {
        (at.x as u8) < self.width && (at.y as u8) < CEILING as u8
    }

    /// Whether a cell is filled, beside the well or under its floor.
    pub(crate) fn is_blocked(&self, at: Point) -> bool {
        !self.is_inside(at) || self.row_mask(at.y as u8) >> at.x & 1 == 1
    }

    pub(crate) fn fits(&self, piece: Piece) -> bool {
        if piece.is_big() {
            return self.fits_big(piece);
        }
        let [a, b, c, d] = piece.cells();
        !(self.is_blocked(a) || self.is_blocked(b) || self.is_blocked(c) || self.is_blocked(d))
    }

    #[cold]
    fn fits_big(&self, piece: Piece) -> bool {
        piece.covered_cells().all(|cell| !self.is_blocked(cell))
    }

    /// Whether a piece between the walls rests on the stack or the floor.
    #[inline]
    pub(crate) fn is_grounded(&self, piece: Piece) -> bool {
        piece.bottom() <= self.stack_height as i8 && !self.fits(piece.moved(Point::DOWN))
    }

    /// Where `piece` comes to rest if it falls straight down.
    pub(crate) fn landing(&self, mut piece: Piece) -> Piece {
        while !self.is_grounded(piece) {
            piece = piece.moved(Point::DOWN);
        }
        piece
    }

    pub(crate) fn stack(&self) -> Stack {
        let row = |row: &Row| row.blocks[..self.width.into()].to_vec();
        Stack::from_floor(self.rows[..self.stack_height().into()].iter().map(row).collect())
    }

    /// Replaces the cells with those of `stack`, as far as the well holds them.
    pub(crate) fn set_stack(&mut self, stack: &Stack, now: Frames) {
        self.empty();
        for (row, blocks) in self.rows[..self.kept_rows.into()].iter_mut().zip(stack.rows()) {
            for (x, block) in blocks.iter().enumerate().take(self.width.into()) {
                if let Some(block) = block {
                    row.fill(x, *block, now);
                }
            }
        }
        self.measure_stack(self.kept_rows);
    }

    pub(crate) fn empty(&mut self) {
        self.rows = [Row::EMPTY; ROWS];
        self.stack_height = 0;
    }

    pub(crate) fn place(&mut self, piece: Piece, now: Frames) {
        for cell in piece.covered_cells().filter(|cell| cell.y < self.kept_rows as i8) {
            let row = &mut self.rows[cell.y as usize];
            row.fill(cell.x as usize, Block::Piece(piece.kind()), now);
            row.bones |= u16::from(piece.is_bone()) << cell.x;
            self.stack_height = self.stack_height.max(cell.y as u8 + 1);
        }
    }

    /// The rows that will be full once `piece` has locked, and whether they are all the rows in use.
    pub(crate) fn rows_completed_by(&self, piece: Piece) -> (RowSet, bool) {
        let full = u16::MAX >> (MAX_WIDTH - self.width);
        let top = self.stack_height.max(piece.top() as u8 + 1).min(self.kept_rows);
        let mut added = [0u16; CEILING as usize];
        for cell in piece.covered_cells() {
            added[cell.y as usize] |= 1 << cell.x;
        }
        let mut completed = RowSet::default();
        let mut empties_well = true;
        for (y, (row, added)) in self.rows[..top.into()].iter().zip(added).enumerate() {
            let mask = row.mask | added;
            completed.0 |= u64::from(mask == full) << y;
            empties_well &= mask == full || mask == 0;
        }
        (completed, empties_well)
    }

    /// Whether a filled cell is anywhere above a cell of `piece`.
    pub(crate) fn covers(&self, piece: Piece) -> bool {
        piece.cells().into_iter().any(|cell| {
            (cell.y as u8..self.stack_height).any(|y| self.row_mask(y) >> cell.x & 1 == 1)
        })
    }

    /// Removes `rows`. Returns how many of them held garbage.
    pub(crate) fn clear_rows(&mut self, rows: RowSet) -> u8 {
        let top = usize::from(self.stack_height);
        let mut garbage = 0;
        for y in rows.iter().rev().map(|y| y as usize).filter(|&y| y < top) {
            garbage += u8::from(self.rows[y].has_garbage());
            self.rows.copy_within(y + 1..top, y);
            self.rows[top - 1] = Row::EMPTY;
        }
        self.measure_stack(self.stack_height);
        garbage
    }

    pub(crate) fn has_garbage_in(&self, rows: RowSet) -> bool {
        rows.iter().any(|y| self.rows[y as usize].has_garbage())
    }

    pub(crate) fn garbage_rows(&self) -> u32 {
        self.rows.iter().filter(|row| row.has_garbage()).count() as u32
    }

    /// Lifts the stack by a row of garbage with column `x` filled where `filled` has bit `x` set.
    pub(crate) fn push_garbage(&mut self, filled: u16, now: Frames) {
        self.rows.copy_within(..usize::from(self.kept_rows) - 1, 1);
        self.rows[0] = Row::EMPTY;
        for x in (0..self.width).filter(|&x| filled >> x & 1 == 1) {
            self.rows[0].fill(x.into(), Block::Garbage, now);
        }
        self.measure_stack(self.kept_rows);
    }

    fn measure_stack(&mut self, at_most: u8) {
        let top = self.rows[..at_most.into()].iter().rposition(|row| row.mask != 0);
        self.stack_height = top.map_or(0, |y| y as u8 + 1);
    }
}
