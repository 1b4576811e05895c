//! One picture of an opener: pieces that may be placed in any order that works.

use crate::bot::{Field, Placement};
use crate::engine::{Block, MAX_HEIGHT, PieceKind, Point, Spin, Stack};
use crate::exchange::fumen::WIDTH;

/// The most pieces in one picture: four bags.
pub(super) const MAX_PIECES: usize = 28;
pub(super) const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// A bit for each filled cell, by row from the floor up.
type Rows = [u16; MAX_HEIGHT as usize];

/// Where a piece belongs. Its cells are apart while a row between them has yet to clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub kind: PieceKind,
    pub cells: [Point; 4],
}

impl Place {
    /// Whether it has a cell somewhere above one of `other`.
    pub fn is_over(self, other: Self) -> bool {
        self.cells.iter().any(|own| other.cells.iter().any(|it| it.x == own.x && it.y < own.y))
    }

    pub fn is_filled_by(self, placement: Placement) -> bool {
        self.kind == placement.kind && self.cells.iter().all(|cell| placement.cells.contains(cell))
    }
}

/// One picture: the stack before it, and the pieces that it adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stage {
    before: Field,
    /// As the picture has them, before any row has cleared.
    places: Vec<Place>,
    /// Whether its T must spin in and clear every full row that it is in.
    has_spin: bool,
}

impl Stage {
    pub fn new(before: Field, places: Vec<Place>) -> Self {
        Self { before, places, has_spin: false }
    }

    pub fn with_spin(self, has_spin: bool) -> Self {
        Self { has_spin, ..self }
    }

    pub fn empty_field() -> Field {
        Field::new(WIDTH, MAX_HEIGHT, [])
    }

    pub fn pieces(&self) -> usize {
        self.places.len()
    }

    /// The same picture with only the `placed` pieces.
    pub fn with_only(&self, placed: u32) -> Self {
        let kept = self.places.iter().enumerate().filter(|(index, _)| placed >> index & 1 == 1);
        Self { places: kept.map(|(_, &place)| place).collect(), ..self.clone() }
    }

    pub fn field(&self, placed: u32) -> Field {
        Field::new(WIDTH, MAX_HEIGHT, self.rows(placed).into_iter().filter(|&row| row != FULL_ROW))
    }

    /// What it leaves in the well.
    pub fn result(&self) -> Field {
        self.field(u32::MAX)
    }

    pub fn places(&self, placed: u32) -> Vec<Place> {
        self.open_places(placed).map(|(_, place)| place).collect()
    }

    pub fn after(&self, placed: u32, placement: Placement) -> Option<u32> {
        let (index, _) = self.open_places(placed).find(|(_, it)| it.is_filled_by(placement))?;
        let after = placed | 1 << index;
        if !self.has_spin || placement.kind != PieceKind::T {
            return Some(after);
        }
        let now = self.rows(after);
        let at_last = self.rows(u32::MAX);
        let mut rows = self.places[index].cells.into_iter().map(|cell| cell.y as usize);
        let clears_all = rows.all(|y| now[y] == FULL_ROW || at_last[y] != FULL_ROW);
        (placement.spin == Spin::Full && clears_all).then_some(after)
    }

    pub fn picture(&self) -> Stack {
        let block = |x: u8, y: u8| {
            let at = Point::new(x as i8, y as i8);
            let place = self.places.iter().find(|place| place.cells.contains(&at));
            let earlier = (!self.before.is_free(at)).then_some(Block::Garbage);
            place.map(|place| Block::Piece(place.kind)).or(earlier)
        };
        let row = |y| (0..WIDTH).map(|x| block(x, y)).collect();
        Stack::from_floor((0..MAX_HEIGHT).map(row).collect())
    }

    pub fn mirrored(&self) -> Self {
        let rows = self.before.rows().iter().map(|row| row.reverse_bits() >> (16 - WIDTH));
        let place = |place: &Place| Place {
            kind: mirror_of(place.kind),
            cells: place.cells.map(|cell| Point::new(WIDTH as i8 - 1 - cell.x, cell.y)),
        };
        let places = self.places.iter().map(place).collect();
        Self { before: Field::new(WIDTH, MAX_HEIGHT, rows), places, has_spin: self.has_spin }
    }

    /// The picture's rows with the `placed` pieces in, full ones included.
    fn rows(&self, placed: u32) -> Rows {
        let mut rows = [0; MAX_HEIGHT as usize];
        rows[..self.before.rows().len()].copy_from_slice(self.before.rows());
        let places = self.places.iter().enumerate().filter(|(index, _)| placed >> index & 1 == 1);
        for cell in places.flat_map(|(_, place)| place.cells) {
            rows[cell.y as usize] |= 1 << cell.x;
        }
        rows
    }

    /// Each with its number, and lowered by the rows that have cleared.
    fn open_places(&self, placed: u32) -> impl Iterator<Item = (usize, Place)> {
        let rows = self.rows(placed);
        let lowered = move |cell: Point| {
            let cleared = rows[..cell.y as usize].iter().filter(|&&row| row == FULL_ROW).count();
            Point::new(cell.x, cell.y - cleared as i8)
        };
        let open =
            self.places.iter().enumerate().filter(move |(index, _)| placed >> index & 1 == 0);
        open.map(move |(index, &it)| (index, Place { cells: it.cells.map(lowered), ..it }))
    }
}

pub(super) fn mirror_of(kind: PieceKind) -> PieceKind {
    match kind {
        PieceKind::J => PieceKind::L,
        PieceKind::L => PieceKind::J,
        PieceKind::S => PieceKind::Z,
        PieceKind::Z => PieceKind::S,
        _ => kind,
    }
}
