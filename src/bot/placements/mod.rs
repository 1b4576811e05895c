//! Every placement that a new piece can reach, tucks and spins included, with no thought of time.

mod flood;
mod plane;
mod tables;
mod turn_log;

pub use self::flood::Fall;
use self::flood::Flood;
use self::plane::{BLOCK_BITS, MAX_BLOCKS, MAX_SHORT_BLOCKS, Plane};
use self::tables::PieceTable;
use self::turn_log::TurnLog;
use super::Field;
use crate::engine::{Dealt, Piece, PieceKind, Point, Rotation, RotationSystem, Rules, Spin, Spins};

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

/// A move generator: it finds the placements of a piece under one set of rules.
#[derive(Clone, Debug)]
pub struct Generator {
    pieces: [PieceTable; 7],
    width: u32,
    floor_kicks: Option<u8>,
    has_initial_rotation: bool,
    spins: Spins,
}

impl Generator {
    pub fn new(rules: &Rules) -> Self {
        Self {
            pieces: PieceKind::ALL.map(|kind| PieceTable::new(rules, kind)),
            width: rules.width.into(),
            floor_kicks: rules.system().floor_kicks(),
            has_initial_rotation: rules.initial_rotation,
            spins: rules.spins,
        }
    }

    /// Adds the placements of a new piece to `found`: each set of cells once, with its best spin.
    pub fn list(&self, field: &Field, dealt: Dealt, fall: Fall, found: &mut Vec<Placement>) {
        // The smallest plane that holds the places is the fastest.
        match self.bits(field.height(), dealt.kind, fall) {
            0..=128 => self.list_in::<1>(field, dealt, fall, found),
            129..=256 => self.list_in::<2>(field, dealt, fall, found),
            _ => self.list_in::<MAX_BLOCKS>(field, dealt, fall, found),
        }
    }

    /// The size of plane that holds every place that matters over a stack of `height`.
    #[inline]
    fn bits(&self, height: u8, kind: PieceKind, fall: Fall) -> u32 {
        let piece = &self.pieces[kind as usize];
        let height = height as i8;
        let rows = |rows: i8| rows.max(0) as u32 * self.width;
        let bits = match fall {
            _ if height > piece.clearance => rows(height.max(piece.spawn.y) + piece.ascent + 1),
            Fall::Free => {
                // A covered place is at least two rows down, and the place of a spin at least one.
                let depth = if piece.can_spin { 1 } else { 2 };
                rows(height + 1).max(rows(height - depth) + piece.reach_from_above)
            }
            Fall::Sonic => rows(piece.spawn.y.max(height) + piece.ascent + 1),
            Fall::Instant => rows(height + piece.ascent + 1),
        };
        let fewest =
            if piece.has_long_kicks { MAX_SHORT_BLOCKS as u32 * BLOCK_BITS + 1 } else { 0 };
        fewest.max(bits)
    }

    fn list_in<const BLOCKS: usize>(
        &self,
        field: &Field,
        dealt: Dealt,
        fall: Fall,
        found: &mut Vec<Placement>,
    ) {
        let piece = &self.pieces[dealt.kind as usize];
        let states = &piece.states;
        let mut flood = self.start_flood::<BLOCKS>(field, dealt, fall);
        let mut spins = [Plane::EMPTY; 4];
        let mut full_spins = [Plane::EMPTY; 4];
        if piece.can_spin || self.floor_kicks.is_some() {
            let log = TurnLog::spread(&mut flood, piece, self.floor_kicks);
            for (index, state) in states.iter().enumerate() {
                let (any, full) = log.spins(index);
                spins[state.twin] |= any;
                full_spins[state.twin] |= full;
            }
        } else {
            flood.spread(&mut ());
        }
        if self.spins.counts_stuck(dealt.kind) {
            for (index, state) in states.iter().enumerate() {
                spins[state.twin] |= flood.stuck(index);
            }
        }
        let landings = flood.distinct_landings();
        // Exact for every index of a plane, and much cheaper than a division.
        let reciprocal = (1u32 << 16).div_ceil(self.width);
        for (index, state) in states.iter().enumerate() {
            let kind = dealt.kind;
            let rotation = Rotation::ALL[index];
            let mut add = |places: Plane<BLOCKS>, spin| {
                places.for_each_index(|bit| {
                    let y = (bit * reciprocal) >> 16;
                    let cells = state.cells_at(bit - y * self.width, y);
                    found.push(Placement { kind, rotation, cells, spin });
                });
            };
            add(landings[index] & !spins[index], Spin::None);
            if spins[index].any() {
                add(spins[index] & !full_spins[index], Spin::Mini);
                add(full_spins[index], Spin::Full);
            }
        }
    }

    /// A flood that has reached only the places where the piece starts.
    #[inline(always)]
    fn start_flood<const BLOCKS: usize>(
        &self,
        field: &Field,
        dealt: Dealt,
        fall: Fall,
    ) -> Flood<'_, BLOCKS> {
        let piece = &self.pieces[dealt.kind as usize];
        let stack = Plane::of_rows(field.rows().iter().copied(), piece.rows[0]);
        let mut flood = Flood::new(piece, stack, fall);
        if fall == Fall::Free && field.height() as i8 <= piece.clearance {
            flood.start_from_the_sky(field.height());
        } else {
            self.start_from_the_spawn(&mut flood, field, dealt, fall);
        }
        flood
    }

    /// Starts the flood from the piece as it is dealt and, with IRS, as it is turned either way.
    #[inline(never)]
    fn start_from_the_spawn<const BLOCKS: usize>(
        &self,
        flood: &mut Flood<BLOCKS>,
        field: &Field,
        dealt: Dealt,
        fall: Fall,
    ) {
        let piece = &self.pieces[dealt.kind as usize];
        for quarters in if self.has_initial_rotation { &[0, 1, 3][..] } else { &[0] } {
            let state = (dealt.rotation as usize + quarters) % piece.states.len();
            let Point { x, y } = piece.spawn + piece.states[state].anchor;
            if y < 0 || !(0..self.width as i8).contains(&x) {
                continue;
            }
            // At 20G it passes through the air anyway, and the plane may not reach its spawn row.
            let y = if fall == Fall::Instant { y.min(field.height() as i8) } else { y };
            let start = Plane::single(y as u32 * self.width + x as u32) & flood.free(state);
            let below = start >> piece.rows[0] & flood.free(state);
            flood.start_from(state, if piece.steps_down && below.any() { below } else { start });
        }
    }
}
