//! Choosing what the bot should play, and how fast.

use crate::engine::Mode;
use crate::live::Speed;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::{list, mouse, page};

pub struct WatchChoice {
    cursor: list::Cursor,
    speed: Speed,
}

impl WatchChoice {
    pub fn new(mode: &Mode, context: &Context) -> Self {
        Self {
            cursor: list::Cursor::at(
                context.catalog.modes().iter().position(|known| known == mode).unwrap_or(0),
            ),
            speed: Speed::NORMAL,
        }
    }
}

impl Screen for WatchChoice {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let modes = context.catalog.modes();
        match self.cursor.follow(mouse::read(input, self, context), modes.len()) {
            Some(Nav::Back) => return Request::back(),
            Some(Nav::Confirm) => {
                return Request::open(Destination::Watch(
                    context.as_set(&modes[self.cursor.index]),
                    self.speed,
                ));
            }
            Some(Nav::Left) => self.speed = self.speed.slower(),
            Some(Nav::Right) => self.speed = self.speed.faster(),
            _ => {}
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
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
        self.cursor.draw(canvas, area, modes.len(), |canvas, index, mut row, style| {
            canvas.text(row.cut_left(11), &modes[index].info().title, style);
            canvas.text(row, &modes[index].info().description, look.faint);
        });
    }
}
