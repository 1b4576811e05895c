//! The positions saved from the board editor.

use crate::engine::{Game, Invalid, Mode, Position, Setup};
use crate::store::FileName;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::keyboard::Nav;
use crate::ui::request::{Answer, Pages, Request};
use crate::ui::screen::{Screen, UserInput};
use crate::ui::widgets::well::Well;
use crate::ui::widgets::{list, page};
use crate::ui::world::World;

pub struct Positions {
    mode: Mode,
    saved: Vec<(FileName, Position)>,
    selected: usize,
}

impl Positions {
    pub fn new(mode: Mode, saved: Vec<(FileName, Position)>) -> Self {
        Self { mode, saved, selected: 0 }
    }

    fn setup(&self) -> Option<Result<Setup, Invalid>> {
        Some(
            Setup::new(self.mode.clone(), 0)
                .with_position(self.saved.get(self.selected)?.1.clone()),
        )
    }
}

impl Screen for Positions {
    fn handle(&mut self, input: &UserInput, _: &World) -> Request {
        match (input.nav(), self.setup()) {
            (Some(Nav::Back), _) => return Request::back(),
            (Some(Nav::Confirm), Some(Ok(setup))) => {
                return Request::Close(Answer::Position(
                    setup.position().clone(),
                    Pages::default(),
                ));
            }
            (Some(nav), _) => self.selected = list::moved(self.selected, nav, self.saved.len()),
            (None, _) => {}
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, _: &World) {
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
            &[("↑↓", "choose"), ("enter", "open"), ("esc", "back")],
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
                _ = Well::of_board(&self.mode, game.board())
                    .draw_to_fit(canvas, Area { height: area.height + 1, ..area })
            }
            Err(invalid) => {
                page::message(canvas, area, "It does not fit this well", &invalid.to_string())
            }
        }
    }
}
