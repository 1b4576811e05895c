//! The list of lessons.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::text::Span;
use ratatui::widgets::Row;

use crate::engine::Game;
use crate::practice::{first_course, lessons};
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request};
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::well::{Well, WellPicture};
use crate::ui::widgets::{Cursor, Page, Picker, Prose, page};

const LIST_WIDTH: u16 = 30;

/// Every lesson, beside the text and the board of the chosen one.
pub struct Lessons {
    cursor: Cursor,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Open,
    Back,
}

fn keys() -> KeyMap<Command> {
    KeyMap::new().rows("choose", Command::Move).key(Enter, "try it", Command::Open).key(
        Esc,
        "back",
        Command::Back,
    )
}

/// The groups of the list, each with the index of its first lesson.
fn headings() -> Vec<(usize, &'static str)> {
    let mut headings = vec![(0, "First steps"), (first_course().len(), "Tucks and spins (SRS)")];
    let arcade = lessons().iter().position(|lesson| lesson.setup().mode().rotation() != "srs");
    headings.extend(arcade.map(|index| (index, "The arcade")));
    headings
}

impl Lessons {
    /// Opens on the first lesson that is still to be solved. Whoever has solved a later lesson
    /// needs no first course.
    pub fn new(context: &Context) -> Self {
        let is_solved = |index: &usize| context.progress.has_solved(&lessons()[*index]);
        let techniques = first_course().len()..lessons().len();
        let knows_a_technique = techniques.clone().any(|index| is_solved(&index));
        let mut suitable = if knows_a_technique { techniques } else { 0..lessons().len() };
        let unsolved = suitable.find(|index| !is_solved(index));
        Self { cursor: Cursor::at(unsolved.unwrap_or(0)) }
    }
}

impl Screen for Lessons {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        keys().hints()
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        match keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, lessons().len()),
            Some(Command::Open) => return Request::open(Destination::Lesson(self.cursor.index)),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Lesson(index) = answer {
            self.cursor.index = index;
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let lesson = &lessons()[self.cursor.index];
        let solved = lessons().iter().filter(|lesson| context.progress.has_solved(lesson)).count();
        let page = Page::new("Lessons", self.hints(context), context)
            .remark(format!("{solved} of {} solved", lessons().len()));
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, lesson.title());

        let picker = Picker::new(&self.cursor, lessons().len(), context)
            .widths([Fill(1), Length(1)])
            .headings(headings());
        picker.draw(frame, list, |index| {
            let lesson = &lessons()[index];
            let star = if context.progress.has_solved(lesson) { "★" } else { "" };
            Row::new([lesson.title().into(), Span::styled(star, look.good)])
        });

        let setup = lesson.setup();
        let game = Game::new(&setup);
        let words = Prose::new()
            .paragraph(lesson.text(), look.text)
            .gap()
            .paragraph(lesson.goal_text(), look.strong);
        let target = lesson.attempt().marked_place();
        let well = Well { target, ..Well::of_board(setup.mode(), game.board()) };
        let picture = WellPicture::new(well, context);
        page::draw_illustrated(frame, detail, &words, picture);
    }
}
