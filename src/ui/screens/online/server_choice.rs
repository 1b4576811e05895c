//! Choosing a server to join: a recent one, or a new address.

use crossterm::event::KeyCode::{Char, Delete, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Row;

use crate::online::{Address, ToServer, name_and_room};
use crate::store::KnownServer;
use crate::ui::connection::Entrance;
use crate::ui::context::Context;
use crate::ui::host::Server;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::look::Look;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::{Cursor, Page, Picker, Prose, TextField, Typed, dialog, text};

const LIST_WIDTH: u16 = 32;
const MAX_ADDRESS_CHARS: usize = 120;
const ADVICE: &str = "Type or paste the address that the host gave you, such as 192.168.1.20 or \
    example.org:4000. NAME@ before it chooses your name there.";
const WHAT_APPLIES: &str =
    "Your own keys, handling and theme apply, and each match is saved among your replays.";

/// The servers that the player has joined, and a field for another.
pub struct ServerChoice {
    /// The latest first. The row after them is the field.
    known: Vec<KnownServer>,
    cursor: Cursor,
    address: TextField,
    /// What is wrong with the address, until it is edited.
    problem: Option<String>,
    is_asking_to_forget: bool,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Join,
    Forget,
    Back,
}

impl ServerChoice {
    pub fn new(known: Vec<KnownServer>) -> Self {
        Self {
            known,
            cursor: Cursor::default(),
            address: TextField::new("", MAX_ADDRESS_CHARS),
            problem: None,
            is_asking_to_forget: false,
        }
    }

    /// `None` while the cursor is on the field.
    fn chosen(&self) -> Option<&KnownServer> {
        self.known.get(self.cursor.index)
    }

    fn keys(&self) -> KeyMap<Command> {
        KeyMap::new()
            .rows("choose", Command::Move)
            .only_if(!self.known.is_empty())
            .key(Enter, "join", Command::Join)
            .key(Char('d'), "forget", Command::Forget)
            .also(Delete, Command::Forget)
            .described("Forget the server and its key")
            .only_if(self.chosen().is_some())
            .key(Esc, "back", Command::Back)
    }

    fn join(&mut self) -> Request {
        let text = self.chosen().map_or(self.address.text(), |server| &server.address);
        match Address::parse_invitation(text) {
            Ok((login, address)) => {
                let [name, room] = name_and_room(&login.unwrap_or_default());
                let first = Vec::from_iter(room.map(|room| ToServer::join(room, None)));
                let entrance = Entrance { server: Some(Server::At(address)), name, first };
                Request::replace(Destination::Online(entrance))
            }
            Err(problem) => {
                self.problem = Some(format!("That does not work: {problem}."));
                Request::Nothing
            }
        }
    }

    fn answer_question(&mut self, input: &UserInput) -> Request {
        let Some(goes_ahead) = dialog::question_keys("forget").command(input) else {
            return Request::Nothing;
        };
        self.is_asking_to_forget = false;
        if !goes_ahead {
            return Request::Nothing;
        }
        StoreRequest::ForgetServer(self.known.remove(self.cursor.index).address).into()
    }

    fn about(&self, look: &Look) -> Prose<'_> {
        let words = match (self.chosen(), &self.problem) {
            (Some(server), _) => {
                let name = server.name.as_ref().map(|name| format!("You are {name} there."));
                Prose::new()
                    .paragraph(name.unwrap_or_default(), look.text)
                    .paragraph("Its key is", look.faint)
                    .paragraph(server.fingerprint.to_string(), look.text)
            }
            (None, Some(problem)) => Prose::new().paragraph(problem, look.bad),
            (None, None) => Prose::new().paragraph(ADVICE, look.text),
        };
        words.gap().paragraph(WHAT_APPLIES, look.faint)
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let look = &context.look;
        let width = area.width.saturating_sub(2);
        let mut headings = vec![(self.known.len(), "New address")];
        if !self.known.is_empty() {
            headings.insert(0, (0, "Joined before"));
        }
        let picker = Picker::new(&self.cursor, self.known.len() + 1, context).headings(headings);
        picker.draw(frame, area, |index| {
            Row::new([match self.known.get(index) {
                Some(server) => Line::raw(text::shortened(&server.address, width)),
                None if self.chosen().is_none() => self.address.line(width, look),
                None if self.address.text().is_empty() => Line::styled("Type one here", look.faint),
                None => Line::raw(text::shortened(self.address.text(), width)),
            }])
        });
    }
}

impl Screen for ServerChoice {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        if self.is_asking_to_forget {
            dialog::question_keys("forget").hints()
        } else {
            self.keys().hints()
        }
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        if self.is_asking_to_forget {
            return self.answer_question(input);
        }
        if matches!(input, UserInput::Paste(_)) {
            self.cursor.index = self.known.len();
        }
        if self.chosen().is_none() && matches!(self.address.handle(input), Typed::Edited) {
            self.problem = None;
            return Request::Nothing;
        }
        match self.keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, self.known.len() + 1),
            Some(Command::Join) => return self.join(),
            Some(Command::Forget) => self.is_asking_to_forget = true,
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { text: self.chosen().is_none(), ..Needs::PAGE }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let rows = (self.known.len() + 4).clamp(12, 24) as u16;
        let page = Page::new("Join", self.keys().hints(), context).at_most(88, rows);
        let title = self.chosen().map_or("New address", |server| &server.address);
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, title);
        self.draw_list(frame, list, context);
        frame.render_widget(&self.about(&context.look), detail);
        if self.is_asking_to_forget {
            let question = format!("Forget {title}? The next key that it shows will be trusted.");
            dialog::draw_question(frame, &question, &self.hints(context), context);
        }
    }
}
