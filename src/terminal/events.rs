//! Everything that can wake the event loop, on one channel.
//!
//! Input is read on a thread of its own. Crossterm's `poll` can block past its timeout on half an
//! escape sequence, or spin on a closed terminal, and neither may hold up a frame or a save.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};

/// How often the reader looks whether the terminal is still there.
const CHECK_EVERY: Duration = Duration::from_secs(1);

pub enum Message {
    /// With the time at which it was read, which decides the frame that it belongs to.
    Event(Event, Instant),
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
        // Crossterm hears of resizes from its first poll on, and a new window is often resized at once.
        event::poll(Duration::ZERO)?;
        let (print_panic, on_panic) = (std::panic::take_hook(), sender.clone());
        std::panic::set_hook(Box::new(move |panic| {
            super::raw_mode::restore();
            print_panic(panic);
            let _ = on_panic.send(Message::Panicked);
        }));
        Ok(Self { sender, receiver })
    }

    /// The thread is never joined: it ends with the process.
    pub fn start_reading(&self) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            loop {
                match event::poll(CHECK_EVERY)
                    .and_then(|is_ready| is_ready.then(event::read).transpose())
                {
                    Ok(Some(event)) => _ = sender.send(Message::Event(event, Instant::now())),
                    Ok(None) if io::stdin().is_terminal() => {}
                    Ok(None) | Err(_) => break,
                }
            }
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

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // SIGXFSZ is caught so that a write past a limit on file size fails, like one to a full disk.
    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    thread::spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let _ = sender.send(if signal == SIGCONT { Message::Continued } else { Message::Quit });
        }
    });
    Ok(())
}
