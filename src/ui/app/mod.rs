//! The stack of screens. Events and time go in at the top, and a picture comes out.
//!
//! `input` decides where each event goes, and `requests` carries out what the screens ask for.

mod cues;
mod input;
mod moves_ahead;
mod notices;
mod requests;
mod sound;
mod thinking;

use std::time::{Duration, Instant};

use anyhow::Result;

use self::cues::Cues;
use self::input::KeyGuard;
use self::notices::Notices;
use self::thinking::Lease;
use super::canvas::{Area, Canvas};
use super::context::Context;
use super::keyboard::{KeyInput, Keyboard};
use super::nav::destination::Destination;
use super::nav::router;
use super::nav::screen::{Needs, Screen, UserInput};
use super::persistence::{Persistence, Wait};
use super::widgets::notice::Toast;
use super::widgets::{page, progress};
use super::{Capabilities, Host, Picture, ascii, job};
use crate::live::Interruption;
use crate::replay::Replay;
use crate::store::{EffectsLevel, Store};

/// Waking this much later than asked means that the process or the terminal stood still.
const STALL: Duration = Duration::from_millis(250);
/// A wait that is over sooner than this is never shown.
const UNNOTICED_WAIT: Duration = Duration::from_millis(150);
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
}

pub struct App {
    host: Host,
    screens: Vec<Box<dyn Screen>>,
    starts_at_menu: bool,
    context: Context,
    persistence: Persistence,
    keyboard: Keyboard,
    key_guard: Option<KeyGuard>,
    /// A press that is held back until it is known not to be the first repeat of a held key.
    doubtful_press: Option<KeyInput>,
    /// What came during a wait that is too short to be shown.
    typed_ahead: Vec<UserInput>,
    notices: Notices,
    toast: Toast,
    cues: Cues,
    host_requests: Vec<HostRequest>,
    leases: Vec<Lease>,
    is_quitting: bool,
}

impl App {
    /// An app with no network.
    pub fn new(
        store: Store,
        capabilities: Capabilities,
        first: Destination,
        size: (u16, u16),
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
        size: (u16, u16),
        now: Instant,
    ) -> Result<Self> {
        let (persistence, mut context) = Persistence::start(store, capabilities, now);
        context.screen = Area::from(size);
        (context.whereabouts, context.can_export) = (host.whereabouts(), host.exports);
        let mut app = Self {
            host,
            screens: Vec::new(),
            starts_at_menu: !matches!(first, Destination::Viewer(_)),
            context,
            persistence,
            keyboard: Keyboard::default(),
            key_guard: None,
            doubtful_press: None,
            typed_ahead: Vec::new(),
            notices: Notices::default(),
            toast: Toast::default(),
            cues: Cues::default(),
            host_requests: Vec::new(),
            leases: Vec::new(),
            is_quitting: false,
        };
        // The first picture is worth a short wait for the scores.
        app.receive(UNNOTICED_WAIT);
        if let Destination::Play(game) = &first {
            app.context.last_mode = Some(game.mode.clone());
        }
        let below = matches!(first, Destination::Play(_) | Destination::Online(_))
            .then_some(Destination::Menu);
        for destination in below.into_iter().chain([first]) {
            app.lease_for(&destination).map_err(anyhow::Error::msg)?;
            let request = router::open(destination, &app.host, &mut app.persistence, &app.context)?;
            app.carry_out(request);
        }
        app.advance(now);
        Ok(app)
    }

    pub fn is_done(&self) -> bool {
        self.is_quitting || (self.screens.is_empty() && self.persistence.wait().is_none())
    }

    pub fn needs(&self) -> Needs {
        self.screens.last().map(|screen| screen.needs()).unwrap_or_default()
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

    /// Keeps the effects at or below `most`, whatever the settings say.
    pub fn limit_effects(&mut self, most: EffectsLevel) {
        self.context.look.effects = self.context.settings.effects.min(most);
    }

    /// When the picture will next change if nothing comes in.
    pub fn wake_at(&self) -> Option<Instant> {
        let now = self.context.now;
        let games = self
            .screens
            .iter()
            .filter_map(|screen| screen.live()?.wake_at(now, self.context.look.effects));
        let screen = self.screens.last().and_then(|screen| screen.wake_at(&self.context));
        let is_eager = self.persistence.wait().is_some() && self.shown_wait().is_none();
        let poll = if is_eager { POLL_EAGERLY } else { job::POLL_EVERY };
        let files = self.persistence.is_busy().then(|| now + poll);
        games
            .chain(screen)
            .chain(files)
            .chain(self.doubt_ends())
            .chain(self.next_lease_ends())
            .chain(self.toast.wake_at(now))
            .min()
    }

    /// Call on waking, before the events that have come in: time that was not seen is not played.
    pub fn wake(&mut self, now: Instant) {
        // The first test is the quicker by far, and in play it is the only one.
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
        self.read_messages();
        self.play_frames();
        self.take_proven_tap();
        if self.persistence.wait().is_none() {
            self.tick_top_screen();
        }
        let games = self.screens.iter().filter_map(|screen| screen.live());
        self.cues.follow_countdown(games.rev().find(|live| live.people() > 0), &self.context);
        self.notices.add(self.persistence.take_problems());
        self.notices.set_visible(!self.needs().clear_view, self.context.now);
    }

    /// Blocks until the work on the files is done. For a host whose time is not real time.
    pub fn finish_file_work(&mut self) {
        while self.persistence.is_busy() {
            self.receive(Duration::MAX);
            self.advance(self.context.now);
        }
    }

    pub fn draw(&self, picture: &mut Picture) {
        let mut canvas = Canvas::new(picture, &self.context.look);
        if canvas.area().width < page::SMALLEST.0 || canvas.area().height < page::SMALLEST.1 {
            let needs = self.screens.iter().rev().find_map(|screen| screen.smallest_size());
            page::too_small(&mut canvas, needs.unwrap_or(page::SMALLEST));
        } else {
            let first = self.screens.iter().rposition(|screen| !screen.needs().backdrop);
            let shown = &self.screens[first.unwrap_or(0)..];
            shown.iter().for_each(|screen| screen.draw(&mut canvas, &self.context));
            self.notices.draw(&mut canvas);
            let bottom_row = canvas.area().cut_bottom(1);
            self.toast.draw(&mut canvas, bottom_row, self.context.now);
            if let Some(wait) = self.shown_wait() {
                progress::dialog(&mut canvas, wait.label, wait.progress.done_and_total());
            }
        }
        if self.context.look.is_ascii {
            ascii::reduce(picture);
        }
    }

    /// Saves the game in progress and all else. Returns what the player has yet to read.
    pub fn shut_down(&mut self) -> Vec<String> {
        let in_progress =
            self.screens.iter_mut().rev().find_map(|screen| screen.game_in_progress());
        self.screens.clear();
        let can_resume = self.persistence.shut_down(in_progress, &mut self.context);
        self.notices.add(self.persistence.take_problems());
        let saved = "your game is saved; choose Resume in the menu to go on";
        self.notices.take_for_the_shell().chain(can_resume.then(|| saved.into())).collect()
    }

    fn shown_wait(&self) -> Option<&Wait> {
        self.persistence.wait().filter(|wait| self.context.now >= wait.since + UNNOTICED_WAIT)
    }

    fn top_screen_fits(&self) -> bool {
        let screen = self.context.screen;
        let needed = self.screens.last().and_then(|screen| screen.smallest_size());
        needed.is_none_or(|(width, height)| width <= screen.width && height <= screen.height)
    }

    /// Takes in the file work that is done, or is within `patience`.
    fn receive(&mut self, mut patience: Duration) {
        while let Some(request) =
            self.persistence.receive(std::mem::take(&mut patience), &mut self.context)
        {
            self.carry_out(request);
        }
        if self.shown_wait().is_some() {
            self.typed_ahead.clear();
        } else if self.persistence.wait().is_none() {
            std::mem::take(&mut self.typed_ahead).into_iter().for_each(|input| self.send(input));
        }
    }

    fn read_messages(&mut self) {
        for screen in &mut self.screens {
            for request in screen.read_messages(&self.context) {
                self.persistence.carry_out(request, &mut self.context);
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
        games.for_each(|live| live.interrupt(interruption, now));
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
