//! Everything that can wake the event loop: the terminal's input, and what other threads post.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::time::Instant;

#[cfg(unix)]
use self::unix::Inbox;
#[cfg(windows)]
use self::windows::Inbox;
#[cfg(all(windows, feature = "online"))]
pub use self::windows::stop_signal;
use crate::ui::TerminalEvent;

pub enum Message {
    /// With the time at which it was read, which decides the frame that it belongs to.
    Event(TerminalEvent, Instant),
    Resized,
    /// Another thread has something new: a server's message, or a key's release.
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
    inbox: Inbox,
    waiting: Vec<Message>,
}

impl EventQueue {
    /// From now on signals, resizes and panics come as messages.
    pub fn open() -> io::Result<Self> {
        let inbox = Inbox::open()?;
        let (print_panic, post) = (std::panic::take_hook(), inbox.poster());
        std::panic::set_hook(Box::new(move |panic| {
            super::raw_mode::restore();
            print_panic(panic);
            post(Message::Panicked);
        }));
        Ok(Self { inbox, waiting: Vec::new() })
    }

    pub fn waker(&self) -> std::task::Waker {
        let post = self.inbox.poster();
        crate::online::waker(move || post(Message::Woken))
    }

    /// From now on the terminal's input comes too.
    pub fn start_reading(&mut self) {
        self.inbox.start_reading();
    }

    /// Sleeps until something has come or `deadline` passes.
    pub fn wait(&mut self, deadline: Option<Instant>) {
        self.listen(if self.waiting.is_empty() { deadline } else { Some(Instant::now()) });
    }

    pub fn take(&mut self) -> impl Iterator<Item = Message> {
        self.waiting.drain(..)
    }

    /// Sleeps until something more comes or `deadline` passes.
    pub fn listen(&mut self, deadline: Option<Instant>) {
        self.inbox.receive(deadline, &mut self.waiting);
    }

    /// What has come by now, without a look at the terminal.
    pub fn posted(&mut self) -> impl Iterator<Item = Message> {
        self.waiting.drain(..).chain(self.inbox.posted())
    }
}
