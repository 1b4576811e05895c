//! Everything that can wake the event loop, on one channel.
//!
//! Input is read on a thread of its own, so that a key keeps its true time while the loop is held
//! up by a slow terminal.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use crate::ui::TerminalEvent;

pub enum Message {
    /// With the time at which it was read, which decides the frame that it belongs to.
    Event(TerminalEvent, Instant),
    Resized,
    /// A message has come from a server.
    Woken,
    /// The process was stopped, and runs again.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    /// A signal to end, or the terminal has gone.
    Quit,
    /// Some thread has panicked. The terminal has been restored for its message.
    Panicked,
}

pub struct EventQueue {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl EventQueue {
    /// From now on signals, resizes and panics come as messages.
    pub fn open() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        #[cfg(unix)]
        forward_signals(sender.clone())?;
        let (print_panic, on_panic) = (std::panic::take_hook(), sender.clone());
        std::panic::set_hook(Box::new(move |panic| {
            super::raw_mode::restore();
            print_panic(panic);
            let _ = on_panic.send(Message::Panicked);
        }));
        Ok(Self { sender, receiver })
    }

    pub fn waker(&self) -> std::task::Waker {
        let sender = self.sender.clone();
        crate::online::waker(move || _ = sender.send(Message::Woken))
    }

    /// The thread is never joined: it ends with the process.
    pub fn start_reading(&self) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            let _ = forward_input(&sender);
            let _ = sender.send(Message::Quit);
        });
    }

    /// Sleeps until something comes or `deadline` passes. Returns all that has come.
    pub fn wait(&self, deadline: Option<Instant>) -> Vec<Message> {
        let first = match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        };
        first.into_iter().chain(self.receiver.try_iter()).collect()
    }
}

/// Returns when the terminal has gone.
#[cfg(unix)]
fn forward_input(sender: &Sender<Message>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::Errno;

    let (stdin, mut decoder, mut buffer) = (io::stdin(), super::Decoder::default(), [0; 4096]);
    loop {
        let wait = decoder.deadline().map(|end| end.saturating_duration_since(Instant::now()));
        let wait = wait.and_then(|wait| Timespec::try_from(wait).ok());
        let read = match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], wait.as_ref()) {
            Ok(0) => Ok(None),
            ready => ready.and_then(|_| rustix::io::read(&stdin, &mut buffer)).map(Some),
        };
        let length = match read {
            Ok(Some(0)) => return Ok(()),
            Err(Errno::INTR | Errno::AGAIN) => continue,
            read => read?.unwrap_or(0),
        };
        let now = Instant::now();
        for event in decoder.feed(&buffer[..length], now) {
            let _ = sender.send(Message::Event(event, now));
        }
    }
}

/// A Windows console gives events, not bytes.
#[cfg(not(unix))]
fn forward_input(sender: &Sender<Message>) -> io::Result<()> {
    loop {
        let _ = sender.send(match crossterm::event::read()? {
            crossterm::event::Event::Resize(..) => Message::Resized,
            event => Message::Event(event.into(), Instant::now()),
        });
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};

    let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ];
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let _ = sender.send(match signal {
                // Caught so that a write past a limit on file size fails, like one to a full disk.
                SIGXFSZ => continue,
                SIGCONT => Message::Continued,
                SIGWINCH => Message::Resized,
                _ => {
                    super::output::stop_waiting();
                    Message::Quit
                }
            });
        }
    });
    Ok(())
}
