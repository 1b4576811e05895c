use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::{Direction, Point, Shape};
use crate::text::ParseError;
use crate::text::ron::PathStep;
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

/// A piece's letter is a key of a rotation system's `pieces`.
impl From<PieceKind> for PathStep {
    fn from(kind: PieceKind) -> Self {
        Self::Name(kind.letter().into())
    }
}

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

/// A tetromino at a place in the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    kind: PieceKind,
    rotation: Rotation,
    origin: Point,
    shape: Shape,
    is_big: bool,
    is_bone: bool,
}

impl Piece {
    pub(crate) fn new(kind: PieceKind, rotation: Rotation, shape: Shape, origin: Point) -> Self {
        Self { kind, rotation, origin, shape, is_big: false, is_bone: false }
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
    ///
    /// For a Big piece these are the top-left cells of its four blocks.
    pub fn cells(self) -> [Point; 4] {
        self.shape.cells().map(|cell| self.origin + cell)
    }

    /// Every cell that it covers: four, or sixteen for a Big piece.
    pub fn covered_cells(self) -> impl Iterator<Item = Point> {
        const BLOCK: [Point; 4] =
            [Point::new(0, 0), Point::new(1, 0), Point::new(0, -1), Point::new(1, -1)];
        let cells = self.cells();
        // Which block, and which of its cells. One flat loop is much quicker than two nested ones.
        let cell = move |index: usize| match self.is_big {
            true => cells[index / 4] + BLOCK[index % 4],
            false => cells[index],
        };
        (0..if self.is_big { 16 } else { 4 }).map(cell)
    }

    pub(crate) fn is_big(self) -> bool {
        self.is_big
    }

    /// Whether it has no colour.
    pub(crate) fn is_bone(self) -> bool {
        self.is_bone
    }

    /// The width and the height of each of its blocks, in cells.
    pub(crate) fn block_size(self) -> u8 {
        1 + u8::from(self.is_big)
    }

    /// The Big form of an ordinary piece, with the corner of its box unmoved.
    pub(crate) fn enlarged(self) -> Self {
        Self { shape: self.shape.doubled(), is_big: true, ..self }
    }

    pub(crate) fn with_bone(self, is_bone: bool) -> Self {
        Self { is_bone, ..self }
    }

    /// This piece in another state, whose ordinary shape is `shape`.
    pub(crate) fn with_state(self, rotation: Rotation, shape: Shape) -> Self {
        Self { rotation, shape: if self.is_big { shape.doubled() } else { shape }, ..self }
    }

    /// The distance of a shift or a kick, which a Big piece goes twice.
    pub(crate) fn scaled(self, offset: Point) -> Point {
        if self.is_big { offset + offset } else { offset }
    }

    pub(crate) fn shifted(self, direction: Direction) -> Self {
        self.moved(self.scaled(direction.offset()))
    }

    /// The top-left corner of its box.
    pub(crate) fn origin(self) -> Point {
        self.origin
    }

    pub(crate) fn moved(self, offset: Point) -> Self {
        Self { origin: self.origin + offset, ..self }
    }

    pub(crate) fn top(self) -> i8 {
        (self.origin + self.shape.cells()[0]).y
    }

    pub(crate) fn bottom(self) -> i8 {
        (self.origin + self.shape.cells()[3]).y - i8::from(self.is_big)
    }
}
