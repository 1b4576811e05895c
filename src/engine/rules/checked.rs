use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use super::level::LAST_LEVEL;
use crate::engine::field::rotation_file::Spawn;
use crate::engine::{
    Board, Button, Dealt, Drops, Frames, Goal, Grading, Handling, Invalid, Kick, Leveling,
    MAX_HEIGHT, MAX_PREVIEWS, MAX_WIDTH, MIN_WIDTH, Machine, Piece, PieceKind, Point,
    RotationSystem, RuleSet, Spins, Steps, Turn,
};

pub(crate) const WIDTHS: RangeInclusive<u8> = MIN_WIDTH..=MAX_WIDTH;
pub(crate) const HEIGHTS: RangeInclusive<u8> = 4..=MAX_HEIGHT;
pub(crate) const PREVIEWS: RangeInclusive<u8> = 0..=MAX_PREVIEWS;
const MAX_DELAY: u32 = 3600;
const MAX_GOAL_ROWS: u32 = 1_000_000;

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
    pub fn new(set: RuleSet, system: Arc<RotationSystem>) -> Result<Self, Invalid> {
        check_ranges(&set)?;
        let kept_rows = set.height.saturating_add(set.hidden_rows).min(MAX_HEIGHT);
        let mut rules = Self { set, system, kept_rows, spawn_rows: 0 };
        rules.spawn_rows = rules.check_spawns()?;
        rules.kept_rows = kept_rows.max(rules.spawn_rows);
        rules.board.check(rules.width, rules.kept_rows)?;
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

    /// Whether `button` does anything under these rules.
    pub fn has(&self, button: Button) -> bool {
        match button {
            Button::Hard => self.drops != Drops::SoftOnly,
            Button::Half => self.half_turn && self.system.has_half_turn(),
            Button::Hold => self.hold,
            _ => true,
        }
    }

    /// Whether a frame takes every tap, and not just one turn and one shift.
    pub fn takes_every_tap(&self) -> bool {
        matches!(self.machine, Machine::Modern | Machine::Home { .. })
    }

    /// A match needs two.
    pub fn fewest_players(&self) -> usize {
        if self.versus.is_some() { 2 } else { 1 }
    }

    /// Whether DAS, ARR and the soft drop's speed are the player's own settings.
    pub fn uses_player_handling(&self) -> bool {
        self.machine == Machine::Modern
    }

    /// Whether the soft drop only speeds gravity up, so that it does nothing to a piece at rest.
    pub fn soft_drop_only_speeds_gravity(&self) -> bool {
        self.machine == Machine::Modern
    }

    /// Whether the soft drop locks a piece as soon as it has landed.
    pub fn soft_drop_locks(&self) -> bool {
        matches!(self.machine, Machine::Arcade { .. })
    }

    /// Whether a piece can shift and turn on the frame of its spawn.
    pub fn moves_on_spawn_frame(&self) -> bool {
        !matches!(self.machine, Machine::Arcade { .. })
    }

    /// Whether a direction held between two pieces charges DAS.
    pub fn charges_das_between_pieces(&self) -> bool {
        !matches!(self.machine, Machine::Console { .. })
    }

    /// On a machine that takes one turn and one shift a frame: whether the turn comes first.
    pub fn turns_before_shifting(&self) -> bool {
        matches!(self.machine, Machine::Arcade { .. })
    }

    /// Whether a turn into a tight place can be a spin.
    pub fn counts_spins(&self) -> bool {
        self.spins != Spins::None
    }

    /// Whether combos and back-to-back chains earn anything, and so are worth naming.
    pub fn rewards_chains(&self) -> bool {
        self.scoring.is_guideline() || self.versus.is_some()
    }

    /// The wait before a held direction repeats, and the wait between repeats.
    pub fn das_and_arr(&self, level: u32, handling: Handling) -> (Frames, Frames) {
        match &self.machine {
            Machine::Modern => (handling.das, handling.arr),
            Machine::Home { das, arr, .. } | Machine::Console { das, arr, .. } => (*das, *arr),
            Machine::Arcade { das, .. } => (das.at(level), Frames::ONE),
        }
    }

    /// A new piece where it is tested for overlap, before any step down.
    pub fn spawned(&self, dealt: Dealt) -> Piece {
        self.spawned_in(self.width, self.height, dealt)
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
        let kick = self.system.kick(board, piece, turn, may_rise).filter(|_| self.kicks)?;
        Some((turned.moved(kick.offset), kick))
    }

    /// How far `piece` is below the place where it spawned.
    pub(crate) fn rows_fallen(&self, piece: Piece) -> i8 {
        self.spawned(piece.kind().into()).origin().y - piece.origin().y
    }

    fn spawn_of(&self, kind: PieceKind) -> Spawn {
        self.spawn.unwrap_or_else(|| self.system.spawn(kind))
    }

    fn spawned_in(&self, width: u8, height: u8, dealt: Dealt) -> Piece {
        let spawn = self.spawn_of(dealt.kind);
        let top_centre = Point::new(width.div_ceil(2) as i8, height as i8);
        self.system.piece(dealt.kind, dealt.rotation, top_centre + Point::new(spawn.x, spawn.y))
    }

    /// Every cell that a new piece can cover in a well of this size.
    fn spawn_cells(&self, width: u8, height: u8) -> impl Iterator<Item = Point> {
        let dealt = PieceKind::ALL.into_iter().flat_map(|kind| {
            let states = self.system.states(kind);
            let states = if self.random_state { states } else { &states[..1] };
            states.iter().map(move |&rotation| Dealt { kind, rotation })
        });
        dealt.flat_map(move |dealt| self.spawned_in(width, height, dealt).cells())
    }

    /// Checks that every piece spawns inside the well. Returns the rows needed to keep them all.
    fn check_spawns(&self) -> Result<u8, Invalid> {
        for spawn in PieceKind::ALL.map(|kind| self.spawn_of(kind)) {
            Invalid::unless_within("spawn", spawn.x, -8..=8)?;
            Invalid::unless_within("spawn", spawn.y, -8..=8)?;
        }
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

fn check_ranges(set: &RuleSet) -> Result<(), Invalid> {
    Invalid::unless_within("width", set.width, WIDTHS)?;
    Invalid::unless_within("height", set.height, HEIGHTS)?;
    Invalid::unless_within("previews", set.previews, PREVIEWS)?;
    let highest_start = LAST_LEVEL - u32::from(set.leveling == Leveling::Arcade);
    Invalid::unless_within("start_levels", set.start_levels.0, 0..=highest_start)?;
    Invalid::unless_within("start_levels", set.start_levels.1, set.start_levels.0..=highest_start)?;

    let delay = |field, steps: &Steps<Frames>| steps.check(field, |frames| frames.0, 0..=MAX_DELAY);
    delay("lock_delay", &set.lock_delay)?;
    delay("entry_delay", &set.entry_delay)?;
    delay("entry_delay_by_height", &set.entry_delay_by_height)?;
    delay("clear_delay", &set.clear_delay)?;
    set.line_entry_delay.iter().try_for_each(|steps| delay("line_entry_delay", steps))?;

    if let Some(roll) = set.credit_roll {
        Invalid::unless_within("length", roll.length.0, 1..=Frames::LONGEST_GAME.0)?;
    }
    if let Grading::Score { grand_master, .. } = &set.grading {
        Invalid::unless_within("grand_master", grand_master.len(), 0..=100)?;
    }
    set.versus.iter().try_for_each(|versus| versus.check())?;
    check_goal(set)?;
    check_machine(&set.machine)?;
    set.gravity.check()?;
    set.leveling.check()?;
    set.randomizer.check()?;
    set.scoring.check()
}

fn check_goal(set: &RuleSet) -> Result<(), Invalid> {
    match set.goal {
        Goal::Endless => Ok(()),
        Goal::Rows(rows) => Invalid::unless_within("goal", rows, 1..=MAX_GOAL_ROWS),
        Goal::Time(time) => Invalid::unless_within("goal", time.0, 1..=Frames::LONGEST_GAME.0),
        Goal::Level(level) => Invalid::unless_within("goal", level, 1..=LAST_LEVEL),
        Goal::Dig { rows, at_once } => {
            Invalid::unless_within("rows", rows, 1..=MAX_GOAL_ROWS)?;
            Invalid::unless_within("at_once", at_once, 1..=set.height - 2)
        }
    }
}

fn check_machine(machine: &Machine) -> Result<(), Invalid> {
    let wait = |field, frames: &Frames| Invalid::unless_within(field, frames.0, 1..=MAX_DELAY);
    match machine {
        Machine::Modern => Ok(()),
        Machine::Home { das, arr, soft_drop_every } => {
            wait("das", das).and(wait("arr", arr)).and(wait("soft_drop_every", soft_drop_every))
        }
        Machine::Arcade { das, .. } => das.check("das", |frames| frames.0, 1..=MAX_DELAY),
        Machine::Console { das, arr, clear_beat, .. } => {
            wait("das", das).and(wait("arr", arr))?;
            Invalid::unless_within("clear_beat", *clear_beat, 1..=60)
        }
    }
}
