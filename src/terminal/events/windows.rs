//! A Windows console gives events, not bytes. A thread reads them and posts them like all else.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use crossterm::event::{self, Event};

use super::Message;

pub struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl Inbox {
    pub fn open() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        Ok(Self { sender, receiver })
    }

    pub fn poster(&self) -> impl Fn(Message) + Send + Sync + use<> {
        let sender = self.sender.clone();
        move |message| _ = sender.send(message)
    }

    /// The thread is never joined: it ends with the process.
    pub fn start_reading(&mut self) {
        let post = self.poster();
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                post(match event {
                    Event::Resize(..) => Message::Resized,
                    event => Message::Event(event.into(), Instant::now()),
                });
            }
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
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        };
        messages.extend(first.into_iter().chain(self.posted()));
    }
}
