//! The messages of the protocol. Keys that are not named here are skipped, as it asks.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::bot::Placement;
use crate::engine::{PieceKind, Point, Rotation, RotationSystem, Spin};

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Rules {},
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

#[derive(Debug, Deserialize)]
pub struct Start {
    /// From the floor up.
    pub board: Vec<Vec<Option<IgnoredAny>>>,
    /// The piece in play comes first.
    pub queue: Vec<PieceKind>,
    #[serde(default)]
    pub hold: Option<PieceKind>,
    /// How many pieces in a row have cleared.
    #[serde(default)]
    pub combo: u32,
    #[serde(default)]
    pub back_to_back: bool,
    #[serde(default)]
    pub randomizer: Option<Randomizer>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    SevenBag {
        /// What is left in the bag after the queue.
        bag_state: Vec<PieceKind>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Info {
        name: &'static str,
        version: &'static str,
        author: &'static str,
        features: [&'static str; 0],
    },
    Ready,
    Suggestion {
        moves: Vec<Move>,
        move_info: MoveInfo,
    },
}

impl Reply {
    /// The message that the bot sends first, before any request.
    pub fn info() -> Self {
        let version = env!("CARGO_PKG_VERSION");
        Self::Info { name: "Wallkick", version, author: "The Wallkick project", features: [] }
    }
}

#[derive(Debug, Serialize)]
pub struct MoveInfo {
    /// The budget of the search that the moves come from.
    pub nodes: usize,
}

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

/// The centre cell's place in an SRS box. The I and the O have no middle cell, so theirs moves as they turn.
fn centre(kind: PieceKind, rotation: Rotation) -> Point {
    let by_state = match kind {
        PieceKind::I => [(1, -1), (2, -1), (2, -2), (1, -2)],
        PieceKind::O => [(1, -1), (1, 0), (2, 0), (2, -1)],
        _ => [(1, -1); 4],
    };
    by_state[rotation as usize].into()
}
