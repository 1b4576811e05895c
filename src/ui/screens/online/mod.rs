//! Playing online: choosing a server or hosting one, and the pages of a server.
//!
//! [`Online`] is one screen for the `lobby`, a `room` and its match (`play`), because the server
//! decides when one gives way to another. They read the app's connection from the context.

pub mod host_choice;
mod invitation;
mod keyed_cursor;
mod lobby;
mod play;
pub mod records;
mod room;
pub mod server_choice;
mod standings;
mod typing;
mod warm_up;

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;

use self::lobby::LobbyPage;
use self::room::RoomPage;
use self::typing::Typing;
use crate::ui::connection::{Connection, Place};
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::Page;

/// Whichever page of a server the player is on.
#[derive(Default)]
pub struct Online {
    lobby: LobbyPage,
    room: RoomPage,
    typing: Typing,
}

/// The keys of a page that only says how the line stands.
fn way_back() -> KeyMap<()> {
    KeyMap::new().key(Esc, "back", ()).unlisted(Enter, ())
}

impl Screen for Online {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(connection) = &context.connection else { return Vec::new() };
        match connection.place() {
            _ if self.typing.is_open() => self.typing.hints(),
            Place::Connecting | Place::Disconnected => way_back().hints(),
            Place::Lobby => self.lobby.hints(connection.client()),
            Place::Room => self.room.hints(connection),
            Place::Match => play::hints(connection, context),
        }
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let Some(connection) = &context.connection else { return Request::back() };
        match connection.place() {
            _ if self.typing.is_open() => self.typing.handle(input, connection),
            Place::Connecting | Place::Disconnected => {
                way_back().command(input).map_or(Request::Nothing, |()| Request::back())
            }
            Place::Lobby => self.lobby.handle(input, connection, &mut self.typing, context),
            Place::Room => self.room.handle(input, connection, &mut self.typing, context),
            Place::Match => play::handle(input, connection, &mut self.typing, context),
        }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let Some(connection) = &context.connection else { return };
        let client = connection.client();
        let hints = self.hints(context);
        match connection.place() {
            Place::Connecting => {
                Page::new("Online", hints, context).draw_message(frame, "Connecting…", "");
            }
            Place::Disconnected => {
                let why = client.closed.as_deref().unwrap_or_default();
                Page::new("Online", hints, context).draw_message(frame, "Not connected", why);
            }
            Place::Lobby => self.lobby.draw(frame, client, hints, context),
            Place::Room => self.room.draw(frame, connection, &self.typing, hints, context),
            Place::Match => play::draw(frame, connection, context),
        }
        self.typing.draw(frame, connection, context);
    }

    fn needs(&self, context: &Context) -> Needs {
        let Some(connection) = &context.connection else { return Needs::PAGE };
        let text = self.typing.is_open();
        match connection.place() {
            Place::Match => {
                Needs { piece_keys: connection.has_well_in_play() && !text, text, ..Needs::NOTHING }
            }
            _ => Needs { mouse: !text && !has_text_to_select(connection), text, ..Needs::PAGE },
        }
    }

    fn tick(&mut self, context: &Context) -> Request {
        let Some(connection) = &context.connection else { return Request::back() };
        let client = connection.client();
        match connection.place() {
            Place::Room => self.room.follow(client),
            _ => self.room.reset(),
        }
        self.lobby.follow(client);
        self.typing.follow(client);
        Request::Nothing
    }
}

/// Whether the page shows an address or a code, which the player may want to select and copy.
fn has_text_to_select(connection: &Connection) -> bool {
    let client = connection.client();
    client.invitation.is_some() || client.room.as_ref().is_some_and(|room| room.code.is_some())
}
