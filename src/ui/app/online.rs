//! Running the connection to a server, whichever screen is on top.

use super::App;
use crate::online::News;
use crate::ui::connection::{Connection, Entrance, Order, Place, Received};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;

const CUT_OFF: &str = "No answer from the server. Play on: trying again";
const RUN_GOES_ON: &str = "The connection has ended. Play on: your run will be saved here";

/// What the app knows of its connection besides what the screens may read.
#[derive(Default)]
pub struct Session {
    /// The screens up to and including the online one. The line ends when that one closes.
    screens: usize,
    /// The latest line of chat that was shown as a toast.
    chat_toast: String,
}

impl App {
    /// For the online screen, which has just opened.
    pub(super) fn connect(&mut self, entrance: Entrance) {
        self.disconnect();
        self.session = Session { screens: self.screens.len(), ..Session::default() };
        self.context.connection = Connection::open(entrance, &self.host, &self.context.settings);
    }

    pub fn is_in_room(&self) -> bool {
        self.context.connection.as_ref().is_some_and(|it| it.client().room.is_some())
    }

    /// Closes whatever has opened over the online screen. Returns false if nothing has.
    pub(super) fn return_to_server(&mut self) -> bool {
        let is_covered = self.is_connected() && !self.is_online_on_top();
        if is_covered {
            self.close_screens_above(self.session.screens);
        }
        is_covered
    }

    pub(super) fn disconnect_if_left(&mut self) {
        if self.screens.len() < self.session.screens {
            self.disconnect();
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.context.connection.as_ref().is_some_and(|it| it.client().closed.is_none())
    }

    pub(super) fn order(&mut self, order: Order) {
        self.keeping_keys_apart(|app| {
            if let Some(connection) = &mut app.context.connection {
                connection.carry_out(order);
            }
        });
        self.flush_connection();
    }

    /// Takes in the server's messages, and plays the match's frames that are due.
    pub(super) fn advance_connection(&mut self) {
        self.disconnect_if_left();
        if self.context.connection.is_some() {
            self.keeping_keys_apart(|app| {
                app.read_messages();
                app.play_shared_frames();
            });
            self.flush_connection();
        }
    }

    /// If `change` takes the player to another place, what was meant for the last does not reach it.
    fn keeping_keys_apart(&mut self, change: impl FnOnce(&mut Self)) {
        let place = self.place();
        let guard = self.guard_against_piece_keys();
        change(self);
        if self.place() != place && self.is_online_on_top() {
            self.context.hotspots.clear();
            self.context.show_toast("");
            if guard.is_some() {
                self.key_guard = guard;
            }
        }
    }

    fn read_messages(&mut self) {
        while let Some(connection) = &mut self.context.connection
            && let Some(received) = connection.receive(&self.context.settings, self.context.now)
        {
            match received {
                Received::Nothing => {}
                Received::Call => self.close_screens_above(self.session.screens),
                Received::Chat(line) => self.show_chat_in_match(line),
                Received::News(news) => self.follow_news(news),
            }
        }
        let now = self.context.now;
        let Some(connection) = &mut self.context.connection else { return };
        let is_lost = connection.check_line(now);
        let is_cut_off = connection.client().is_cut_off;
        if connection.place() != Place::Match {
            return;
        }
        match self.context.toast() {
            _ if is_lost => self.context.show_toast(RUN_GOES_ON),
            None if is_cut_off => self.context.show_toast(CUT_OFF),
            Some(CUT_OFF) if !is_cut_off => self.context.show_toast(""),
            _ => {}
        }
    }

    fn follow_news(&mut self, news: News) {
        match news {
            // Only the list of the server's records asks for one, and it may have closed since.
            News::Replay(replay) if self.screens.len() == self.session.screens + 1 => {
                self.carry_out(Request::open(Destination::Viewer(replay)));
            }
            News::Refused(why) => self.notices.add([why]),
            // In a room it comes as a line of the chat too.
            News::Notice(text) if self.place() == Some(Place::Lobby) => self.notices.add([text]),
            News::Closed(_) if self.place() == Some(Place::Match) => {
                self.context.show_toast(RUN_GOES_ON);
            }
            _ => {}
        }
    }

    /// Chat takes the place of earlier chat, and never that of a question.
    fn show_chat_in_match(&mut self, line: String) {
        let has_room = self.context.toast().is_none_or(|toast| toast == self.session.chat_toast);
        if has_room && self.place() == Some(Place::Match) {
            self.context.show_toast(&line);
            self.session.chat_toast = line;
        }
    }

    fn play_shared_frames(&mut self) {
        let now = self.context.now;
        let is_watched = self.is_online_on_top() && self.place() == Some(Place::Match);
        while self.context.shared_game_mut().is_some_and(|live| live.advance(now)) {
            if let Some(live) = self.context.shared_game() {
                self.cues.follow_frame(live, is_watched, &self.context);
            }
            if let Some(connection) = &mut self.context.connection {
                connection.after_frame();
            }
        }
    }

    fn flush_connection(&mut self) {
        let savings = self.context.connection.as_mut().map(Connection::flush);
        self.persistence.save_match(savings.unwrap_or_default(), &mut self.context);
    }

    fn disconnect(&mut self) {
        self.session = Session::default();
        let savings = self.context.connection.take().map(Connection::close);
        self.persistence.save_match(savings.unwrap_or_default(), &mut self.context);
    }

    fn place(&self) -> Option<Place> {
        self.context.connection.as_ref().map(Connection::place)
    }

    fn is_online_on_top(&self) -> bool {
        self.screens.len() == self.session.screens
    }
}
