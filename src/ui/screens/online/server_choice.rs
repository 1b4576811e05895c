//! Choosing a server to join: a recent one, or a new address.

use crate::online::Address;
use crate::store::KnownServer;
use crate::ui::Server;
use crate::ui::context::Context;
use crate::ui::nav::destination::{Destination, Entrance};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::old::canvas::Canvas;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::text_field::{TextField, Typed};
use crate::ui::old::{list, mouse, page};

const ADVICE: &str = "Ask whoever hosts for their address, such as 192.168.1.20 or example.org:4000. \
    Your keys, handling and theme apply there, and each match is saved among your replays.";

pub struct ServerChoice {
    /// The latest first. The row after them takes a new address.
    known: Vec<KnownServer>,
    cursor: list::Cursor,
    typing: Option<TextField>,
    problem: Option<String>,
}

impl ServerChoice {
    pub fn new(known: Vec<KnownServer>) -> Self {
        Self {
            typing: known.is_empty().then(field),
            known,
            cursor: list::Cursor::default(),
            problem: None,
        }
    }

    fn join(&mut self, text: &str) -> Request {
        // What a host gives out may be pasted whole.
        let text = text.trim_start_matches("wallkick join ");
        match text.parse::<Address>() {
            Ok(address) => Request::replace(Destination::Online(Entrance {
                server: Some(Server::At(address)),
                ..Entrance::default()
            })),
            Err(problem) => {
                self.problem = Some(format!("That does not work: {problem}."));
                Request::Nothing
            }
        }
    }
}

fn field() -> TextField {
    TextField::new("", 120)
}

impl Screen for ServerChoice {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        match self.typing.as_mut().map(|field| field.follow(input, gesture)) {
            Some(Typed::Done(text)) => return self.join(&text),
            Some(Typed::Cancelled) if self.known.is_empty() => return Request::back(),
            Some(Typed::Cancelled) => (self.typing, self.problem) = (None, None),
            Some(Typed::Still) => {}
            None => {
                let nav = self.cursor.follow(gesture, self.known.len() + 1);
                match (nav, self.known.get(self.cursor.index).map(|server| server.address.clone()))
                {
                    (Some(Nav::Back), _) => return Request::back(),
                    (Some(Nav::Confirm), Some(address)) => return self.join(&address),
                    (Some(Nav::Confirm), None) => self.typing = Some(field()),
                    (Some(Nav::Letter('f')), Some(address)) => {
                        self.known.remove(self.cursor.index);
                        return StoreRequest::ForgetServer(address).into();
                    }
                    _ => {}
                }
            }
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        mouse::needs(self.typing.is_some())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        let look = canvas.look;
        let mut keys = vec![
            ("↑↓", "choose"),
            ("enter", "join"),
            ("f", "forget it and its key"),
            ("esc", "back"),
        ];
        keys.retain(|(key, _)| *key != "f" || self.cursor.index < self.known.len());
        let mut area = page::draw(
            canvas,
            "Join",
            if self.typing.is_some() { &TextField::HINTS } else { &keys },
        );
        let mut below = area.cut_bottom(if area.height > 8 { 3 } else { 2 }).inset(2, 0);
        match &self.problem {
            Some(problem) => canvas.paragraph(&mut below, problem, look.bad),
            None => canvas.paragraph(&mut below, ADVICE, look.faint),
        }
        self.cursor.draw(
            canvas,
            area,
            self.known.len() + 1,
            |canvas, index, mut row, style| match (self.known.get(index), &self.typing) {
                (Some(server), _) => {
                    canvas.text(
                        row.cut_right(if row.width > 72 { 50 } else { 0 }),
                        &server.fingerprint,
                        look.faint,
                    );
                    canvas.text(row, &server.address, style);
                }
                (None, Some(field)) => field.draw_in_form(canvas, row, "Address"),
                (None, None) => _ = canvas.text(row, "Another address", style),
            },
        );
    }
}
