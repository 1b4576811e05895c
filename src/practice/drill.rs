//! The finesse drill: which placement to ask for next, and whether it was made well.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::Finesse;
use crate::controls::Control;
use crate::engine::{Mode, ModeFile, Piece, PieceKind, Point, Random, Rotation, RulePatch, Setup};
use crate::text::Label;

/// Each fault of a placement in real games counts as half a fresh one in the drill, up to this many.
const GAME_FAULT_WEIGHT: usize = 50;
const MAX_GAME_FAULTS: usize = 5;

/// A placement on the floor of an empty well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    kind: PieceKind,
    state: Rotation,
    /// The leftmost column that it covers.
    column: i8,
}

impl From<Piece> for Target {
    fn from(piece: Piece) -> Self {
        let column = piece.cells().into_iter().map(|cell| cell.x).min().unwrap_or(0);
        Self { kind: piece.kind(), state: piece.rotation(), column }
    }
}

/// For each placement tried, how weak the player is at it: from 0 to 100, with recent tries
/// counting most.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DrillRecord(BTreeMap<Target, u8>);

impl DrillRecord {
    const UNTRIED: u8 = 10;

    pub fn add(&mut self, target: Target, is_fault: bool) {
        let weakness = self.weakness(target);
        let updated =
            if is_fault { weakness.midpoint(100) } else { weakness - weakness.div_ceil(4) };
        self.0.insert(target, updated);
    }

    fn weakness(&self, target: Target) -> u8 {
        self.0.get(&target).map_or(Self::UNTRIED, |&weakness| weakness.min(100))
    }

    /// How often `target` comes up beside the others: a fresh fault some ten times as often.
    fn weight(&self, target: Target) -> usize {
        usize::from(self.weakness(target)).pow(2) / 30 + 4
    }
}

/// An endless series of placements to make with the fewest keys, the weakest most often.
pub struct Drill {
    mode: Mode,
    finesse: Finesse,
    record: DrillRecord,
    /// The faults of real games that clean tries have yet to make up for.
    faults: Vec<Target>,
    random: Random,
    target: Piece,
}

impl Drill {
    /// `faults` are placements of real games, at any height and in any state.
    pub fn new(record: DrillRecord, faults: &[Piece], seed: u64) -> Self {
        let rules = RulePatch {
            previews: Some(0),
            hold: Some(false),
            half_turn: Some(false),
            ..RulePatch::default()
        };
        let file = ModeFile { title: Some(Label::lossy("Finesse")), rules, ..ModeFile::default() };
        let mode = file.resolve(Label::lossy("drill"), None).expect("these rules are valid");
        let finesse = Finesse::of(mode.rules()).expect("the default rules are those of SRS");
        let target = mode.rules().spawned(PieceKind::T.into());
        let on_the_floor = |fault: &Piece| {
            let landed = fault.moved(Point::new(0, -fault.bottom()));
            let mut landings = finesse.routes().map(|route| route.landed);
            landings.find(|it| it.cells() == landed.cells()).map(Target::from)
        };
        let faults = faults.iter().filter_map(on_the_floor).collect();
        let mut drill = Self { mode, finesse, record, faults, random: Random::new(seed), target };
        drill.choose_target();
        drill
    }

    /// Whether the target has gone wrong in the latest games.
    pub fn is_from_a_game(&self) -> bool {
        self.faults.contains(&self.target.into())
    }

    pub fn target(&self) -> Piece {
        self.target
    }

    pub fn shortest_keys(&self) -> &[Control] {
        self.finesse.keys(Rotation::Spawn, self.target).unwrap_or_default()
    }

    /// A game that deals the target's piece.
    pub fn setup(&self) -> Setup {
        Setup::new(self.mode.clone(), 0).with_queue([self.target.kind()])
    }

    /// Notes a try. The target changes only after a clean one.
    pub fn record_try(&mut self, is_fault: bool) {
        self.record.add(self.target.into(), is_fault);
        if !is_fault {
            if let Some(index) = self.faults.iter().position(|&it| it == self.target.into()) {
                self.faults.swap_remove(index);
            }
            self.choose_target();
        }
    }

    /// Draws another placement than the present one, by weight.
    fn choose_target(&mut self) {
        let landings = self.finesse.routes().map(|route| route.landed);
        let others: Vec<Piece> = landings.filter(|&piece| piece != self.target).collect();
        let weight = |piece: Piece| {
            let faults = self.faults.iter().filter(|&&fault| fault == piece.into()).count();
            self.record.weight(piece.into()) + GAME_FAULT_WEIGHT * faults.min(MAX_GAME_FAULTS)
        };
        let mut roll = self.random.below(others.iter().copied().map(weight).sum());
        for piece in others {
            if roll < weight(piece) {
                self.target = piece;
                return;
            }
            roll -= weight(piece);
        }
    }
}
