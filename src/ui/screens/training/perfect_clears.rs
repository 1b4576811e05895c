//! The choice of where perfect-clear problems start from.

use crate::engine::{Mode, Stack};
use crate::practice::Start;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::{list, mouse, page};

const ABOUT: &str = "A perfect clear leaves the well empty. Every problem here has one.";

fn rows() -> [(Start, &'static str, &'static str); 3] {
    [
        (
            Start::Opener,
            "After PCO",
            "The Perfect Clear Opener is built and the I is in hold. Four pieces finish it. Begin here.",
        ),
        (
            Start::EmptyWell,
            "From an empty well",
            "Ten pieces for four rows, with all of them in view.",
        ),
        (
            Start::Board(Stack::default()),
            "From your own board",
            "Opens Practice. Play, paint or paste a board there, and press a in its editor to get problems on it.",
        ),
    ]
}

#[derive(Default)]
pub struct PerfectClears {
    cursor: list::Cursor,
}

impl Screen for PerfectClears {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let nav = self.cursor.follow(mouse::read(input, self, context), rows().len());
        match (nav, rows()[self.cursor.index].0.clone()) {
            (Some(Nav::Back), _) => return Request::back(),
            (Some(Nav::Confirm), Start::Board(_)) => {
                let practice = Mode::built_in("practice").expect("Practice is built in");
                return Request::open(Destination::Play(NewGame::of(practice)));
            }
            (Some(Nav::Confirm), start) => return Request::open(Destination::PerfectClear(start)),
            _ => {}
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (look, rows) = (canvas.look, rows());
        let keys = [("↑↓", "choose"), ("enter", "train"), ("esc", "back")];
        let mut area = page::draw(canvas, "Perfect clears", &keys);
        let record = |index: usize| context.progress.record(rows[index].0.name());
        let left = area.cut_left((area.width / 2).min(28));
        self.cursor.draw(canvas, left, rows.len(), |canvas, index, row, style| {
            super::draw_row(canvas, row, rows[index].1, &record(index), style);
        });
        canvas.fill(area.cut_left(1), '│', look.grid);
        let mut area = area.inset(2, 0);
        page::lead(canvas, &mut area, rows[self.cursor.index].1);
        for (text, style) in [(rows[self.cursor.index].2, look.text), (ABOUT, look.faint)] {
            canvas.paragraph(&mut area, text, style);
            area.cut_top(1);
        }
        super::draw_record(canvas, area.cut_left(18), &record(self.cursor.index));
    }
}
