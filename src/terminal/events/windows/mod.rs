//! On Windows every source of messages has a thread of its own, which posts to one channel. None
//! of the threads is joined: they end with the process.

mod alarm;
mod console;
#[cfg(feature = "online")]
mod signals;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use self::alarm::Alarm;
#[cfg(feature = "online")]
pub use self::signals::stop_signal;
use super::message::Message;

/// The channel that the event loop waits on.
pub struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    alarm: Alarm,
}

impl Inbox {
    pub fn open() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let alarm = Alarm::start(sender.clone());
        let inbox = Self { sender, receiver, alarm };
        // tokio comes with the network. Without it, a closed window leaves the game's journal.
        #[cfg(feature = "online")]
        signals::forward(inbox.poster())?;
        Ok(inbox)
    }

    pub fn poster(&self) -> impl Fn(Message) + Send + Sync + use<> {
        let sender = self.sender.clone();
        move |message| {
            let _ = sender.send(message);
        }
    }

    pub fn start_reading(&mut self) {
        let post = self.poster();
        thread::spawn(move || {
            // Reading fails only when the console has gone.
            let _ = console::read(&post);
            post(Message::Quit);
        });
    }

    pub fn posted(&self) -> impl Iterator<Item = Message> {
        self.receiver.try_iter()
    }

    /// Sleeps until something comes or `deadline` passes.
    pub fn receive(&mut self, deadline: Option<Instant>, messages: &mut Vec<Message>) {
        let first = match deadline {
            Some(deadline) => {
                self.alarm.set(deadline);
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        };
        messages.extend(first.into_iter().chain(self.posted()));
    }
}
