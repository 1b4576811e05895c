//! The real terminal: its modes, its input, its signals, and the only event loop.

mod capabilities;
mod decoder;
mod events;
mod modes;
mod output;
mod raw_mode;

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::Event;

pub use self::capabilities::{capabilities, capabilities_from, variable};
pub use self::decoder::Decoder;
use self::events::{EventQueue, Message};
pub use self::modes::Modes;
use self::output::Output;
use crate::sound::{Device, SoundError, Speaker};
use crate::store::Store;
use crate::ui::{App, Destination, Host, HostRequest, Painter, Picture};

/// A terminal can claim any size, and each cell takes memory.
const LARGEST: (u16, u16) = (1000, 500);
/// The wait for the signals that were sent while the process was stopped.
const LATE_SIGNALS: Duration = Duration::from_millis(100);
/// The kernel often leaves output in the pseudo-terminal until its writer gives up the core. So the
/// loop rests this long after a write, before it works on. To yield is not enough.
const HEAD_START: Duration = Duration::from_micros(400);

/// Runs the interface until the player leaves it. Returns what they have yet to read.
pub fn run(store: Store, first: Destination) -> Result<Vec<String>> {
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    ensure!(is_terminal, "this needs a terminal; `wallkick --help` lists the commands that do not");
    let mut events = EventQueue::open()?;
    let size = size()?;
    let mut app =
        App::hosted(host(&store, &events), store, capabilities(), first, size, Instant::now())?;
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| event_loop(&mut app, &mut events, size)));
    // Saving comes first: after a hang-up, anything done to the terminal may fail.
    let problems = app.shut_down();
    raw_mode::restore();
    match outcome {
        Ok(_) if output::is_given_up() => Ok(Vec::new()),
        Ok(result) => result.map(|()| problems),
        Err(panic) => panic::resume_unwind(panic),
    }
}

#[cfg(feature = "online")]
fn host(store: &Store, events: &EventQueue) -> Host {
    use crate::online::ssh;
    use crate::ui::{Network, Server};

    let (store, waker) = (store.clone(), events.waker());
    let connect = move |server, name| match server {
        Server::At(address) => ssh::join(store.clone(), address, name, waker.clone()),
        Server::Own { is_open } => ssh::host(store.clone(), is_open, name, waker.clone()),
    };
    let login = variable("USER").or_else(|| variable("USERNAME"));
    Host {
        network: Some(Network::Outside { connect: Box::new(connect), login }),
        ..Host::default()
    }
}

#[cfg(not(feature = "online"))]
fn host(_: &Store, _: &EventQueue) -> Host {
    Host::default()
}

fn size() -> io::Result<(u16, u16)> {
    crossterm::terminal::size().map(|(width, height)| (width.min(LARGEST.0), height.min(LARGEST.1)))
}

fn event_loop(app: &mut App, events: &mut EventQueue, size: (u16, u16)) -> Result<()> {
    let mut display = Display::new(raw_mode::enter()?, size);
    events.start_reading();
    let device = Device::find();
    // The choices stay where a sound server is only missing, and `doctor` explains the silence.
    if !matches!(device, Err(SoundError::NotBuiltIn | SoundError::OverSsh)) {
        app.attach_speaker();
    }
    let mut speaker = device.ok().map(Speaker::new);
    play_cues(app, &mut speaker);
    // A terminal that cannot be written to has been closed, which is no error.
    while !app.is_done() && display.show(app, events).is_ok() {
        let mut moves = app.moves_ahead(&display.picture, &display.painter);
        if let Some(Message::Event(event, _)) = events.wait(app.wake_at())
            && let Some(known) = moves.iter_mut().find(|it| it.answers(event))
        {
            std::mem::swap(&mut display.painter, &mut known.painter);
            if send(&known.bytes, events).is_err() {
                break;
            }
        }
        app.wake(Instant::now());
        let mut was_stopped = false;
        for message in events.take() {
            match message {
                Message::Resized => display.start_afresh(app)?,
                Message::Event(event, at) => app.handle_reported(event, at),
                Message::Woken => {}
                Message::Continued => was_stopped = true,
                Message::Quit => return Ok(()),
                Message::Panicked => bail!("the game was stopped by an internal error"),
            }
        }
        app.advance(Instant::now());
        play_cues(app, &mut speaker);
        for signal in app.take_host_requests() {
            match signal {
                HostRequest::Redraw => display.start_afresh(app)?,
                HostRequest::Copy(text) => {
                    crossterm::execute!(Output, CopyToClipboard::to_clipboard_from(text))?
                }
                HostRequest::GameEnded(_) => {}
                HostRequest::Suspend if was_stopped => {}
                HostRequest::Suspend => {
                    app.stall();
                    raw_mode::suspend();
                    was_stopped = true;
                }
            }
        }
        if was_stopped {
            app.stall();
            if !wait_for_foreground(events) {
                break;
            }
            display.modes = raw_mode::enter()?;
            display.start_afresh(app)?;
        }
    }
    Ok(())
}

fn play_cues(app: &mut App, speaker: &mut Option<Speaker>) {
    let cues = app.take_cues();
    if let Some(speaker) = speaker {
        speaker.play(cues, app.volume());
    }
}

/// Returns false if the process was continued only to be ended, as `kill %1` does. To touch the
/// terminal from the background would stop it again, with the game unsaved.
fn wait_for_foreground(events: &mut EventQueue) -> bool {
    loop {
        thread::sleep(LATE_SIGNALS);
        if events.posted().any(|message| matches!(message, Message::Quit | Message::Panicked)) {
            return false;
        }
        if !raw_mode::is_in_background() {
            return true;
        }
        raw_mode::stop();
    }
}

/// What is on the terminal, and the next picture for it.
struct Display {
    modes: Modes,
    painter: Painter,
    picture: Picture,
    bytes: Vec<u8>,
}

impl Display {
    fn new(modes: Modes, size: (u16, u16)) -> Self {
        Self { modes, painter: Painter::default(), picture: Picture::new(size), bytes: Vec::new() }
    }

    /// Sends what has changed. An unchanged picture sends nothing.
    fn show(&mut self, app: &App, events: &mut EventQueue) -> io::Result<()> {
        app.draw(&mut self.picture);
        self.bytes.clear();
        self.painter.paint(&self.picture, &mut self.bytes);
        let _one_writer = io::stdout().lock();
        if raw_mode::is_entered() {
            self.modes.serve(app.needs(), &mut Output);
        }
        send(&self.bytes, events)
    }

    /// For when the terminal's size, or what it shows, is no longer known.
    fn start_afresh(&mut self, app: &mut App) -> io::Result<()> {
        let (width, height) = size()?;
        *self = Self::new(self.modes, (width, height));
        app.handle(Event::Resize(width, height), Instant::now());
        Ok(())
    }
}

fn send(bytes: &[u8], events: &mut EventQueue) -> io::Result<()> {
    let _one_writer = io::stdout().lock();
    // Another thread's panic has taken the terminal, and its message must stay readable.
    if !raw_mode::is_entered() {
        return Ok(());
    }
    // Keys that come while a slow terminal holds the loop up still keep their true times.
    output::write_all(bytes, |pause| events.listen(Some(Instant::now() + pause)))?;
    Output.flush()?;
    if !bytes.is_empty() {
        thread::sleep(HEAD_START);
    }
    Ok(())
}
