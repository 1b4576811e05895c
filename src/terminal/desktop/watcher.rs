//! Turns the terminal's presses into held keys and releases, from what the desktop reports.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;
use std::task::Waker;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEventKind};

use super::key_state::{Desktop, Place};
use super::poller::{Poller, Report};
use crate::ui::{ReleaseSource, TerminalEvent};

/// A press with no answer by then goes on as a tap. An answer takes a tenth of a millisecond, so
/// this is room for a busy machine. Later presses do not wait at all until the answer has come.
const MAX_ANSWER_WAIT: Duration = Duration::from_millis(20);
/// Held keys are let go once the desktop has been silent for this long.
const MAX_SILENCE: Duration = Duration::from_millis(200);
/// No desktop begins to repeat a key sooner than this.
const MIN_REPEAT_DELAY: Duration = Duration::from_millis(100);
/// A slow terminal may deliver a key's last repeats this long after its release.
const MAX_REPEAT_LAG: Duration = Duration::from_millis(150);

/// An event, and the time at which it was read.
type Timed = (TerminalEvent, Instant);

/// A filter on the terminal's events. They come out in the order in which they went in.
pub struct ReleaseWatcher {
    connect: Arc<dyn Fn() -> Result<Box<dyn Desktop>> + Send + Sync>,
    waker: Waker,
    is_in_play: bool,
    terminal_reports_releases: bool,
    /// There is one only during play, so that nothing can be asked at any other time.
    poller: Option<Poller>,
    question: Question,
    heard_at: Option<Instant>,
    incoming: VecDeque<Timed>,
    outgoing: VecDeque<Timed>,
    held: Vec<HeldKey>,
    /// The latest press that went on as a tap. Its key may be down, and repeating.
    latest_tap: Option<KeyCode>,
    /// The latest key to come up after it could have begun to repeat, and when.
    latest_release: Option<(KeyCode, Instant)>,
    /// The US key behind each character met in play, so that the pause key also ends a pause.
    bases: HashMap<KeyCode, char>,
}

/// The one question that may be on its way to the desktop.
enum Question {
    None,
    /// The press waits for the answer until the deadline.
    Open {
        press: Timed,
        deadline: Instant,
    },
    /// The press has gone on as a tap, and the answer has yet to come.
    Overdue,
}

/// A key that the app has been told is down.
struct HeldKey {
    place: Place,
    press: TerminalEvent,
    since: Instant,
    /// False if the press may itself have been a repeat.
    is_fresh: bool,
}

impl HeldKey {
    /// It has the name that the key was pressed under, even if Shift has changed since.
    fn event(&self, kind: KeyEventKind) -> TerminalEvent {
        let mut reported = self.press.clone();
        reported.release_source = Some(ReleaseSource::Desktop);
        if let Event::Key(key) = &mut reported.event {
            key.kind = kind;
        }
        reported
    }
}

impl ReleaseWatcher {
    /// `connect` is called on another thread each time that play begins. `waker` is woken when
    /// [`Self::next_event`] has something new.
    pub fn new(
        connect: impl Fn() -> Result<Box<dyn Desktop>> + Send + Sync + 'static,
        waker: Waker,
    ) -> Self {
        Self {
            connect: Arc::new(connect),
            waker,
            is_in_play: false,
            terminal_reports_releases: false,
            poller: None,
            question: Question::None,
            heard_at: None,
            incoming: VecDeque::new(),
            outgoing: VecDeque::new(),
            held: Vec::new(),
            latest_tap: None,
            latest_release: None,
            bases: HashMap::new(),
        }
    }

    /// Connects as play begins. As it ends, lets go of every key and disconnects.
    pub fn set_in_play(&mut self, is_in_play: bool, now: Instant) {
        if is_in_play == self.is_in_play {
            return;
        }
        self.is_in_play = is_in_play;
        if !is_in_play {
            self.disconnect(now);
        } else if !self.terminal_reports_releases {
            let connect = Arc::clone(&self.connect);
            self.poller = Some(Poller::start(move || connect(), self.waker.clone()));
        }
    }

    /// Takes an event that was read from the terminal at `at`.
    pub fn push(&mut self, event: TerminalEvent, at: Instant) {
        self.incoming.push_back((event, at));
    }

    /// The next event for the app, with the time at which it happened.
    pub fn next_event(&mut self, now: Instant) -> Option<(TerminalEvent, Instant)> {
        self.read_reports(now);
        while self.outgoing.is_empty()
            && !matches!(self.question, Question::Open { .. })
            && let Some(event) = self.incoming.pop_front()
        {
            self.ask_or_pass_on(event, now);
        }
        self.outgoing.pop_front()
    }

    /// When to call [`Self::next_event`], if nothing has woken the caller by then.
    pub fn deadline(&self) -> Option<Instant> {
        match (self.outgoing.front(), &self.question) {
            (Some(&(_, at)), _) => Some(at),
            (None, Question::Open { deadline, .. }) => Some(*deadline),
            (None, _) => self.silence_deadline(),
        }
    }

    fn silence_deadline(&self) -> Option<Instant> {
        self.heard_at.filter(|_| !self.held.is_empty()).map(|at| at + MAX_SILENCE)
    }

    fn ask_or_pass_on(&mut self, (reported, at): Timed, now: Instant) {
        if reported.event.is_key_release() || reported.release_source.is_some() {
            // The terminal will release the keys that are down now, too.
            self.terminal_reports_releases = true;
            self.held.clear();
            self.disconnect(now);
        }
        if let Some(key) = reported.event.as_key_press_event()
            && let (Some(poller), Question::None) = (&self.poller, &self.question)
            && poller.questions.send(key.code).is_ok()
        {
            self.question =
                Question::Open { press: (reported, at), deadline: now + MAX_ANSWER_WAIT };
        } else {
            self.pass_on((reported, at));
        }
    }

    /// Hands over an event that the desktop has not confirmed.
    fn pass_on(&mut self, (mut reported, at): Timed) {
        if let Some(code) = code_of(&reported) {
            self.latest_tap = Some(code);
            reported.alternates.base = reported.alternates.base.or(self.bases.get(&code).copied());
        }
        self.outgoing.push_back((reported, at));
    }

    fn read_reports(&mut self, now: Instant) {
        while let Some(poller) = &self.poller {
            let report = match poller.reports.try_recv() {
                Ok(report) => report,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return self.disconnect(now),
            };
            self.heard_at = Some(now);
            match report {
                Report::Down(place) => {
                    if let Some(press) = self.close_question(Some(place)) {
                        self.hold(press, place);
                    }
                }
                Report::Up(place) => {
                    if let Some(press) = self.close_question(place)
                        && !self.is_late_repeat(&press)
                    {
                        self.pass_on(press);
                    }
                }
                Report::Released(place, at) => self.release(place, at),
                Report::Alive => {}
            }
        }
        if matches!(self.question, Question::Open { deadline, .. } if now >= deadline) {
            self.give_up_question(Question::Overdue);
        }
        if self.silence_deadline().is_some_and(|deadline| now >= deadline) {
            self.release_all(now);
        }
    }

    /// Returns the press that was waiting for the answer, now named by its place as well.
    fn close_question(&mut self, place: Option<Place>) -> Option<Timed> {
        let Question::Open { press: (mut press, at), .. } =
            std::mem::replace(&mut self.question, Question::None)
        else {
            return None;
        };
        if let (Some(code), Some(base)) = (code_of(&press), place.and_then(|place| place.base)) {
            self.bases.insert(code, base);
            press.alternates.base.get_or_insert(base);
        }
        Some((press, at))
    }

    fn give_up_question(&mut self, next: Question) {
        if let Question::Open { press, .. } = std::mem::replace(&mut self.question, next) {
            self.pass_on(press);
        }
    }

    fn hold(&mut self, (press, at): Timed, place: Place) {
        let Some(held) = self.held.iter().find(|held| held.place == place) else {
            let is_fresh = self.latest_tap.take() != code_of(&press);
            let held = HeldKey { place, press, since: at, is_fresh };
            self.outgoing.push_back((held.event(KeyEventKind::Press), at));
            self.held.push(held);
            return;
        };
        if held.is_fresh && at < held.since + MIN_REPEAT_DELAY {
            // It is too soon for a repeat, so the key was up for a moment that nobody saw.
            self.outgoing.push_back((held.event(KeyEventKind::Release), at));
            self.outgoing.push_back((held.event(KeyEventKind::Press), at));
        } else {
            self.outgoing.push_back((held.event(KeyEventKind::Repeat), at));
        }
    }

    fn release(&mut self, place: Place, at: Instant) {
        let Some(index) = self.held.iter().position(|held| held.place == place) else { return };
        let held = self.held.remove(index);
        if at >= held.since + MIN_REPEAT_DELAY {
            self.latest_release = code_of(&held.press).map(|code| (code, at));
        }
        self.outgoing.push_back((held.event(KeyEventKind::Release), at));
    }

    /// Whether a press whose key is already up was sent while that key was still held.
    fn is_late_repeat(&self, (press, at): &Timed) -> bool {
        self.latest_release.is_some_and(|(code, released_at)| {
            code_of(press) == Some(code) && *at < released_at + MAX_REPEAT_LAG
        })
    }

    fn release_all(&mut self, now: Instant) {
        for held in self.held.drain(..) {
            // The key may well be down still.
            self.latest_tap = code_of(&held.press);
            self.outgoing.push_back((held.event(KeyEventKind::Release), now));
        }
    }

    fn disconnect(&mut self, now: Instant) {
        self.poller = None;
        self.release_all(now);
        self.give_up_question(Question::None);
    }
}

fn code_of(reported: &TerminalEvent) -> Option<KeyCode> {
    reported.event.as_key_event().map(|key| key.code)
}
