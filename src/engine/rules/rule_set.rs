//! Every rule that a mode can set, as plain data.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::checked::{HEIGHTS, PREVIEWS, WIDTHS};
use crate::engine::field::rotation_file::Spawn;
use crate::engine::{
    Frames, Grading, GravityCurve, Invalid, Leveling, Randomizer, Scoring, Stack, Steps, Versus,
};
use crate::text::ron::write_line;

/// Lists the rules once, for the two forms that they take: whole, and as changes to another set.
///
/// The comments are also those of the file that `wallkick modes NAME` prints.
///
/// Replays and score tables record only what differs from the defaults, so a default must never
/// change, and a new rule's default is the behaviour from before it existed.
macro_rules! rules {
    // A rule may name its own reader after `=>`. The first reader in the brackets is used.
    ($($(#[doc = $doc:expr])* $field:ident: $type:ty = $default:expr $(=> $read:literal)?,)*) => {
        rules! { @readers $($(#[doc = $doc])* $field: $type = $default, [$($read)? "read_given"])* }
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
                #[serde(serialize_with = "write_given", deserialize_with = $read)]
                pub $field: Option<$type>,
            )*
        }

        impl Default for RuleSet {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl RuleSet {
            pub fn patched(self, patch: RulePatch) -> Self {
                Self { $($field: patch.$field.unwrap_or(self.$field),)* }
            }

            /// Each rule's name, the lines of its comment, and its value as RON.
            pub fn described(&self) -> Vec<(&'static str, &'static [&'static str], String)> {
                vec![$((stringify!($field), &[$($doc),*], write_line(&self.$field)),)*]
            }

            /// The patch that turns `base` into these rules.
            pub fn changes_from(&self, base: &Self) -> RulePatch {
                RulePatch { $($field: (self.$field != base.$field).then(|| self.$field.clone()),)* }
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
    /// `(length: frames, empties_well: bool, fade_after: frames)` plays on after the goal.
    credit_roll: Option<CreditRoll> = None,
    /// The rules of a match against the bot.
    versus: Option<Versus> = None,

    /// `Bag`, `Uniform`, `UniformByState`, `Console` or `History(rolls: n, first: "IJLT", history: "ZZZ")`.
    randomizer: Randomizer = Randomizer::Bag,
    /// Whether pieces are dealt in a random state.
    random_state: bool = false,
    /// 0 to 6.
    previews: u8 = 5 => "read_previews",
    /// Whether a piece can be put aside.
    hold: bool = true,
    /// The ghost shows below this level or, with `None`, at every level.
    ghost_below: Option<u32> = None,

    /// The order of a frame and how held keys repeat: `Modern`, `Home(..)`, `Arcade(..)` or `Console(..)`.
    machine: Machine = Machine::Modern,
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

    /// The lowest and the highest level to start from.
    start_levels: (u32, u32) = (1, 1),
    /// `Fixed`, `Rows(every: n, last: level)`, `Console` or `Arcade`.
    leveling: Leveling = Leveling::Fixed,
    /// Whether each new level starts from an empty well.
    level_empties_well: bool = false,
    /// By level: `RowsPerFrame(..)`, `FramesPerRow(..)`, `Per256(..)` or `MicrosPerRow(..)`.
    gravity: GravityCurve = GravityCurve::FramesPerRow(Steps::constant(60)),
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

    /// Whether a new piece that overlaps the stack tops out.
    block_out: bool = true,
    /// Where a lock tops out: `Never`, `AllAbove`, `AnyAbove` or `SpawnRow`.
    lock_out: LockOut = LockOut::AllAbove,
    /// Whether topping out empties the well instead of ending the game.
    top_out_empties_well: bool = false,

    /// `None`, `PerRow(points)`, `Arcade`, `Console(..)` or `Guideline(..)`.
    scoring: Scoring = Scoring::None,
    /// `None`, `Level(..)`, `Score(..)` or `Points(..)`.
    grading: Grading = Grading::None,
}

// A rule that is given is written bare. Left to `Option`, `scoring: None` would mean "not given".
fn read_given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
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

/// A number that no `u8` holds is told the field's range, where the parser would give the type's.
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

fn write_given<T: Serialize, S: Serializer>(rule: &Option<T>, to: S) -> Result<S::Ok, S::Error> {
    match rule {
        Some(rule) => rule.serialize(to),
        None => to.serialize_none(),
    }
}

/// What wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    Endless,
    Rows(u32),
    /// Lasting this long.
    Time(Frames),
    Level(u32),
    /// Clearing `rows` of garbage, of which the well holds `at_once`.
    Dig {
        rows: u32,
        at_once: u8,
    },
}

/// A torikan: reaching `level` later than `time` loses the game there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimeLimit {
    pub level: u32,
    pub time: Frames,
}

/// Play that goes on after the goal, with the clock and the score stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreditRoll {
    pub length: Frames,
    pub empties_well: bool,
    /// How long a locked cell stays visible, if it fades at all.
    #[serde(default)]
    pub fade_after: Option<Frames>,
}

/// The order in which a frame is played, and how held buttons repeat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Machine {
    /// Every tap in the order that it came, with the player's own handling.
    Modern,
    /// Every tap in the order that it came, with fixed repeats and a soft drop that moves in steps.
    Home { das: Frames, arr: Frames, soft_drop_every: Frames },
    /// TGM: turn, shift, gravity, lock. The soft drop locks.
    Arcade {
        das: Steps<Frames>,
        /// DAS is frozen for this many frames at the start of the entry delay.
        frozen_first: u32,
        /// And on this frame of it, counting the last as 1.
        frozen_from_end: u32,
        /// From this level on, a soft drop held since the previous piece does not lock.
        #[serde(default)]
        lock_protection_from: Option<u32>,
    },
    /// The NES: shift, turn, drop.
    Console {
        das: Frames,
        arr: Frames,
        /// How long the first piece hangs, unless the soft drop is pressed.
        first_piece_wait: Frames,
        /// The clear delay is shortened so that it ends on a multiple of this frame number.
        clear_beat: u32,
    },
}

/// What the two drop buttons do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drops {
    SoftOnly,
    /// The hard drop goes to the floor and locks.
    Hard,
    /// The hard drop goes to the floor and does not lock.
    Sonic,
    /// Both buttons go to the floor and lock.
    BothHard,
}

/// Where a piece may not lock. Locking while it overlaps the stack always tops out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockOut {
    Never,
    /// With every cell above the visible rows.
    AllAbove,
    /// With any cell above the visible rows.
    AnyAbove,
    /// Without having fallen.
    SpawnRow,
}
