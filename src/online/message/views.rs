//! The values that messages carry.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::engine::{Footing, Outcome, Ranking};
use crate::online::address::Address;
use crate::replay::Replay;
use crate::store::{FileName, Fingerprint};
use crate::text::{Label, ParseError, is_default, serde_as_string};

/// How friends reach a server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: Address,
    /// Whether other machines can reach it.
    pub is_open: bool,
    /// Of its host key.
    pub fingerprint: Fingerprint,
}

impl Invitation {
    pub fn ssh_command(&self) -> String {
        self.address.ssh_command(None)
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

/// A round trip, as it is sent.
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

/// A mode that can be played in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfferedMode {
    pub name: Label,
    pub title: Label,
    /// Otherwise its players send each other garbage.
    pub race: bool,
}

/// What someone who is in no room sees of the server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyView {
    /// The public ones.
    pub rooms: Vec<RoomSummary>,
    /// The first of those who are on.
    pub names: Vec<Label>,
    pub people: usize,
    /// The best of the server's players, and those who are named above.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ratings: Vec<StandingView>,
}

/// A public room, as the lobby lists it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub name: Label,
    pub title: Label,
    pub players: usize,
    pub spectators: usize,
    pub playing: bool,
}

/// A room, as its members see it.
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
    /// Whether it has two seats, and the loser of each match joins the queue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub winner_stays: bool,
    /// Whether it outlasts its evening.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: bool,
}

/// Someone in a room, as the others see them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberView {
    pub member: MemberId,
    pub name: Label,
    /// Whether they play the next match. Otherwise they watch.
    pub seated: bool,
    pub ready: bool,
    pub bot: bool,
    /// Matches won in this room, this evening.
    pub wins: u32,
    /// Whether they are waiting for a seat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub queued: bool,
    /// Whether their line is in trouble.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cut_off: bool,
    #[serde(flatten)]
    pub footing: Footing,
}

/// How a player stands in a room, or on the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingView {
    pub name: Label,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rating: Option<i32>,
    pub matches: u32,
    pub wins: u32,
    /// In a room: how often whoever asks has placed above this player, and how often below.
    #[serde(default, skip_serializing_if = "is_default")]
    pub head_to_head: Option<[u32; 2]>,
}

/// A line of a room's chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// `None` for the room's own news.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<Label>,
    pub text: Label,
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.from {
            Some(name) => write!(f, "{name}: {}", self.text),
            None => self.text.fmt(f),
        }
    }
}

/// A high-score table of the server, or the list of its latest matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordTable {
    pub title: Label,
    pub ranking: Ranking,
    #[serde(deserialize_with = "readable_ones")]
    pub entries: Vec<Record>,
}

/// A game that the server lists.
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
pub(super) fn if_readable<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(from)?).ok())
}

pub(super) fn readable_ones<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<Value>::deserialize(from)?.into_iter().flat_map(serde_json::from_value).collect())
}
