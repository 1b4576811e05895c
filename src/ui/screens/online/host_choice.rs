//! Before hosting: who may join.

use crate::ui::Server;
use crate::ui::context::Context;
use crate::ui::nav::destination::{Destination, Entrance};
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::Canvas;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::{list, mouse, page};

/// Whether other machines can join, with a title and what that means.
const CHOICES: [(bool, &str, &str); 2] = [
    (
        false,
        "This machine only",
        "Other windows and users of this machine can join, and so can friends who come through a tunnel to it.",
    ),
    (
        true,
        "Anyone who can reach this machine",
        "Friends on your network join with plain ssh, and need nothing installed. They reach the game and nothing \
         else. From outside, they need your router to forward the port.",
    ),
];

#[derive(Default)]
pub struct HostChoice {
    cursor: list::Cursor,
}

impl Screen for HostChoice {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match self.cursor.follow(mouse::read(input, self, context), CHOICES.len()) {
            Some(Nav::Back) => Request::back(),
            Some(Nav::Confirm) => {
                let server = Some(Server::Own { is_open: CHOICES[self.cursor.index].0 });
                Request::replace(Destination::Online(Entrance { server, ..Entrance::default() }))
            }
            _ => Request::Nothing,
        }
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        let look = canvas.look;
        let mut area = page::draw(
            canvas,
            "Host",
            &[("↑↓", "choose"), ("enter", "start the server"), ("esc", "back")],
        );
        let is_open = CHOICES[self.cursor.index].0;
        page::lead(canvas, &mut area, if is_open { "Open to others" } else { "Only here" });
        canvas.text(area.cut_top(2).inset(2, 0), "Who may join?", look.strong);
        self.cursor.draw(canvas, area.cut_top(3), CHOICES.len(), |canvas, index, row, style| {
            canvas.text(row, CHOICES[index].1, style);
        });
        let mut area = area.inset(2, i32::from(area.height > 8));
        area.width = area.width.min(72);
        canvas.paragraph(&mut area, CHOICES[self.cursor.index].2, look.text);
        area.cut_top(1);
        canvas.paragraph(
            &mut area,
            "The server runs until you leave its lobby. `wallkick serve` runs one without you.",
            look.faint,
        );
    }
}
