use super::canvas::Canvas;
use crate::live::LiveGame;
use crate::replay::JournalEntry;
use crate::store::SavedGame;
use crate::ui::context::Context;
use crate::ui::input::Hint;
pub use crate::ui::input::UserInput;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
pub use crate::ui::nav::screen::Needs;
use ratatui::Frame;
use std::time::Instant;

pub trait Screen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request;
    fn draw(&self, canvas: &mut Canvas, context: &Context);
    fn live(&self) -> Option<&LiveGame> {
        None
    }
    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        None
    }
    fn after_frame(&mut self) -> Option<StoreRequest> {
        None
    }
    fn tick(&mut self, _: &Context) -> Request {
        Request::Nothing
    }
    fn wake_at(&self, _: &Context) -> Option<Instant> {
        None
    }
    fn answer(&mut self, _: Answer, _: &Context) -> Request {
        Request::Nothing
    }
    fn needs(&self) -> Needs {
        Needs::NOTHING
    }
    fn game_in_progress(&mut self) -> Option<(SavedGame, Vec<JournalEntry>)> {
        None
    }
}

impl<T: Screen> crate::ui::nav::screen::Screen for T {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        Vec::new()
    }
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        Screen::handle(self, input, context)
    }
    fn draw(&self, frame: &mut Frame, context: &Context) {
        let mut canvas = Canvas::new(frame.buffer_mut(), &context.look);
        canvas.old_hotspots = Some(&context.hotspots);
        Screen::draw(self, &mut canvas, context);
        if let Some(toast) = context.toast() {
            let row = canvas.area().last_row();
            canvas.clear(row);
            canvas.centred(row, toast, context.look.accent);
        }
    }
    fn needs(&self, context: &Context) -> Needs {
        Needs { wake_at: Screen::wake_at(self, context), ..Screen::needs(self) }
    }
    fn tick(&mut self, context: &Context) -> Request {
        Screen::tick(self, context)
    }
    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        match answer {
            Answer::Exit => self
                .game_in_progress()
                .map(|(game, entries)| StoreRequest::SaveInterrupted(game, entries))
                .into(),
            _ => Screen::answer(self, answer, context),
        }
    }
    fn live(&self) -> Option<&LiveGame> {
        Screen::live(self)
    }
    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Screen::live_mut(self)
    }
    fn after_frame(&mut self) -> Option<StoreRequest> {
        Screen::after_frame(self)
    }
}

pub fn keys_page(
    keys: &[(&'static str, &'static str)],
) -> crate::ui::nav::destination::Destination {
    use crossterm::event::KeyCode;
    let hint = |&(names, label): &(&str, &'static str)| {
        let keys: Vec<_> = names
            .split(' ')
            .flat_map(|name| match name.parse::<crate::store::Key>() {
                Ok(key) => vec![key.code()],
                Err(_) => name.chars().map(KeyCode::Char).collect(),
            })
            .collect();
        Hint::new(keys, label)
    };
    crate::ui::nav::destination::Destination::Help(crate::ui::nav::destination::HelpTopic::of_page(
        keys.iter().map(hint).collect(),
    ))
}
