//! What a player knows of a server: the lobby, their room and its match.
//!
//! `game` plays the match, `record` says what to write of it to the player's files, and `line`
//! carries it all through an outage.

mod game;
mod line;
mod record;

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use self::game::Nonsense;
pub use self::game::SharedGame;
use self::line::{Line, Remedy};
pub use self::record::Saving;
use super::message::{
    ChatLine, Invitation, LobbyView, MemberId, MemberView, OfferedMode, PROTOCOL, REVISION,
    RecordTable, RoomView, StandingView, ToClient, ToServer,
};
use crate::engine::Setup;
use crate::live::Source;
use crate::replay::Replay;
use crate::text::{Label, printable};

const MAX_CHAT_LINES: usize = 100;
const LOST: &str = "The connection to the server was lost.";

/// One player's side of the protocol. Messages go in, and messages and [`Saving`]s come out.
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
    /// They come with the records.
    pub standings: Vec<StandingView>,
    /// The room's match or, once it has its places, the latest. A person's run in a race goes on
    /// here after the line has ended.
    pub game: Option<SharedGame>,
    /// Why the line has ended.
    pub closed: Option<String>,
    /// Whether nothing is coming from the server, though the seat may yet be got back.
    pub is_cut_off: bool,
    is_program: bool,
    /// `None` where a line that fails cannot be dialled again.
    line: Option<Line>,
    /// Sent before on a line that has failed.
    to_repeat: Vec<ToServer>,
    outbox: Vec<ToServer>,
    savings: Vec<Saving>,
}

/// What a message means to whoever runs the client, beyond what it can see.
pub enum News {
    Welcome,
    MatchOver,
    Replay(Replay),
    Notice(Label),
    Refused(Label),
    Closed(String),
}

impl Client {
    pub fn of_person() -> Self {
        Self::new(false)
    }

    pub fn of_program() -> Self {
        Self::new(true)
    }

    fn new(is_program: bool) -> Self {
        let mut client = Self { is_program, ..Self::default() };
        client.outbox.push(client.hello());
        client
    }

    /// For a new client whose link can be dialled again. Its owner must then call `check_line`.
    pub fn redialling(mut self) -> Self {
        self.line = Some(Line::new());
        self.outbox = vec![self.hello()];
        self
    }

    /// Call after taking in the messages that have come. Returns whether to dial again.
    pub fn check_line(&mut self, now: Instant) -> bool {
        let line = self.line.as_mut().filter(|_| self.room.is_some());
        let remedy = line.map_or(Remedy::None, |line| line.check(now));
        match remedy {
            Remedy::None => {}
            Remedy::Redial => self.outbox.push(self.hello()),
            Remedy::GiveUp => _ = self.close(LOST),
        }
        let is_cut_off = self.held_line().is_some_and(|line| line.is_cut_off(now));
        if std::mem::replace(&mut self.is_cut_off, is_cut_off) != is_cut_off {
            self.show_lines();
        }
        matches!(remedy, Remedy::Redial)
    }

    /// When `check_line` is next due.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.held_line()?.wake_at(now)
    }

    pub fn send(&mut self, message: ToServer) {
        if message == ToServer::Records {
            self.records = None;
        }
        self.outbox.push(message);
    }

    /// The room shows it at once, so that the next change goes on from this one.
    pub fn set_wins(&mut self, wins: u8) {
        if let Some(room) = &mut self.room {
            room.wins = wins;
            self.outbox.push(ToServer::Configure { mode: room.mode.name.clone(), wins });
        }
    }

    pub fn take_outbox(&mut self) -> Vec<ToServer> {
        if let Some(line) = &mut self.line {
            self.outbox.retain(|message| line.pass(message));
        }
        self.to_repeat.drain(..).chain(self.outbox.drain(..)).collect()
    }

    pub fn take_savings(&mut self) -> Vec<Saving> {
        if let Some(game) = &mut self.game {
            self.savings.append(&mut game.take_savings());
        }
        std::mem::take(&mut self.savings)
    }

    /// The client as its room lists it.
    pub fn own_view(&self) -> Option<&MemberView> {
        self.room.as_ref()?.members.iter().find(|view| Some(view.member) == self.member)
    }

    pub fn is_host(&self) -> bool {
        self.room.as_ref().is_some_and(|room| Some(room.host) == self.member)
    }

    /// The match that is being played, if one is.
    pub fn match_in_play(&self) -> Option<&SharedGame> {
        self.game.as_ref().filter(|game| game.places().is_none())
    }

    /// Takes a message. `player` gives whoever plays the client's own seat of a new match.
    pub fn receive(
        &mut self,
        message: &ToClient,
        now: Instant,
        player: impl FnOnce(&Setup) -> Source,
    ) -> Option<News> {
        if self.closed.is_some() {
            return None;
        }
        if let Some(line) = &mut self.line {
            match message {
                ToClient::Failed(_) if self.room.is_some() => {
                    line.fail(now);
                    return None;
                }
                _ => line.hear(message, now),
            }
        }
        self.try_to_receive(message, now, player).unwrap_or_else(|Nonsense| {
            self.break_off_match();
            Some(self.close("The server sent something that does not fit the match."))
        })
    }

    /// Call after each frame of the live game.
    pub fn after_frame(&mut self) {
        let Some(game) = &mut self.game else { return };
        let message = game.after_frame();
        if self.closed.is_none() {
            self.outbox.extend(message);
        } else if !game.is_in_a_run() {
            self.break_off_match();
        }
    }

    /// Leaves the room without waiting for the server, whose line may be down.
    pub fn leave(&mut self) {
        self.send(ToServer::Leave);
        self.break_off_match();
        if self.is_cut_off {
            self.close(LOST);
        }
    }

    /// Gives up the match here, and saves it as it stands.
    pub fn break_off_match(&mut self) {
        if let Some(game) = self.game.take() {
            self.savings.append(&mut game.break_off());
        }
    }

    fn hello(&self) -> ToServer {
        let session = self.line.as_ref().map(Line::session);
        ToServer::Hello { protocol: PROTOCOL, bot: self.is_program, revision: REVISION, session }
    }

    /// The line, if the server would hold a seat for it.
    fn held_line(&self) -> Option<&Line> {
        self.line.as_ref().filter(|_| self.room.is_some())
    }

    /// Tells the match how each player's line stands.
    fn show_lines(&mut self) {
        let Some((game, room)) = self.game.as_mut().zip(self.room.as_ref()) else { return };
        let is_cut_off = |member| {
            room.members.iter().any(|it| it.member == member && it.cut_off)
                || (self.is_cut_off && Some(member) == self.member)
        };
        game.set_lines(|member| (self.pings.get(&member).copied(), is_cut_off(member)));
    }

    fn try_to_receive(
        &mut self,
        message: &ToClient,
        now: Instant,
        player: impl FnOnce(&Setup) -> Source,
    ) -> Result<Option<News>, Nonsense> {
        match message {
            ToClient::Welcome { member, name, modes, revision, .. } => {
                // An earlier server holds no seat.
                self.line.take_if(|_| *revision == 0);
                self.member = Some(*member);
                self.name.clone_from(name);
                self.modes.clone_from(modes);
                return Ok(Some(News::Welcome));
            }
            ToClient::Resumed { received } => {
                let line = self.line.as_mut().ok_or(Nonsense)?;
                self.to_repeat = line.resume(*received).ok_or(Nonsense)?;
            }
            ToClient::Lobby(lobby) => self.lobby.clone_from(lobby),
            ToClient::Room(room) => {
                self.room = Some(room.clone());
                self.show_lines();
            }
            ToClient::Left { why } => {
                self.break_off_match();
                self.room = None;
                self.chat.clear();
                return Ok(why.clone().map(News::Refused));
            }
            ToClient::Chat(line) => {
                if self.chat.len() == MAX_CHAT_LINES {
                    self.chat.pop_front();
                }
                self.chat.push_back(line.clone());
            }
            ToClient::Ping { number, pings } => {
                let received = self.line.as_ref().map_or(0, |line| line.session().received);
                self.send(ToServer::Pong { number: *number, received });
                self.pings = pings.iter().map(|&(member, ping)| (member, ping.into())).collect();
                self.show_lines();
            }
            ToClient::Records { tables } => self.records = Some(tables.clone()),
            ToClient::Standings { players } => self.standings.clone_from(players),
            ToClient::Replay { replay } => {
                return Ok(Some(match replay {
                    Some(text) => News::Replay(text.0.clone()),
                    None => News::Refused(Label::lossy("Upgrade Wallkick to watch that game.")),
                }));
            }
            ToClient::Notice { text } => return Ok(Some(News::Notice(text.clone()))),
            ToClient::Refused { why } => return Ok(Some(News::Refused(why.clone()))),
            ToClient::Bye { why } => return Ok(Some(self.close(why))),
            ToClient::Failed(why) => return Ok(Some(self.close(why))),
            ToClient::Match { start, members } => {
                self.break_off_match();
                self.game = Some(SharedGame::new(&start.0, members, self.member, player)?);
                self.show_lines();
            }
            ToClient::Seat { seat } => {
                let (game, member) = self.game.as_mut().zip(self.member).ok_or(Nonsense)?;
                game.take_seat(*seat, member, player)?;
            }
            ToClient::Result { aborted: true, .. } => self.break_off_match(),
            ToClient::Hosting(invitation) => self.invitation = Some(invitation.clone()),
            ToClient::Unknown => {}
            message => {
                if let Some(game) = self.game.as_mut().filter(|game| game.places().is_none()) {
                    game.receive(message, now)?;
                    return Ok(game.places().map(|_| News::MatchOver));
                }
            }
        }
        Ok(None)
    }

    fn close(&mut self, why: &str) -> News {
        if self.is_program || !self.game.as_ref().is_some_and(SharedGame::is_in_a_run) {
            self.break_off_match();
        }
        self.room = None;
        self.chat.clear();
        News::Closed(self.closed.insert(printable(why)).clone())
    }
}
