//! The stack of screens. Events and time go in at the top, and a picture comes out.
//!
//! `input` decides where each event goes, `requests` carries out what the screens ask for, and
//! `router` makes the screen for a destination. `online` runs the connection to a server.

mod coaching;
mod cues;
mod input;
mod notices;
mod online;
mod requests;
mod router;
mod sound;
mod thinking;

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};

use self::cues::Cues;
use self::input::KeyGuard;
use self::notices::Notices;
use self::online::Session;
use self::thinking::Lease;
use super::context::Context;
use super::host::Host;
use super::input::{KeyInput, Keyboard, UserInput};
use super::look::Capabilities;
use super::nav::destination::Destination;
use super::nav::request::Answer;
use super::nav::screen::{Needs, Screen};
use super::persistence::{Persistence, Wait};
use super::widgets::{dialog, page};
use super::{ascii, job};
use crate::live::{Interruption, LiveGame, Phase};
use crate::replay::Replay;
use crate::store::{EffectsLevel, Entry, Store};

/// Waking this much later than asked means that the process or the terminal stood still.
const STALL: Duration = Duration::from_millis(250);
/// A wait that is over sooner than this is never shown.
const UNNOTICED_WAIT: Duration = Duration::from_millis(150);
/// How long the first picture of the menu waits for the scores.
const BEFORE_MENU: Duration = Duration::from_millis(10);
/// How often to look whether such a wait is over.
const POLL_EAGERLY: Duration = Duration::from_millis(1);

/// What the app needs its host to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostRequest {
    Suspend,
    Redraw,
    Copy(String),
    /// For a host that keeps tables of its own.
    GameEnded(Replay),
    GameDeleted(Box<Entry>),
}

/// The whole interface, as a host sees it.
pub struct App {
    host: Host,
    screens: Vec<Box<dyn Screen>>,
    starts_at_menu: bool,
    context: Context,
    persistence: Persistence,
    keyboard: Keyboard,
    has_explained_taps: bool,
    /// Whether the key has turned the sound on, and the host has yet to say if that worked.
    is_turning_sound_on: bool,
    key_guard: Option<KeyGuard>,
    /// A press that is held back until it is known not to be the first repeat of a held key.
    doubtful_press: Option<KeyInput>,
    /// What came during a wait that is too short to be shown.
    typed_ahead: Vec<UserInput>,
    notices: Notices,
    cues: Cues,
    host_requests: Vec<HostRequest>,
    leases: Vec<Lease>,
    session: Session,
    is_quitting: bool,
}

impl App {
    /// An app with no network.
    pub fn new(
        store: Store,
        capabilities: Capabilities,
        first: Destination,
        size: Size,
        now: Instant,
    ) -> Result<Self> {
        Self::hosted(Host::default(), store, capabilities, first, size, now)
    }

    /// Fails if `first` cannot be opened. A game has the menu below it, and a replay has not.
    pub fn hosted(
        host: Host,
        store: Store,
        capabilities: Capabilities,
        first: Destination,
        size: Size,
        now: Instant,
    ) -> Result<Self> {
        let (persistence, mut context) = Persistence::start(store, capabilities, now);
        context.screen = Rect::from(size);
        context.whereabouts = host.whereabouts();
        context.has_local_files = host.has_local_files;
        let mut app = Self {
            host,
            screens: Vec::new(),
            starts_at_menu: !matches!(first, Destination::Viewer(_)),
            context,
            persistence,
            keyboard: Keyboard::default(),
            has_explained_taps: false,
            is_turning_sound_on: false,
            key_guard: None,
            doubtful_press: None,
            typed_ahead: Vec::new(),
            notices: Notices::default(),
            cues: Cues::default(),
            host_requests: Vec::new(),
            leases: Vec::new(),
            session: Session::default(),
            is_quitting: false,
        };
        // A game needs its best from the start, but the menu can show without the scores at first.
        app.receive(if matches!(first, Destination::Menu) { BEFORE_MENU } else { UNNOTICED_WAIT });
        if let Destination::Play(game) = &first {
            app.context.last_mode = Some(game.mode.clone());
        }
        let below = matches!(first, Destination::Play(_) | Destination::Online(_))
            .then_some(Destination::Menu);
        for destination in below.into_iter().chain([first]) {
            app.lease_for(&destination).map_err(anyhow::Error::msg)?;
            let follow_up = router::open(destination, &mut app.persistence, &app.context)?;
            app.follow_up(follow_up);
        }
        app.advance(now);
        Ok(app)
    }

    pub fn is_done(&self) -> bool {
        self.is_quitting || (self.screens.is_empty() && self.persistence.wait().is_none())
    }

    pub fn needs(&self) -> Needs {
        self.screens.last().map_or(Needs::NOTHING, |screen| screen.needs(&self.context))
    }

    pub fn take_host_requests(&mut self) -> Vec<HostRequest> {
        std::mem::take(&mut self.host_requests)
    }

    pub fn unsaved_games(&self) -> usize {
        self.context.unsaved.len()
    }

    /// Shows the player something that the host has to say.
    pub fn tell(&mut self, texts: impl IntoIterator<Item = String>) {
        self.notices.add(texts);
        self.advance(self.context.now);
    }

    /// Keeps the effects at or below `limit`, whatever the settings say.
    pub fn limit_effects(&mut self, limit: EffectsLevel) {
        self.context.look.effects = self.context.settings.effects.min(limit);
    }

    /// When the picture will next change if nothing comes in.
    pub fn wake_at(&self) -> Option<Instant> {
        let now = self.context.now;
        let games = self.games().filter_map(|live| live.wake_at(now, self.context.look.effects));
        let is_eager = self.persistence.wait().is_some() && self.shown_wait().is_none();
        let poll = if is_eager { POLL_EAGERLY } else { job::POLL_EVERY };
        let files = self.persistence.is_busy().then(|| now + poll);
        games
            .chain(self.needs().wake_at)
            .chain(files)
            .chain(self.context.connection.as_ref().and_then(|it| it.client().wake_at(now)))
            .chain(self.doubt_ends())
            .chain(self.next_lease_ends())
            .chain(self.context.toast_ends())
            .min()
    }

    /// Call on waking, before the events that have come in: time that was not seen is not played.
    pub fn wake(&mut self, now: Instant) {
        // `wake_at` is dear, so it is asked only after a long sleep.
        let is_late = |time: Instant| now > time + STALL;
        if is_late(self.context.now) && self.wake_at().is_some_and(is_late) {
            self.context.now = now;
            self.stall();
        }
    }

    /// Stops any game, as the process is about to stand still or just has.
    pub fn stall(&mut self) {
        self.keyboard.forget_held_keys();
        self.interrupt(Interruption::Stalled);
        self.advance(self.context.now);
    }

    /// Catches up with `now`: the files, then every live game, then the screen on top.
    pub fn advance(&mut self, now: Instant) {
        self.context.now = self.context.now.max(now);
        self.context.has_releases = self.keyboard.has_releases(self.context.settings.key_releases);
        self.receive(Duration::ZERO);
        if self.persistence.wait().is_some() {
            self.interrupt(Interruption::Covered);
        } else if !self.top_screen_fits() {
            self.interrupt(Interruption::WindowTooSmall);
        }
        self.end_leases();
        self.advance_connection();
        self.play_frames();
        self.take_proven_tap();
        if self.persistence.wait().is_none() {
            self.tick_top_screen();
        }
        let games = self.screens.iter().filter_map(|screen| screen.live());
        let played = games.chain(self.context.shared_game()).rfind(|live| live.people() > 0);
        self.cues.follow_countdown(played, &self.context);
        self.notices.add(self.persistence.take_problems());
        // A trainer has no gap between its pieces that a notice could wait for.
        let must_wait = self.is_piece_in_play() && self.top_game().is_none_or(LiveGame::has_stakes);
        self.notices.set_visible(!must_wait, self.context.now);
    }

    /// Blocks until the work on the files is done. For a host whose time is not real time.
    pub fn finish_file_work(&mut self) {
        while self.persistence.is_busy() {
            self.receive(Duration::MAX);
            self.advance(self.context.now);
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let context = &self.context;
        let screen = frame.area();
        context.hotspots.clear();
        frame.buffer_mut().set_style(screen, context.look.text);
        if screen.width < page::MIN_SIZE.width || screen.height < page::MIN_SIZE.height {
            let needed =
                self.screens.iter().rev().find_map(|screen| screen.needs(context).min_size);
            page::draw_too_small(frame, needed.unwrap_or(page::MIN_SIZE), &context.look);
        } else {
            let first = self.screens.iter().rposition(|screen| !screen.needs(context).backdrop);
            for screen in &self.screens[first.unwrap_or(0)..] {
                screen.draw(frame, context);
            }
            self.notices.draw(frame, context);
            if let Some(wait) = self.shown_wait() {
                dialog::draw_wait(frame, wait.label, wait.progress.done_and_total(), context);
            }
        }
        if context.look.is_ascii {
            ascii::reduce(frame.buffer_mut());
        }
    }

    /// Saves the game in progress and all else. Returns what the player has yet to read.
    pub fn shut_down(&mut self) -> Vec<String> {
        self.close_screens_above(0);
        self.disconnect_if_left();
        let can_resume = self.persistence.shut_down(&mut self.context);
        self.notices.add(self.persistence.take_problems());
        let saved = "your game is saved; choose Resume in the menu to go on";
        self.notices.take_for_the_shell().chain(can_resume.then(|| saved.into())).collect()
    }

    /// Closes all but the lowest `kept`. Each may still have something saved.
    fn close_screens_above(&mut self, kept: usize) {
        while self.screens.len() > kept
            && let Some(mut screen) = self.screens.pop()
        {
            let request = screen.answer(Answer::Exit, &self.context);
            self.carry_out(request);
        }
    }

    /// Every live game: those of the screens, and an online match.
    fn games(&self) -> impl Iterator<Item = &LiveGame> {
        self.screens.iter().filter_map(|screen| screen.live()).chain(self.context.shared_game())
    }

    fn shown_wait(&self) -> Option<&Wait> {
        self.persistence.wait().filter(|wait| self.context.now >= wait.since + UNNOTICED_WAIT)
    }

    fn top_screen_fits(&self) -> bool {
        let screen = self.context.screen;
        self.needs()
            .min_size
            .is_none_or(|size| size.width <= screen.width && size.height <= screen.height)
    }

    /// During a countdown there is still time to read a notice.
    fn is_piece_in_play(&self) -> bool {
        let phase = self.top_game().map(LiveGame::phase);
        self.needs().piece_keys && !matches!(phase, Some(Phase::Countdown { .. }))
    }

    /// Takes in the file work that is done, or is within `patience`.
    fn receive(&mut self, mut patience: Duration) {
        while let Some(follow_up) =
            self.persistence.receive(std::mem::take(&mut patience), &mut self.context)
        {
            self.follow_up(follow_up);
        }
        if self.shown_wait().is_some() {
            self.typed_ahead.clear();
        } else if self.persistence.wait().is_none() {
            for input in std::mem::take(&mut self.typed_ahead) {
                self.send(input);
            }
        }
    }

    fn play_frames(&mut self) {
        let now = self.context.now;
        let top = self.screens.len().saturating_sub(1);
        for (index, screen) in self.screens.iter_mut().enumerate() {
            // A game on the menu is only there to be looked at.
            let is_watched = index == top && !(index == 0 && self.starts_at_menu);
            while screen.live_mut().is_some_and(|live| live.advance(now)) {
                if let Some(live) = screen.live() {
                    self.cues.follow_frame(live, is_watched, &self.context);
                }
                if let Some(request) = screen.after_frame() {
                    self.cues.follow_request(&request, &self.context);
                    self.persistence.carry_out(request, &mut self.context);
                }
            }
        }
    }

    fn interrupt(&mut self, interruption: Interruption) {
        let now = self.context.now;
        let games = self.screens.iter_mut().filter_map(|screen| screen.live_mut());
        for live in games.chain(self.context.shared_game_mut()) {
            live.interrupt(interruption, now);
        }
    }

    /// A screen that a game opens by itself is guarded against the keys that were meant for the game.
    fn tick_top_screen(&mut self) {
        let Some(screen) = self.screens.last_mut() else { return };
        let request = screen.tick(&self.context);
        if request.leaves_screen() {
            self.guard_keys();
        }
        self.carry_out(request);
    }
}
