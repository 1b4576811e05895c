//! On a server: its lobby, its records, a room and the room's match.
//!
//! They are one screen, because the server decides when one gives way to another. Each view has a
//! file for its keys and its drawing.

pub mod host_choice;
mod lobby;
mod play;
mod records;
mod room;
mod room_draw;
pub mod server_choice;

use std::time::Instant;

use crate::live::LiveGame;
use crate::online::{Client, Link, News, ToClient, ToServer};
use crate::replay::{JournalEntry, Replay};
use crate::store::{PlayerName, SavedGame};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::nav::destination::{Destination, Entrance};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::old::canvas::{Canvas, Gesture};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::notice::Toast;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::text_field::{TextField, Typed};
use crate::ui::old::{list, mouse, page};
use crate::ui::{Host, Network, seating};

pub struct Online {
    client: Client,
    link: Link,
    first: Option<ToServer>,
    /// Why the line has ended.
    closed: Option<String>,
    lobby_cursor: list::Cursor,
    /// While the records are open: the table, and the place in it.
    records: Option<(usize, list::Cursor)>,
    form: room::Form,
    /// A chat line in a room, and a room's name or code in the lobby.
    typing: Option<TextField>,
    /// Whether someone with no well in play has gone from the match to the room.
    is_match_hidden: bool,
    toast: Toast,
    /// The latest line of chat during a match, which gives way to the toast.
    chat_toast: Toast,
    /// What the server has remarked about the player's name.
    remark: Option<Label>,
    to_watch: Option<Replay>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Connecting,
    Closed,
    Lobby,
    Records,
    Room,
    Match,
}

impl Online {
    /// `None` if the host has no way to that server.
    pub fn new(
        Entrance { server, name, first }: Entrance,
        host: &Host,
        context: &Context,
    ) -> Option<Self> {
        let link = match (host.network.as_ref()?, server) {
            (Network::Inside(enter), None) => enter(),
            (Network::Outside { connect, login }, Some(server)) => {
                let chosen = &context.settings.name;
                let login = login.as_deref().filter(|_| *chosen == PlayerName::default());
                connect(server, name.unwrap_or_else(|| Label::lossy(login.unwrap_or(chosen))))
            }
            _ => return None,
        };
        Some(Self {
            client: Client::new(false),
            link,
            first,
            closed: None,
            lobby_cursor: list::Cursor::default(),
            records: None,
            form: room::Form::default(),
            typing: None,
            is_match_hidden: false,
            toast: Toast::default(),
            chat_toast: Toast::default(),
            remark: None,
            to_watch: None,
        })
    }

    fn view(&self) -> View {
        match () {
            _ if self.closed.is_some() => View::Closed,
            _ if self.client.member.is_none() => View::Connecting,
            _ if self.live().is_some() && !self.is_match_hidden => View::Match,
            _ if self.client.room.is_some() => View::Room,
            _ if self.records.is_some() => View::Records,
            _ => View::Lobby,
        }
    }

    fn send(&mut self, message: ToServer) {
        self.client.send(message);
        self.flush();
    }

    fn flush(&mut self) {
        self.client.take_outbox().into_iter().for_each(|message| self.link.send(message));
    }

    fn say(&mut self, text: impl Into<String>, context: &Context) {
        self.toast.show(text, context.now);
    }

    /// What a message changes on this screen, before the client takes it in.
    fn notice(&mut self, message: &ToClient, context: &Context) {
        let is_seated = self.client.game.as_ref().is_some_and(|game| game.seat().is_some());
        match message {
            ToClient::Match { .. } => (self.is_match_hidden, self.typing) = (false, None),
            ToClient::Round { .. } if is_seated => {
                (self.is_match_hidden, self.typing) = (false, None)
            }
            ToClient::Result { .. } => self.form.cursor.index = 0,
            ToClient::Left { .. } => (self.form, self.typing) = (room::Form::default(), None),
            ToClient::Chat(line) if self.view() == View::Match => {
                let from = line.from.as_ref().map_or(String::new(), |name| format!("{name}: "));
                self.chat_toast.show(format!("{from}{}", line.text), context.now);
            }
            _ => {}
        }
    }

    fn follow_typing(&mut self, input: &UserInput, gesture: Gesture) {
        match self.typing.as_mut().map(|field| field.follow(input, gesture)) {
            Some(Typed::Done(text)) if !text.is_empty() => self.send(match self.client.room {
                Some(_) => ToServer::Chat { text: Label::lossy(&text) },
                None => ToServer::Join { room: Label::lossy(&text), mode: None, watch: false },
            }),
            Some(Typed::Still) => return,
            _ => {}
        }
        self.typing = None;
    }
}

impl Screen for Online {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        if self.view() == View::Match {
            self.handle_in_match(input, context);
            return Request::Nothing;
        }
        let gesture = mouse::read(input, self, context);
        match self.view() {
            View::Connecting | View::Closed if gesture.nav() == Some(Nav::Back) => {
                return Request::back();
            }
            View::Closed if gesture.nav() == Some(Nav::Confirm) => return Request::back(),
            View::Connecting | View::Closed | View::Match => {}
            _ if self.typing.is_some() => self.follow_typing(input, gesture),
            View::Lobby => return self.handle_in_lobby(gesture, context),
            View::Records => self.handle_in_records(gesture),
            View::Room => return self.handle_in_room(gesture, context),
        }
        Request::Nothing
    }

    fn read_messages(&mut self, context: &Context) -> Vec<StoreRequest> {
        let mut to_save = Vec::new();
        while let Some(message) = self.link.receive() {
            self.notice(&message, context);
            for news in
                self.client.receive(&message, context.now, |_| seating::keys(&context.settings))
            {
                match news {
                    News::Welcome => {
                        self.first.take().into_iter().for_each(|it| self.client.send(it))
                    }
                    News::Played(replay) => {
                        to_save.push(StoreRequest::SaveGame(SavedGame::new(replay)))
                    }
                    News::Replay(replay) => {
                        self.to_watch = Some(replay).filter(|_| self.view() == View::Records)
                    }
                    News::Notice(text) => self.remark = Some(text),
                    News::Refused(why) => self.say(&*why, context),
                    News::Closed(why) => (self.closed, self.typing) = (Some(why), None),
                }
            }
        }
        self.flush();
        to_save
    }

    fn live(&self) -> Option<&LiveGame> {
        self.client.game.as_ref().map(|game| &game.live).filter(|live| !live.is_over())
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        self.client.game.as_mut().map(|game| &mut game.live).filter(|live| !live.is_over())
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        self.client.after_frame();
        self.flush();
        None
    }

    fn tick(&mut self, _: &Context) -> Request {
        self.to_watch
            .take()
            .map_or(Request::Nothing, |replay| Request::open(Destination::Viewer(replay)))
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        [&self.toast, &self.chat_toast].iter().filter_map(|it| it.wake_at(context.now)).min()
    }

    fn needs(&self) -> Needs {
        let needs = match self.live().filter(|_| self.view() == View::Match).map(LiveGame::phase) {
            Some(_) => Needs { piece_keys: self.has_well_in_play(), ..Needs::NOTHING },
            // Whoever hosts has an address on the screen, to select and copy.
            None if self.client.invitation.is_some() => {
                Needs { mouse: false, ..mouse::needs(self.typing.is_some()) }
            }
            None => mouse::needs(self.typing.is_some()),
        };
        Needs { connection: self.closed.is_none(), ..needs }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        match self.view() {
            View::Connecting => page::empty(canvas, "Online", "Connecting…", ""),
            View::Closed => page::empty(
                canvas,
                "Online",
                "Not connected",
                self.closed.as_deref().unwrap_or_default(),
            ),
            View::Lobby => self.draw_lobby(canvas),
            View::Records => self.draw_records(canvas),
            View::Room => self.draw_room(canvas),
            View::Match => return self.draw_match(canvas, context),
        }
        self.toast.draw(canvas, page::bounds(canvas.area()).last_row(), context.now);
    }

    fn game_in_progress(&mut self) -> Option<(SavedGame, Vec<JournalEntry>)> {
        Some((SavedGame::new(self.client.unfinished_replay()?), Vec::new()))
    }
}
