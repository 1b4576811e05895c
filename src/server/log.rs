//! The server's log. Writing to it never waits, so output that nobody reads holds nothing up.

use std::fmt::Display;
use std::sync::mpsc::{self, SyncSender};

use jiff::Timestamp;

use crate::text::printable;

/// Beyond this many, lines are dropped.
const MAX_WAITING: usize = 1024;

/// The writing end of the log.
#[derive(Clone)]
pub struct Log(SyncSender<String>);

impl Log {
    /// The lines come out of the receiver.
    pub fn new() -> (Self, mpsc::Receiver<String>) {
        let (sender, lines) = mpsc::sync_channel(MAX_WAITING);
        (Self(sender), lines)
    }

    /// `text` may hold names and the like, so it is made printable.
    pub fn line(&self, text: impl Display) {
        let _ =
            self.0.try_send(format!("{:.0} {}", Timestamp::now(), printable(&text.to_string())));
    }
}
