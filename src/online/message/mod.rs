//! What clients and the server say to each other: one JSON object a line.

mod lines;
mod session;
mod views;

use serde::{Deserialize, Serialize};

pub use self::lines::{Lines, encode};
pub use self::session::{Backlog, Session};
pub use self::views::*;
use crate::engine::{Frames, Handicap, Status};
use crate::replay::{Strength, Stretch};
use crate::store::FileName;
use crate::text::{Label, is_default};

/// Fields and types of message may be added within a version: what is unknown is ignored.
pub const PROTOCOL: u32 = 1;
/// How much has been added to it. Revision 1 has held seats, teams, handicaps and aiming.
pub const REVISION: u32 = 1;

/// What a new room plays, unless it is told.
pub const USUAL_MODE: &str = "versus";

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToServer {
    Hello {
        protocol: u32,
        /// Whether a program plays.
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        revision: u32,
        /// From a client that dials again when its line fails.
        #[serde(default, skip_serializing_if = "is_default")]
        session: Option<Session>,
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
    /// Joins a team, or none. In the lobby it holds for the rooms that follow. The host may name
    /// another `member`.
    Team {
        #[serde(default, skip_serializing_if = "is_default")]
        team: Option<Label>,
        #[serde(default, skip_serializing_if = "is_default")]
        member: Option<MemberId>,
    },
    Handicap {
        member: MemberId,
        handicap: Handicap,
    },
    /// Sets every handicap from the room's standings.
    SuggestHandicaps,
    WinnerStays {
        on: bool,
    },
    /// Has a private room outlast its evening, or deletes what has been kept of it.
    Keep {
        on: bool,
    },
    HandOver {
        member: MemberId,
    },
    Abort,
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
        /// How many of the session's messages have arrived.
        #[serde(default, skip_serializing_if = "is_default")]
        received: u64,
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
        #[serde(default, skip_serializing_if = "is_default")]
        revision: u32,
    },
    /// In place of `Welcome`: the session goes on, and so many of its messages had arrived.
    Resumed {
        received: u64,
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
    /// This seat of the match is the client's again, from the next round on.
    Seat {
        seat: usize,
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
        /// By seat, in a match with garbage.
        #[serde(default, skip_serializing_if = "is_default")]
        knockouts: Vec<u32>,
        /// Whether the host has ended the match, so that the places mean nothing.
        #[serde(default, skip_serializing_if = "is_default")]
        aborted: bool,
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
    /// Comes with `Records`: the standings of the client's room, or else the server's ratings.
    Standings {
        players: Vec<StandingView>,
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

impl ToServer {
    /// Asks for a seat in a room. If there is none, it is made, for Versus or for `mode`.
    pub fn join(room: Label, mode: Option<Label>) -> Self {
        Self::Join { room, mode: Some(mode.unwrap_or(Label::lossy(USUAL_MODE))), watch: false }
    }

    /// Whether it is part of a [`Session`], and not only of one line.
    pub fn is_counted(&self) -> bool {
        !matches!(self, Self::Hello { .. } | Self::Pong { .. } | Self::Bye)
    }
}

impl ToClient {
    /// Whether it is part of a [`Session`]. The rest are of no use late, or can be asked for again.
    pub fn is_counted(&self) -> bool {
        !matches!(
            self,
            Self::Welcome { .. }
                | Self::Resumed { .. }
                | Self::Ping { .. }
                | Self::Records { .. }
                | Self::Replay { .. }
                | Self::Notice { .. }
                | Self::Refused { .. }
                | Self::Bye { .. }
                | Self::Hosting(_)
                | Self::Failed(_)
        )
    }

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
