//! The client's side of a [`Session`]: noticing that the line has failed, and going on over another.

use std::time::{Duration, Instant};

use crate::online::limits::{HOLD, SILENCE};
use crate::online::message::{Backlog, Session, ToClient, ToServer};

/// A line that has been silent for this long is given up, as it may never report that it is dead.
const DEAD: Duration = Duration::from_secs(2);
/// How long a try at another line may take. A slow network gets longer with each try.
const FIRST_PATIENCE: Duration = Duration::from_secs(2);
const MORE_PATIENCE: Duration = Duration::from_millis(500);
const MAX_PATIENCE: Duration = Duration::from_secs(8);
/// The wait after a try that has failed outright.
const PAUSE: Duration = Duration::from_millis(400);

/// What has gone each way, and how the line stands.
pub(super) struct Line {
    session: Session,
    sent: Backlog<ToServer>,
    heard_at: Option<Instant>,
    /// Set while there is no line.
    redial_at: Option<Instant>,
    patience: Duration,
}

/// What is to be done about the line.
pub(super) enum Remedy {
    None,
    Redial,
    GiveUp,
}

impl Line {
    pub fn new() -> Self {
        Self {
            session: Session { token: rand::random(), attempt: 0, received: 0 },
            sent: Backlog::default(),
            heard_at: None,
            redial_at: None,
            patience: FIRST_PATIENCE,
        }
    }

    pub fn session(&self) -> Session {
        self.session
    }

    pub fn is_cut_off(&self, now: Instant) -> bool {
        self.redial_at.is_some() || self.heard_at.is_some_and(|at| now >= at + SILENCE)
    }

    /// Takes note of a message from the server.
    pub fn hear(&mut self, message: &ToClient, now: Instant) {
        self.heard_at = Some(now);
        self.session.received += u64::from(message.is_counted());
    }

    /// Keeps a message that is about to be sent. Returns whether there is a line for it.
    pub fn pass(&mut self, message: &ToServer) -> bool {
        if message.is_counted() {
            self.sent.add(message.clone());
        }
        self.redial_at.is_none() || matches!(message, ToServer::Hello { .. })
    }

    /// The line, or the try at another, has ended.
    pub fn fail(&mut self, now: Instant) {
        self.redial_at = Some(if self.redial_at.is_some() { now + PAUSE } else { now });
    }

    /// There is a line again. Returns the messages to send again, unless the count makes no sense.
    pub fn resume(&mut self, received: u64) -> Option<Vec<ToServer>> {
        self.redial_at = None;
        self.patience = FIRST_PATIENCE;
        self.sent.after(received)
    }

    pub fn check(&mut self, now: Instant) -> Remedy {
        let Some(heard_at) = self.heard_at else { return Remedy::None };
        // A program that has been asleep for longer still gets its one try.
        if now >= heard_at + HOLD && self.redial_at.is_some_and(|at| now >= at) {
            return Remedy::GiveUp;
        }
        if now < self.redial_at.unwrap_or(heard_at + DEAD) {
            return Remedy::None;
        }
        self.session.attempt += 1;
        self.redial_at = Some(now + self.patience);
        self.patience = (self.patience + MORE_PATIENCE).min(MAX_PATIENCE);
        Remedy::Redial
    }

    /// When `check` or `is_cut_off` will next say something new, if nothing is heard.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let silence = if self.is_cut_off(now) { DEAD } else { SILENCE };
        self.redial_at.or(self.heard_at.map(|at| at + silence))
    }
}
