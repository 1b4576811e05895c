//! What clients and the server say to each other: one JSON object a line.

mod lines;
mod views;

use serde::{Deserialize, Serialize};

pub use self::lines::{Lines, encode};
pub use self::views::*;
use crate::engine::{Frames, Status};
use crate::replay::{Strength, Stretch};
use crate::store::FileName;
use crate::text::{Label, is_default};

/// Fields and types of message may be added within a version: what is unknown is ignored.
pub const PROTOCOL: u32 = 1;

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToServer {
    Hello {
        protocol: u32,
        /// Whether a program plays.
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
    },
    QuickPlay,
    /// Makes a room, and enters it.
    Open {
        #[serde(default)]
        private: bool,
    },
    /// Enters a room by its name or code. With a mode, a public room is made if there is none,
    /// unless the name has the form of a code.
    Join {
        room: Label,
        #[serde(default, skip_serializing_if = "is_default")]
        mode: Option<Label>,
        #[serde(default, skip_serializing_if = "is_default")]
        watch: bool,
    },
    Leave,
    Ready {
        ready: bool,
    },
    /// Gives up a seat, or asks for one.
    Watch {
        watch: bool,
    },
    Chat {
        text: Label,
    },
    Configure {
        mode: Label,
        wins: u8,
    },
    AddBot {
        strength: Strength,
    },
    Remove {
        member: MemberId,
    },
    /// The next frames of the sender's well.
    Play {
        round: u32,
        stretch: Stretch,
        /// The fingerprint of the well after them.
        #[serde(default, skip_serializing_if = "is_default")]
        check: Option<u32>,
    },
    Pong {
        number: u32,
    },
    Records,
    Fetch {
        replay: FileName,
    },
    Bye,
    #[serde(other)]
    Unknown,
}

/// A message to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToClient {
    Welcome {
        protocol: u32,
        member: MemberId,
        name: Label,
        modes: Vec<OfferedMode>,
    },
    Lobby(LobbyView),
    Room(RoomView),
    /// The client is in the lobby again.
    Left {
        #[serde(default, skip_serializing_if = "is_default")]
        why: Option<Label>,
    },
    Chat(ChatLine),
    /// `start` is the match before its first frame, with the players' names.
    Match {
        start: ReplayText,
        members: Vec<MemberId>,
    },
    Round {
        round: u32,
        countdown: Frames,
    },
    /// More frames of the wells, each with the number of its seat.
    Play {
        wells: Vec<(usize, Stretch)>,
    },
    /// An attack. The client's own, from frame `since` on, have crossed it on the way.
    Garbage {
        rows: u8,
        since: Frames,
    },
    /// The client's well ends, as it stood after `frames`.
    Stop {
        frames: Frames,
        status: Status,
        #[serde(default, skip_serializing_if = "is_default")]
        why: Option<Label>,
    },
    RoundOver,
    /// Each seat's place in the match, from 1.
    Result {
        places: Vec<usize>,
    },
    /// Asks for a `Pong`, and gives the round trips of the client and of its room.
    Ping {
        number: u32,
        pings: Vec<(MemberId, Milliseconds)>,
    },
    Records {
        #[serde(deserialize_with = "readable_ones")]
        tables: Vec<RecordTable>,
    },
    Replay {
        /// `None` if it needs a later release.
        #[serde(deserialize_with = "if_readable")]
        replay: Option<ReplayText>,
    },
    /// Something for the player to read.
    Notice {
        text: Label,
    },
    /// The latest request was not carried out.
    Refused {
        why: Label,
    },
    /// The last message.
    Bye {
        why: Label,
    },
    /// From the player's own machine, once it hosts the server that the link leads to.
    #[serde(skip)]
    Hosting(Invitation),
    /// From the player's own machine, in place of `Bye`: why there is no line to the server.
    #[serde(skip)]
    Failed(String),
    #[serde(other)]
    Unknown,
}

impl ToClient {
    pub fn refused(why: &str) -> Self {
        Self::Refused { why: Label::lossy(why) }
    }

    pub fn notice(text: &str) -> Self {
        Self::Notice { text: Label::lossy(text) }
    }

    /// A line of a room's chat that comes from the room itself.
    pub fn news(text: &str) -> Self {
        Self::Chat(ChatLine { from: None, text: Label::lossy(text) })
    }

    pub fn bye(why: &str) -> Self {
        Self::Bye { why: Label::lossy(why) }
    }
}
