//! Waking the event loop on time.
//!
//! On Windows a timed wait for a channel ends on the system's tick, every 15.6 ms, which would make
//! frames uneven. `thread::sleep` has a fine timer but cannot be woken by a key, so another thread
//! sleeps and then posts a message.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::terminal::events::message::Message;

/// A wait for a channel may end this much too late.
const SYSTEM_TICK: Duration = Duration::from_millis(16);
/// The last stretch is slept in steps, between which the deadline may change.
const MAX_SLEEP: Duration = Duration::from_millis(4);

/// The event loop's end of the thread.
pub struct Alarm {
    deadlines: Sender<Instant>,
}

impl Alarm {
    pub fn start(messages: Sender<Message>) -> Self {
        let (deadlines, receiver) = mpsc::channel();
        thread::spawn(move || {
            while let Ok(deadline) = receiver.recv() {
                sleep_until(deadline, &receiver);
                let _ = messages.send(Message::Woken);
            }
        });
        Self { deadlines }
    }

    /// Replaces the deadline. One that has passed needs no alarm.
    pub fn set(&self, deadline: Instant) {
        if deadline > Instant::now() {
            let _ = self.deadlines.send(deadline);
        }
    }
}

fn sleep_until(mut deadline: Instant, newer: &Receiver<Instant>) {
    loop {
        deadline = newer.try_iter().last().unwrap_or(deadline);
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return;
        } else if left <= SYSTEM_TICK + MAX_SLEEP {
            thread::sleep(left.min(MAX_SLEEP));
        } else {
            match newer.recv_timeout(left - SYSTEM_TICK) {
                Ok(replacement) => deadline = replacement,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}
