//! Every rule that a mode can set, as plain data.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::engine::field::rotation_file::Spawn;
use crate::engine::rules::goal::{CreditRoll, RollKind, TimeLimit, Torikan};
use crate::engine::rules::gravity::{Overtime, RisingGravity};
use crate::engine::rules::league::LeaguePatch;
use crate::engine::rules::patch::{self, Missing, Patchable};
use crate::engine::rules::progress::section_grading::SectionGrading;
use crate::engine::rules::progress::sections::Cool;
use crate::engine::rules::rising_garbage::RisingGarbage;
use crate::engine::{
    Drops, FieldPath, Frames, Goal, Grading, GravityCurve, Invalid, League, Leveling, LockOut,
    MAX_HEIGHT, MAX_PREVIEWS, MAX_WIDTH, MIN_WIDTH, Machine, Quirks, Randomizer, Scoring, Spins,
    Stack, Steps, TimedGarbage, Versus,
};
use crate::text::ron::write_line;

pub(super) const WIDTHS: RangeInclusive<u8> = MIN_WIDTH..=MAX_WIDTH;
pub(super) const HEIGHTS: RangeInclusive<u8> = 4..=MAX_HEIGHT;
pub(super) const PREVIEWS: RangeInclusive<u8> = 0..=MAX_PREVIEWS;

/// Lists the rules once, for the two forms that they take: whole, and as changes to another set.
///
/// The comments are also those of the file that `wallkick modes NAME` prints.
///
/// Replays and score tables record only what differs from the defaults, so a default must never
/// change, and a new rule's default is the behaviour from before it existed.
macro_rules! rules {
    // A rule may name its own reader after `=>`. The first reader in the brackets is used.
    ($($(#[doc = $doc:expr])* $field:ident: $type:ty = $default:expr $(=> $read:literal)?,)*) => {
        rules! { @readers $($(#[doc = $doc])* $field: $type = $default, [$($read)? "patch::deserialize"])* }
    };
    (@readers $(
        $(#[doc = $doc:expr])* $field:ident: $type:ty = $default:expr, [$read:literal $($unused:literal)?]
    )*) => {
        /// A whole set of rules, not yet checked.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct RuleSet {
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        /// The rules that a file sets.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct RulePatch {
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                #[serde(serialize_with = "patch::serialize", deserialize_with = $read)]
                pub $field: Option<<$type as Patchable>::Patch>,
            )*
        }

        impl Default for RuleSet {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl RuleSet {
            fn with_fields_of(self, patch: RulePatch) -> Result<Self, Invalid> {
                Ok(Self { $($field: patched(stringify!($field), self.$field, patch.$field)?,)* })
            }

            fn fields_unlike(&self, base: &Self) -> RulePatch {
                RulePatch { $($field: (self.$field != base.$field).then(|| self.$field.to_patch()),)* }
            }

            /// Each rule's name, the lines of its comment, and its value as RON.
            pub fn described(&self) -> Vec<(&'static str, &'static [&'static str], String)> {
                vec![$((stringify!($field), &[$($doc),*], write_line(&self.$field.to_patch())),)*]
            }
        }
    };
}

rules! {
    /// Columns: 4 to 16.
    width: u8 = 10 => "read_width",
    /// Visible rows.
    height: u8 = 20 => "read_height",
    /// Rows above the visible ones that keep locked cells. Spawn rows are always kept.
    hidden_rows: u8 = 20,
    /// The cells to start with, top row first: `["XX..XXXXXX"]`.
    board: Stack = Stack::default(),
    /// `Endless`, `Rows(n)`, `Time(frames)`, `Level(n)` or `Dig(rows: n, at_once: n)`.
    goal: Goal = Goal::Endless,
    /// `(level: n, time: frames)` loses the game at that level if it is reached later.
    time_limit: Option<TimeLimit> = None,
    /// More time limits: `[(level: n, time: frames, world_time: frames)]`. The last is for SRS.
    torikans: Vec<Torikan> = Vec::new(),
    /// `(length: frames, empties_well: bool, fade_after: frames)` plays on after the goal.
    credit_roll: Option<CreditRoll> = None,
    /// The least wait for the credit roll's first piece, in which the roll's clock stands still.
    roll_pause: Frames = Frames::ZERO,
    /// Whether the stack stays for the credit roll, whatever its `empties_well` says.
    roll_keeps_stack: bool = false,
    /// `Usual` or `Invisible` begins with that credit roll, for practice.
    start_in_roll: Option<RollKind> = None,
    /// The rules of a match against the bot.
    versus: Option<Versus> = None,
    /// `(surge_from: n, special_bonus: rows, opener_pieces: n, margin_time: frames,
    /// margin_per_second: thousandths, room: None)` makes a match attack as in TETR.IO.
    league: Option<League> = None,
    /// The frames that an attack is on its way before its `delay` begins, unless a network lies between.
    garbage_travel: Frames = Frames::ZERO,
    /// `(every: steps, messiness: percent, starts_on: bool)` raises garbage by the seconds on the clock.
    timed_garbage: Option<TimedGarbage> = None,
    /// `(every: steps, counts: Spawns or Misses, rows: BottomRow or Pattern([..]))` raises garbage.
    rising_garbage: Option<RisingGarbage> = None,
    /// Before each piece the well is this many rows with one gap. A clear scores as a tetris and
    /// moves the gap, and a miss takes the score to 0.
    gap_rows: Option<u8> = None,

    /// `Bag`, `Uniform`, `UniformByState`, `Console`, `History(rolls: n, first: "IJLT", history: "ZZZ")`,
    /// `Pool(..)` with the same fields, or `Only("SZ")`.
    randomizer: Randomizer = Randomizer::Bag,
    /// The chance, in sixteenths, that an I is put back and another piece is drawn.
    i_redraws: u8 = 0,
    /// Whether pieces are dealt in a random state.
    random_state: bool = false,
    /// 0 to 6.
    previews: u8 = 5 => "read_previews",
    /// Whether a piece can be put aside.
    hold: bool = true,
    /// The ghost shows below this level or, with `None`, at every level.
    ghost_below: Option<u32> = None,
    /// How long a locked cell stays visible, if it fades at all.
    fade_after: Option<Frames> = None,
    /// From this level on, each cell of a piece is two cells wide and high.
    big_from: Option<u32> = None,
    /// From this level on, the pieces that enter the previews have no colour.
    bones_from: Option<u32> = None,

    /// The order of a frame and how held keys repeat: `Modern`, `Home(..)`, `Arcade(..)` or `Console(..)`.
    machine: Machine = Machine::Modern,
    /// `None`, or the game whose oddities are followed to the frame: `Nes`, `Tap` or `Tetrio`.
    quirks: Quirks = Quirks::None,
    /// `SoftOnly`, `Hard`, `Sonic` or `BothHard`.
    drops: Drops = Drops::Hard,
    /// Replaces the rotation system's spawn.
    spawn: Option<Spawn> = None,
    /// Whether a turn that does not fit may move the piece.
    kicks: bool = true,
    /// Whether a rotation system's half turn may be used.
    half_turn: bool = true,
    /// IRS: whether a turn held as a piece spawns turns it.
    initial_rotation: bool = false,
    /// IHS: whether hold, held as a piece spawns, swaps it before it appears.
    initial_hold: bool = false,

    /// The lowest and the highest level to start from.
    start_levels: (u32, u32) = (1, 1),
    /// `Fixed`, `Rows(every: n, last: level)`, `Growing(hundredths)`, `Console` or `Arcade`.
    leveling: Leveling = Leveling::Fixed,
    /// Whether `Console` levelling counts as the NES does, so that a start above 25 first rises at 200 rows.
    late_level_ups: bool = false,
    /// Under `Console` levelling: begins this many rows short of the first rise.
    start_before_rise: Option<u32> = None,
    /// Where `Arcade` levelling ends. Each hundred levels before it are a section.
    last_level: u32 = 999,
    /// The levels that 1 to 4 rows add under `Arcade` levelling.
    clear_levels: [u8; 4] = [1, 2, 3, 4],
    /// `(times: steps, judged_at: n, shown_at: n, slack: frames, speed_levels: n)` rewards a fast section.
    cool: Option<Cool> = None,
    /// By level: a section that takes longer than this is a REGRET.
    regret: Option<Steps<Frames>> = None,
    /// Whether each new level starts from an empty well.
    level_empties_well: bool = false,
    /// By level: `RowsPerFrame(..)`, `FramesPerRow(..)`, `Per256(..)` or `MicrosPerRow(..)`.
    gravity: GravityCurve = GravityCurve::FramesPerRow(Steps::constant(60)),
    /// From this level on, gravity is twice as strong.
    double_speed_from: Option<u32> = None,
    /// Added to the level that sets gravity and the delays.
    speed_bonus: u32 = 0,
    /// `(after: frames, per_second: millionths)` adds to gravity as time passes.
    rising_gravity: Option<RisingGravity> = None,
    /// Whether a piece that rests during its lock delay still gathers gravity towards its next row.
    gravity_at_rest: bool = true,
    /// By level. With zero, a piece locks when a step down is blocked.
    lock_delay: Steps<Frames> = Steps::constant(Frames(30)),
    /// ARE, by level: the frames between a lock and the next spawn.
    entry_delay: Steps<Frames> = Steps::constant(Frames::ZERO),
    /// Takes the place of `entry_delay` after a clear, if it is given.
    line_entry_delay: Option<Steps<Frames>> = None,
    /// Added to either entry delay, by the height at which the piece locked.
    entry_delay_by_height: Steps<Frames> = Steps::constant(Frames::ZERO),
    /// By level: the pause for a clear, before the entry delay.
    clear_delay: Steps<Frames> = Steps::constant(Frames::ZERO),
    /// `(after: frames, lock_delay: frames, entry_delay: frames, clear_delay: frames)` brings 20G to a slow game.
    overtime: Option<Overtime> = None,

    /// Whether a new piece that overlaps the stack tops out.
    block_out: bool = true,
    /// Whether, after a clear, a new piece that overlaps the stack moves up until it fits.
    clutch_clears: bool = false,
    /// Where a lock tops out: `Never`, `AllAbove`, `AnyAbove` or `SpawnRow`.
    lock_out: LockOut = LockOut::AllAbove,
    /// Whether topping out empties the well instead of ending the game.
    top_out_empties_well: bool = false,

    /// `None`, `PerRow(points)`, `Arcade`, `Console(..)` or `Guideline(..)`.
    scoring: Scoring = Scoring::None,
    /// The points to begin with.
    start_score: u64 = 0,
    /// Whether a clear that raises the level is scored at the new one.
    scores_at_new_level: bool = false,
    /// `None`, `TCorners` for T-spins, `AllMini`, which adds a mini for any piece that is stuck, or
    /// `AllMiniButT`, which does so for all but the T.
    spins: Spins = Spins::None,
    /// `None`, `Level(..)`, `Score(..)` or `Points(..)`.
    grading: Grading = Grading::None,
    /// Whether a clear takes the `multipliers` of one row fewer and a single none, as in TGM3.
    shifts_multipliers: bool = false,
    /// Whether `Level` grading counts the sections that a higher start has skipped.
    grades_skipped_sections: bool = true,
    /// `(higher_grades: [..], is_hidden: bool, roll: ..)` adds each COOL to the grade and takes off each REGRET.
    section_grading: Option<SectionGrading> = None,
}

impl RuleSet {
    /// These rules with the changes of `patch`. It fails if a nested rule is left incomplete.
    pub fn patched(self, patch: RulePatch) -> Result<Self, Invalid> {
        let base = self.clone();
        let given_spins = patch.spins;
        let set = self.with_fields_of(patch).within("rules")?;
        Ok(Self { spins: given_spins.unwrap_or(set.spins_inherited_from(&base)), ..set })
    }

    /// The patch that turns `base` into these rules.
    pub fn changes_from(&self, base: &Self) -> RulePatch {
        let spins = Some(self.spins).filter(|&spins| spins != self.spins_inherited_from(base));
        let mut patch = RulePatch { spins, ..self.fields_unlike(base) };
        patch.league = patch.league.map(|league| league.map(LeaguePatch::without_unset_room));
        patch
    }

    /// The spins of a file that does not name them. Version 1 has no such rule: there, T-spins come
    /// and go with guideline scoring. A match keeps its base's, because its attacks need them.
    fn spins_inherited_from(&self, base: &Self) -> Spins {
        let gains_guideline = self.scoring.is_guideline() && !base.scoring.is_guideline();
        let loses_guideline = base.scoring.is_guideline() && !self.scoring.is_guideline();
        if gains_guideline && base.spins == Spins::None {
            Spins::TCorners
        } else if loses_guideline && self.versus.is_none() {
            Spins::None
        } else {
            base.spins
        }
    }
}

fn patched<T: Patchable>(
    rule: &'static str,
    base: T,
    patch: Option<T::Patch>,
) -> Result<T, Invalid> {
    let Some(patch) = patch else { return Ok(base) };
    T::patched(Some(&base), patch).map_err(|Missing(field)| {
        Invalid::new(rule, format_args!("lacks `{field}`, and there is no base to take it from"))
    })
}

fn read_width<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    read_small(from, "width", WIDTHS)
}

fn read_height<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    read_small(from, "height", HEIGHTS)
}

fn read_previews<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u8>, D::Error> {
    read_small(from, "previews", PREVIEWS)
}

/// Reads a number that must lie in `range`. Read as a `u8`, 1000 would be refused with no word of the
/// field's own range.
fn read_small<'de, D: Deserializer<'de>>(
    from: D,
    field: &'static str,
    range: RangeInclusive<u8>,
) -> Result<Option<u8>, D::Error> {
    let number = i64::deserialize(from)?;
    Invalid::unless_within(field, number, i64::from(*range.start())..=i64::from(*range.end()))
        .map_err(de::Error::custom)?;
    Ok(Some(number as u8))
}
