//! What a terminal reports, with what it says of the keyboard's layout.

use crossterm::event::{Event, KeyEventKind, KeyModifiers};

/// The other names of a key, where the terminal gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AlternateKeys {
    /// What it types with Shift.
    pub shifted: Option<char>,
    /// The key at its place on a US keyboard.
    pub base: Option<char>,
}

/// A source that is sure to report the release of each key whose press it reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReleaseSource {
    /// A Windows console, or a terminal in win32-input-mode.
    KeyRecords,
    /// X11 or macOS, which has seen the key down.
    Desktop,
}

/// A key, a click or the like, with what crossterm's [`Event`] has no room for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TerminalEvent {
    pub event: Event,
    pub alternates: AlternateKeys,
    /// `None` in the kitty protocol too, where only a release proves that releases come.
    pub release_source: Option<ReleaseSource>,
}

/// Ctrl and a letter, which mean the same on every screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    Quit,
    Suspend,
    Redraw,
    Save,
}

impl From<Event> for TerminalEvent {
    fn from(event: Event) -> Self {
        Self { event, alternates: AlternateKeys::default(), release_source: None }
    }
}

impl TerminalEvent {
    pub fn chord(&self) -> Option<Chord> {
        let Event::Key(key) = self.event else { return None };
        if key.kind != KeyEventKind::Press || !key.modifiers.contains(KeyModifiers::CONTROL) {
            return None;
        }
        let own = key.code.as_char()?;
        // Hebrew has an apostrophe on the key of W.
        let is_foreign = |&base: &char| !own.is_ascii() || (own, base) == ('\'', 'w');
        let letter = self.alternates.base.filter(is_foreign).unwrap_or(own);
        match letter.to_lowercase().next()? {
            // The second is the Cyrillic letter on the same key, for when no base key is named.
            'c' | '\u{441}' => Some(Chord::Quit),
            'z' if cfg!(unix) => Some(Chord::Suspend),
            'l' => Some(Chord::Redraw),
            // Zellij keeps Ctrl+S for itself.
            's' | 'w' => Some(Chord::Save),
            _ => None,
        }
    }
}
