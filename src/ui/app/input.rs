//! Where an event goes: to the app itself, to a notice or a wait, or to the screen on top.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::{App, HostRequest};
use crate::live::{Interruption, LiveGame};
use crate::store::{Action, Key, KeyReleases};
use crate::ui::connection::Connection;
use crate::ui::input::{
    Chord, Hotspot, KeyInput, MAX_REPEAT_GAP, Motion, TerminalEvent, UserInput,
};
use crate::ui::nav::destination::{Destination, HelpTopic};
use crate::ui::nav::request::Request;
use crate::ui::play::keys::{self, Offer};
use crate::ui::widgets::hints::HELP_KEY;

/// After a game has stopped, keys count once those that move the piece have been still for this long.
const QUIET: Duration = Duration::from_millis(400);
/// Long enough for someone whose eyes are on the piece.
const TIME_TO_READ_ADVICE: Duration = Duration::from_secs(6);
const MAX_TYPED_AHEAD: usize = 64;

/// Keeps the keys that were meant for a game away from the screen that has taken its place.
pub(super) struct KeyGuard {
    piece_keys: Vec<Key>,
    until: Instant,
    /// A key from before this cannot have been meant for the new screen.
    since: Instant,
    /// At the end of a game every key is held back, so that the result is seen.
    stops_every_key: bool,
}

impl KeyGuard {
    fn stops(&mut self, input: &KeyInput, at: Instant) -> bool {
        if at >= self.until || input.motion == Motion::Up {
            return false;
        }
        let is_piece_key = self.piece_keys.contains(&input.key);
        if is_piece_key {
            self.until = self.until.max(at + QUIET);
        }
        is_piece_key || self.stops_every_key || at < self.since
    }
}

impl App {
    /// Takes an event that says nothing of the keyboard's layout.
    pub fn handle(&mut self, event: Event, at: Instant) {
        self.handle_reported(event.into(), at);
    }

    /// Takes an event that came in at `at`. The frames before it are played first.
    pub fn handle_reported(&mut self, received: TerminalEvent, at: Instant) {
        self.advance(at);
        let chord = received.chord().filter(|_| !self.is_playing_with_ctrl());
        match received.event {
            _ if self.is_done() => {}
            Event::Key(_) => match chord {
                Some(chord) => self.chord(chord),
                None => self.key(&received, at),
            },
            Event::Mouse(mouse) => self.mouse(mouse, at),
            Event::Paste(text) => self.send(UserInput::Paste(text)),
            Event::Resize(width, height) => self.context.screen = Rect::new(0, 0, width, height),
            Event::FocusLost => {
                self.keyboard.forget_held_keys();
                self.interrupt(Interruption::FocusLost);
                self.advance(at);
            }
            Event::FocusGained => {}
        }
    }

    /// Whether keys are moving a piece or charging for one, and the player allows them to be held.
    pub fn wants_held_keys(&self) -> bool {
        let is_played = |live: &LiveGame| live.people() > 0 && !live.is_over();
        let needs = self.needs();
        self.context.settings.key_releases != KeyReleases::Off
            && self.top_game().is_some_and(is_played)
            && needs.piece_keys
            && !needs.text
    }

    /// The desktop is asked only in play, and the hints and the settings must be right before that.
    pub fn expect_desktop_releases(&mut self) {
        if self.context.settings.key_releases == KeyReleases::Auto {
            self.keyboard.trust_desktop();
            self.advance(self.context.now);
        }
    }

    /// For when the game on top is about to give way to another screen.
    pub(super) fn guard_keys(&mut self) {
        if let Some(guard) = self.guard_against_piece_keys() {
            self.key_guard = Some(guard);
        }
    }

    /// `None` if no key moves a piece just now.
    pub(super) fn guard_against_piece_keys(&self) -> Option<KeyGuard> {
        let piece_keys = self.piece_keys();
        let since = self.context.now;
        let stops_every_key = self.top_game().is_some_and(LiveGame::is_over);
        let guard = KeyGuard { piece_keys, since, until: since + QUIET, stops_every_key };
        Some(guard).filter(|guard| !guard.piece_keys.is_empty())
    }

    /// Gives `input` to the piece, to the help or to the screen on top.
    pub(super) fn send(&mut self, input: UserInput) {
        if self.persistence.wait().is_some() {
            return self.send_during_wait(input);
        }
        let needed_text = self.needs().text;
        let taken = match &input {
            UserInput::Key(key) => self.offer_to_piece(key).or_else(|| self.offer_to_help(key)),
            _ => None,
        };
        let Some(screen) = self.screens.last_mut() else { return };
        let request = taken.unwrap_or_else(|| screen.handle(&input, &self.context));
        // When one of two people pauses, the other is still playing.
        if request.leaves_screen() && screen.live().is_some_and(|live| live.people() > 1) {
            self.guard_keys();
        }
        self.carry_out(request);
        // While text is typed, the terminal sends no releases.
        if needed_text || self.needs().text {
            self.keyboard.forget_held_keys();
        }
    }

    /// Returns what follows, if the game on top takes the key.
    fn offer_to_piece(&mut self, key: &KeyInput) -> Option<Request> {
        // A key that went down on the piece must come up there, whatever has happened since.
        let is_for_piece = self.needs().piece_keys || key.motion == Motion::Up;
        let screen = self.screens.last_mut().filter(|_| is_for_piece)?;
        // The match cannot be changed while it is part of the context that is read.
        let mut connection = self.context.connection.take();
        let live = screen.live_mut().or(connection.as_mut().and_then(Connection::live_mut));
        let offer = live.map(|live| keys::offer(live, key, &self.keyboard, &self.context));
        self.context.connection = connection;
        match offer? {
            Offer::Taken => Some(Request::Nothing),
            Offer::Lacking(word) => Some(Request::Say(word)),
            Offer::Declined => None,
        }
    }

    /// Returns the request for the help, if the key asks for it and the screen has no other use for it.
    fn offer_to_help(&self, key: &KeyInput) -> Option<Request> {
        let needs = self.needs();
        if !key.is_fresh() || key.menu_key.code() != HELP_KEY || needs.text || needs.any_key {
            return None;
        }
        let hints = self.screens.last()?.hints(&self.context);
        if hints.is_empty() || hints.iter().any(|hint| hint.has_key(HELP_KEY)) {
            return None;
        }
        Some(Request::open(Destination::Help(HelpTopic::of_page(hints))))
    }

    fn send_during_wait(&mut self, input: UserInput) {
        let is_esc = matches!(&input, UserInput::Key(key) if key.is_fresh() && key.menu_code() == KeyCode::Esc);
        if self.shown_wait().is_some() {
            if is_esc {
                self.persistence.stop_waiting();
            }
        } else if self.typed_ahead.len() < MAX_TYPED_AHEAD {
            self.typed_ahead.push(input);
        }
    }

    /// The right button goes back, unless the screen follows the pointer.
    fn mouse(&mut self, mouse: MouseEvent, at: Instant) {
        let follows_pointer = self.needs().pointer;
        let hotspot = match mouse.kind {
            MouseEventKind::ScrollUp => return self.send(UserInput::Scroll(-1)),
            MouseEventKind::ScrollDown => return self.send(UserInput::Scroll(1)),
            MouseEventKind::Down(MouseButton::Left) => {
                self.context.hotspots.at(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::Down(MouseButton::Right) if !follows_pointer => {
                Some(Hotspot::Key(KeyCode::Esc))
            }
            _ => None,
        };
        match hotspot {
            Some(Hotspot::Key(code)) => {
                if let Some(key) = Key::new(code) {
                    // Nobody clicks by mistake for a key that was meant for the piece.
                    self.key_guard = None;
                    self.plain_key(KeyInput::clicked(key, at), at);
                }
            }
            Some(Hotspot::Cover) => {}
            Some(hotspot) => self.send(UserInput::Click(hotspot)),
            None if follows_pointer => self.send(UserInput::Mouse(mouse)),
            None => {}
        }
    }

    fn chord(&mut self, chord: Chord) {
        match chord {
            Chord::Quit => self.is_quitting = true,
            // The server would drop a process that is suspended.
            Chord::Suspend if self.is_connected() => {
                self.context.show_toast("Leave the server before you suspend the game")
            }
            Chord::Suspend => self.host_requests.push(HostRequest::Suspend),
            Chord::Redraw => self.host_requests.push(HostRequest::Redraw),
            Chord::Save => {
                self.notices.clear();
                self.persistence.save_all(&mut self.context);
            }
        }
    }

    fn key(&mut self, reported: &TerminalEvent, at: Instant) {
        let settings = &self.context.settings;
        let in_play = self.piece_keys();
        let is_bound = |key| in_play.contains(&key) || settings.keys.action(key).is_some();
        let Some(input) = self.keyboard.read(reported, at, settings.key_releases, is_bound) else {
            return;
        };
        let moves_piece = in_play.contains(&input.key);
        // A repeat that the terminal has marked as one will be followed by a release.
        let is_unmarked_repeat = input.is_repeat && reported.event.is_key_press();
        if is_unmarked_repeat && input.motion == Motion::Tap && moves_piece {
            self.explain_taps(input.key);
        }
        let is_its_repeat = |doubtful: &KeyInput| input.is_repeat && input.key == doubtful.key;
        if let Some(tap) = self.doubtful_press.take().filter(|press| !is_its_repeat(press)) {
            self.plain_key(tap, tap.since);
        }
        if input.may_be_repeat && !moves_piece && self.acts_once(&input) {
            self.doubtful_press = Some(input);
        } else {
            self.plain_key(input, at);
        }
    }

    /// The first time that a key is held where it can only tap, says what to do instead.
    fn explain_taps(&mut self, key: Key) {
        self.keyboard.doubt_desktop();
        if !std::mem::replace(&mut self.has_explained_taps, true)
            && let Some(live) = self.top_game()
        {
            let advice = keys::advice_on_taps(live, key, &self.context);
            self.context.show_toast_for(advice, TIME_TO_READ_ADVICE);
        }
    }

    pub(super) fn top_game(&self) -> Option<&LiveGame> {
        self.screens.last()?.live().or(self.context.shared_game())
    }

    /// The keys that move a piece just now.
    pub(super) fn piece_keys(&self) -> Vec<Key> {
        let live = self.top_game().filter(|_| self.needs().piece_keys);
        live.map(|live| keys::piece_keys(live, &self.context.settings)).unwrap_or_default()
    }

    /// Whether the key leaves, confirms or destroys something, so that holding it must not press it twice.
    fn acts_once(&self, input: &KeyInput) -> bool {
        use Action::{Help, Mute, Pause, Quit, Retry};
        let is_in_menu = matches!(
            input.menu_code(),
            KeyCode::Enter | KeyCode::Esc | KeyCode::Delete | KeyCode::Char('d')
        );
        let action = self.context.settings.keys.action(input.key);
        !self.needs().text
            && (is_in_menu || matches!(action, Some(Pause | Retry | Quit | Help | Mute)))
    }

    /// When a doubtful press will have proved to be a tap.
    pub(super) fn doubt_ends(&self) -> Option<Instant> {
        self.doubtful_press.map(|press| press.since + MAX_REPEAT_GAP)
    }

    pub(super) fn take_proven_tap(&mut self) {
        let is_proven = self.doubt_ends().is_some_and(|end| self.context.now >= end);
        if let Some(tap) = self.doubtful_press.take_if(|_| is_proven) {
            self.plain_key(tap, tap.since);
        }
    }

    fn plain_key(&mut self, input: KeyInput, at: Instant) {
        if input.is_fresh() && self.is_mute_key(&input) {
            return self.switch_sound();
        }
        if self.key_guard.as_mut().is_some_and(|guard| guard.stops(&input, at)) {
            return;
        }
        if input.is_fresh() {
            self.key_guard = None;
            if self.notices.is_visible() && input.key.code() == KeyCode::Esc {
                return self.notices.clear();
            }
            // Other keys go on to the screen, so that a notice never stands in the way of a game.
            self.notices.clear_if_read(at);
        }
        self.send(UserInput::Key(input));
    }

    /// A player who holds Ctrl as a game key must not set off a chord by playing.
    fn is_playing_with_ctrl(&self) -> bool {
        let modifiers = self.keyboard.held_keys().into_iter().map(|held| held.key);
        let mut modifiers = modifiers.filter(|key| matches!(key.code(), KeyCode::Modifier(_)));
        self.is_piece_in_play() && modifiers.any(|key| self.piece_keys().contains(&key))
    }
}
