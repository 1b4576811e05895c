//! The messages of the protocol. Keys that are not named here are skipped, as it asks.

use std::fmt;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bot::Placement;
use crate::engine::{PieceKind, Point, Rotation, RotationSystem, Spin};

/// The protocol knows wells of this width alone.
pub const WIDTH: u8 = 10;

/// A message from the game to the bot.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Rules {
        #[serde(skip_deserializing)]
        randomizer: &'static str,
    },
    Start(Start),
    Suggest {},
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: PieceKind,
    },
    Stop {},
    Quit,
    #[serde(other)]
    Unknown,
}

/// The position that a game begins from.
#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    /// From the floor up.
    pub board: Vec<Vec<Option<Filled>>>,
    /// The piece in play comes first.
    pub queue: Vec<PieceKind>,
    #[serde(default)]
    pub hold: Option<PieceKind>,
    /// How many pieces in a row have cleared.
    #[serde(default)]
    pub combo: u32,
    #[serde(default)]
    pub back_to_back: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub randomizer: Option<Randomizer>,
}

/// A cell of a board. What fills it makes no difference to play, so it is written as garbage.
#[derive(Clone, Copy, Debug)]
pub struct Filled;

impl Serialize for Filled {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str("G")
    }
}

impl<'de> Deserialize<'de> for Filled {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(from).map(|_| Self)
    }
}

/// What the bot is told of how the pieces are dealt.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    SevenBag {
        /// What is left in the bag after the queue.
        bag_state: Vec<PieceKind>,
    },
    #[serde(other)]
    Unknown,
}

/// A message from the bot to the game.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Info {
        name: String,
        #[serde(skip_deserializing)]
        version: &'static str,
        #[serde(skip_deserializing)]
        author: &'static str,
        #[serde(skip_deserializing)]
        features: [&'static str; 0],
    },
    Ready,
    /// The rules are not ones that the bot can play.
    Error,
    Suggestion {
        moves: Vec<Move>,
        #[serde(skip_deserializing)]
        move_info: MoveInfo,
    },
    #[serde(other)]
    Unknown,
}

impl Reply {
    /// The message that the bot sends first, before any request.
    pub fn info() -> Self {
        let version = env!("CARGO_PKG_VERSION");
        Self::Info {
            name: "Wallkick".into(),
            version,
            author: "The Wallkick project",
            features: [],
        }
    }
}

/// How a suggestion was found, for the game to show.
#[derive(Debug, Default, Serialize)]
pub struct MoveInfo {
    /// The budget of the search that the moves come from.
    pub nodes: usize,
}

/// Where a piece locks, and the spin that this is claimed to be.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Move {
    location: Location,
    spin: Spin,
}

/// A piece by its centre cell.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Location {
    r#type: PieceKind,
    orientation: Orientation,
    x: i8,
    y: i8,
}

/// A piece's state, in the protocol's words. North is how it spawns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Orientation {
    North,
    East,
    South,
    West,
}

impl Move {
    pub(super) fn of(placement: Placement, srs: &RotationSystem) -> Self {
        use Orientation::*;
        let Placement { kind, rotation, spin, .. } = placement;
        let Point { x, y } = placement.piece(srs).origin() + centre(kind, rotation);
        let orientation = [North, East, South, West][rotation as usize];
        Self { location: Location { r#type: kind, orientation, x, y }, spin }
    }

    pub(super) fn placement(self, srs: &RotationSystem) -> Placement {
        let Location { r#type: kind, orientation, x, y } = self.location;
        let rotation = Rotation::ALL[orientation as usize];
        Placement::new(
            srs.piece(kind, rotation, Point::new(x, y) - centre(kind, rotation)),
            self.spin,
        )
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Location { r#type: kind, orientation, x, y } = self.location;
        let facing = ["north", "east", "south", "west"][orientation as usize];
        write!(f, "{} {facing} at x {x}, y {y}", kind.letter())
    }
}

/// The centre cell's place in an SRS box. The I and the O have no middle cell, so theirs moves as they turn.
fn centre(kind: PieceKind, rotation: Rotation) -> Point {
    let by_state = match kind {
        PieceKind::I => [(1, -1), (2, -1), (2, -2), (1, -2)],
        PieceKind::O => [(1, -1), (1, 0), (2, 0), (2, -1)],
        _ => [(1, -1); 4],
    };
    by_state[rotation as usize].into()
}
