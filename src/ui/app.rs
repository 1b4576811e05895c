//! The stack of screens. Events and time go in at the top, and a picture comes out.

use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::buffer::Buffer;

use super::canvas::{Area, Canvas};
use super::destination::Destination;
use super::errands::{Errands, TRY_AGAIN};
use super::keyboard::Keyboard;
use super::request::{Answer, Request};
use super::screen::{Screen, UserInput, Wants};
use super::widgets::{notice, page};
use super::world::World;
use super::{Abilities, ascii, opening};
use crate::store::Store;

/// Waking this much later than asked means that the process or the terminal stood still.
const STALL: Duration = Duration::from_millis(250);
/// A key that was already on its way must not close a notice unread.
const TIME_TO_NOTICE: Duration = Duration::from_millis(700);

/// What the app needs the terminal to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    Suspend,
    Redraw,
    Copy(String),
}

pub struct App {
    screens: Vec<Box<dyn Screen>>,
    starts_at_menu: bool,
    world: World,
    errands: Errands,
    keyboard: Keyboard,
    /// Problems for the player to read, and since when they have been in view.
    notices: Vec<String>,
    noticed_since: Option<Instant>,
    signals: Vec<Signal>,
    is_quitting: bool,
}

impl App {
    /// Fails if `first` cannot be opened. A game has the menu below it, and a replay has not.
    pub fn new(
        store: Store,
        abilities: Abilities,
        first: Destination,
        size: (u16, u16),
        now: Instant,
    ) -> Result<Self> {
        let (mut errands, mut world) = Errands::start(store, abilities, now);
        world.screen = Area::new(0, 0, size.0.into(), size.1.into());
        let starts_at_menu = !matches!(first, Destination::Viewer(_));
        let below = matches!(first, Destination::Play(_)).then_some(Destination::Menu);
        let screens = below
            .into_iter()
            .chain([first])
            .map(|destination| opening::open(destination, &mut errands, &mut world));
        let screens = screens.collect::<Result<_>>()?;
        let mut app = Self {
            screens,
            starts_at_menu,
            world,
            errands,
            keyboard: Keyboard::default(),
            notices: Vec::new(),
            noticed_since: None,
            signals: Vec::new(),
            is_quitting: false,
        };
        app.advance(now);
        Ok(app)
    }

    pub fn is_done(&self) -> bool {
        self.is_quitting || self.screens.is_empty()
    }

    pub fn wants(&self) -> Wants {
        self.screens.last().map(|screen| screen.wants()).unwrap_or_default()
    }

    pub fn take_signals(&mut self) -> Vec<Signal> {
        std::mem::take(&mut self.signals)
    }

    /// When the picture will next change if nothing comes in.
    pub fn wake_at(&self) -> Option<Instant> {
        self.screens.last()?.wake_at(&self.world)
    }

    /// Call on waking, before the events that have come in: time that was not seen is not played.
    pub fn wake(&mut self, now: Instant) {
        if self.wake_at().is_some_and(|asked| now > asked + STALL) {
            self.world.now = now;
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
        self.world.now = self.world.now.max(now);
        self.world.has_releases = self.keyboard.has_releases(self.world.settings.key_releases);
        if let Some(request) = self.screens.last_mut().map(|screen| screen.tick(&self.world)) {
            self.carry_out(request);
        }
        for problem in self.errands.problems.drain(..).map(|problem| problem.to_string()) {
            if !self.notices.contains(&problem) {
                self.notices.push(problem);
                self.noticed_since = None;
            }
        }
        self.noticed_since =
            self.shows_notices().then(|| self.noticed_since.unwrap_or(self.world.now));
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
                self.world.screen = Area::new(0, 0, width.into(), height.into())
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
        let screen = self.screens.last().filter(|_| !self.world.look.is_ascii);
        screen.map_or_else(Vec::new, |screen| {
            screen.draw_first(&mut Canvas::over(buffer, &self.world.look), &self.world)
        })
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, &self.world.look);
        if canvas.area().width < page::SMALLEST.0 || canvas.area().height < page::SMALLEST.1 {
            let needs = self.screens.iter().rev().find_map(|screen| screen.smallest_size());
            page::too_small(&mut canvas, needs.unwrap_or(page::SMALLEST));
        } else {
            let first =
                self.screens.iter().rposition(|screen| !screen.wants().backdrop).unwrap_or(0);
            self.screens[first..].iter().for_each(|screen| screen.draw(&mut canvas, &self.world));
            if self.shows_notices() {
                notice::draw_problems(&mut canvas, &self.notices);
            }
        }
        if self.world.look.is_ascii {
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
            self.errands.interrupt(game, entries, &mut self.world);
        }
        self.screens.clear();
        self.errands.save_all(&mut self.world);
        self.errands.close_journals();
        self.advance(self.world.now);
        if was_playing && self.world.unsaved.is_empty() {
            self.notices.push("your game is saved; choose Resume in the menu to go on".into());
        }
        let without_advice =
            |notice: String| notice.trim_end_matches(TRY_AGAIN).trim_end().to_owned();
        self.notices.drain(..).map(without_advice).collect()
    }

    fn shows_notices(&self) -> bool {
        !self.notices.is_empty() && !self.wants().clear_view
    }

    fn key(&mut self, event: KeyEvent, at: Instant) {
        let is_chord =
            event.modifiers.contains(KeyModifiers::CONTROL) && event.kind == KeyEventKind::Press;
        // A player who holds Ctrl as a game key must not set off a chord by playing.
        let is_playing_with_ctrl = self.keyboard.held_keys().iter().any(|held| {
            matches!(held.key.code(), KeyCode::Modifier(_))
                && self.world.settings.keys.action(held.key).is_some()
        }) && self.wants().clear_view;
        match event
            .code
            .as_char()
            .filter(|_| is_chord && !is_playing_with_ctrl)
            .and_then(|c| c.to_lowercase().next())
        {
            // The second is the Cyrillic letter on the same key.
            Some('c' | '\u{441}') => self.is_quitting = true,
            Some('z') => self.signals.push(Signal::Suspend),
            Some('l') => self.signals.push(Signal::Redraw),
            Some('s') => {
                self.notices.clear();
                self.errands.save_all(&mut self.world);
            }
            _ => {
                let Some(input) = self.keyboard.read(event, at, self.world.settings.key_releases)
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
        let wanted_text = self.wants().text;
        if let Some(request) =
            self.screens.last_mut().map(|screen| screen.handle(input, &self.world))
        {
            self.carry_out(request);
        }
        // While text is typed, the terminal sends no releases.
        if wanted_text || self.wants().text {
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
            Request::Copy(text) => self.signals.push(Signal::Copy(text)),
            Request::Errand(errand) => self
                .errands
                .run(*errand, &mut self.world)
                .into_iter()
                .for_each(|answer| self.answer(answer)),
        }
    }

    fn answer(&mut self, answer: Answer) {
        if let Some(request) =
            self.screens.last_mut().map(|screen| screen.answer(answer, &self.world))
        {
            self.carry_out(request);
        }
    }

    fn open(&mut self, destination: Destination, replaces: bool) {
        let is_game = matches!(destination, Destination::Play(_) | Destination::TakeOver(..));
        if replaces {
            self.screens.pop();
        }
        match opening::open(destination, &mut self.errands, &mut self.world) {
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
