use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;

use super::rotation_file::{KickRule, Spawn};
use crate::engine::{
    Board, FieldPath, Hue, Invalid, KickCondition, LockReset, Piece, PieceKind, Point, Rotation,
    RotationFile, Shape, Turn,
};
use crate::text::{embed, ron};

/// Each built-in system's name and file.
const ROTATIONS: &[(&str, &str)] =
    &embed!("rotations": "srs", "tgm", "srs-plus", "tgm3", "nes", "wide", "pivot");

/// The systems that a player can choose. The others belong to the mode of the same name.
pub const SELECTABLE_ROTATIONS: [&str; 5] = ["srs", "tgm", "srs-plus", "tgm3", "nes"];

const MAX_OFFSETS: usize = 15;
const MAX_KICK_RULES: usize = 200;
const MAX_KICK_DISTANCE: i8 = 4;

/// The offsets that one turn of one piece tries after failing in place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kicks {
    pub offsets: ArrayVec<Point, MAX_OFFSETS>,
    pub when: KickCondition,
}

/// How a turn came to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kick {
    pub turn: Turn,
    /// Which test passed: 0 is in place, 1 the first offset, and so on.
    pub test: u8,
    pub offset: Point,
}

/// What a rotation system says of one kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
struct PieceTable {
    shapes: Vec<Shape>,
    hue: Hue,
    spawn: Spawn,
    /// By state, then by turn.
    kicks: [[Kicks; 3]; 4],
}

/// Shapes, spawn, kicks, colours and lock reset, checked and laid out for look-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RotationSystem {
    file: RotationFile,
    lock_reset: LockReset,
    pieces: Vec<PieceTable>,
}

impl RotationSystem {
    /// The paths of its errors begin at `rotation`, the field that holds a system in every file.
    pub fn new(mut file: RotationFile) -> Result<Self, Invalid> {
        for (index, rule) in file.kicks.iter().enumerate() {
            check_offsets(rule).within(index).within("kicks").within("rotation")?;
        }
        if let Some(base) = &file.based_on {
            let base = Self::built_in(base).at("based_on")?;
            file = file.over(&base.file);
        }
        if file.name.is_empty() {
            return Err(Invalid::new("rotation", "needs a `name`"));
        }
        Self::from_whole_file(file).within("rotation")
    }

    fn from_whole_file(file: RotationFile) -> Result<Self, Invalid> {
        Invalid::unless_within("kicks", file.kicks.len(), 0..=MAX_KICK_RULES)?;
        let lock_reset = file.lock_reset.unwrap_or(LockReset::Step);
        if let LockReset::Move(resets) = lock_reset {
            Invalid::unless_within("lock_reset", resets, 1..=u8::MAX)?;
        }
        let pieces = PieceKind::ALL.iter().map(|&kind| PieceTable::new(&file, kind));
        Ok(Self { pieces: pieces.collect::<Result<_, _>>()?, lock_reset, file })
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn description(&self) -> &str {
        &self.file.description
    }

    /// The system written out whole, with nothing left to `based_on`.
    pub fn file(&self) -> &RotationFile {
        &self.file
    }

    pub fn lock_reset(&self) -> LockReset {
        self.lock_reset
    }

    pub fn has_half_turn(&self) -> bool {
        self.file.half_turn == Some(true)
    }

    /// How many upward kicks a piece may take, if there is a limit.
    pub fn floor_kicks(&self) -> Option<u8> {
        self.file.floor_kicks
    }

    pub fn hue(&self, kind: PieceKind) -> Hue {
        self.pieces[kind as usize].hue
    }

    /// The states that `kind` turns through.
    pub fn states(&self, kind: PieceKind) -> &'static [Rotation] {
        &Rotation::ALL[..self.pieces[kind as usize].shapes.len()]
    }

    /// A piece with the top-left corner of its box at `origin`.
    pub fn piece(&self, kind: PieceKind, rotation: Rotation, origin: Point) -> Piece {
        let shapes = &self.pieces[kind as usize].shapes;
        let state = rotation as usize & (shapes.len() - 1);
        Piece::new(kind, Rotation::ALL[state], shapes[state], origin)
    }

    /// `piece` after `turn`, with its box unmoved.
    pub fn turned(&self, piece: Piece, turn: Turn) -> Piece {
        let shapes = &self.pieces[piece.kind() as usize].shapes;
        let state = (piece.rotation() as usize + turn.quarters()) & (shapes.len() - 1);
        piece.with_state(Rotation::ALL[state], shapes[state])
    }

    pub fn kicks(&self, kind: PieceKind, from: Rotation, turn: Turn) -> &Kicks {
        &self.pieces[kind as usize].kicks[from as usize][turn as usize]
    }

    pub(crate) fn spawn(&self, kind: PieceKind) -> Spawn {
        self.pieces[kind as usize].spawn
    }

    /// Finds the first offset at which a turn fits that did not fit in place.
    pub(crate) fn kick(
        &self,
        board: &Board,
        piece: Piece,
        turn: Turn,
        may_rise: bool,
    ) -> Option<Kick> {
        let turned = self.turned(piece, turn);
        let kicks = self.kicks(piece.kind(), piece.rotation(), turn);
        let allowed = match kicks.when {
            KickCondition::Always => true,
            KickCondition::Grounded => board.is_grounded(piece),
            KickCondition::CentreColumnFree => {
                let first_blocked = turned.covered_cells().find(|&cell| board.is_blocked(cell));
                let column = |cell: Point| (cell.x - turned.origin().x) / turned.block_size() as i8;
                first_blocked.is_none_or(|cell| column(cell) != 1)
            }
        };
        if !allowed {
            return None;
        }
        let fits = |offset: Point| (may_rise || offset.y <= 0) && board.fits(turned.moved(offset));
        let index = kicks.offsets.iter().position(|&offset| fits(piece.scaled(offset)))?;
        Some(Kick { turn, test: index as u8 + 1, offset: piece.scaled(kicks.offsets[index]) })
    }
}

impl PieceTable {
    fn new(file: &RotationFile, kind: PieceKind) -> Result<Self, Invalid> {
        let entry = file.pieces.get(&kind);
        let entry = entry.ok_or_else(|| Invalid::new("pieces", format_args!("lacks {kind:?}")))?;
        if ![1, 2, 4].contains(&entry.shapes.len()) {
            let problem = format_args!("of {kind:?} must number 1, 2 or 4");
            return Err(Invalid::new("shapes", problem)).within(kind).within("pieces");
        }
        let spawn = entry.spawn.or(file.spawn).ok_or(Invalid::new("spawn", "is missing"))?;

        let mut kicks: [[Kicks; 3]; 4] = Default::default();
        for rule in file.kicks.iter().filter(|rule| rule.pieces.contains(&kind)) {
            // Published tables begin with (0, 0), which is always tried first anyway.
            let offsets = rule.offsets.iter().copied().filter(|&offset| offset != Point::default());
            let offsets: ArrayVec<_, MAX_OFFSETS> = offsets.collect();
            for transition in &rule.turns {
                kicks[transition.from as usize][transition.turn as usize] =
                    Kicks { offsets: offsets.clone(), when: rule.when };
            }
        }
        Ok(Self { shapes: entry.shapes.clone(), hue: entry.colour, spawn, kicks })
    }
}

fn check_offsets(rule: &KickRule) -> Result<(), Invalid> {
    // A rule for no piece is never used.
    if rule.pieces.is_empty() {
        return Ok(());
    }
    Invalid::unless_within("offsets", rule.offsets.len(), 0..=MAX_OFFSETS)?;
    for (index, offset) in rule.offsets.iter().enumerate() {
        for distance in [offset.x, offset.y] {
            Invalid::unless_within("offsets", distance, -MAX_KICK_DISTANCE..=MAX_KICK_DISTANCE)
                .at(index)?;
        }
    }
    Ok(())
}

impl RotationSystem {
    pub fn built_in(name: &str) -> Result<Arc<Self>, Invalid> {
        static SYSTEMS: [OnceLock<Arc<RotationSystem>>; ROTATIONS.len()] =
            [const { OnceLock::new() }; _];
        let index =
            Invalid::position_of("rotation", name, ROTATIONS.iter().map(|&(name, _)| name))?;
        let system = SYSTEMS[index].get_or_init(|| {
            let (_, text) = ROTATIONS[index];
            let file = ron::parse(text).expect("built-in systems parse");
            Arc::new(Self::new(file).expect("built-in systems are valid"))
        });
        Ok(Arc::clone(system))
    }

    pub fn selectable(name: &str) -> Result<Arc<Self>, Invalid> {
        Invalid::position_of("rotation", name, SELECTABLE_ROTATIONS.into_iter())?;
        Self::built_in(name)
    }
}
