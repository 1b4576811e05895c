//! The thread that talks to the desktop, so that a desktop which does not answer holds nothing up.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::KeyCode;

use super::key_state::{Desktop, Place};

/// A release is seen after half of this on average. Asking more often costs more than it gains.
const POLL_EVERY: Duration = Duration::from_millis(4);

/// What the thread has found out, in the order in which it happened.
pub(super) enum Report {
    /// The answer to a question: the key is down, and is watched until it comes up.
    Down(Place),
    /// The other answer, with the key's place if the layout has such a key.
    Up(Option<Place>),
    Released(Place, Instant),
    /// The desktop still answers. This alone does not wake the event loop.
    Alive,
}

/// The event loop's end of the thread. Dropping it ends the thread, and its connection.
pub(super) struct Poller {
    pub questions: Sender<KeyCode>,
    /// Disconnects if the desktop is missing or has gone.
    pub reports: Receiver<Report>,
}

impl Poller {
    pub fn start(
        connect: impl FnOnce() -> Result<Box<dyn Desktop>> + Send + 'static,
        waker: Waker,
    ) -> Self {
        let (questions, question_receiver) = mpsc::channel();
        let (report_sender, reports) = mpsc::channel();
        // Every failure, of the thread's start too, shows as the end of the reports.
        let _ = thread::Builder::new().name("key releases".into()).spawn(move || {
            if let Ok(desktop) = connect() {
                let mut polling = Polling {
                    desktop,
                    watched: Vec::new(),
                    reports: &report_sender,
                    waker: &waker,
                };
                let _ = polling.run(&question_receiver);
            }
            drop(report_sender);
            waker.wake();
        });
        Self { questions, reports }
    }
}

/// The thread's own state.
struct Polling<'a> {
    desktop: Box<dyn Desktop>,
    /// The keys that the terminal has delivered, and that were down when last seen.
    watched: Vec<Place>,
    reports: &'a Sender<Report>,
    waker: &'a Waker,
}

impl Polling<'_> {
    fn run(&mut self, questions: &Receiver<KeyCode>) -> Result<()> {
        loop {
            if self.watched.is_empty() {
                self.answer(questions.recv()?)?;
                continue;
            }
            match questions.recv_timeout(POLL_EVERY) {
                Ok(code) => self.answer(code)?,
                Err(RecvTimeoutError::Timeout) => {
                    self.look(&[])?;
                    self.reports.send(Report::Alive)?;
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }

    fn answer(&mut self, code: KeyCode) -> Result<()> {
        let places = self.desktop.places_of(code)?;
        let down = self.look(&places)?;
        // Where two keys type the same, the one that has just gone down is not yet watched.
        let new = down.iter().copied().find(|place| !self.watched.contains(place));
        self.watched.extend(new);
        match new.or(down.first().copied()) {
            Some(place) => self.report(Report::Down(place)),
            None => self.report(Report::Up(places.first().copied())),
        }
    }

    /// Reports the watched keys that have come up, and returns those of `places` that are down.
    fn look(&mut self, places: &[Place]) -> Result<Vec<Place>> {
        let wanted = [places, &self.watched].concat();
        if wanted.is_empty() {
            return Ok(wanted);
        }
        let down = self.desktop.down_among(&wanted)?;
        let released: Vec<Place> =
            self.watched.extract_if(.., |place| !down.contains(place)).collect();
        for place in released {
            self.report(Report::Released(place, Instant::now()))?;
        }
        Ok(places.iter().copied().filter(|place| down.contains(place)).collect())
    }

    fn report(&self, report: Report) -> Result<()> {
        self.reports.send(report)?;
        self.waker.wake_by_ref();
        Ok(())
    }
}
