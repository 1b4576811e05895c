//! Everything that can wake the event loop: the terminal's input, and what other threads post.

mod message;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::task::Waker;
use std::time::Instant;

pub use self::message::Message;
#[cfg(unix)]
use self::unix::Inbox;
#[cfg(windows)]
use self::windows::Inbox;
#[cfg(all(windows, feature = "online"))]
pub use self::windows::stop_signal;

/// The messages that the event loop has yet to take.
pub struct EventQueue {
    inbox: Inbox,
    waiting: Vec<Message>,
}

impl EventQueue {
    /// From now on signals, resizes and panics come as messages.
    pub fn open() -> io::Result<Self> {
        let inbox = Inbox::open()?;
        let print_panic = std::panic::take_hook();
        let post = inbox.poster();
        std::panic::set_hook(Box::new(move |panic| {
            super::raw_mode::restore();
            print_panic(panic);
            post(Message::Panicked);
        }));
        Ok(Self { inbox, waiting: Vec::new() })
    }

    pub fn waker(&self) -> Waker {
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

    /// The messages that have come by now. The terminal is not read, so this is safe in the background.
    pub fn posted(&mut self) -> impl Iterator<Item = Message> {
        self.waiting.drain(..).chain(self.inbox.posted())
    }
}
