//! Before hosting: who may join.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;
use ratatui::widgets::Row;

use crate::ui::connection::Entrance;
use crate::ui::context::Context;
use crate::ui::host::Server;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::{Cursor, Page, Picker, Prose};

const LIST_WIDTH: u16 = 26;
const UNTIL_WHEN: &str =
    "The server runs until you leave its lobby. The command wallkick serve runs one without you.";

/// One answer to who may join.
struct Audience {
    /// Whether other machines can reach the server.
    is_open: bool,
    title: &'static str,
    about: &'static str,
}

const AUDIENCES: [Audience; 2] = [
    Audience {
        is_open: false,
        title: "This machine only",
        about: "Other windows and users of this machine can join, and so can friends who come \
            through a tunnel to it.",
    },
    Audience {
        is_open: true,
        title: "Anyone who can reach it",
        about: "Friends on your network join with plain ssh, and need nothing installed. They reach \
            the game and nothing else. From outside, they need your router to forward the port.",
    },
];

/// The choice of who may join the player's own server.
#[derive(Default)]
pub struct HostChoice {
    cursor: Cursor,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Start,
    Back,
}

fn keys() -> KeyMap<Command> {
    KeyMap::new().rows("choose", Command::Move).key(Enter, "start the server", Command::Start).key(
        Esc,
        "back",
        Command::Back,
    )
}

impl Screen for HostChoice {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        keys().hints()
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        match keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, AUDIENCES.len()),
            Some(Command::Start) => {
                let server = Server::Own { is_open: AUDIENCES[self.cursor.index].is_open };
                let entrance = Entrance { server: Some(server), ..Entrance::default() };
                return Request::replace(Destination::Online(entrance));
            }
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let audience = &AUDIENCES[self.cursor.index];
        let page = Page::new("Host", self.hints(context), context).at_most(74, 12);
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, audience.title);
        Picker::new(&self.cursor, AUDIENCES.len(), context)
            .headings(vec![(0, "Who may join")])
            .draw(frame, list, |index| Row::new([AUDIENCES[index].title]));
        let about = Prose::new()
            .paragraph(audience.about, look.text)
            .gap()
            .paragraph(UNTIL_WHEN, look.faint);
        frame.render_widget(&about, detail);
    }
}
