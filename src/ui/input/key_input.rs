//! A key as the screens see it.

use std::time::Instant;

use crossterm::event::KeyCode;

use crate::store::Key;

/// A press, a repeat or a release, with every name that its key goes by.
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

/// What a key has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It has gone down or repeats, and its release will not be reported.
    Tap,
    Down,
    /// It repeats while it is held.
    StillDown,
    Up,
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
