use fumen::{PieceType, RotationState};

use super::{HEIGHT, WIDTH};
use crate::engine::{Piece, PieceKind, PlacedPiece, Point, Rotation, Rules};

/// A page's piece: its centre cell, and its state in SRS whatever system placed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PagePiece {
    pub kind: PieceKind,
    pub rotation: Rotation,
    pub centre: Point,
}

impl PagePiece {
    /// The piece that a string puts at `place`, which for some states is beside the centre.
    pub(super) fn written_at(kind: PieceKind, rotation: Rotation, place: Point) -> Self {
        use PieceKind::{I, O, S, Z};
        let offset = match (kind, rotation) {
            (O | S | Z, Rotation::Spawn) | (I, Rotation::Left) => (0, -1),
            (O | I, Rotation::Reverse) | (Z, Rotation::Left) => (1, 0),
            (O, Rotation::Left) => (1, -1),
            (S, Rotation::Right) => (-1, 0),
            _ => (0, 0),
        };
        Self { kind, rotation, centre: place + offset.into() }
    }

    /// The one that covers the same cells as `piece`. A home-made shape may have none.
    pub(super) fn covering(piece: Piece) -> Option<Self> {
        let mut cells = piece.cells();
        cells.sort();
        [piece.rotation()].into_iter().chain(Rotation::ALL).find_map(|rotation| {
            let unmoved = Self { kind: piece.kind(), rotation, centre: Point::default() };
            let moved = Self { centre: cells[0] - unmoved.cells()[0], ..unmoved };
            (moved.cells() == cells).then_some(moved)
        })
    }

    /// The piece of `rules` that covers the same cells, if its system has that shape.
    pub fn resolve(self, rules: &Rules) -> Option<Piece> {
        let placed = |state| PlacedPiece { kind: self.kind, state, cells: self.cells() };
        Rotation::ALL.into_iter().find_map(|state| placed(state).resolve(rules))
    }

    /// The cells that it covers, sorted.
    pub fn cells(self) -> [Point; 4] {
        let [a, b, c] = match self.kind {
            PieceKind::I => [(-1, 0), (1, 0), (2, 0)],
            PieceKind::O => [(1, 0), (0, 1), (1, 1)],
            PieceKind::T => [(-1, 0), (1, 0), (0, 1)],
            PieceKind::S => [(-1, 0), (0, 1), (1, 1)],
            PieceKind::Z => [(1, 0), (0, 1), (-1, 1)],
            PieceKind::J => [(-1, 0), (1, 0), (-1, 1)],
            PieceKind::L => [(-1, 0), (1, 0), (1, 1)],
        };
        let turned = |offset| (0..self.rotation as u8).fold(offset, |(x, y): (i8, i8), _| (y, -x));
        let mut cells = [(0, 0), a, b, c].map(|offset| self.centre + turned(offset).into());
        cells.sort();
        cells
    }

    /// The crate's form, if the piece is inside the field. The crate panics on any other.
    pub(super) fn in_field(self) -> Option<fumen::Piece> {
        let is_inside = |cell: &Point| {
            (0..WIDTH as i8).contains(&cell.x) && (0..HEIGHT as i8).contains(&cell.y)
        };
        let kind = match self.kind {
            PieceKind::I => PieceType::I,
            PieceKind::O => PieceType::O,
            PieceKind::T => PieceType::T,
            PieceKind::S => PieceType::S,
            PieceKind::Z => PieceType::Z,
            PieceKind::J => PieceType::J,
            PieceKind::L => PieceType::L,
        };
        let rotation = match self.rotation {
            Rotation::Spawn => RotationState::North,
            Rotation::Right => RotationState::East,
            Rotation::Reverse => RotationState::South,
            Rotation::Left => RotationState::West,
        };
        let x = self.centre.x as u32;
        let y = self.centre.y as u32;
        self.cells().iter().all(is_inside).then_some(fumen::Piece { kind, rotation, x, y })
    }
}
