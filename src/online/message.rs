//! What clients and the server say to each other: one JSON object a line.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Address;
use crate::engine::{Frames, Outcome, Ranking, Status};
use crate::replay::{Replay, Strength, Stretch};
use crate::store::FileName;
use crate::text::ParseError;
use crate::text::{Label, is_default, serde_as_string};

/// Fields and types of message may be added within a version: what is unknown is ignored.
pub const PROTOCOL: u32 = 1;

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
    /// Enters a room by its name or code. With a mode, the room is made if there is none.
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

    pub fn bye(why: &str) -> Self {
        Self::Bye { why: Label::lossy(why) }
    }
}

/// How friends reach a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: Address,
    /// Whether other machines can reach it.
    pub is_open: bool,
    /// Of its host key.
    pub fingerprint: Label,
}

impl Invitation {
    pub fn ssh_command(&self) -> String {
        format!("ssh -p {} NAME@{}", self.address.port, self.address.host)
    }

    pub fn join_command(&self) -> String {
        format!("wallkick join {}", self.address)
    }
}

/// One connection, or one of the server's bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MemberId(u32);

impl MemberId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Milliseconds(pub u32);

impl From<Duration> for Milliseconds {
    fn from(duration: Duration) -> Self {
        Self(duration.as_millis().try_into().unwrap_or(u32::MAX))
    }
}

impl From<Milliseconds> for Duration {
    fn from(Milliseconds(milliseconds): Milliseconds) -> Self {
        Self::from_millis(milliseconds.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfferedMode {
    pub name: Label,
    pub title: Label,
    /// Otherwise its players send each other garbage.
    pub race: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyView {
    /// The public ones.
    pub rooms: Vec<RoomSummary>,
    /// The first of those who are on.
    pub names: Vec<Label>,
    pub people: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub name: Label,
    pub title: Label,
    pub players: usize,
    pub spectators: usize,
    pub playing: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomView {
    pub name: Label,
    /// Of a private room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub code: Option<Label>,
    pub mode: OfferedMode,
    pub wins: u8,
    pub host: MemberId,
    pub playing: bool,
    pub members: Vec<MemberView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberView {
    pub member: MemberId,
    pub name: Label,
    /// Whether they play the next match. Otherwise they watch.
    pub seated: bool,
    pub ready: bool,
    pub bot: bool,
    /// Matches won in this room.
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// `None` for the room's own news.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<Label>,
    pub text: Label,
}

/// A high-score table of the server, or the list of its latest matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordTable {
    pub title: Label,
    pub ranking: Ranking,
    #[serde(deserialize_with = "readable_ones")]
    pub entries: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub replay: FileName,
    pub name: Label,
    pub date: Timestamp,
    pub result: Outcome,
}

/// A replay, sent as the text of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayText(pub Replay);

impl FromStr for ReplayText {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for ReplayText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_string!(ReplayText);

/// A later server may keep games with rankings, grades or rules that this release does not know.
fn if_readable<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(from)?).ok())
}

fn readable_ones<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<Value>::deserialize(from)?.into_iter().flat_map(serde_json::from_value).collect())
}

/// Adds `message` to `bytes`, as a line.
pub fn encode(message: &impl Serialize, bytes: &mut Vec<u8>) {
    serde_json::to_writer(&mut *bytes, message).expect("every message can be written as JSON");
    bytes.push(b'\n');
}

/// Gathers bytes into lines, and reads a message from each.
pub struct Lines {
    pending: Vec<u8>,
    longest: usize,
}

impl Lines {
    pub fn from_client() -> Self {
        Self { pending: Vec::new(), longest: 16 << 10 }
    }

    /// A line may hold a whole replay.
    pub fn from_server() -> Self {
        Self { pending: Vec::new(), longest: 20 << 20 }
    }

    /// Passes on each message that `bytes` complete, as far as the first fault.
    pub fn feed<M: DeserializeOwned>(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(M),
    ) -> Result<(), String> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.pending.len() + piece.len() > self.longest {
                return Err(format!("a message is at most {} KiB", self.longest >> 10));
            }
            self.pending.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let line = std::mem::take(&mut self.pending);
                if !line.trim_ascii().is_empty() {
                    let message = serde_json::from_slice(&line);
                    take(message.map_err(|error| format!("a message cannot be read: {error}"))?);
                }
            }
        }
        Ok(())
    }
}
