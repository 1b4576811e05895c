//! The list of lessons.

use crate::practice::lessons;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::{list, page};

#[derive(Default)]
pub struct Lessons {
    selected: usize,
}

impl Screen for Lessons {
    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        match input.nav() {
            Some(Nav::Back) => return Request::back(),
            Some(Nav::Confirm) => return Request::open(Destination::Lesson(self.selected)),
            Some(nav) => self.selected = list::moved(self.selected, nav, lessons().len()),
            None => {}
        }
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Lesson(index) = answer {
            self.selected = index;
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (look, lessons) = (canvas.look, lessons());
        let mut area = page::draw(
            canvas,
            "Lessons",
            &[("↑↓", "choose"), ("enter", "try it"), ("esc", "back")],
        );
        list::draw(
            canvas,
            area.cut_left((area.width / 2).min(38)),
            lessons.len(),
            Some(self.selected),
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
        let (mut area, lesson) = (area.inset(2, 0), &lessons[self.selected]);
        canvas.paragraph(&mut area, lesson.text(), look.text);
        area.cut_top(1);
        canvas.paragraph(&mut area, lesson.goal_text(), look.strong);
    }
}
