//! The limits of a server, with their defaults.

use std::num::NonZero;
use std::time::Duration;

use crate::online::ThinkingBudget;

/// What a server allows. `online::limits` has those of its rooms.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: usize,
    /// This machine itself may use every connection: a tunnel or a proxy brings everyone from there.
    pub connections_per_address: usize,
    /// From connecting until the game is asked for. A person may have a passphrase to type, so
    /// it is as long as sshd's.
    pub login: Duration,
    /// Without a key, or a message that a player had a hand in.
    pub idle: Duration,
    /// How long a client may take no output, or leave the server without an answer.
    pub stalled: Duration,
    /// In bytes.
    pub disk_for_each: u64,
    pub disk_in_all: u64,
    /// The units of a [`ThinkingBudget`].
    pub thinking: usize,
}

impl Limits {
    /// What to tell someone who has been idle for too long.
    pub fn idle_too_long(&self) -> String {
        let minutes = self.idle.as_secs() / 60;
        format!("You were idle for {minutes} minutes, so the server has let you go.")
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 1000,
            connections_per_address: 32,
            login: Duration::from_secs(120),
            idle: Duration::from_secs(30 * 60),
            stalled: Duration::from_secs(20),
            disk_for_each: 50 << 20,
            disk_in_all: 2000 << 20,
            thinking: ThinkingBudget::FOR_EACH_CORE
                * std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}
