use serde::{Deserialize, Serialize};

use crate::engine::{
    Block, Frames, Invalid, MAX_HEIGHT, MAX_WIDTH, Piece, PieceKind, Point, Queue, Rotation, Rules,
};
use crate::text::is_default;
use crate::text::ron::Document;

/// Locked cells apart from any well. They are written as rows of letters, top row first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Stack(Vec<Vec<Option<Block>>>);

impl Stack {
    pub fn from_floor(mut rows: Vec<Vec<Option<Block>>>) -> Self {
        while rows.last().is_some_and(|row| row.iter().all(Option::is_none)) {
            rows.pop();
        }
        Self(rows)
    }

    /// Reads rows given top first: `.` or `_` is empty, and `X`, `G` or a piece letter is filled.
    pub fn parse<S: AsRef<str>>(rows: &[S]) -> Result<Self, String> {
        if rows.len() > MAX_HEIGHT.into()
            || rows.iter().any(|row| row.as_ref().len() > MAX_WIDTH.into())
        {
            return Err(format!("a board has at most {MAX_HEIGHT} rows of {MAX_WIDTH} cells"));
        }
        let cell = |c: char| match c.to_ascii_uppercase() {
            '.' | '_' => Ok(None),
            'X' | 'G' => Ok(Some(Block::Garbage)),
            _ => PieceKind::from_letter(c).map(|kind| Some(Block::Piece(kind))).ok_or_else(|| {
                format!("{c:?} is not a cell; use . for empty, and X or a piece letter for filled")
            }),
        };
        let rows = rows.iter().rev().map(|row| row.as_ref().chars().map(cell).collect());
        rows.collect::<Result<_, _>>().map(Self::from_floor)
    }

    /// The rows, from the floor up.
    pub fn rows(&self) -> &[Vec<Option<Block>>] {
        &self.0
    }

    /// The rows as letters, top first.
    pub fn lines(&self) -> Vec<String> {
        let line =
            |row: &Vec<Option<Block>>| row.iter().map(|b| b.map_or('.', Block::letter)).collect();
        self.0.iter().rev().map(line).collect()
    }

    pub(crate) fn check(&self, width: u8, kept_rows: u8) -> Result<(), Invalid> {
        if let Some(row) = self.0.iter().find(|row| row.len() != usize::from(width)) {
            let problem = format_args!("has a row of {} cells in a well {width} wide", row.len());
            return Err(Invalid::new("board", problem));
        }
        if self.0.len() > kept_rows.into() {
            let problem =
                format_args!("has {} rows in a well that keeps {kept_rows}", self.0.len());
            return Err(Invalid::new("board", problem));
        }
        Ok(())
    }
}

impl TryFrom<Vec<String>> for Stack {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        Self::parse(&rows)
    }
}

impl From<Stack> for Vec<String> {
    fn from(stack: Stack) -> Self {
        stack.lines()
    }
}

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
        let sizes = [ordinary].into_iter().chain(rules.big_from.map(|_| ordinary.enlarged()));
        sizes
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
    pub fn check(&self, rules: &Rules) -> Result<(), Invalid> {
        let mut board = rules.empty_board();
        if let Some(stack) = &self.board {
            stack.check(board.width(), board.kept_rows())?;
            board.set_stack(stack, Frames::ZERO);
        }
        match self.piece.map(|placed| placed.resolve(rules)) {
            Some(None) => {
                Err(Invalid::new("piece", "has cells that are not its shape in that state"))
            }
            Some(Some(piece)) if !board.fits(piece) => {
                Err(Invalid::new("piece", "overlaps the board or lies outside the well"))
            }
            _ => Ok(()),
        }
    }
}
