//! The fewest keys that bring a new piece over each of its placements.

use std::collections::{BTreeMap, HashSet, VecDeque};

use crate::controls::Control;
use crate::engine::{
    Board, Dealt, Direction, Piece, PieceKind, Point, Rotation, RotationSystem, Rules, Turn,
};

/// In the order of preference among routes of one length: turn last only where that saves a key.
const KEYS: [Control; 6] = [
    Control::Cw,
    Control::Ccw,
    Control::WallLeft,
    Control::WallRight,
    Control::Left,
    Control::Right,
];

/// A piece's cells as they would lie on the floor. Placements with the same cells are one.
type Footprint = [Point; 4];

/// A table of the shortest keys to every placement in an empty well.
#[derive(Debug, PartialEq, Eq)]
pub struct Finesse {
    routes: BTreeMap<(PieceKind, Rotation, Footprint), Shortest>,
}

/// A placement, and the fewest keys that lead to it.
#[derive(Debug, PartialEq, Eq)]
pub struct Shortest {
    /// On the floor of an empty well.
    pub landed: Piece,
    pub keys: Vec<Control>,
}

impl Finesse {
    /// `None` unless the pieces are those of SRS and the well is ten wide, as finesse assumes.
    pub fn of(rules: &Rules) -> Option<Self> {
        let srs = RotationSystem::built_in("srs").ok()?;
        let every_state = || {
            PieceKind::ALL
                .into_iter()
                .flat_map(|kind| Rotation::ALL.map(|rotation| Dealt::new(kind, rotation)))
        };
        let shape = |system: &RotationSystem, dealt: Dealt| {
            system.piece(dealt.kind, dealt.rotation, Point::default())
        };
        if rules.width != 10
            || every_state().any(|dealt| shape(rules.system(), dealt) != shape(&srs, dealt))
        {
            return None;
        }
        let mut finesse = Self { routes: BTreeMap::new() };
        for dealt in
            every_state().filter(|dealt| rules.random_state || dealt.rotation == Rotation::Spawn)
        {
            finesse.search(rules, dealt);
        }
        Some(finesse)
    }

    /// The shortest keys from a spawn in state `dealt` to above `placed`.
    pub fn keys(&self, dealt: Rotation, placed: Piece) -> Option<&[Control]> {
        self.routes.get(&(placed.kind(), dealt, footprint(placed))).map(|route| &route.keys[..])
    }

    pub fn routes(&self) -> impl Iterator<Item = &Shortest> {
        self.routes.values()
    }

    /// Breadth first, so the first route to each footprint is a shortest one.
    fn search(&mut self, rules: &Rules, dealt: Dealt) {
        let board = rules.empty_board();
        let mut seen = HashSet::new();
        let mut frontier = VecDeque::from([(rules.spawned(dealt), Vec::new())]);
        while let Some((piece, keys)) = frontier.pop_front() {
            if !seen.insert((piece.rotation(), piece.origin().x)) {
                continue;
            }
            let moves = KEYS.into_iter().filter_map(|key| {
                Some((after(rules, &board, piece, key)?, [&keys[..], &[key]].concat()))
            });
            frontier.extend(moves);
            let landed = board.landing(piece);
            self.routes
                .entry((dealt.kind, dealt.rotation, footprint(piece)))
                .or_insert(Shortest { landed, keys });
        }
    }
}

fn after(rules: &Rules, board: &Board, piece: Piece, key: Control) -> Option<Piece> {
    let shifts = |direction: Direction| {
        let next =
            move |piece: &Piece| Some(piece.shifted(direction)).filter(|&moved| board.fits(moved));
        std::iter::successors(next(&piece), next)
    };
    let turn = |turn: Turn| rules.turn(board, piece, turn, true).map(|turned| turned.0);
    match (key, key.button().direction()) {
        (Control::Left | Control::Right, Some(direction)) => shifts(direction).next(),
        (_, Some(direction)) => shifts(direction).last(),
        _ => turn(key.button().turn()?),
    }
}

fn footprint(piece: Piece) -> Footprint {
    piece.moved(Point::new(0, -piece.bottom())).cells()
}
