//! The positions saved from the board editor.

use crate::engine::{Game, Invalid, Mode, Position, Setup};
use crate::store::FileName;
use crate::ui::context::Context;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::old::canvas::Canvas;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::{list, mouse, page};
use crate::ui::widgets::well::Well;

pub struct Positions {
    mode: Mode,
    saved: Vec<(FileName, Position)>,
    cursor: list::Cursor,
    is_asked_to_delete: bool,
}

impl Positions {
    pub fn new(mode: Mode, saved: Vec<(FileName, Position)>) -> Self {
        Self { mode, saved, cursor: list::Cursor::at(0), is_asked_to_delete: false }
    }

    fn setup(&self) -> Option<Result<Setup, Invalid>> {
        Some(
            Setup::new(self.mode.clone(), 0)
                .with_position(self.saved.get(self.cursor.index)?.1.clone()),
        )
    }
}

impl Screen for Positions {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        if gesture.nav().is_some() && std::mem::take(&mut self.is_asked_to_delete) {
            let is_sure = gesture.nav() == Some(Nav::Letter('y'));
            let name = self.saved[self.cursor.index].0.clone();
            return if is_sure {
                StoreRequest::DeletePosition(name).into()
            } else {
                Request::Nothing
            };
        }
        match (self.cursor.follow(gesture, self.saved.len()), self.setup()) {
            (Some(Nav::Delete | Nav::Letter('d')), Some(_)) => self.is_asked_to_delete = true,
            (Some(Nav::Back), _) => return Request::back(),
            (Some(Nav::Confirm), Some(Ok(setup))) => {
                return Request::Close(Answer::Position(setup.position().clone()));
            }
            _ => {}
        }
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Deleted = answer {
            self.saved.remove(self.cursor.index);
            self.cursor.index = self.cursor.index.min(self.saved.len().saturating_sub(1));
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        let Some(setup) = self.setup() else {
            return page::empty(
                canvas,
                "Positions",
                "No saved positions",
                "Press s in the editor to save one.",
            );
        };
        let mut area = page::draw(
            canvas,
            "Positions",
            &[("↑↓", "choose"), ("enter", "open"), ("d", "delete"), ("esc", "back")],
        );
        self.cursor.draw(
            canvas,
            area.cut_left(area.width / 2),
            self.saved.len(),
            |canvas, index, row, style| {
                canvas.text(row, &self.saved[index].0, style);
            },
        );
        match setup.map(|setup| Game::new(&setup)) {
            Ok(game) => {
                let room = page::room_for_well(canvas.area(), area, game.board().height());
                page::well(canvas, room, &Well::of_board(&self.mode, game.board()));
            }
            Err(invalid) => {
                page::message(canvas, area, "It does not fit this well", &invalid.to_string())
            }
        }
        if self.is_asked_to_delete {
            page::ask_to_delete(
                canvas,
                &format!("Delete the position {}?", self.saved[self.cursor.index].0),
            );
        }
    }
}
