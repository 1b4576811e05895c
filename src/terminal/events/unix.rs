//! The event loop reads the terminal itself. To pass a key from one thread to another would take
//! longer than to answer it.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::message::Message;
use crate::terminal::decoder::Decoder;
use crate::terminal::output;

/// The terminal's input and a channel for other threads, which one `poll` waits for together.
pub struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    /// A channel cannot be polled, so a byte goes through this pipe after each message.
    wake_writer: Arc<UnixStream>,
    wake_reader: UnixStream,
    /// While the terminal is being read.
    decoder: Option<Decoder>,
    buffer: Vec<u8>,
}

impl Inbox {
    pub fn open() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let (wake_writer, wake_reader) = UnixStream::pair()?;
        wake_writer.set_nonblocking(true)?;
        let inbox = Self {
            sender,
            receiver,
            wake_writer: Arc::new(wake_writer),
            wake_reader,
            decoder: None,
            buffer: vec![0; 4096],
        };
        forward_signals(inbox.poster())?;
        Ok(inbox)
    }

    pub fn poster(&self) -> impl Fn(Message) + Send + Sync + use<> {
        let sender = self.sender.clone();
        let wake_writer = Arc::clone(&self.wake_writer);
        move |message| {
            if sender.send(message).is_ok() {
                // If the pipe is full, a wake-up is already pending.
                let _ = (&*wake_writer).write(&[0]);
            }
        }
    }

    pub fn start_reading(&mut self) {
        self.decoder = Some(Decoder::default());
    }

    pub fn posted(&self) -> impl Iterator<Item = Message> {
        self.receiver.try_iter()
    }

    /// Sleeps until something comes or `deadline` passes.
    pub fn receive(&mut self, deadline: Option<Instant>, messages: &mut Vec<Message>) {
        let end =
            deadline.into_iter().chain(self.decoder.as_ref().and_then(Decoder::deadline)).min();
        let wait = end.map(|end| end.saturating_duration_since(Instant::now()));
        let wait = wait.and_then(|wait| Timespec::try_from(wait).ok());
        let stdin = io::stdin();
        let mut sources =
            [PollFd::new(&self.wake_reader, PollFlags::IN), PollFd::new(&stdin, PollFlags::IN)];
        let count = 1 + usize::from(self.decoder.is_some());
        match poll(&mut sources[..count], wait.as_ref()) {
            Ok(_) => {}
            Err(Errno::INTR | Errno::AGAIN) => return self.receive(deadline, messages),
            Err(_) => return messages.push(Message::Quit),
        }
        let [is_woken, has_input] = sources.map(|source| !source.revents().is_empty());
        if is_woken {
            let _ = self.wake_reader.read(&mut self.buffer);
            messages.extend(self.posted());
        }
        let Some(decoder) = &mut self.decoder else { return };
        let length = match has_input.then(|| rustix::io::read(&stdin, &mut self.buffer[..])) {
            None => 0,
            Some(Ok(length @ 1..)) => length,
            Some(Err(Errno::INTR | Errno::AGAIN)) => return,
            // The terminal has gone.
            Some(_) => {
                self.decoder = None;
                return messages.push(Message::Quit);
            }
        };
        let now = Instant::now();
        let events = decoder.feed(&self.buffer[..length], now);
        messages.extend(events.into_iter().map(|event| Message::Event(event, now)));
    }
}

/// The thread is never joined: it ends with the process.
fn forward_signals(post: impl Fn(Message) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGXFSZ])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            post(match signal {
                // Caught so that a write past a limit on file size fails, like one to a full disk.
                SIGXFSZ => continue,
                SIGCONT => Message::Continued,
                SIGWINCH => Message::Resized,
                _ => {
                    output::stop_waiting();
                    Message::Quit
                }
            });
        }
    });
    Ok(())
}
