//! Every placement that a new piece can reach, tucks and spins included, with no thought of time.

mod flood;
mod plane;
mod tables;

use self::flood::{Flood, Planes};
use self::plane::{MOST_WORDS, Plane};
use self::tables::PieceTable;
use super::Field;
use crate::engine::{Dealt, Piece, PieceKind, Point, Rotation, RotationSystem, Rules, Spin};

/// What gravity does between two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// Nothing: the piece goes down a row when the player wants it to.
    Free,
    /// 20G: the piece is on the stack after every move.
    Instant,
}

/// A way for a piece to lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub kind: PieceKind,
    pub rotation: Rotation,
    /// In reading order, so that the same cells compare equal.
    pub cells: [Point; 4],
    pub spin: Spin,
}

impl Placement {
    pub fn new(piece: Piece, spin: Spin) -> Self {
        Self { kind: piece.kind(), rotation: piece.rotation(), cells: piece.cells(), spin }
    }

    pub fn piece(self, system: &RotationSystem) -> Piece {
        let unmoved = system.piece(self.kind, self.rotation, Point::default());
        unmoved.moved(self.cells[0] - unmoved.cells()[0])
    }

    /// Whether the two leave the same game behind. States with the same shape are alike.
    pub fn is_like(self, other: Self) -> bool {
        (self.kind, self.cells, self.spin) == (other.kind, other.cells, other.spin)
    }
}

/// Finds placements under one set of rules.
#[derive(Clone, Debug)]
pub struct Generator {
    pieces: [PieceTable; 7],
    width: u32,
    floor_kicks: Option<u8>,
    has_initial_rotation: bool,
}

/// Calls a method with the fewest words that hold `$bits`.
macro_rules! with_words {
    ($bits:expr, $self:ident.$method:ident($($argument:expr),*)) => {
        match $bits {
            0..=128 => $self.$method::<2>($($argument),*),
            129..=192 => $self.$method::<3>($($argument),*),
            193..=320 => $self.$method::<5>($($argument),*),
            _ => $self.$method::<MOST_WORDS>($($argument),*),
        }
    };
}

impl Generator {
    pub fn new(rules: &Rules) -> Self {
        Self {
            pieces: PieceKind::ALL.map(|kind| PieceTable::new(rules, kind)),
            width: rules.width.into(),
            floor_kicks: rules.system().floor_kicks(),
            has_initial_rotation: rules.initial_rotation,
        }
    }

    /// Adds the placements of a new piece to `found`: each set of cells once, with its best spin.
    pub fn list(&self, field: &Field, dealt: Dealt, fall: Fall, found: &mut Vec<Placement>) {
        with_words!(self.bits(field, dealt.kind, fall), self.list_in(field, dealt, fall, found));
    }

    /// How many placements `list` would add.
    pub fn count(&self, field: &Field, dealt: Dealt, fall: Fall) -> u32 {
        with_words!(self.bits(field, dealt.kind, fall), self.count_in(field, dealt, fall))
    }

    /// The size of plane that holds every place that matters.
    fn bits(&self, field: &Field, kind: PieceKind, fall: Fall) -> u32 {
        let piece = &self.pieces[kind as usize];
        let height = field.height() as i8;
        let rows = match fall {
            _ if height > piece.clearance => height.max(piece.spawn.y) + piece.ascent + 1,
            Fall::Free => height + piece.descent.max(1),
            Fall::Instant => height + piece.ascent + 1,
        };
        rows as u32 * self.width
    }

    fn count_in<const WORDS: usize>(&self, field: &Field, dealt: Dealt, fall: Fall) -> u32 {
        self.flood::<WORDS>(field, dealt, fall).1.iter().map(|landings| landings.count()).sum()
    }

    fn list_in<const WORDS: usize>(
        &self,
        field: &Field,
        dealt: Dealt,
        fall: Fall,
        found: &mut Vec<Placement>,
    ) {
        let (flood, landings) = self.flood::<WORDS>(field, dealt, fall);
        let states = &self.pieces[dealt.kind as usize].states;
        let (mut spins, mut full_spins) = ([Plane::EMPTY; 4], [Plane::EMPTY; 4]);
        for (index, state) in states.iter().enumerate() {
            let (any, full) = flood.spins(index);
            spins[state.twin] |= any;
            full_spins[state.twin] |= full;
        }
        // Exact for every index of a plane, and much cheaper than a division.
        let reciprocal = (1u32 << 16).div_ceil(self.width);
        for (index, state) in states.iter().enumerate() {
            let (kind, rotation) = (dealt.kind, Rotation::ALL[index]);
            let mut add = |places: Plane<WORDS>, spin| {
                places.for_each_index(|bit| {
                    let y = (bit * reciprocal) >> 16;
                    let place = Point::new((bit - y * self.width) as i8, y as i8);
                    let cells = state.cells.map(|cell| place + cell);
                    found.push(Placement { kind, rotation, cells, spin });
                });
            };
            add(landings[index] & !spins[index], Spin::None);
            add(spins[index] & !full_spins[index], Spin::Mini);
            add(full_spins[index], Spin::Full);
        }
    }

    /// The finished flood, and its landings under the first state of each shape.
    #[inline(always)]
    fn flood<const WORDS: usize>(
        &self,
        field: &Field,
        dealt: Dealt,
        fall: Fall,
    ) -> (Flood<'_, WORDS>, Planes<WORDS>) {
        let piece = &self.pieces[dealt.kind as usize];
        let stack = Plane::of_rows(field.rows().iter().copied(), self.width);
        let mut flood = Flood::new(piece, stack, self.width, fall);
        let starts = if fall == Fall::Free && field.height() as i8 <= piece.clearance {
            flood.open_to_the_sky(field.height())
        } else {
            self.spawns(&flood, field, dealt, fall)
        };
        let mut landings = [Plane::EMPTY; 4];
        for (state, found) in piece.states.iter().zip(flood.landings(starts, self.floor_kicks)) {
            landings[state.twin % 4] |= found;
        }
        (flood, landings)
    }

    /// Where a new piece can first be: as it is dealt, or turned by IRS.
    fn spawns<const WORDS: usize>(
        &self,
        flood: &Flood<WORDS>,
        field: &Field,
        dealt: Dealt,
        fall: Fall,
    ) -> Planes<WORDS> {
        let piece = &self.pieces[dealt.kind as usize];
        let mut starts = [Plane::EMPTY; 4];
        for quarters in if self.has_initial_rotation { &[0, 1, 3][..] } else { &[0] } {
            let state = (dealt.rotation as usize + quarters) % piece.states.len();
            let Point { x, y } = piece.spawn + piece.states[state].anchor;
            if y < 0 || !(0..self.width as i8).contains(&x) {
                continue;
            }
            // At 20G it passes through the air anyway, and the plane may not reach its spawn row.
            let y = if fall == Fall::Instant { y.min(field.height() as i8) } else { y };
            let start = Plane::single(y as u32 * self.width + x as u32) & flood.free(state);
            let below = start >> self.width & flood.free(state);
            starts[state] |= if piece.steps_down && below.any() { below } else { start };
        }
        starts
    }
}
