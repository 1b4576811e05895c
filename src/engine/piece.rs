use std::fmt::{self, Write};
use std::ops::{Add, Deref, Sub};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::text::ron::ParseError;
use crate::text::serde_as_string;

/// One of the seven tetrominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum PieceKind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl PieceKind {
    /// Every kind, in the order I, O, T, S, Z, J, L.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// Its name, as a capital letter.
    pub fn letter(self) -> char {
        b"IOTSZJL"[self as usize].into()
    }

    /// The kind that a letter names, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }
}

/// Pieces in order, written as their letters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queue(Arc<[PieceKind]>);

impl Queue {
    pub const MAX_PIECES: usize = 1_000_000;
}

impl Deref for Queue {
    type Target = [PieceKind];

    fn deref(&self) -> &[PieceKind] {
        &self.0
    }
}

impl FromIterator<PieceKind> for Queue {
    fn from_iter<I: IntoIterator<Item = PieceKind>>(kinds: I) -> Self {
        Self(kinds.into_iter().collect())
    }
}

impl FromStr for Queue {
    type Err = String;

    fn from_str(letters: &str) -> Result<Self, String> {
        if letters.len() > Self::MAX_PIECES {
            return Err(format!("a queue holds at most {} pieces", Self::MAX_PIECES));
        }
        let kind = |letter| {
            PieceKind::from_letter(letter)
                .ok_or_else(|| format!("{letter:?} is not a piece; the pieces are I O T S Z J L"))
        };
        letters.chars().filter(|c| !c.is_whitespace()).map(kind).collect()
    }
}

impl fmt::Display for Queue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().try_for_each(|kind| f.write_char(kind.letter()))
    }
}

serde_as_string!(Queue);

/// A piece's state: clockwise quarter turns from the way it spawns. Players write 0, R, 2 and L.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rotation {
    /// As it spawns: 0.
    #[default]
    Spawn,
    /// A clockwise turn from there: R.
    Right,
    /// A half turn from there: 2.
    Reverse,
    /// An anticlockwise turn from there: L.
    Left,
}

impl Rotation {
    pub(crate) const ALL: [Self; 4] = [Self::Spawn, Self::Right, Self::Reverse, Self::Left];

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        "0R2L".find(letter.to_ascii_uppercase()).map(|index| Self::ALL[index])
    }
}

impl FromStr for Rotation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unknown = || ParseError::new(None, "a state is 0, R, 2 or L");
        text.parse().ok().and_then(Self::from_letter).ok_or_else(unknown)
    }
}

impl fmt::Display for Rotation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(b"0R2L"[*self as usize].into())
    }
}

serde_as_string!(Rotation);

/// A change of state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Clockwise,
    Half,
    Anticlockwise,
}

impl Turn {
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::Half, Self::Anticlockwise];

    pub fn quarters(self) -> usize {
        self as usize + 1
    }
}

/// A cell of the well, or an offset: `x` from the left wall, `y` upward from the floor.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(i8, i8)", into = "(i8, i8)")]
pub struct Point {
    /// The column.
    pub x: i8,
    /// The row.
    pub y: i8,
}

impl Point {
    pub(crate) const DOWN: Self = Self::new(0, -1);

    /// The point in column `x` and row `y`.
    pub const fn new(x: i8, y: i8) -> Self {
        Self { x, y }
    }
}

impl From<(i8, i8)> for Point {
    fn from((x, y): (i8, i8)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (i8, i8) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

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

/// A tetromino at a place in the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    kind: PieceKind,
    rotation: Rotation,
    origin: Point,
    shape: Shape,
}

impl Piece {
    pub(super) fn new(kind: PieceKind, rotation: Rotation, shape: Shape, origin: Point) -> Self {
        Self { kind, rotation, origin, shape }
    }

    /// Which tetromino it is.
    pub fn kind(self) -> PieceKind {
        self.kind
    }

    /// Its state.
    pub fn rotation(self) -> Rotation {
        self.rotation
    }

    /// The cells that it covers, in reading order: top row first, left to right.
    pub fn cells(self) -> [Point; 4] {
        self.shape.0.map(|cell| self.origin + cell)
    }

    /// The top-left corner of its box.
    pub(crate) fn origin(self) -> Point {
        self.origin
    }

    pub(crate) fn moved(self, offset: Point) -> Self {
        Self { origin: self.origin + offset, ..self }
    }

    pub(crate) fn top(self) -> i8 {
        (self.origin + self.shape.0[0]).y
    }

    pub(crate) fn bottom(self) -> i8 {
        (self.origin + self.shape.0[3]).y
    }
}
