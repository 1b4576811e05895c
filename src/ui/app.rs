//! The stack of screens. Events and time go in at the top, and a picture comes out.

use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::buffer::Buffer;

use super::canvas::{Area, Canvas};
use super::context::Context;
use super::keyboard::Keyboard;
use super::nav::destination::Destination;
use super::nav::request::{Answer, Request};
use super::nav::router;
use super::nav::screen::{Needs, Screen, UserInput};
use super::persistence::{Persistence, TRY_AGAIN};
use super::widgets::{notice, page};
use super::{Capabilities, ascii};
use crate::store::Store;

/// Waking this much later than asked means that the process or the terminal stood still.
const STALL: Duration = Duration::from_millis(250);
/// A key that was already on its way must not close a notice unread.
const TIME_TO_NOTICE: Duration = Duration::from_millis(700);

/// What the app needs the terminal to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostRequest {
    Suspend,
    Redraw,
    Copy(String),
}

pub struct App {
    screens: Vec<Box<dyn Screen>>,
    starts_at_menu: bool,
    context: Context,
    persistence: Persistence,
    keyboard: Keyboard,
    /// Problems for the player to read, and since when they have been in view.
    notices: Vec<String>,
    noticed_since: Option<Instant>,
    host_requests: Vec<HostRequest>,
    is_quitting: bool,
}

impl App {
    /// Fails if `first` cannot be opened. A game has the menu below it, and a replay has not.
    pub fn new(
        store: Store,
        capabilities: Capabilities,
        first: Destination,
        size: (u16, u16),
        now: Instant,
    ) -> Result<Self> {
        let (mut persistence, mut context) = Persistence::start(store, capabilities, now);
        context.screen = Area::new(0, 0, size.0.into(), size.1.into());
        let starts_at_menu = !matches!(first, Destination::Viewer(_));
        let below = matches!(first, Destination::Play(_)).then_some(Destination::Menu);
        let screens = below
            .into_iter()
            .chain([first])
            .map(|destination| router::open(destination, &mut persistence, &mut context));
        let screens = screens.collect::<Result<_>>()?;
        let mut app = Self {
            screens,
            starts_at_menu,
            context,
            persistence,
            keyboard: Keyboard::default(),
            notices: Vec::new(),
            noticed_since: None,
            host_requests: Vec::new(),
            is_quitting: false,
        };
        app.advance(now);
        Ok(app)
    }

    pub fn is_done(&self) -> bool {
        self.is_quitting || self.screens.is_empty()
    }

    pub fn needs(&self) -> Needs {
        self.screens.last().map(|screen| screen.needs()).unwrap_or_default()
    }

    pub fn take_host_requests(&mut self) -> Vec<HostRequest> {
        std::mem::take(&mut self.host_requests)
    }

    /// When the picture will next change if nothing comes in.
    pub fn wake_at(&self) -> Option<Instant> {
        self.screens.last()?.wake_at(&self.context)
    }

    /// Call on waking, before the events that have come in: time that was not seen is not played.
    pub fn wake(&mut self, now: Instant) {
        if self.wake_at().is_some_and(|asked| now > asked + STALL) {
            self.context.now = now;
            self.stall();
        }
    }

    /// Stops any game, as the process is about to stand still or just has.
    pub fn stall(&mut self) {
        self.keyboard.forget_held_keys();
        self.send(&UserInput::Stalled);
    }

    /// Lets the screen on top catch up with `now`.
    pub fn advance(&mut self, now: Instant) {
        self.context.now = self.context.now.max(now);
        self.context.has_releases = self.keyboard.has_releases(self.context.settings.key_releases);
        if let Some(request) = self.screens.last_mut().map(|screen| screen.tick(&self.context)) {
            self.carry_out(request);
        }
        for problem in self.persistence.problems.drain(..).map(|problem| problem.to_string()) {
            if !self.notices.contains(&problem) {
                self.notices.push(problem);
                self.noticed_since = None;
            }
        }
        self.noticed_since =
            self.shows_notices().then(|| self.noticed_since.unwrap_or(self.context.now));
    }

    /// Takes an event that came in at `at`. The frames before it are played first.
    pub fn handle(&mut self, event: Event, at: Instant) {
        self.advance(at);
        match event {
            _ if self.is_done() => {}
            Event::Key(key) => self.key(key, at),
            Event::Mouse(mouse) => self.send(&UserInput::Mouse(mouse)),
            Event::Paste(text) => self.send(&UserInput::Paste(text)),
            Event::Resize(width, height) => {
                self.context.screen = Area::new(0, 0, width.into(), height.into())
            }
            Event::FocusLost => {
                self.keyboard.forget_held_keys();
                self.send(&UserInput::FocusLost);
            }
            Event::FocusGained => {}
        }
    }

    /// Brings the rows that a key has moved up to date in the previous picture, and returns them.
    pub fn draw_first(&self, buffer: &mut Buffer) -> Vec<i32> {
        // ASCII takes a pass over the whole picture.
        let screen = self.screens.last().filter(|_| !self.context.look.is_ascii);
        screen.map_or_else(Vec::new, |screen| {
            screen.draw_first(&mut Canvas::over(buffer, &self.context.look), &self.context)
        })
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, &self.context.look);
        if canvas.area().width < page::SMALLEST.0 || canvas.area().height < page::SMALLEST.1 {
            let needs = self.screens.iter().rev().find_map(|screen| screen.smallest_size());
            page::too_small(&mut canvas, needs.unwrap_or(page::SMALLEST));
        } else {
            let first =
                self.screens.iter().rposition(|screen| !screen.needs().backdrop).unwrap_or(0);
            self.screens[first..].iter().for_each(|screen| screen.draw(&mut canvas, &self.context));
            if self.shows_notices() {
                notice::draw_problems(&mut canvas, &self.notices);
            }
        }
        if self.context.look.is_ascii {
            ascii::reduce(buffer);
        }
    }

    /// Saves the game in progress and all else. Returns what the player has yet to read.
    pub fn shut_down(&mut self) -> Vec<String> {
        let edited = self.screens.iter().rev().find_map(|screen| screen.edited_position());
        let mut screens = self.screens.iter_mut().rev();
        let in_progress = screens.find_map(|screen| screen.game_in_progress(edited.as_ref()));
        let was_playing = in_progress.is_some();
        if let Some((game, entries)) = in_progress {
            self.persistence.interrupt(game, entries, &mut self.context);
        }
        self.screens.clear();
        self.persistence.save_all(&mut self.context);
        self.persistence.close_journals();
        self.advance(self.context.now);
        if was_playing && self.context.unsaved.is_empty() {
            self.notices.push("your game is saved; choose Resume in the menu to go on".into());
        }
        let without_advice =
            |notice: String| notice.trim_end_matches(TRY_AGAIN).trim_end().to_owned();
        self.notices.drain(..).map(without_advice).collect()
    }

    fn shows_notices(&self) -> bool {
        !self.notices.is_empty() && !self.needs().clear_view
    }

    fn key(&mut self, event: KeyEvent, at: Instant) {
        let is_chord =
            event.modifiers.contains(KeyModifiers::CONTROL) && event.kind == KeyEventKind::Press;
        // A player who holds Ctrl as a game key must not set off a chord by playing.
        let is_playing_with_ctrl = self.keyboard.held_keys().iter().any(|held| {
            matches!(held.key.code(), KeyCode::Modifier(_))
                && self.context.settings.keys.action(held.key).is_some()
        }) && self.needs().clear_view;
        match event
            .code
            .as_char()
            .filter(|_| is_chord && !is_playing_with_ctrl)
            .and_then(|c| c.to_lowercase().next())
        {
            // The second is the Cyrillic letter on the same key.
            Some('c' | '\u{441}') => self.is_quitting = true,
            Some('z') => self.host_requests.push(HostRequest::Suspend),
            Some('l') => self.host_requests.push(HostRequest::Redraw),
            Some('s') => {
                self.notices.clear();
                self.persistence.save_all(&mut self.context);
            }
            _ => {
                let Some(input) = self.keyboard.read(event, at, self.context.settings.key_releases)
                else {
                    return;
                };
                if self.shows_notices() && input.is_fresh() && input.key.code() == KeyCode::Esc {
                    return self.notices.clear();
                }
                // Other keys go on to the screen, so that a notice never stands in the way of a game.
                if input.is_fresh()
                    && self.noticed_since.is_some_and(|since| at >= since + TIME_TO_NOTICE)
                {
                    self.notices.clear();
                }
                self.send(&UserInput::Key(input));
            }
        }
    }

    fn send(&mut self, input: &UserInput) {
        let wanted_text = self.needs().text;
        if let Some(request) =
            self.screens.last_mut().map(|screen| screen.handle(input, &self.context))
        {
            self.carry_out(request);
        }
        // While text is typed, the terminal sends no releases.
        if wanted_text || self.needs().text {
            self.keyboard.forget_held_keys();
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Nothing => {}
            Request::Both(requests) => {
                (*requests).into_iter().for_each(|request| self.carry_out(request))
            }
            Request::Open(destination) => self.open(*destination, false),
            Request::Replace(destination) => self.open(*destination, true),
            Request::Close(answer) => {
                self.screens.pop();
                self.keyboard.forget_held_keys();
                self.answer(answer);
            }
            Request::Menu if self.starts_at_menu => self.screens.truncate(1),
            Request::Menu => {
                (self.screens, self.starts_at_menu) = (Vec::new(), true);
                self.open(Destination::Menu, false);
            }
            Request::Copy(text) => self.host_requests.push(HostRequest::Copy(text)),
            Request::Store(request) => self
                .persistence
                .run(*request, &mut self.context)
                .into_iter()
                .for_each(|answer| self.answer(answer)),
        }
    }

    fn answer(&mut self, answer: Answer) {
        if let Some(request) =
            self.screens.last_mut().map(|screen| screen.answer(answer, &self.context))
        {
            self.carry_out(request);
        }
    }

    fn open(&mut self, destination: Destination, replaces: bool) {
        let is_game = matches!(destination, Destination::Play(_) | Destination::TakeOver(..));
        if replaces {
            self.screens.pop();
        }
        match router::open(destination, &mut self.persistence, &mut self.context) {
            Ok(screen) => self.screens.push(screen),
            Err(error) => return self.notices.push(error.to_string()),
        }
        // A direction held through a retry charges DAS for the new game.
        if is_game {
            self.keyboard.held_keys().into_iter().for_each(|key| self.send(&UserInput::Key(key)));
        } else {
            self.keyboard.forget_held_keys();
        }
    }
}
