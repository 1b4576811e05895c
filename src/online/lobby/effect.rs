//! What the lobby asks of the server around it.

use std::sync::Arc;

use super::code::RoomCode;
use super::kept::KeptRoom;
use super::roster::RoomMatch;
use super::standings::Standings;
use crate::online::message::{MemberId, ToClient};
use crate::replay::{StreamEntry, Strength};
use crate::store::FileName;

/// A room's number, which no other room gets while the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomId(pub(super) u64);

/// Something for the server to do.
pub enum Effect {
    /// To a line. After a `Bye`, that is to be closed.
    Send(MemberId, Arc<ToClient>),
    /// A headless client is to play for this member.
    StartBot(MemberId, Strength),
    BeginJournal(RoomId, Box<RoomMatch>),
    Journal(RoomId, Vec<StreamEntry>),
    /// The run of this seat has ended, in the race's latest round. Others may still be racing.
    KeepRun(RoomId, Box<RoomMatch>, usize),
    /// A match is over or has been broken off, and its journal ends. To be answered with
    /// `Lobby::kept`, once it is on disk or that has failed.
    SaveMatch(RoomId, Box<RoomMatch>),
    /// These two are for a line, and about the server's games or else those of a kept room.
    SendRecords(MemberId, Option<RoomCode>),
    SendReplay(MemberId, Option<RoomCode>, FileName),
    SaveRatings(Standings),
    SaveRoom(Box<KeptRoom>),
    DeleteRoom(RoomCode),
    Log(String),
}

/// The effects so far, in order.
#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        self.0.push(effect);
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.0)
    }

    pub fn send(&mut self, member: MemberId, message: ToClient) {
        self.send_all([member], message);
    }

    pub fn send_all(&mut self, members: impl IntoIterator<Item = MemberId>, message: ToClient) {
        let message = Arc::new(message);
        for member in members {
            self.push(Effect::Send(member, Arc::clone(&message)));
        }
    }

    /// Something that the members must not miss. It is a notice, which a program passes on to its
    /// owner, and a line of the room's chat, where it stays to be read.
    pub fn announce(&mut self, members: &[MemberId], text: &str) {
        self.send_all(members.iter().copied(), ToClient::notice(text));
        self.send_all(members.iter().copied(), ToClient::news(text));
    }

    pub fn log(&mut self, line: String) {
        self.push(Effect::Log(line));
    }
}
