//! Choosing what the bot should play, and how fast.

use crossterm::event::KeyCode::{Enter, Esc, Left, Right};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::widgets::Row;

use crate::engine::Mode;
use crate::live::Speed;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::{Cursor, FigureList, Page, Picker, Prose};

const LIST_WIDTH: u16 = 20;
const FACTS_WIDTH: u16 = 24;

/// The list of modes for the bot to play.
pub struct WatchChoice {
    cursor: Cursor,
    speed: Speed,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Slower,
    Faster,
    Watch,
    Back,
}

fn keys() -> KeyMap<Command> {
    KeyMap::new()
        .rows("choose", Command::Move)
        .keys([(Left, Command::Slower), (Right, Command::Faster)], "speed")
        .key(Enter, "watch", Command::Watch)
        .key(Esc, "back", Command::Back)
}

impl WatchChoice {
    pub fn new(mode: &Mode, context: &Context) -> Self {
        let index = context.catalog.modes().iter().position(|known| known == mode);
        Self { cursor: Cursor::at(index.unwrap_or(0)), speed: Speed::NORMAL }
    }

    fn mode(&self, context: &Context) -> Mode {
        context.as_set(&context.catalog.modes()[self.cursor.index])
    }
}

impl Screen for WatchChoice {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        keys().hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, context.catalog.modes().len()),
            Some(Command::Slower) => self.speed = self.speed.slower(),
            Some(Command::Faster) => self.speed = self.speed.faster(),
            Some(Command::Watch) => {
                return Request::open(Destination::Watch(self.mode(context), self.speed));
            }
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let modes = context.catalog.modes();
        let mode = self.mode(context);
        let page = Page::new("Watch the bot", self.hints(context), context)
            .at_most(76, modes.len() as u16);
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, &mode.info().title);
        Picker::new(&self.cursor, modes.len(), context)
            .draw(frame, list, |index| Row::new([&*modes[index].info().title]));

        let about = Prose::new()
            .paragraph(&*mode.info().description, look.text)
            .gap()
            .paragraph(
                "The bot plays it as well as it can. You can take over at any moment.",
                look.faint,
            )
            .gap();
        let facts = FigureList::new(look)
            .figure("Speed", format!("◂ {} ▸", self.speed))
            .figure("Rotation", format::system(mode.rotation()));
        let [about_area, below] =
            detail.layout(&Layout::vertical([Length(about.height(detail.width)), Fill(1)]));
        let [facts_area, _] = below.layout(&Layout::horizontal([Length(FACTS_WIDTH), Fill(1)]));
        frame.render_widget(&about, about_area);
        frame.render_widget(&facts, facts_area);
    }
}
