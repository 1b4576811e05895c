use crate::engine::{Block, Invalid, Mode, Point, Position, Setup, Stack};

/// A position that is being edited, which always fits its well, with a cursor and all earlier states.
pub struct Draft {
    setup: Setup,
    /// What it was before each change, the latest last.
    earlier: Vec<Setup>,
    pub cursor: Point,
}

impl Draft {
    /// A position that does not fit gives way to an empty well.
    pub fn new(mode: Mode, position: Position) -> Self {
        let empty = Setup::new(mode, 0);
        let setup = empty.clone().with_position(position).unwrap_or(empty);
        Self { setup, earlier: Vec::new(), cursor: Point::default() }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn position(&self) -> Position {
        self.setup.position().clone()
    }

    pub fn set(&mut self, position: Position) -> Result<(), Invalid> {
        let setup = self.setup.clone().with_position(Position { piece: None, ..position })?;
        if setup.position() != self.setup.position() {
            self.earlier.push(std::mem::replace(&mut self.setup, setup));
        }
        Ok(())
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(setup) = self.earlier.pop() else { return false };
        self.setup = setup;
        true
    }

    /// It goes round from one wall to the other, and stops at the floor and the top.
    pub fn move_cursor(&mut self, by: Point) {
        let rules = self.setup.rules();
        self.cursor = Point::new(
            (self.cursor.x + by.x).rem_euclid(rules.width as i8),
            (self.cursor.y + by.y).clamp(0, rules.height as i8 - 1),
        );
    }

    pub fn block_at_cursor(&self) -> Option<Block> {
        let rows = self.setup.position().board.as_ref()?.rows();
        *rows.get(self.cursor.y as usize)?.get(self.cursor.x as usize)?
    }

    /// `None` erases the cell under the cursor.
    pub fn paint(&mut self, block: Option<Block>) -> Result<(), Invalid> {
        self.edit_row(|row, column| row[column] = block)
    }

    /// Leaves a hole under the cursor.
    pub fn fill_row(&mut self, block: Block) -> Result<(), Invalid> {
        self.edit_row(|row, column| {
            row.fill(Some(block));
            row[column] = None;
        })
    }

    /// `edit` gets the cursor's row and its column.
    fn edit_row(&mut self, edit: impl FnOnce(&mut [Option<Block>], usize)) -> Result<(), Invalid> {
        let mut rows = self.position().board.map_or_else(Vec::new, |stack| stack.rows().to_vec());
        let row = self.cursor.y as usize;
        rows.resize(rows.len().max(row + 1), vec![None; self.setup.rules().width.into()]);
        edit(&mut rows[row], self.cursor.x as usize);
        self.set(Position { board: Some(Stack::from_floor(rows)), ..self.position() })
    }
}
