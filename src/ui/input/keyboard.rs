//! Making sense of key events: which key it is, and whether it was tapped, is held or repeats.

use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};

use super::auto_repeat::{AutoRepeat, Pace};
use super::key_input::{KeyInput, Motion};
use super::terminal_event::{AlternateKeys, ReleaseSource, TerminalEvent};
use crate::store::{Key, KeyReleases};

/// The player's keyboard. It is the only part of the app that knows which keys are held: a game
/// knows only its buttons.
#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    /// Whether a release has come in the kitty protocol.
    has_seen_release: bool,
    /// Where releases have come from otherwise.
    release_source: Option<ReleaseSource>,
    /// The keys that are down: as the terminal names them, and as they were understood.
    down: Vec<(Key, KeyInput)>,
    auto_repeat: AutoRepeat,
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

    pub fn trust_desktop(&mut self) {
        self.release_source.get_or_insert(ReleaseSource::Desktop);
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

    /// `None` for an event that is no key, and for the release of a key that is not held.
    pub fn read(
        &mut self,
        reported: &TerminalEvent,
        at: Instant,
        setting: KeyReleases,
        is_bound: impl Fn(Key) -> bool,
    ) -> Option<KeyInput> {
        let event = reported.event.as_key_event()?;
        let source = reported.release_source;
        let physical = Key::new(event.code)?;
        if event.is_release() {
            return self.release(physical, source);
        }

        let text = typed(event, reported.alternates);
        let names = names(physical, text, reported.alternates.base);
        let menu_key = names.clone().find(|&key| is_on_us_keyboard(key));
        let menu_key = menu_key.or(names.clone().next()).unwrap_or(physical);
        let key = names.clone().find(|&key| is_bound(key)).unwrap_or(menu_key);

        self.release_source = source.or(self.release_source);
        if source == Some(ReleaseSource::KeyRecords) {
            // These mark their repeats, so there is nothing to guess from the pace.
            self.auto_repeat.forget();
        }
        let pace = self.auto_repeat.judge(physical, at);
        let is_held = self.down.iter().any(|&(down, _)| down == physical);
        let motion = match (self.will_be_released(is_held, source, setting), is_held) {
            (false, _) => Motion::Tap,
            (true, false) => Motion::Down,
            (true, true) => Motion::StillDown,
        };
        // WezTerm repeats with plain presses, as terminals without releases do.
        let is_repeat = pace == Pace::Repeat
            || event.kind == KeyEventKind::Repeat
            || (is_held && self.has_releases(KeyReleases::Auto));
        // The desktop is asked only in play, so it cannot tell a press from a repeat as play begins.
        let is_unproven = motion == Motion::Tap || source == Some(ReleaseSource::Desktop);
        let may_be_repeat = pace == Pace::Doubtful && is_unproven && !is_repeat;

        let input = KeyInput { key, menu_key, text, motion, is_repeat, may_be_repeat, since: at };
        if motion == Motion::Down {
            self.down.push((physical, input));
        }
        Some(input)
    }

    fn release(&mut self, physical: Key, source: Option<ReleaseSource>) -> Option<KeyInput> {
        if source.is_none() {
            self.has_seen_release = true;
            self.auto_repeat.forget();
        }
        let index = self.down.iter().position(|&(down, _)| down == physical)?;
        let (_, pressed) = self.down.remove(index);
        Some(KeyInput { text: None, motion: Motion::Up, is_repeat: false, ..pressed })
    }

    fn will_be_released(
        &self,
        is_held: bool,
        source: Option<ReleaseSource>,
        setting: KeyReleases,
    ) -> bool {
        if setting == KeyReleases::Off {
            false
        } else if source.is_some() || self.has_seen_release {
            true
        } else if self.release_source.is_some() {
            // The source decides for each press, and has not vouched for this one.
            is_held
        } else {
            setting == KeyReleases::On
        }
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
