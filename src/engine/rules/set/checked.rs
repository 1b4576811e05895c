use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use super::ranges::check_ranges;
use super::rule_set::{HEIGHTS, WIDTHS};
use crate::engine::{
    Board, Button, Dealt, FieldPath, Goal, Invalid, Kick, MAX_HEIGHT, Piece, PieceKind, Point,
    Quirks, RotationSystem, RuleSet, Spawn, Stack, Turn,
};

/// A rule set and a rotation system that are known to be playable together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    set: RuleSet,
    system: Arc<RotationSystem>,
    kept_rows: u8,
    spawn_rows: u8,
}

impl Deref for Rules {
    type Target = RuleSet;

    fn deref(&self) -> &RuleSet {
        &self.set
    }
}

impl Rules {
    /// The paths of its errors are those of a mode file and of a replay, which both have the fields
    /// `rules` and `rotation`.
    pub fn new(set: RuleSet, system: Arc<RotationSystem>) -> Result<Self, Invalid> {
        check_ranges(&set).within("rules")?;
        let kept_rows = set.height.saturating_add(set.hidden_rows).min(MAX_HEIGHT);
        let mut rules = Self { set, system, kept_rows, spawn_rows: 0 };
        rules.check_spawn_offsets()?;
        rules.spawn_rows = rules.check_spawns().within("rules")?;
        rules.check_big_spawns().within("rules")?;
        rules.kept_rows = kept_rows.max(rules.spawn_rows);
        rules.board.check(rules.width, rules.kept_rows).within("rules")?;
        Ok(rules)
    }

    pub fn system(&self) -> &RotationSystem {
        &self.system
    }

    /// The rows, from the floor, that hold every piece as it spawns.
    pub fn spawn_rows(&self) -> u8 {
        self.spawn_rows
    }

    pub fn empty_board(&self) -> Board {
        Board::new(self.width, self.height, self.kept_rows)
    }

    /// A new piece where it is tested for overlap, before any step down.
    pub fn spawned(&self, dealt: Dealt) -> Piece {
        self.spawned_in(self.width, self.height, dealt)
    }

    /// The Big form of a piece that has just spawned. It stands where it would in a well half as
    /// wide, with its top in the same row.
    pub fn enlarged(&self, spawned: Piece) -> Piece {
        let big = spawned.enlarged();
        let x = 2 * ((self.width / 2).div_ceil(2) as i8 + self.spawn_of(big.kind()).x);
        big.moved(Point::new(x - big.origin().x, spawned.top() - big.top()))
    }

    /// The rules of the half-size well that Big pieces in effect play in, if the mode has any.
    pub fn halved(&self) -> Option<Self> {
        self.big_from?;
        let set = RuleSet {
            width: self.width / 2,
            height: self.height / 2,
            hidden_rows: (self.kept_rows - self.height).div_ceil(2),
            board: Stack::default(),
            goal: Goal::Endless,
            big_from: None,
            gap_rows: None,
            rising_garbage: None,
            ..self.set.clone()
        };
        Self::new(set, Arc::clone(&self.system)).ok()
    }

    /// Whether a new piece falls a row at once, if it can.
    pub fn steps_down(&self, kind: PieceKind) -> bool {
        self.spawn_of(kind).step_down
    }

    /// `piece` after `turn`, if the turn is allowed and fits. `may_rise` permits upward kicks.
    pub fn turn(
        &self,
        board: &Board,
        piece: Piece,
        turn: Turn,
        may_rise: bool,
    ) -> Option<(Piece, Kick)> {
        if turn == Turn::Half && !self.has(Button::Half) {
            return None;
        }
        let turned = self.system.turned(piece, turn);
        if board.fits(turned) {
            return Some((turned, Kick { turn, test: 0, offset: Point::default() }));
        }
        if !self.kicks {
            return None;
        }
        let kick = self.system.kick(board, piece, turn, may_rise)?;
        Some((turned.moved(kick.offset), kick))
    }

    /// How far `piece` is below the place where it spawned.
    pub(crate) fn rows_fallen(&self, piece: Piece) -> i8 {
        let spawned = self.spawned(piece.kind().into());
        let spawned = if piece.is_big() { self.enlarged(spawned) } else { spawned };
        spawned.origin().y - piece.origin().y
    }

    fn spawn_of(&self, kind: PieceKind) -> Spawn {
        let usual = self.system.spawn(kind);
        match self.spawn {
            Some(own) => own,
            // Only a piece that would step down has a row above it to spawn in.
            None if self.quirks == Quirks::Tetrio && usual.step_down => {
                Spawn { y: usual.y + 1, step_down: false, ..usual }
            }
            None => usual,
        }
    }

    fn spawned_in(&self, width: u8, height: u8, dealt: Dealt) -> Piece {
        let spawn = self.spawn_of(dealt.kind);
        let top_centre = Point::new(width.div_ceil(2) as i8, height as i8);
        self.system.piece(dealt.kind, dealt.rotation, top_centre + Point::new(spawn.x, spawn.y))
    }

    /// Every piece in every state that it can be dealt in.
    pub fn dealable(&self) -> impl Iterator<Item = Dealt> {
        PieceKind::ALL.into_iter().flat_map(|kind| {
            let states = self.system.states(kind);
            let states = if self.random_state { states } else { &states[..1] };
            states.iter().map(move |&rotation| Dealt::new(kind, rotation))
        })
    }

    /// Every cell that a new piece can cover in a well of this size.
    fn spawn_cells(&self, width: u8, height: u8) -> impl Iterator<Item = Point> {
        self.dealable().flat_map(move |dealt| self.spawned_in(width, height, dealt).cells())
    }

    fn check_big_spawns(&self) -> Result<(), Invalid> {
        let board = self.empty_board();
        let fits = |dealt| board.fits(self.enlarged(self.spawned(dealt)));
        if self.big_from.is_some() && !(self.width.is_multiple_of(2) && self.dealable().all(fits)) {
            let problem = "needs a well of even width, with room for pieces of twice the size";
            return Err(Invalid::new("big_from", problem));
        }
        Ok(())
    }

    fn check_spawn_offsets(&self) -> Result<(), Invalid> {
        let check = |spawn: Spawn| {
            Invalid::unless_within("spawn", spawn.x, -8..=8).at("x")?;
            Invalid::unless_within("spawn", spawn.y, -8..=8).at("y")
        };
        if let Some(spawn) = self.spawn {
            return check(spawn).within("rules");
        }
        for (&kind, piece) in &self.system.file().pieces {
            match piece.spawn {
                Some(spawn) => check(spawn).within(kind).within("pieces").within("rotation")?,
                None => check(self.system.spawn(kind)).within("rotation")?,
            }
        }
        Ok(())
    }

    /// Checks that every piece spawns inside the well. Returns the rows needed to keep them all.
    fn check_spawns(&self) -> Result<u8, Invalid> {
        self.check_size("width", self.width, WIDTHS, |width| {
            self.spawn_cells(width, self.height).all(|cell| (0..width as i8).contains(&cell.x))
        })?;
        self.check_size("height", self.height, HEIGHTS, |height| {
            self.spawn_cells(self.width, height).all(|cell| (0..MAX_HEIGHT as i8).contains(&cell.y))
        })?;
        Ok(self
            .spawn_cells(self.width, self.height)
            .fold(0, |rows, cell| rows.max(cell.y as u8 + 1)))
    }

    fn check_size(
        &self,
        field: &'static str,
        size: u8,
        sizes: RangeInclusive<u8>,
        fits: impl Fn(u8) -> bool,
    ) -> Result<(), Invalid> {
        if fits(size) {
            return Ok(());
        }
        let system = self.system.name();
        let fitting = sizes.filter(|&size| fits(size));
        Err(match fitting.clone().min().zip(fitting.max()) {
            Some((low, high)) => Invalid::new(
                field,
                format_args!(
                    "must be from {low} to {high} for the pieces of {system} to spawn, not {size}"
                ),
            ),
            None => Invalid::new(
                "spawn",
                format_args!("puts a piece of {system} outside a well of any {field}"),
            ),
        })
    }
}
