use std::fmt::{self, Write};
use std::str::FromStr;

use crate::engine::Point;
use crate::text::serde_as_string;

/// Four cells in reading order, as offsets from the top-left corner of their box.
///
/// It is written as the rows of the box, top first: `.X./XXX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape([Point; 4]);

impl Shape {
    const BOX: usize = 4;

    pub fn cells(self) -> [Point; 4] {
        self.0
    }

    /// The top-left cell of each 2×2 block of the shape's Big form.
    pub fn doubled(self) -> Self {
        Self(self.0.map(|cell| cell + cell))
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "a shape is four X among dots, in at most 4 rows of 4, such as \".X./XXX\"";
        let mut cells = Vec::new();
        for (row, line) in text.split('/').enumerate() {
            for (column, c) in line.chars().enumerate() {
                match c {
                    _ if row >= Self::BOX || column >= Self::BOX => return Err(FORM),
                    'X' | 'x' => cells.push(Point::new(column as i8, -(row as i8))),
                    '.' | '_' => {}
                    _ => return Err(FORM),
                }
            }
        }
        cells.try_into().map(Self).map_err(|_| FORM)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let last_column = self.0.iter().map(|cell| cell.x).max().unwrap_or(0);
        for y in (self.0[3].y..=0).rev() {
            if y < 0 {
                f.write_char('/')?;
            }
            for x in 0..=last_column {
                f.write_char(if self.0.contains(&Point::new(x, y)) { 'X' } else { '.' })?;
            }
        }
        Ok(())
    }
}

serde_as_string!(Shape);
