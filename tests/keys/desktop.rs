//! Held keys from a desktop that the test plays itself, on a clock of the test's own.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use wallkick::internal::keys::{Desktop, Place, ReleaseWatcher, TerminalEvent};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// The characters of each key, with and without Shift, and what a US keyboard has there.
const LAYOUT: [(&str, char); 3] = [("aA", 'a'), ("bB", 'b'), ("яЯ", 'z')];

#[derive(Default)]
struct State {
    /// By their US characters.
    down: String,
    is_frozen: bool,
    is_dead: bool,
    connections: usize,
    /// The keys that have been asked about, by their US characters.
    asked: String,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    thawed: Condvar,
}

/// One connection to the desktop.
struct Connection(Arc<Shared>);

impl Desktop for Connection {
    fn name(&self) -> String {
        "the test's desktop".into()
    }

    fn places_of(&mut self, code: KeyCode) -> Result<Vec<Place>> {
        let keys =
            LAYOUT.iter().filter(|(typed, _)| code.as_char().is_some_and(|c| typed.contains(c)));
        Ok(keys.map(|&(_, base)| Place { keycode: base as u16, base: Some(base) }).collect())
    }

    fn down_among(&mut self, places: &[Place]) -> Result<Vec<Place>> {
        let state = self.0.state.lock().unwrap();
        let mut state = self.0.thawed.wait_while(state, |state| state.is_frozen).unwrap();
        ensure!(!state.is_dead, "the desktop has gone");
        state.asked.extend(places.iter().filter_map(|place| place.base));
        Ok(places
            .iter()
            .copied()
            .filter(|place| state.down.contains(place.base.unwrap()))
            .collect())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.state.lock().unwrap().connections -= 1;
    }
}

/// A watcher in play, and its desktop.
struct Rig {
    watcher: ReleaseWatcher,
    shared: Arc<Shared>,
    now: Instant,
}

#[track_caller]
fn wait_for<T>(mut result: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(result) = result() {
            return result;
        }
        assert!(Instant::now() < deadline, "still waiting");
        thread::sleep(Duration::from_millis(1));
    }
}

impl Rig {
    fn new() -> Self {
        let shared = Arc::new(Shared::default());
        let for_connections = Arc::clone(&shared);
        let connect = move || -> Result<Box<dyn Desktop>> {
            for_connections.state.lock().unwrap().connections += 1;
            Ok(Box::new(Connection(Arc::clone(&for_connections))))
        };
        let watcher = ReleaseWatcher::new(connect, Waker::noop().clone());
        let mut rig = Self { watcher, shared, now: Instant::now() };
        rig.watcher.set_in_play(true, rig.now);
        wait_for(|| (rig.desktop().connections == 1).then_some(()));
        rig
    }

    fn desktop(&self) -> MutexGuard<'_, State> {
        self.shared.state.lock().unwrap()
    }

    fn hold(&mut self, keys: &str) -> &mut Self {
        self.desktop().down = keys.into();
        self
    }

    fn freeze(&mut self, is_frozen: bool) -> &mut Self {
        self.desktop().is_frozen = is_frozen;
        self.shared.thawed.notify_all();
        self
    }

    fn pass(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self
    }

    fn deliver(&mut self, characters: &str) -> &mut Self {
        for c in characters.chars() {
            self.watcher.push(Event::Key(KeyCode::Char(c).into()).into(), self.now);
        }
        self
    }

    #[track_caller]
    fn next(&mut self) -> TerminalEvent {
        wait_for(|| self.watcher.next_event(self.now)).0
    }

    /// A tap is its character alone. `+` marks a held key's press, `*` a repeat and `-` a release.
    #[track_caller]
    fn gives(&mut self, expected: &str) -> &mut Self {
        for word in expected.split(' ') {
            let reported = self.next();
            let key = reported.event.as_key_event().unwrap();
            let mark = match key.kind {
                KeyEventKind::Press if reported.release_source.is_none() => "",
                KeyEventKind::Press => "+",
                KeyEventKind::Repeat => "*",
                KeyEventKind::Release => "-",
            };
            assert_eq!(format!("{mark}{}", key.code.as_char().unwrap()), word, "in {expected}");
        }
        self
    }

    #[track_caller]
    fn disconnects(&mut self) -> &mut Self {
        wait_for(|| (self.desktop().connections == 0).then_some(()));
        self
    }
}

#[test]
fn each_press_is_held_or_a_tap_and_keeps_its_place_in_the_order() {
    let mut rig = Rig::new();
    rig.hold("a").deliver("b?a").gives("b ? +a");
    rig.hold("ab").deliver("b").gives("+b");
    rig.hold("b").gives("-a").hold("").gives("-b");
    assert_eq!(rig.watcher.deadline(), None);
}

#[test]
fn repeats_keep_the_name_of_their_press_and_late_ones_are_dropped() {
    let mut rig = Rig::new();
    // The desktop's thread reads the real clock, so the key goes down in the past.
    rig.now -= Duration::from_secs(1);
    rig.hold("a").deliver("a").gives("+a");
    rig.pass(150).deliver("aA").gives("*a *a");
    rig.hold("").gives("-a").deliver("ab").gives("b");
}

#[test]
fn two_taps_with_no_release_seen_between_them_are_two_presses() {
    let mut rig = Rig::new();
    rig.hold("a").deliver("a").gives("+a").pass(20).deliver("a").gives("-a +a");
}

#[test]
fn a_key_that_repeats_into_the_game_is_pressed_once() {
    let mut rig = Rig::new();
    rig.watcher.set_in_play(false, rig.now);
    rig.hold("a").deliver("a").gives("a");
    rig.watcher.set_in_play(true, rig.now);
    rig.deliver("a").gives("+a").pass(33).deliver("a").gives("*a");
}

#[test]
fn a_key_is_named_by_its_place_in_play_and_in_the_pause_after_it() {
    let mut rig = Rig::new();
    assert_eq!(rig.hold("z").deliver("я").next().alternates.base, Some('z'));
    rig.watcher.set_in_play(false, rig.now);
    assert_eq!(rig.gives("-я").deliver("я").next().alternates.base, Some('z'));
}

#[test]
fn only_a_delivered_key_is_asked_about_and_only_in_play() {
    let mut rig = Rig::new();
    rig.hold("abz").deliver("a").gives("+a");
    rig.watcher.set_in_play(false, rig.now);
    rig.gives("-a").disconnects().deliver("bя").gives("b я");
    let asked = rig.desktop().asked.clone();
    assert!(!asked.is_empty() && asked.chars().all(|key| key == 'a'), "{asked}");
}

#[test]
fn a_terminal_that_reports_a_release_takes_over_for_good() {
    let mut rig = Rig::new();
    rig.hold("ab").deliver("ab").gives("+a +b");
    let release =
        KeyEvent::new_with_kind(KeyCode::Char('b'), KeyModifiers::NONE, KeyEventKind::Release);
    rig.watcher.push(Event::Key(release).into(), rig.now);
    rig.gives("-b").disconnects();
    rig.watcher.set_in_play(false, rig.now);
    rig.watcher.set_in_play(true, rig.now);
    rig.deliver("b").gives("b");
}

#[test]
fn a_frozen_desktop_holds_up_one_press_briefly_and_no_key_sticks() {
    let mut rig = Rig::new();
    rig.hold("ab").deliver("a").gives("+a").freeze(true).deliver("bb");
    assert_eq!(rig.watcher.next_event(rig.now), None);
    assert_eq!(rig.watcher.deadline(), Some(rig.now + Duration::from_millis(20)));
    rig.pass(20).gives("b b");
    // A sign of life from just before the freeze may still have been on its way.
    let release = wait_for(|| {
        rig.pass(200);
        rig.watcher.next_event(rig.now)
    });
    assert_eq!(release.0.event.as_key_release_event().unwrap().code, KeyCode::Char('a'));

    rig.freeze(false);
    wait_for(|| rig.deliver("b").next().release_source);
}

#[test]
fn a_desktop_that_dies_lets_go_of_its_keys() {
    let mut rig = Rig::new();
    rig.hold("ab").deliver("a").gives("+a");
    rig.desktop().is_dead = true;
    rig.gives("-a").deliver("b").gives("b");
}
