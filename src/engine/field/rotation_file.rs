//! A rotation system as it is written in `config/rotations`, in a mode file or in a replay.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::{PieceKind, Point, Queue, Rotation, Shape, Turn};
use crate::text::ron::Document;
use crate::text::{Label, is_default, serde_as_string};

/// A rotation system as it is written. A field that is left out is taken from the system named by
/// `based_on`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RotationFile {
    pub name: Label,
    #[serde(skip_serializing_if = "is_default")]
    pub description: Label,
    #[serde(skip_serializing_if = "is_default")]
    pub based_on: Option<Label>,
    #[serde(skip_serializing_if = "is_default")]
    pub spawn: Option<Spawn>,
    #[serde(skip_serializing_if = "is_default")]
    pub lock_reset: Option<LockReset>,
    #[serde(skip_serializing_if = "is_default")]
    pub half_turn: Option<bool>,
    /// How many upward kicks a piece may take. There is no limit unless one is given.
    #[serde(skip_serializing_if = "is_default")]
    pub floor_kicks: Option<u8>,
    pub pieces: BTreeMap<PieceKind, PieceEntry>,
    /// Where two rules cover the same piece and turn, the later one holds.
    pub kicks: Vec<KickRule>,
}

impl Document for RotationFile {}

impl RotationFile {
    /// This system, with all that it leaves out taken from `base`.
    pub(crate) fn over(self, base: &Self) -> Self {
        Self {
            name: self.name,
            description: self.description,
            based_on: None,
            spawn: self.spawn.or(base.spawn),
            lock_reset: self.lock_reset.or(base.lock_reset),
            half_turn: self.half_turn.or(base.half_turn),
            floor_kicks: self.floor_kicks.or(base.floor_kicks),
            pieces: base.pieces.clone().into_iter().chain(self.pieces).collect(),
            kicks: base.kicks.iter().cloned().chain(self.kicks).collect(),
        }
    }
}

/// Where the top-left corner of a new piece's box goes, counted from the top centre of the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spawn {
    pub x: i8,
    pub y: i8,
    /// Whether the piece then falls a row at once, if it can.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step_down: bool,
}

/// One piece of a rotation system, as it is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceEntry {
    pub colour: Hue,
    /// One, two or four states, in clockwise order.
    pub shapes: Vec<Shape>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spawn: Option<Spawn>,
}

/// A piece's colour by name. The theme decides how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hue {
    Cyan,
    Yellow,
    Purple,
    Green,
    Red,
    Blue,
    Orange,
    White,
    Grey,
}

/// The offsets to try, in order, when a turn does not fit in place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KickRule {
    pub pieces: Queue,
    pub turns: Vec<Transition>,
    pub offsets: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: KickCondition,
}

/// When a turn that does not fit in place may try its offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum KickCondition {
    #[default]
    Always,
    /// Arika's rule: not if the first blocked cell, in reading order, is in the box's second column.
    CentreColumnFree,
    /// Only if the piece was resting on something.
    Grounded,
}

/// A turn from a given state, written as the two states: `0R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub from: Rotation,
    pub turn: Turn,
}

impl Transition {
    fn to(self) -> Rotation {
        Rotation::ALL[(self.from as usize + self.turn.quarters()) % 4]
    }
}

impl FromStr for Transition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Rotation::ALL
            .into_iter()
            .flat_map(|from| Turn::ALL.map(|turn| Self { from, turn }))
            .find(|transition| transition.to_string().eq_ignore_ascii_case(text))
            .ok_or("a turn is two different states out of 0, R, 2 and L, such as \"0R\"")
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to())
    }
}

serde_as_string!(Transition);

/// What restarts the lock delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockReset {
    /// Falling a row.
    Step,
    /// A shift or a turn after landing, this many times. A new lowest row gives them all back.
    Move(u8),
}
