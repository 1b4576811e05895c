//! The app's line to a server. It outlasts whatever opens over the online screen, such as a replay.

use std::time::Instant;

use super::host::{Host, Network, Server};
use super::seating;
use crate::live::LiveGame;
use crate::online::{Address, Client, Link, Naming, News, Saving, SharedGame, ToClient, ToServer};
use crate::store::{PlayerName, Settings};
use crate::text::Label;

/// The way into a server's rooms.
#[derive(Default)]
pub struct Entrance {
    /// `None` for the server that a visitor is on.
    pub server: Option<Server>,
    /// In place of the name in the settings.
    pub name: Option<Label>,
    /// Asked for as soon as the server has answered.
    pub first: Vec<ToServer>,
}

/// A [`Client`] with its line. Screens read it from the context, and change it with an [`Order`].
pub struct Connection {
    client: Client,
    link: Link,
    first: Vec<ToServer>,
    /// Of the server, unless it is the player's own.
    address: Option<Address>,
    /// Whether someone with no well in play has gone from the match to the room.
    is_match_hidden: bool,
}

/// Where the player is on a server. The server decides when one place gives way to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Connecting,
    Lobby,
    Room,
    Match,
    Disconnected,
}

/// What a screen wants of the connection.
pub enum Order {
    Send(ToServer),
    LeaveRoom,
    /// Sets the wins that the room's next match takes.
    SetWins(u8),
    ShowMatch(bool),
    /// Puts this seat's well in the middle.
    Follow(usize),
    ChangeAim,
}

/// What a message means for the app.
pub enum Received {
    Nothing,
    /// The player is wanted: their round is about to begin, their match is over, or their turn has come.
    Call,
    /// A line of chat or news, as it is shown.
    Chat(String),
    News(News),
}

impl Connection {
    /// `None` if the host has no way to that server.
    pub fn open(entrance: Entrance, host: &Host, settings: &Settings) -> Option<Self> {
        let address = match &entrance.server {
            Some(Server::At(address)) => Some(address.clone()),
            _ => host.address.clone(),
        };
        let link = match (host.network.as_ref()?, entrance.server) {
            (Network::Inside(enter), None) => enter(),
            (Network::Outside { connect, login }, Some(server)) => {
                let login = login.as_deref().filter(|_| settings.name == PlayerName::default());
                let usual = Naming::Usual(Label::lossy(login.unwrap_or(&settings.name)));
                connect(server, entrance.name.map_or(usual, Naming::Chosen))
            }
            _ => return None,
        };
        let client = Client::of_person();
        let client = if link.can_redial() { client.redialling() } else { client };
        Some(Self { client, link, first: entrance.first, address, is_match_hidden: false })
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// Where friends find this server.
    pub fn address(&self) -> Option<&Address> {
        self.client.invitation.as_ref().map(|it| &it.address).or(self.address.as_ref())
    }

    /// Call after taking in the messages. Returns whether the line has just been given up for good.
    pub fn check_line(&mut self, now: Instant) -> bool {
        let was_open = self.client.closed.is_none();
        if self.client.check_line(now) {
            self.link.redial();
        }
        was_open && self.client.closed.is_some()
    }

    pub fn place(&self) -> Place {
        if self.live().is_some() && !self.is_match_hidden {
            Place::Match
        } else if self.client.closed.is_some() {
            Place::Disconnected
        } else if self.client.member.is_none() {
            Place::Connecting
        } else if self.client.room.is_some() {
            Place::Room
        } else {
            Place::Lobby
        }
    }

    /// The match that is being played, if one is.
    pub fn live(&self) -> Option<&LiveGame> {
        self.client.match_in_play().map(|game| &game.live)
    }

    pub fn live_mut(&mut self) -> Option<&mut LiveGame> {
        self.client.game.as_mut().filter(|game| game.places().is_none()).map(|game| &mut game.live)
    }

    /// Between rounds too, so that the keys of the last piece do nothing else.
    pub fn has_well_in_play(&self) -> bool {
        let Some((live, seat)) = self.live().zip(self.own_seat()) else { return false };
        !self.is_match_hidden && (!live.game(seat).is_over() || !live.is_running())
    }

    pub fn carry_out(&mut self, order: Order) {
        match order {
            Order::Send(message) => self.client.send(message),
            Order::LeaveRoom => self.client.leave(),
            Order::SetWins(wins) => self.client.set_wins(wins),
            Order::ShowMatch(is_shown) => self.is_match_hidden = !is_shown,
            Order::ChangeAim => {
                if let Some(live) = self.live_mut() {
                    live.change_aim();
                }
            }
            Order::Follow(seat) => {
                if let Some(live) = self.live_mut() {
                    live.follow(seat);
                }
            }
        }
    }

    /// Takes in the next message that has come, if one has.
    pub fn receive(&mut self, settings: &Settings, now: Instant) -> Option<Received> {
        let message = self.link.receive()?;
        let was_queued = self.client.own_view().is_some_and(|own| own.queued);
        let had_seat = self.own_seat().is_some();
        let news = self.client.receive(&message, now, |_| seating::keys(settings));
        if let Some(News::Welcome) = news {
            for request in self.first.drain(..) {
                self.client.send(request);
            }
        }
        let is_seated = self.client.own_view().is_some_and(|own| own.seated);
        Some(match &*message {
            ToClient::Match { .. } if news.is_none() => {
                self.is_match_hidden = false;
                Received::Nothing
            }
            ToClient::Round { .. } if self.own_seat().is_some() => {
                self.is_match_hidden = false;
                Received::Call
            }
            ToClient::Result { .. } if had_seat => Received::Call,
            ToClient::Room(_) if was_queued && is_seated => Received::Call,
            ToClient::Chat(line) => Received::Chat(line.to_string()),
            _ => news.map_or(Received::Nothing, Received::News),
        })
    }

    /// Call after each frame of the match.
    pub fn after_frame(&mut self) {
        self.client.after_frame();
    }

    /// Sends what is waiting to be sent, and returns what is waiting to be written.
    pub fn flush(&mut self) -> Vec<Saving> {
        for message in self.client.take_outbox() {
            self.link.send(message);
        }
        self.client.take_savings()
    }

    /// Ends the line. Returns what is still to be written, with any match as it stands.
    pub fn close(mut self) -> Vec<Saving> {
        self.client.break_off_match();
        self.flush()
    }

    fn own_seat(&self) -> Option<usize> {
        self.client.match_in_play().and_then(SharedGame::seat)
    }
}
