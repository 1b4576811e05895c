//! The line that the player is typing. It stays open until they close it, whatever the server does
//! to the page under it, so that its letters never turn into commands.

use crossterm::event::KeyCode::{Down, Enter, Esc, Left, Right, Up};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::online::{Client, MAX_ROOM_NAME_CHARS, ToServer};
use crate::text::Label;
use crate::ui::connection::{Connection, Order, Place};
use crate::ui::context::Context;
use crate::ui::input::{Hint, UserInput};
use crate::ui::look::Look;
use crate::ui::nav::request::Request;
use crate::ui::widgets::hints::HintRow;
use crate::ui::widgets::{TextField, Typed, dialog, text};

const PROMPT: &str = "> ";
/// The columns for the keys beside a line that is typed over a match.
const KEYS_WIDTH: u16 = 24;

/// A text field of the online screen, and what its text is for.
#[derive(Default)]
pub struct Typing {
    open: Option<(TextField, Purpose)>,
    /// A line of chat that was put aside to play.
    draft: Option<TextField>,
}

/// What Enter does with the text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Code,
    Chat,
    /// Its room has been left, and it must not be said in another.
    LostChat,
}

impl Typing {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn begin_code(&mut self) {
        self.open = Some((TextField::new("", MAX_ROOM_NAME_CHARS), Purpose::Code));
    }

    pub fn begin_chat(&mut self) {
        let field = self.draft.take().unwrap_or_else(|| TextField::new("", Label::MAX_CHARS));
        self.open = Some((field, Purpose::Chat));
    }

    /// Takes note of the player having left their room.
    pub fn follow(&mut self, client: &Client) {
        if client.room.is_none() {
            self.draft = None;
            if let Some((_, purpose @ Purpose::Chat)) = &mut self.open {
                *purpose = Purpose::LostChat;
            }
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self.open {
            Some((_, Purpose::Chat)) => {
                vec![Hint::new([Enter], "send"), Hint::new([Esc], "cancel")]
            }
            _ => TextField::hints(),
        }
    }

    pub fn handle(&mut self, input: &UserInput, connection: &Connection) -> Request {
        let Some((field, purpose)) = &mut self.open else { return Request::Nothing };
        let purpose = *purpose;
        if connection.has_well_in_play() && is_arrow(input) {
            self.draft = self.open.take().map(|(field, _)| field);
            return Request::Nothing;
        }
        let text = match field.handle(input) {
            Typed::Edited | Typed::Unused => return Request::Nothing,
            Typed::Cancelled => String::new(),
            Typed::Done(text) => text,
        };
        self.open = None;
        let text = Label::lossy(&text);
        match purpose {
            _ if text.is_empty() => Request::Nothing,
            Purpose::Code => {
                Order::Send(ToServer::Join { room: text, mode: None, watch: false }).into()
            }
            Purpose::Chat => Order::Send(ToServer::Chat { text }).into(),
            Purpose::LostChat => Request::say("Not sent, since you are no longer in that room"),
        }
    }

    /// The line of chat that is being typed, in `width` columns.
    pub fn chat_line(&self, width: u16, look: &Look) -> Option<Line<'static>> {
        let (field, _) = self.open.as_ref().filter(|(_, purpose)| *purpose == Purpose::Chat)?;
        let mut line = field.line(width.saturating_sub(PROMPT.len() as u16), look);
        line.spans.insert(0, Span::styled(PROMPT, look.accent));
        Some(line)
    }

    /// Draws it over the page. A room has a place of its own for the chat line.
    pub fn draw(&self, frame: &mut Frame, connection: &Connection, context: &Context) {
        let Some((field, purpose)) = &self.open else { return };
        match (purpose, connection.place()) {
            (Purpose::Chat, Place::Room) => {}
            (Purpose::Chat, Place::Match) => self.draw_over_match(frame, context),
            (Purpose::Code, _) => dialog::draw_prompt(frame, "The room's code", field, context),
            (_, _) => dialog::draw_prompt(frame, "You are no longer in the room", field, context),
        }
    }

    fn draw_over_match(&self, frame: &mut Frame, context: &Context) {
        let [_, row]: [Rect; 2] = frame.area().layout(&Layout::vertical([Fill(1), Length(1)]));
        let [line, keys] = row.layout(&Layout::horizontal([Fill(1), Length(KEYS_WIDTH)]));
        text::clear(row, frame.buffer_mut(), &context.look);
        frame.render_widget(self.chat_line(line.width, &context.look), line);
        frame.render_widget(HintRow(&self.hints(), context), keys);
    }
}

/// Whoever presses an arrow while their piece is falling wants to play.
fn is_arrow(input: &UserInput) -> bool {
    matches!(input, UserInput::Key(key) if matches!(key.key.code(), Left | Right | Up | Down))
}
