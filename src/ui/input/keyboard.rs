//! Making sense of key events: which key it is, and whether it was tapped, is held or repeats.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};

use super::terminal_event::{AlternateKeys, ReleaseSource};
use crate::live::{KeyStroke, Motion};
use crate::store::{Key, KeyReleases};

/// No finger keeps up this pace.
const TOO_QUICK_FOR_A_FINGER: Duration = Duration::from_millis(70);
/// A finger can keep up with the slowest desktops, whose repeats are known by the wait before them.
pub const SLOWEST_REPEAT: Duration = Duration::from_millis(95);
const SHORTEST_WAIT_FOR_REPEAT: Duration = Duration::from_millis(200);
/// Once a key repeats, a slow line may stretch a gap this far.
const SLOWEST_LATE_REPEAT: Duration = Duration::from_millis(150);
const LONGEST_WAIT_FOR_REPEAT: Duration = Duration::from_millis(1200);
/// Presses this close together were sent as one batch.
const SAME_BATCH: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyInput {
    /// The key as the bindings name it.
    pub key: Key,
    /// The key as menus name it, whatever the layout and the bindings.
    pub menu_key: Key,
    /// What it types, with Shift and Caps Lock applied.
    pub text: Option<char>,
    pub motion: Motion,
    /// Whether the desktop sent it for a key that is being held.
    pub is_repeat: bool,
    /// Whether it may be the first repeat of a held key, which only the next one would show.
    pub may_be_repeat: bool,
    /// When the key went down.
    pub since: Instant,
}

impl KeyInput {
    /// The tap that a click stands for. It types nothing.
    pub fn clicked(key: Key, at: Instant) -> Self {
        Self {
            key,
            menu_key: key,
            text: None,
            motion: Motion::Tap,
            is_repeat: false,
            may_be_repeat: false,
            since: at,
        }
    }

    pub fn stroke(&self) -> KeyStroke {
        KeyStroke {
            key: self.key,
            motion: self.motion,
            is_repeat: self.is_repeat,
            since: self.since,
        }
    }

    /// Whether a finger has just come down on the key.
    pub fn is_fresh(&self) -> bool {
        self.motion != Motion::Up && !self.is_repeat
    }

    /// The key that this one stands for in a menu: an arrow for each of `hjkl`, and so on.
    pub fn menu_code(&self) -> KeyCode {
        match self.menu_key.code() {
            KeyCode::Char('h') => KeyCode::Left,
            KeyCode::Char('j') => KeyCode::Down,
            KeyCode::Char('k') => KeyCode::Up,
            KeyCode::Char('l') => KeyCode::Right,
            KeyCode::Char('q') => KeyCode::Esc,
            KeyCode::Backspace => KeyCode::Delete,
            code => code,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    /// Whether a release has come in the kitty protocol.
    has_seen_release: bool,
    /// Where releases have come from otherwise.
    release_source: Option<ReleaseSource>,
    /// The keys that are down: as the terminal names them, and as they were understood.
    down: Vec<(Key, KeyInput)>,
    run: Option<Run>,
}

/// Presses of one key with no other in between.
#[derive(Clone, Copy, Debug)]
struct Run {
    key: Key,
    latest: Instant,
    /// The next press is a repeat if it comes within this time.
    repeats_within: Option<Duration>,
}

impl Keyboard {
    /// Some terminals agree to report releases and send none, so only a release is proof.
    pub fn has_releases(&self, setting: KeyReleases) -> bool {
        match setting {
            KeyReleases::Auto => self.has_seen_release || self.release_source.is_some(),
            KeyReleases::On => true,
            KeyReleases::Off => false,
        }
    }

    /// For when keys repeat in play and the desktop no longer sees them down.
    pub fn doubt_desktop(&mut self) {
        self.release_source.take_if(|source| *source == ReleaseSource::Desktop);
    }

    /// For when releases may be missed. A key that is still held comes back with its next repeat.
    pub fn forget_held_keys(&mut self) {
        self.down.clear();
    }

    /// The held keys, as if they had just come down by repeating.
    pub fn held_keys(&self) -> Vec<KeyInput> {
        self.down
            .iter()
            .map(|&(_, input)| KeyInput { text: None, is_repeat: true, ..input })
            .collect()
    }

    pub fn read(
        &mut self,
        event: KeyEvent,
        alternates: AlternateKeys,
        source: Option<ReleaseSource>,
        at: Instant,
        setting: KeyReleases,
        is_bound: impl Fn(Key) -> bool,
    ) -> Option<KeyInput> {
        let physical = Key::new(event.code)?;
        let held = self.down.iter().position(|down| down.0 == physical);
        if event.kind == KeyEventKind::Release {
            if source.is_none() {
                self.has_seen_release = true;
                self.run = None;
            }
            let pressed = self.down.remove(held?).1;
            return Some(KeyInput { text: None, motion: Motion::Up, is_repeat: false, ..pressed });
        }

        let text = typed(event, alternates);
        let names = names(physical, text, alternates.base);
        let menu_key = names.clone().find(|&key| is_on_us_keyboard(key));
        let menu_key = menu_key.or(names.clone().next()).unwrap_or(physical);
        let key = names.clone().find(|&key| is_bound(key)).unwrap_or(menu_key);
        self.release_source = source.or(self.release_source);
        if source == Some(ReleaseSource::KeyRecords) {
            // These mark their repeats, so there is nothing to guess from the pace.
            self.run = None;
        }
        let will_be_released = match setting {
            KeyReleases::Off => false,
            _ if source.is_some() || self.has_seen_release => true,
            _ if self.release_source.is_some() => held.is_some(),
            _ => setting == KeyReleases::On,
        };
        // WezTerm repeats with plain presses, as terminals without releases do.
        let is_repeat = self.is_repeat(physical, at)
            || event.kind == KeyEventKind::Repeat
            || (held.is_some() && (self.has_seen_release || self.release_source.is_some()));
        let motion = match held {
            _ if !will_be_released => Motion::Tap,
            Some(_) => Motion::StillDown,
            None => Motion::Down,
        };
        // The desktop is asked only in play, so it cannot tell a press from a repeat as play begins.
        let may_be_repeat = (motion == Motion::Tap || source == Some(ReleaseSource::Desktop))
            && !is_repeat
            && self.run.is_some_and(|run| run.repeats_within == Some(SLOWEST_REPEAT));
        let input = KeyInput { key, menu_key, text, motion, is_repeat, may_be_repeat, since: at };
        if motion == Motion::Down {
            self.down.push((physical, input));
        }
        Some(input)
    }

    /// A held key sends a press, waits, and then sends presses quickly. The first of those cannot be
    /// told from a second tap without delaying it, so it counts as one.
    fn is_repeat(&mut self, key: Key, at: Instant) -> bool {
        let earlier =
            self.run.filter(|run| run.key == key && at - run.latest <= LONGEST_WAIT_FOR_REPEAT);
        let gap = earlier.map(|run| at - run.latest);
        let limit = earlier.and_then(|run| run.repeats_within);
        let is_repeating = gap.zip(limit).is_some_and(|(gap, limit)| gap <= limit);
        let repeats_within = match gap {
            _ if is_repeating => Some(SLOWEST_LATE_REPEAT),
            Some(gap) if gap >= SHORTEST_WAIT_FOR_REPEAT => Some(SLOWEST_REPEAT),
            Some(gap) if gap > SAME_BATCH => Some(TOO_QUICK_FOR_A_FINGER),
            _ => None,
        };
        self.run = Some(Run { key, latest: at, repeats_within });
        is_repeating
    }
}

fn is_on_us_keyboard(key: Key) -> bool {
    key.code().as_char().is_none_or(|c| c.is_ascii())
}

/// What a press may stand for, the likeliest first: what it types, the key without Shift, and the
/// key at that place on a US keyboard. A Latin letter is only ever itself.
fn names(own: Key, text: Option<char>, base: Option<char>) -> impl Iterator<Item = Key> + Clone {
    let label = own.code().as_char();
    let base = base.filter(|_| !label.is_some_and(|c| c.is_ascii_alphabetic()));
    // Greek and Hebrew have punctuation on these keys, and no other way to the letters.
    let is_only_way = matches!(label.zip(base), Some((';' | '/', 'q') | ('\'', 'w')));
    let key = |c: Option<char>| Key::new(KeyCode::Char(c?));
    [key(base.filter(|_| is_only_way)), key(text), Some(own), key(base)].into_iter().flatten()
}

/// While it reports releases, a terminal names the key and leaves Shift and Caps Lock to us.
fn typed(event: KeyEvent, alternates: AlternateKeys) -> Option<char> {
    let is_shifted = event.modifiers.contains(KeyModifiers::SHIFT);
    let is_locked = event.state.contains(KeyEventState::CAPS_LOCK);
    match (event.code.as_char()?, alternates.shifted) {
        // Windows sends AltGr as Ctrl and Alt together.
        _ if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => None,
        (_, Some(shifted)) if is_shifted && !(is_locked && shifted.is_alphabetic()) => {
            Some(shifted)
        }
        // A terminal that names no shifted key is taken to have a US layout.
        ('/', None) if is_shifted => Some('?'),
        (c, _) if is_shifted != is_locked => c.to_uppercase().next(),
        (c, _) => Some(c),
    }
}
