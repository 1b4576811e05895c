//! What a player knows of a server: the lobby, their room and its match.

mod game;

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

pub use self::game::SharedGame;
use super::{
    ChatLine, Invitation, LobbyView, MemberId, MemberView, OfferedMode, PROTOCOL, RecordTable,
    RoomView, ToClient, ToServer,
};
use crate::engine::Setup;
use crate::live::Source;
use crate::replay::Replay;
use crate::text::{Label, printable};

const CHAT_LINES: usize = 100;

#[derive(Default)]
pub struct Client {
    /// `None` until the server has answered.
    pub member: Option<MemberId>,
    pub name: Label,
    pub modes: Vec<OfferedMode>,
    /// If the server is the player's own.
    pub invitation: Option<Invitation>,
    pub lobby: LobbyView,
    pub room: Option<RoomView>,
    /// Oldest first.
    pub chat: VecDeque<ChatLine>,
    pub pings: BTreeMap<MemberId, Duration>,
    pub records: Option<Vec<RecordTable>>,
    /// The room's match or, once it has its places, the latest.
    pub game: Option<SharedGame>,
    outbox: Vec<ToServer>,
}

/// What a message means to whoever runs the client, beyond what it can see.
pub enum News {
    Welcome,
    /// The match that the client played is over, or has been left.
    Played(Replay),
    Replay(Replay),
    Notice(Label),
    Refused(Label),
    Closed(String),
}

impl Client {
    pub fn new(is_bot: bool) -> Self {
        Self {
            outbox: vec![ToServer::Hello { protocol: PROTOCOL, bot: is_bot }],
            ..Self::default()
        }
    }

    pub fn send(&mut self, message: ToServer) {
        self.outbox.push(message);
    }

    pub fn take_outbox(&mut self) -> Vec<ToServer> {
        std::mem::take(&mut self.outbox)
    }

    /// The client as its room lists it.
    pub fn own_view(&self) -> Option<&MemberView> {
        self.room.as_ref()?.members.iter().find(|view| Some(view.member) == self.member)
    }

    pub fn is_host(&self) -> bool {
        self.room.as_ref().is_some_and(|room| Some(room.host) == self.member)
    }

    /// Takes a message. `player` gives whoever plays the client's own seat of a new match.
    pub fn receive(
        &mut self,
        message: &ToClient,
        now: Instant,
        player: impl FnOnce(&Setup) -> Source,
    ) -> Vec<News> {
        match message {
            ToClient::Welcome { member, name, modes, .. } => {
                (self.member, self.name, self.modes) = (Some(*member), name.clone(), modes.clone());
                return vec![News::Welcome];
            }
            ToClient::Lobby(lobby) => self.lobby.clone_from(lobby),
            ToClient::Room(room) => self.room = Some(room.clone()),
            ToClient::Left { why } => {
                return self
                    .leave_room()
                    .into_iter()
                    .chain(why.clone().map(News::Refused))
                    .collect();
            }
            ToClient::Chat(line) => {
                self.chat.push_back(line.clone());
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
            }
            ToClient::Ping { number, pings } => {
                self.send(ToServer::Pong { number: *number });
                self.pings = pings.iter().map(|&(member, ping)| (member, ping.into())).collect();
                self.game.iter_mut().for_each(|game| game.set_pings(&self.pings));
            }
            ToClient::Records { tables } => self.records = Some(tables.clone()),
            ToClient::Replay { replay: Some(text) } => return vec![News::Replay(text.0.clone())],
            ToClient::Replay { replay: None } => {
                return vec![News::Refused(Label::lossy("Upgrade Wallkick to watch that game."))];
            }
            ToClient::Notice { text } => return vec![News::Notice(text.clone())],
            ToClient::Refused { why } => return vec![News::Refused(why.clone())],
            ToClient::Bye { why } => return self.close(why),
            ToClient::Failed(why) => return self.close(why),
            ToClient::Match { start, members } => {
                self.game = SharedGame::new(&start.0, members, self.member, player);
                self.game.iter_mut().for_each(|game| game.set_pings(&self.pings));
                if self.game.is_none() {
                    return self.close_for_nonsense();
                }
            }
            ToClient::Hosting(invitation) => self.invitation = Some(invitation.clone()),
            ToClient::Unknown => {}
            message => {
                let Some(game) = self.game.as_mut().filter(|game| game.places().is_none()) else {
                    return Vec::new();
                };
                if game.receive(message, now).is_none() {
                    return self.close_for_nonsense();
                }
                return game
                    .places()
                    .and_then(|_| game.own_replay())
                    .map(News::Played)
                    .into_iter()
                    .collect();
            }
        }
        Vec::new()
    }

    /// Call after each frame of the live game.
    pub fn after_frame(&mut self) {
        self.outbox.extend(self.game.as_mut().and_then(SharedGame::after_frame));
    }

    /// The match that the client is playing, as far as it has come.
    pub fn unfinished_replay(&self) -> Option<Replay> {
        let game = self.game.as_ref().filter(|game| game.places().is_none())?;
        game.own_replay().filter(|replay| replay.outcome().pieces > 0)
    }

    fn leave_room(&mut self) -> Option<News> {
        let played = self.unfinished_replay().map(News::Played);
        (self.room, self.game) = (None, None);
        self.chat.clear();
        played
    }

    fn close(&mut self, why: &str) -> Vec<News> {
        self.leave_room().into_iter().chain([News::Closed(printable(why))]).collect()
    }

    fn close_for_nonsense(&mut self) -> Vec<News> {
        self.close("The server sent something that does not fit the match.")
    }
}
