use serde::{Deserialize, Serialize};

use crate::engine::{Block, Invalid, MAX_HEIGHT, MAX_WIDTH, PieceKind};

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
        let rows = rows.iter().rev().map(|row| row.as_ref().chars().map(parse_cell).collect());
        rows.collect::<Result<_, _>>().map(Self::from_floor)
    }

    /// The rows, from the floor up.
    pub fn rows(&self) -> &[Vec<Option<Block>>] {
        &self.0
    }

    /// The rows as letters, top first.
    pub fn lines(&self) -> Vec<String> {
        let letter = |cell: &Option<Block>| cell.map_or('.', Block::letter);
        self.0.iter().rev().map(|row| row.iter().map(letter).collect()).collect()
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

fn parse_cell(letter: char) -> Result<Option<Block>, String> {
    if let Some(kind) = PieceKind::from_letter(letter) {
        return Ok(Some(Block::Piece(kind)));
    }
    match letter.to_ascii_uppercase() {
        '.' | '_' => Ok(None),
        'X' | 'G' => Ok(Some(Block::Garbage)),
        _ => Err(format!(
            "{letter:?} is not a cell; use . for empty, and X or a piece letter for filled"
        )),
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
