//! The list of lessons.

use crate::engine::Game;
use crate::practice::lessons;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request};
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::well::Well;
use crate::ui::widgets::{list, mouse, page};

#[derive(Default)]
pub struct Lessons {
    cursor: list::Cursor,
}

impl Screen for Lessons {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match self.cursor.follow(mouse::read(input, self, context), lessons().len()) {
            Some(Nav::Back) => Request::back(),
            Some(Nav::Confirm) => Request::open(Destination::Lesson(self.cursor.index)),
            _ => Request::Nothing,
        }
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Lesson(index) = answer {
            self.cursor.index = index;
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (look, lessons) = (canvas.look, lessons());
        let mut area = page::draw(
            canvas,
            "Lessons",
            &[("↑↓", "choose"), ("enter", "try it"), ("esc", "back")],
        );
        self.cursor.draw(
            canvas,
            area.cut_left((area.width / 2).min(38.max(area.width / 4))),
            lessons.len(),
            |canvas, index, mut row, style| {
                let lesson = &lessons[index];
                canvas.text(
                    row.cut_right(2),
                    if context.progress.has_solved(lesson) { "★" } else { "" },
                    look.good,
                );
                canvas.text(
                    row.cut_right(if row.width > 28 { 4 } else { 0 }),
                    &format::system(lesson.setup().mode().rotation()),
                    look.faint,
                );
                canvas.text(row, lesson.title(), style);
            },
        );
        canvas.fill(area.cut_left(1), '│', look.grid);
        let (mut area, lesson) = (area.inset(2, 0), &lessons[self.cursor.index]);
        // A wide window has the board beside the text.
        let setup = lesson.setup();
        let game = Game::new(&setup);
        let well = Well::of_board(setup.mode(), game.board());
        if area.width >= 66 {
            let room = area.cut_right(if area.width >= 100 { 42 } else { 22 });
            page::well(canvas, room, &well);
            area.cut_right(4);
        }
        page::lead(canvas, &mut area, lesson.title());
        canvas.paragraph(&mut area, lesson.text(), look.text);
        area.cut_top(1);
        canvas.paragraph(&mut area, lesson.goal_text(), look.strong);
    }
}
