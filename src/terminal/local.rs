//! The link to this process's own terminal, with its signals, its desktop and its speaker.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use ratatui::layout::Size;

use super::desktop::{self, ReleaseWatcher};
use super::driver::{self, Arrival, Display, Link};
use super::events::{EventQueue, Message};
use super::output::{self, Output};
use super::raw_mode;
use crate::sound::{Cue, Device, SoundError, Speaker};
use crate::ui::{App, HostRequest};

/// A terminal can claim any size, and each cell takes memory.
const MAX_SIZE: Size = Size::new(1000, 500);
/// The wait for the signals that were sent while the process was stopped.
const LATE_SIGNALS: Duration = Duration::from_millis(100);

pub fn size() -> io::Result<Size> {
    let (width, height) = crossterm::terminal::size()?;
    Ok(Size::new(width.min(MAX_SIZE.width), height.min(MAX_SIZE.height)))
}

/// Takes the terminal, and runs `app` on it.
pub fn run(app: &mut App, events: &mut EventQueue, size: Size) -> Result<()> {
    let mut display = Display::new(size, raw_mode::enter()?);
    events.start_reading();
    let device = Device::find();
    // The choices stay where a sound server is only missing, and `doctor` explains the silence.
    if !matches!(device, Err(SoundError::NotBuiltIn | SoundError::OverSsh)) {
        app.attach_speaker();
    }
    if desktop::is_likely() {
        app.expect_desktop_releases();
    }
    let mut link = Local {
        watcher: ReleaseWatcher::new(desktop::connect, events.waker()),
        speaker: device.ok().map(|device| Speaker::new(device, events.waker())),
        events,
        was_stopped: false,
        failure: None,
    };
    driver::drive(app, &mut display, &mut link);
    link.failure.map_or(Ok(()), Err)
}

/// The terminal that the program was started in.
struct Local<'a> {
    events: &'a mut EventQueue,
    watcher: ReleaseWatcher,
    speaker: Option<Speaker>,
    /// Whether the process has been stopped and continued, and has yet to take the terminal again.
    was_stopped: bool,
    /// Why the link has ended, if that was an error.
    failure: Option<anyhow::Error>,
}

impl Link for Local<'_> {
    fn show_and_wait(&mut self, app: &mut App, display: &mut Display) -> Vec<Arrival> {
        self.try_show_and_wait(app, display).unwrap_or_else(|error| {
            self.failure = Some(error.into());
            vec![Arrival::End]
        })
    }

    fn carry_out(&mut self, request: HostRequest, app: &mut App) {
        if request == HostRequest::Suspend && !self.was_stopped {
            app.stall();
            self.watcher.set_in_play(false, Instant::now());
            raw_mode::suspend();
            self.was_stopped = true;
        }
    }
}

impl Local<'_> {
    fn try_show_and_wait(
        &mut self,
        app: &mut App,
        display: &mut Display,
    ) -> io::Result<Vec<Arrival>> {
        if std::mem::take(&mut self.was_stopped) {
            app.stall();
            if !wait_for_foreground(self.events) {
                return Ok(vec![Arrival::End]);
            }
            display.modes = raw_mode::enter()?;
            return Ok(vec![Arrival::Resized(size()?)]);
        }
        self.watcher.set_in_play(app.wants_held_keys(), Instant::now());
        self.play_sounds(app);
        // A terminal that cannot be written to has been closed, which is no error.
        if self.show(app, display).is_err() {
            return Ok(vec![Arrival::End]);
        }
        self.events.wait(app.wake_at().into_iter().chain(self.watcher.deadline()).min());
        self.take_arrivals()
    }

    fn play_sounds(&mut self, app: &mut App) {
        let cues = app.take_cues();
        let test_result = match &mut self.speaker {
            Some(speaker) => {
                speaker.play(cues, app.volume());
                speaker.take_test_result()
            }
            None => cues.contains(&Cue::Test).then_some(false),
        };
        if let Some(was_played) = test_result {
            app.report_test_sound(was_played);
        }
    }

    fn take_arrivals(&mut self) -> io::Result<Vec<Arrival>> {
        let mut arrivals = Vec::new();
        let mut has_ended = false;
        for message in self.events.take() {
            match message {
                Message::Event(event, at) => self.watcher.push(event, at),
                Message::Resized => arrivals.push(Arrival::Resized(size()?)),
                Message::Woken => {}
                Message::Continued => self.was_stopped = true,
                Message::Quit => has_ended = true,
                Message::Panicked => {
                    self.failure = Some(anyhow!("the game was stopped by an internal error"));
                    has_ended = true;
                }
            }
        }
        while let Some((event, at)) = self.watcher.next_event(Instant::now()) {
            arrivals.push(Arrival::Event(event, at));
        }
        if has_ended {
            arrivals.push(Arrival::End);
        }
        Ok(arrivals)
    }

    fn show(&mut self, app: &App, display: &mut Display) -> io::Result<()> {
        let _one_writer = io::stdout().lock();
        // Another thread's panic has taken the terminal, and its message must stay readable.
        if !raw_mode::is_entered() {
            return Ok(());
        }
        let picture = display.update(app, &mut Output);
        // Keys that come while a slow terminal holds the loop up still keep their true times.
        output::write_all(picture.as_bytes(), |pause| {
            self.events.listen(Some(Instant::now() + pause))
        })?;
        Output.flush()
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
