//! A conversation that outlasts its line.
//!
//! Each side counts the messages that have reached it, and keeps the latest that it has sent. On a
//! new line they tell each other their counts, and send again whatever the other lacks. So nothing
//! above this needs to know that the line was down.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Which conversation a `Hello` begins or goes on with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session {
    /// Chosen by the client. It tells apart the sessions of one key, and is no secret.
    pub token: u32,
    /// 0 for the first line, and one more for each try at another.
    pub attempt: u32,
    /// How many of the server's messages have arrived.
    pub received: u64,
}

/// The messages that one side has sent, as far as the other may lack them.
#[derive(Clone, Debug)]
pub struct Backlog<M> {
    messages: VecDeque<M>,
    /// How many came before those.
    forgotten: u64,
}

impl<M> Default for Backlog<M> {
    fn default() -> Self {
        Self { messages: VecDeque::new(), forgotten: 0 }
    }
}

impl<M: Clone> Backlog<M> {
    /// More than a match sends while a seat is held.
    pub const MAX_MESSAGES: usize = 3000;

    pub fn add(&mut self, message: M) {
        if self.messages.len() == Self::MAX_MESSAGES {
            self.confirm(self.forgotten + 1);
        }
        self.messages.push_back(message);
    }

    /// The other side has received so many.
    pub fn confirm(&mut self, received: u64) {
        while self.forgotten < received && self.messages.pop_front().is_some() {
            self.forgotten += 1;
        }
    }

    /// What a side lacks that has `received` so many. `None` if that is not known.
    pub fn after(&mut self, received: u64) -> Option<Vec<M>> {
        self.confirm(received);
        (self.forgotten == received).then(|| self.messages.iter().cloned().collect())
    }
}
