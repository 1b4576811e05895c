//! Choosing what the bot should play, and how fast.

use crate::engine::Mode;
use crate::live::Speed;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::{list, page};

pub struct WatchChoice {
    selected: usize,
    speed: Speed,
}

impl WatchChoice {
    pub fn new(mode: &Mode, context: &Context) -> Self {
        Self {
            selected: context.catalog.modes().iter().position(|known| known == mode).unwrap_or(0),
            speed: Speed::NORMAL,
        }
    }
}

impl Screen for WatchChoice {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let modes = context.catalog.modes();
        match input.nav() {
            Some(Nav::Back) => return Request::back(),
            Some(Nav::Confirm) => {
                return Request::open(Destination::Watch(
                    context.as_set(&modes[self.selected]),
                    self.speed,
                ));
            }
            Some(Nav::Left) => self.speed = self.speed.slower(),
            Some(Nav::Right) => self.speed = self.speed.faster(),
            Some(nav) => self.selected = list::moved(self.selected, nav, modes.len()),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (look, modes) = (canvas.look, context.catalog.modes());
        let mut area = page::draw(
            canvas,
            "Watch the bot",
            &[("↑↓", "mode"), ("←→", "speed"), ("enter", "watch"), ("esc", "back")],
        );
        let mut row = area.cut_top(2).inset(2, 0);
        canvas.text(row.cut_left(11), "Speed", look.faint);
        list::choice(canvas, row, &self.speed.to_string());
        list::draw(
            canvas,
            area,
            modes.len(),
            Some(self.selected),
            |canvas, index, mut row, style| {
                canvas.text(row.cut_left(11), &modes[index].info().title, style);
                canvas.text(row, &modes[index].info().description, look.faint);
            },
        );
    }
}
