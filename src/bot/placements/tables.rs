//! A rotation system's shapes and kicks, turned into shifts and masks for one width of well.
//!
//! A piece's *place* is the bottom-left corner of the smallest box around its cells, so two states
//! with the same shape cover the same cells from the same place.

use std::array::from_fn;

use super::plane::{BLOCK_BITS, Distance, MAX_BLOCKS, Plane};
use crate::engine::{
    Button, Dealt, FULL_SPIN_TEST, KickCondition, Piece, PieceKind, Point, Rotation, Rules, Turn,
    t_centre_and_point,
};

/// A fixed offset, as a shift and a mask that test it for all places at once.
#[derive(Clone, Debug)]
pub(super) struct Probe {
    distance: Distance,
    is_forward: bool,
    /// The places from which the offset leads neither into a wall nor under the floor.
    inside: Plane,
}

impl Probe {
    /// `span` is the width, in columns, of what must fit at the offset.
    fn new(offset: Point, span: i8, width: u8) -> Self {
        let is_inside = |x: &i8| (0..=width as i8 - span).contains(&(x + offset.x));
        let row = (0..width as i8).filter(is_inside).fold(0, |row, x| row | 1 << x);
        let rows = 0..(MAX_BLOCKS as u32 * BLOCK_BITS).div_ceil(width.into()) as i32;
        let rows = rows.map(|y| if y + i32::from(offset.y) >= 0 { row } else { 0 });
        let bits = i32::from(offset.y) * i32::from(width) + i32::from(offset.x);
        let inside = Plane::of_rows(rows, Distance::new(width.into()));
        Self { distance: Distance::new(bits.unsigned_abs()), is_forward: bits >= 0, inside }
    }

    /// The places from which the offset leads to somewhere in the well that is not `taken`.
    #[inline(always)]
    pub fn misses<const BLOCKS: usize>(&self, taken: Plane<BLOCKS>) -> Plane<BLOCKS> {
        let blocked = if self.is_forward { taken >> self.distance } else { taken << self.distance };
        (!blocked).within(&self.inside)
    }

    /// Removes from `places` those from which the offset is free, and returns where it leads from them.
    #[inline(always)]
    pub fn take<const BLOCKS: usize>(
        &self,
        places: &mut Plane<BLOCKS>,
        taken: Plane<BLOCKS>,
    ) -> Plane<BLOCKS> {
        let passing = *places & self.misses(taken);
        *places &= !passing;
        if self.is_forward { passing << self.distance } else { passing >> self.distance }
    }
}

/// One of the offsets that a turn tries.
#[derive(Clone, Debug)]
pub(super) struct Test {
    pub probe: Probe,
    pub is_floor_kick: bool,
    pub makes_full_spin: bool,
}

/// One turn from one state: the tests that it tries, in order.
#[derive(Clone, Debug)]
pub(super) struct TurnTable {
    pub from: usize,
    pub in_place: Test,
    pub kicks: Vec<Test>,
    pub when: KickCondition,
    /// For the centre-column rule: the turned cells in reading order, and which are in that column.
    pub turned_cells: Vec<(Probe, bool)>,
}

/// One state of a piece: its cells, and the turns that lead into it.
#[derive(Clone, Debug)]
pub(super) struct StateTable {
    /// The cells' offsets from the place, in reading order: a byte for each x and each y.
    outline: u64,
    pub cell_distances: [Distance; 4],
    /// The places that are between the walls.
    pub inside: Plane,
    /// The first state with this shape.
    pub twin: usize,
    pub turns_into: Vec<TurnTable>,
    /// A T's two front corners and its two back ones, if spins count.
    pub corners: Option<[Probe; 4]>,
    /// From the top-left corner of the box to the place.
    pub anchor: Point,
}

/// One kind of piece: its states, its spawn, and how far its turns can move it.
#[derive(Clone, Debug)]
pub(super) struct PieceTable {
    pub states: Vec<StateTable>,
    /// The top-left corner of a new piece's box.
    pub spawn: Point,
    pub steps_down: bool,
    /// Shifts by one, two and four rows. Four is the most that a short plane allows at every width.
    pub rows: [Distance; 3],
    pub can_spin: bool,
    /// Whether two states have the same shape.
    pub has_twins: bool,
    pub has_room_to_the_right: Plane,
    /// Over a stack no higher than this, a new piece gets to every column in every state.
    pub clearance: i8,
    /// The bits of a plane, from the start of a row, that hold every place that turns down into it.
    pub reach_from_above: u32,
    /// The most rows by which a turn raises the place.
    pub ascent: i8,
    /// Whether some turn moves the place by more bits than a short plane can.
    pub has_long_kicks: bool,
}

impl PieceTable {
    pub fn new(rules: &Rules, kind: PieceKind) -> Self {
        let system = rules.system();
        let piece = |&rotation: &Rotation| system.piece(kind, rotation, Point::default());
        let mut pieces: Vec<_> = system.states(kind).iter().map(piece).collect();
        if pieces.iter().all(|piece| piece.cells() == pieces[0].cells()) {
            pieces.truncate(1);
        }
        // Each state, with the rows by which one of its turns or kicks raises the place.
        let mut rises = Vec::new();
        for &piece in &pieces {
            for turn in turns(rules, piece) {
                let rise = anchor(system.turned(piece, turn)).y - anchor(piece).y;
                rises.push((piece, rise));
                rises.extend(kicks(rules, piece, turn).iter().map(|kick| (piece, rise + kick.y)));
            }
        }
        let descent = rises.iter().map(|&(_, rise)| -rise).fold(0, i8::max);
        let ascent = rises.iter().map(|&(_, rise)| rise).fold(0, i8::max);
        let reach = |(piece, rise): (Piece, i8)| {
            (1 - i32::from(rise)) * i32::from(rules.width) + 1 - i32::from(span(piece))
        };

        let spawn = rules.spawned(Dealt::from(kind)).origin();
        let steps_down = rules.steps_down(kind);
        let lowest = pieces.iter().map(|piece| piece.bottom()).fold(0, i8::min);
        let turns_freely = pieces.iter().all(|&piece| {
            let both = || [piece, system.turned(piece, Turn::Clockwise)].into_iter();
            let columns = || both().flat_map(Piece::cells).map(|cell| cell.x);
            columns().fold(0, i8::max) - columns().fold(i8::MAX, i8::min) < rules.width as i8
        });
        let clearance = spawn.y - i8::from(steps_down) + lowest - descent;
        let states: Vec<_> =
            pieces.iter().map(|&piece| StateTable::new(rules, piece, &pieces)).collect();
        Self {
            can_spin: states.iter().any(|state| state.corners.is_some()),
            has_twins: states.iter().enumerate().any(|(index, state)| state.twin != index),
            states,
            spawn,
            steps_down,
            has_room_to_the_right: Probe::new(Point::new(1, 0), 1, rules.width).inside,
            rows: [1, 2, 4].map(|rows| Distance::new(rows * u32::from(rules.width))),
            clearance: if turns_freely { clearance } else { -1 },
            reach_from_above: rises.into_iter().map(reach).fold(0, i32::max) as u32,
            ascent,
            has_long_kicks: (i32::from(descent.max(ascent)) + 1) * i32::from(rules.width) > 64,
        }
    }
}

impl StateTable {
    /// The cells that are covered from the place in column `x` and row `y`.
    #[inline(always)]
    pub fn cells_at(&self, x: u32, y: u32) -> [Point; 4] {
        let bytes = (self.outline + u64::from(x | y << 8) * 0x0001_0001_0001_0001).to_le_bytes();
        from_fn(|cell| Point::new(bytes[2 * cell] as i8, bytes[2 * cell + 1] as i8))
    }

    fn new(rules: &Rules, piece: Piece, states: &[Piece]) -> Self {
        let cells = outline(piece);
        let corners = t_centre_and_point(piece).filter(|_| rules.counts_spins());
        let corners = corners.map(|(centre, point)| {
            let side = Point::new(point.y, point.x);
            let front = centre + point;
            let back = centre - point;
            [front + side, front - side, back + side, back - side]
                .map(|corner| Probe::new(corner - anchor(piece), 1, rules.width))
        });
        let mut turns_into = Vec::new();
        for &from in states {
            for turn in turns(rules, from) {
                if rules.system().turned(from, turn) == piece {
                    turns_into.push(TurnTable::new(rules, from, turn));
                }
            }
        }
        Self {
            outline: u64::from_le_bytes(from_fn(|i| [cells[i / 2].x, cells[i / 2].y][i % 2] as u8)),
            cell_distances: cells
                .map(|cell| Distance::new(cell.y as u32 * u32::from(rules.width) + cell.x as u32)),
            inside: Probe::new(Point::default(), span(piece), rules.width).inside,
            twin: states.iter().take_while(|&&other| outline(other) != cells).count(),
            turns_into,
            corners,
            anchor: anchor(piece),
        }
    }
}

impl TurnTable {
    fn new(rules: &Rules, piece: Piece, turn: Turn) -> Self {
        let turned = rules.system().turned(piece, turn);
        let probe = |kick: Point| {
            Probe::new(anchor(turned) - anchor(piece) + kick, span(turned), rules.width)
        };
        let test = |(&kick, number): (&Point, u8)| Test {
            probe: probe(kick),
            is_floor_kick: kick.y > 0,
            makes_full_spin: number == FULL_SPIN_TEST && turn != Turn::Half,
        };
        let when = rules.system().kicks(piece.kind(), piece.rotation(), turn).when;
        let mut turned_cells = Vec::new();
        if when == KickCondition::CentreColumnFree {
            for cell in turned.cells() {
                turned_cells.push((Probe::new(cell - anchor(piece), 1, rules.width), cell.x == 1));
            }
        }
        Self {
            from: piece.rotation() as usize,
            in_place: test((&Point::default(), 0)),
            kicks: kicks(rules, piece, turn).iter().zip(1..).map(test).collect(),
            when,
            turned_cells,
        }
    }
}

/// The turns that change the state of `piece`. None does anything to a piece like the O.
fn turns(rules: &Rules, piece: Piece) -> impl Iterator<Item = Turn> {
    let system = rules.system();
    let kind = piece.kind();
    let is_like =
        |&state: &Rotation| system.piece(kind, state, piece.origin()).cells() == piece.cells();
    let is_round = system.states(kind).iter().all(is_like);
    let is_allowed = |turn: &Turn| *turn != Turn::Half || rules.has(Button::Half);
    let changes = move |turn: &Turn| system.turned(piece, *turn) != piece && !is_round;
    Turn::ALL.into_iter().filter(is_allowed).filter(changes)
}

fn kicks(rules: &Rules, piece: Piece, turn: Turn) -> &[Point] {
    let kicks = rules.system().kicks(piece.kind(), piece.rotation(), turn);
    if rules.kicks { &kicks.offsets } else { &[] }
}

fn anchor(piece: Piece) -> Point {
    Point::new(piece.cells().iter().map(|cell| cell.x).fold(i8::MAX, i8::min), piece.bottom())
}

fn outline(piece: Piece) -> [Point; 4] {
    piece.cells().map(|cell| cell - anchor(piece))
}

fn span(piece: Piece) -> i8 {
    outline(piece).iter().map(|cell| cell.x + 1).fold(0, i8::max)
}
