//! What the lobby asks of the server around it.

use std::sync::Arc;

use crate::online::{MemberId, ToClient};
use crate::replay::{Details, Streams, Strength};
use crate::store::FileName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomId(pub(super) u64);

pub enum Effect {
    /// After a `Bye`, the member's line is to be closed.
    Send(MemberId, Arc<ToClient>),
    /// A headless client is to play for this member.
    StartBot(MemberId, Strength),
    /// To be answered with `Lobby::kept`, once it is on disk.
    Keep(Box<Finished>),
    SendRecords(MemberId),
    SendReplay(MemberId, FileName),
    Log(String),
}

/// A match whose latest round has just ended, or that has been broken off.
pub struct Finished {
    pub room: RoomId,
    pub streams: Streams,
    pub details: Details,
    /// Whether no round follows.
    pub is_last: bool,
    /// Whether the match may be listed for anyone to watch.
    pub is_public: bool,
    /// By seat: whether a person played it, as far as the server has been told.
    pub are_people: Vec<bool>,
}

/// The effects so far, in order.
#[derive(Default)]
pub(super) struct Effects(pub Vec<Effect>);

impl Effects {
    pub fn send(&mut self, member: MemberId, message: ToClient) {
        self.send_all([member], message);
    }

    pub fn send_all(&mut self, members: impl IntoIterator<Item = MemberId>, message: ToClient) {
        let message = Arc::new(message);
        self.0.extend(members.into_iter().map(|member| Effect::Send(member, Arc::clone(&message))));
    }

    pub fn log(&mut self, line: String) {
        self.0.push(Effect::Log(line));
    }
}
