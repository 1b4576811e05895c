//! The positions saved from the board editor.

use crate::engine::{Game, Invalid, Mode, Position, Setup};
use crate::store::FileName;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::well::Well;
use crate::ui::widgets::{list, page};

pub struct Positions {
    mode: Mode,
    saved: Vec<(FileName, Position)>,
    selected: usize,
    is_asked_to_delete: bool,
}

impl Positions {
    pub fn new(mode: Mode, saved: Vec<(FileName, Position)>) -> Self {
        Self { mode, saved, selected: 0, is_asked_to_delete: false }
    }

    fn setup(&self) -> Option<Result<Setup, Invalid>> {
        Some(
            Setup::new(self.mode.clone(), 0)
                .with_position(self.saved.get(self.selected)?.1.clone()),
        )
    }
}

impl Screen for Positions {
    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        if input.nav().is_some() && std::mem::take(&mut self.is_asked_to_delete) {
            let is_sure = input.nav() == Some(Nav::Letter('y'));
            let name = self.saved[self.selected].0.clone();
            return if is_sure {
                StoreRequest::DeletePosition(name).into()
            } else {
                Request::Nothing
            };
        }
        match (input.nav(), self.setup()) {
            (Some(Nav::Delete | Nav::Letter('d')), Some(_)) => self.is_asked_to_delete = true,
            (Some(Nav::Back), _) => return Request::back(),
            (Some(Nav::Confirm), Some(Ok(setup))) => {
                return Request::Close(Answer::Position(setup.position().clone()));
            }
            (Some(nav), _) => self.selected = list::moved(self.selected, nav, self.saved.len()),
            (None, _) => {}
        }
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Deleted = answer {
            self.saved.remove(self.selected);
            self.selected = self.selected.min(self.saved.len().saturating_sub(1));
        }
        Request::Nothing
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
        list::draw(
            canvas,
            area.cut_left(area.width / 2),
            self.saved.len(),
            Some(self.selected),
            |canvas, index, row, style| {
                canvas.text(row, &self.saved[index].0, style);
            },
        );
        match setup.map(|setup| Game::new(&setup)) {
            Ok(game) => {
                let room = page::room_for_well(canvas.area(), area, game.board().height());
                Well::of_board(&self.mode, game.board()).draw_to_fit(canvas, room);
            }
            Err(invalid) => {
                page::message(canvas, area, "It does not fit this well", &invalid.to_string())
            }
        }
        if self.is_asked_to_delete {
            page::ask_to_delete(
                canvas,
                &format!("Delete the position {}?", self.saved[self.selected].0),
            );
        }
    }
}
