//! The positions saved from the board editor.

use crossterm::event::KeyCode::{Char, Delete, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::widgets::Row;

use crate::engine::{Game, Invalid, Mode, Position, Setup};
use crate::store::FileName;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::well::{Well, WellPicture};
use crate::ui::widgets::{Cursor, Page, Picker, dialog, page};

const LIST_WIDTH: u16 = 34;
const DETAIL_WIDTH: u16 = 46;

/// A list of names, with the chosen board beside it.
pub struct Positions {
    mode: Mode,
    saved: Vec<(FileName, Position)>,
    cursor: Cursor,
    is_asked_to_delete: bool,
}

/// What a key asks of the list.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Open,
    AskToDelete,
    Back,
}

impl Positions {
    pub fn new(mode: Mode, saved: Vec<(FileName, Position)>) -> Self {
        Self { mode, saved, cursor: Cursor::default(), is_asked_to_delete: false }
    }

    fn keys(&self) -> KeyMap<Command> {
        let back = KeyMap::new().key(Esc, "back", Command::Back);
        if self.saved.is_empty() {
            return back;
        }
        KeyMap::new()
            .rows("choose", Command::Move)
            .key(Enter, "open", Command::Open)
            .key(Char('d'), "delete", Command::AskToDelete)
            .unlisted(Delete, Command::AskToDelete)
            .then(back)
    }

    fn setup(&self) -> Result<Setup, Invalid> {
        let (_, position) = &self.saved[self.cursor.index];
        Setup::new(self.mode.clone(), 0).with_position(position.clone())
    }

    fn draw_board(&self, frame: &mut Frame, area: Rect, context: &Context) {
        match self.setup() {
            Ok(setup) => {
                let game = Game::new(&setup);
                let well = Well::of_board(&self.mode, game.board());
                frame.render_widget(&WellPicture::new(well, context).trimmed_to(area), area);
            }
            Err(invalid) => {
                let heading = "It does not fit this well";
                page::draw_message(frame, area, heading, &invalid.to_string(), &context.look);
            }
        }
    }
}

impl Screen for Positions {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        if self.is_asked_to_delete {
            dialog::question_keys("delete").hints()
        } else {
            self.keys().hints()
        }
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        if self.is_asked_to_delete {
            let answer = dialog::question_keys("delete").command(input);
            self.is_asked_to_delete = answer.is_none();
            let (name, _) = &self.saved[self.cursor.index];
            return (answer == Some(true))
                .then(|| StoreRequest::DeletePosition(name.clone()))
                .into();
        }
        match self.keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, self.saved.len()),
            Some(Command::Open) => {
                if let Ok(setup) = self.setup() {
                    return Request::Close(Answer::Position(setup.position().clone()));
                }
            }
            Some(Command::AskToDelete) => self.is_asked_to_delete = true,
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let hints = self.hints(context);
        let page = Page::new("Positions", hints.clone(), context);
        let Some((name, _)) = self.saved.get(self.cursor.index) else {
            return page.draw_message(
                frame,
                "No saved positions",
                "Press s in the editor to save one.",
            );
        };
        let page = page
            .at_most(LIST_WIDTH + DETAIL_WIDTH + 5, 2 * u16::from(self.mode.rules().height) + 1);
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, name);
        Picker::new(&self.cursor, self.saved.len(), context)
            .draw(frame, list, |index| Row::new([&*self.saved[index].0]));
        self.draw_board(frame, detail, context);
        if self.is_asked_to_delete {
            dialog::draw_question(frame, &format!("Delete the position {name}?"), &hints, context);
        }
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Deleted = answer {
            self.saved.remove(self.cursor.index);
            self.cursor.apply(Move::By(0), self.saved.len());
        }
        Request::Nothing
    }
}
