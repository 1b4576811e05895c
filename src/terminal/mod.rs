//! The real terminal: its modes, its input, its signals, and the only event loop.

mod abilities;
mod inbox;
mod modes;
mod painter;

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use self::abilities::abilities;
use self::inbox::{Inbox, Message};
use self::modes::Modes;
pub use self::painter::Painter;
use crate::store::Store;
use crate::ui::{App, Destination, Signal};

/// A terminal can claim any size, and each cell takes memory.
const LARGEST: (u16, u16) = (1000, 500);

/// Runs the interface until the player leaves it. Returns the problems that they have not yet read.
pub fn run(store: Store, first: Destination) -> Result<Vec<String>> {
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    ensure!(is_terminal, "this needs a terminal; `wallkick --help` lists the commands that do not");
    let mut app = App::new(store, abilities(), first, size()?, Instant::now())?;
    let inbox = Inbox::open()?;
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| event_loop(&mut app, &inbox)));
    // Saving comes first: after a hang-up, anything done to the terminal may fail.
    let problems = app.shut_down();
    modes::restore();
    match outcome {
        Ok(result) => result.map(|()| problems),
        Err(panic) => panic::resume_unwind(panic),
    }
}

fn size() -> io::Result<(u16, u16)> {
    crossterm::terminal::size().map(|(width, height)| (width.min(LARGEST.0), height.min(LARGEST.1)))
}

fn event_loop(app: &mut App, inbox: &Inbox) -> Result<()> {
    let mut display = Display::new(Modes::enter()?, size()?);
    inbox.start_reading();
    // A terminal that cannot be written to has been closed, which is no error.
    while !app.is_done() && display.show(app).is_ok() {
        let messages = inbox.wait(app.wake_at());
        app.wake(Instant::now());
        for message in messages {
            match message {
                Message::Event(Event::Resize(..), _) => display.start_afresh(app)?,
                Message::Event(event, at) => app.handle(event, at),
                Message::Continued => display.take_back(app)?,
                Message::Quit => return Ok(()),
                Message::Panicked => {
                    bail!("the game was saved and stopped after an internal error")
                }
            }
        }
        app.advance(Instant::now());
        for signal in app.take_signals() {
            match signal {
                Signal::Redraw => display.start_afresh(app)?,
                Signal::Copy(text) => {
                    crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?
                }
                Signal::Suspend => {
                    app.stall();
                    modes::suspend();
                    display.take_back(app)?;
                }
            }
        }
    }
    Ok(())
}

/// What is on the terminal, and the next picture for it.
struct Display {
    modes: Modes,
    painter: Painter,
    picture: Buffer,
    bytes: Vec<u8>,
}

impl Display {
    fn new(modes: Modes, (width, height): (u16, u16)) -> Self {
        Self {
            modes,
            painter: Painter::default(),
            picture: Buffer::empty(Rect::new(0, 0, width, height)),
            bytes: Vec::new(),
        }
    }

    /// Sends what has changed. An unchanged picture sends nothing.
    fn show(&mut self, app: &App) -> io::Result<()> {
        self.modes.serve(app.wants())?;
        app.draw(&mut self.picture);
        self.bytes.clear();
        self.painter.paint(&self.picture, &mut self.bytes)?;
        let mut terminal = io::stdout().lock();
        terminal.write_all(&self.bytes)?;
        terminal.flush()
    }

    /// For when the terminal's size, or what it shows, is no longer known.
    fn start_afresh(&mut self, app: &mut App) -> io::Result<()> {
        let (width, height) = size()?;
        *self = Self::new(self.modes, (width, height));
        app.handle(Event::Resize(width, height), Instant::now());
        Ok(())
    }

    /// After the process has been stopped, and a shell has had the terminal.
    fn take_back(&mut self, app: &mut App) -> io::Result<()> {
        app.stall();
        self.modes = Modes::enter()?;
        self.start_afresh(app)
    }
}
