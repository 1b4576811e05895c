//! A visitor's terminal at the end of a line, which is sent pictures only as fast as it takes them.
//!
//! SSH would buffer minutes of stale pictures. So now and then a picture ends with a question that
//! terminals answer. The answer gives the ping and, while it is overdue, pictures are skipped.

use std::time::{Duration, Instant};

use ratatui::layout::Size;
use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::online::Allowance;
use crate::terminal::Modes;
use crate::terminal::driver::Display;
use crate::ui::App;

/// Between two pictures that no key asked for.
pub const SHORTEST_GAP: Duration = Duration::from_millis(15);
pub const LONGEST_GAP: Duration = Duration::from_millis(150);
const STATUS_QUERY: &str = "\x1b[5n";
const ASK_EVERY: Duration = Duration::from_millis(350);
/// Beyond the quickest answer so far: when one is overdue, when the line is in trouble, when the
/// terminal has frozen, and when the question is taken to be lost.
const OVERDUE: Duration = Duration::from_millis(200);
const SILENT: Duration = Duration::from_millis(500);
const FROZEN: Duration = Duration::from_secs(1);
const LOST: Duration = Duration::from_secs(10);
/// How long a line counts as slow after it has fallen behind.
const SLOW_FOR: Duration = Duration::from_secs(15);
/// Bytes a second, and at once.
const OUTPUT: (u32, u32) = (200 << 10, 1 << 20);
/// The last of these places is kept for giving the terminal back.
const MAX_UNSENT: usize = 8;

/// The output to one visitor, and what is known of how fast it gets there.
pub struct Line {
    output: Sender<Vec<u8>>,
    /// Changes of mode, for the start of the next picture.
    escapes: String,
    allowance: Allowance,
    shown_at: Instant,
    /// When the allowance has room for another picture.
    allowed_at: Instant,
    asked_at: Option<Instant>,
    is_awaiting_answer: bool,
    /// `None` for a terminal that has never answered.
    quickest_answer: Option<Duration>,
    behind_at: Option<Instant>,
    is_frozen: bool,
}

impl Line {
    pub fn new() -> (Self, Receiver<Vec<u8>>) {
        let (output, receiver) = mpsc::channel(MAX_UNSENT);
        let now = Instant::now();
        let line = Self {
            output,
            escapes: String::new(),
            allowance: Allowance::new(OUTPUT.0, OUTPUT.1, now),
            shown_at: now,
            allowed_at: now,
            asked_at: None,
            is_awaiting_answer: false,
            quickest_answer: None,
            behind_at: None,
            is_frozen: false,
        };
        (line, receiver)
    }

    /// Takes the terminal, with the first picture.
    pub fn open_display(&mut self, size: Size) -> Display {
        Display::new(size, Modes::enter(&mut self.escapes))
    }

    /// Sends what has changed, unless the last picture is younger than `gap` or the line is behind.
    /// Then it fails with when to try again.
    pub fn show(
        &mut self,
        app: &App,
        display: &mut Display,
        gap: Duration,
        now: Instant,
    ) -> Result<(), Instant> {
        if self.output.capacity() < 2
            || self.lateness(now).is_some_and(|late| (OVERDUE..LOST).contains(&late))
        {
            self.behind_at = Some(now);
            return Err(now + LONGEST_GAP / 3);
        }
        let due = self.allowed_at.max(self.shown_at + gap);
        if now < due {
            return Err(due.min(now + LONGEST_GAP));
        }
        let picture = display.update(app, &mut self.escapes);
        let mut bytes = (std::mem::take(&mut self.escapes) + &picture).into_bytes();
        self.shown_at = now;
        // In a room, the others are to see a failing line even while the picture stands still.
        if bytes.is_empty() && !app.is_in_room() {
            return Ok(());
        }
        let wait = if self.is_awaiting_answer { LOST } else { ASK_EVERY };
        if self.asked_at.is_none_or(|at| now >= at + wait) {
            bytes.extend(STATUS_QUERY.bytes());
            self.asked_at = Some(now);
            self.is_awaiting_answer = true;
        }
        if !bytes.is_empty() {
            self.allowed_at = now + self.allowance.spend(bytes.len(), now);
            let _ = self.output.try_send(bytes);
        }
        Ok(())
    }

    /// The terminal's answer came at `at`. Returns the round trip.
    pub fn answered(&mut self, at: Instant) -> Option<Duration> {
        let asked_at = self.asked_at.filter(|_| std::mem::take(&mut self.is_awaiting_answer))?;
        let round_trip = at.saturating_duration_since(asked_at);
        self.quickest_answer =
            Some(self.quickest_answer.map_or(round_trip, |it| it.min(round_trip)));
        self.is_frozen = false;
        Some(round_trip)
    }

    pub fn is_slow(&self, now: Instant) -> bool {
        self.behind_at.is_some_and(|at| now < at + SLOW_FOR)
    }

    pub fn is_silent(&self, now: Instant) -> bool {
        self.is_frozen || self.lateness(now).is_some_and(|late| late >= SILENT)
    }

    /// True once each time that the visitor has stopped seeing their game.
    pub fn has_just_frozen(&mut self, now: Instant) -> bool {
        self.lateness(now).is_some_and(|late| late >= FROZEN)
            && !std::mem::replace(&mut self.is_frozen, true)
    }

    /// Gives the terminal back, and prints `text`. Returns how long its keys may still be on their way.
    pub fn restore(&mut self, text: &str) -> Duration {
        Modes::leave(&mut self.escapes);
        let _ = self.output.try_send([self.escapes.as_bytes(), text.as_bytes()].concat());
        (self.quickest_answer.unwrap_or_default() + Duration::from_millis(60)).min(FROZEN)
    }

    fn lateness(&self, now: Instant) -> Option<Duration> {
        let asked_at = self.asked_at.filter(|_| self.is_awaiting_answer)?;
        Some(now.saturating_duration_since(asked_at + self.quickest_answer?))
    }
}
