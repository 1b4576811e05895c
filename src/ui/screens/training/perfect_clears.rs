//! The choice of where perfect-clear problems start from.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;

use super::record;
use crate::engine::{Mode, Stack};
use crate::practice::Start;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::{Cursor, Page, Picker, Prose};

const LIST_WIDTH: u16 = 28;
const ABOUT: &str = "A perfect clear leaves the well empty. Every problem here has one.";

/// A row of the list.
struct Choice {
    start: Start,
    title: &'static str,
    about: &'static str,
}

fn choices() -> [Choice; 3] {
    [
        Choice {
            start: Start::Opener,
            title: "After PCO",
            about: "The Perfect Clear Opener is built and the I is in hold. Four pieces finish it. Begin here.",
        },
        Choice {
            start: Start::EmptyWell,
            title: "From an empty well",
            about: "Ten pieces for four rows, with all of them in view.",
        },
        Choice {
            start: Start::Board(Stack::default()),
            title: "From your own board",
            about: "Opens Practice. Play, paint or paste a board there, and press a in its editor to get problems on it.",
        },
    ]
}

/// The kinds of start, beside what the chosen one is.
#[derive(Default)]
pub struct PerfectClears {
    cursor: Cursor,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Train,
    Back,
}

fn keys() -> KeyMap<Command> {
    KeyMap::new().rows("choose", Command::Move).key(Enter, "train", Command::Train).key(
        Esc,
        "back",
        Command::Back,
    )
}

impl PerfectClears {
    fn destination(&self) -> Destination {
        match choices()[self.cursor.index].start.clone() {
            Start::Board(_) => Destination::Play(NewGame::of(
                Mode::built_in("practice").expect("Practice is built in"),
            )),
            start => Destination::PerfectClear(start),
        }
    }
}

impl Screen for PerfectClears {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        keys().hints()
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        match keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, choices().len()),
            Some(Command::Train) => return Request::open(self.destination()),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let choices = choices();
        let chosen = &choices[self.cursor.index];
        let record_of = |choice: &Choice| context.progress.record(choice.start.name());
        let page = Page::new("Perfect clears", self.hints(context), context).at_most(76, 10);
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, chosen.title);
        let picker = Picker::new(&self.cursor, choices.len(), context).widths(record::WIDTHS);
        picker.header(record::header("Start")).draw(frame, list, |index| {
            record::row(choices[index].title, &record_of(&choices[index]), look)
        });
        let words = Prose::new()
            .paragraph(ABOUT, look.faint)
            .gap()
            .paragraph(chosen.about, look.text)
            .gap()
            .paragraph(record::sentence(&record_of(chosen)), look.faint);
        frame.render_widget(&words, detail);
    }
}
