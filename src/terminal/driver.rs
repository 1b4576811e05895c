//! The event loop. The local terminal and each visitor of a server run this same one, and differ
//! only in their [`Link`]: how they send a picture and wait for what comes back.

use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::Event;
use ratatui::Terminal;
use ratatui::layout::Size;

use super::modes::{Commanded, Modes};
use crate::ui::{App, HostRequest, Painter, TerminalEvent};

/// The way to one terminal.
pub trait Link {
    /// Shows the app on `display`, if the terminal can take a picture now. Then sleeps until
    /// something comes or the app is due to wake.
    fn show_and_wait(&mut self, app: &mut App, display: &mut Display) -> Vec<Arrival>;

    /// Does what the loop itself cannot.
    fn carry_out(&mut self, request: HostRequest, app: &mut App);
}

/// Something that has come from a terminal.
pub enum Arrival {
    /// With the time at which it was read, which decides the frame that it belongs to.
    Event(TerminalEvent, Instant),
    /// The window has this size, and what it shows is no longer known.
    Resized(Size),
    End,
}

/// Runs `app` until the player leaves it or the link ends. The caller then shuts it down.
pub fn drive(app: &mut App, display: &mut Display, link: &mut impl Link) {
    while !app.is_done() {
        let arrivals = link.show_and_wait(app, display);
        app.wake(Instant::now());
        for arrival in arrivals {
            match arrival {
                Arrival::Event(event, at) => app.handle_reported(event, at),
                Arrival::Resized(size) => {
                    display.start_afresh(size);
                    app.handle(Event::Resize(size.width, size.height), Instant::now());
                }
                Arrival::End => return,
            }
        }
        app.advance(Instant::now());
        for request in app.take_host_requests() {
            match request {
                HostRequest::Redraw => display.start_afresh(display.size),
                HostRequest::Copy(text) => display.to_copy = Some(text),
                request => link.carry_out(request, app),
            }
        }
    }
}

/// What a terminal shows, and the modes that it is in.
pub struct Display {
    size: Size,
    terminal: Terminal<Painter>,
    pub modes: Modes,
    /// For the clipboard, with the next picture.
    to_copy: Option<String>,
}

impl Display {
    pub fn new(size: Size, modes: Modes) -> Self {
        Self { size, terminal: cleared_terminal(size), modes, to_copy: None }
    }

    /// Gives `commands` the changes of mode that the app needs, and returns the bytes that bring
    /// the picture up to date. An unchanged picture takes none.
    pub fn update(&mut self, app: &App, commands: &mut impl Commanded) -> String {
        self.modes.serve(app.needs(), commands);
        if let Some(text) = self.to_copy.take() {
            commands.command(CopyToClipboard::to_clipboard_from(text));
        }
        let Ok(_) = self.terminal.draw(|frame| app.draw(frame));
        self.terminal.backend_mut().take_output()
    }

    fn start_afresh(&mut self, size: Size) {
        self.size = size;
        self.terminal = cleared_terminal(size);
    }
}

fn cleared_terminal(size: Size) -> Terminal<Painter> {
    let mut painter = Painter::new(size);
    painter.clear_screen();
    let Ok(terminal) = Terminal::new(painter);
    terminal
}
