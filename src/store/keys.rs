//! Keys by name, and what each is bound to.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, ModifierKeyCode};
use serde::{Deserialize, Serialize};

use crate::controls::Control;
use crate::engine::Invalid;
use crate::text::{is_printable, serde_as_string};

const NAMED_KEYS: [(&str, KeyCode); 21] = [
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Shift", KeyCode::Modifier(ModifierKeyCode::LeftShift)),
    ("RightShift", KeyCode::Modifier(ModifierKeyCode::RightShift)),
    ("Ctrl", KeyCode::Modifier(ModifierKeyCode::LeftControl)),
    ("RightCtrl", KeyCode::Modifier(ModifierKeyCode::RightControl)),
    ("Alt", KeyCode::Modifier(ModifierKeyCode::LeftAlt)),
    ("RightAlt", KeyCode::Modifier(ModifierKeyCode::RightAlt)),
];

/// A key of the keyboard. A letter is the same key in either case, so Caps Lock changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(KeyCode);

impl Key {
    /// `None` for a key that has no name to store it under.
    pub fn new(code: KeyCode) -> Option<Self> {
        match code {
            KeyCode::Char(c) if is_printable(c) => {
                c.to_lowercase().next().map(KeyCode::Char).map(Self)
            }
            KeyCode::F(1..=24) => Some(Self(code)),
            KeyCode::BackTab => Some(Self(KeyCode::Tab)),
            _ => NAMED_KEYS.iter().any(|named| named.1 == code).then_some(Self(code)),
        }
    }

    pub fn code(self) -> KeyCode {
        self.0
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named =
            NAMED_KEYS.iter().find(|named| named.0.eq_ignore_ascii_case(text)).map(|named| named.1);
        let function = || text.strip_prefix(['F', 'f'])?.parse().ok().map(KeyCode::F);
        named
            .or_else(|| text.parse().ok().map(KeyCode::Char))
            .or_else(function)
            .and_then(Self::new)
            .ok_or_else(|| {
                let names = NAMED_KEYS.map(|named| named.0).join(", ");
                format!("{text:?} is not a key; write one character, F1 to F24, or one of {names}")
            })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMED_KEYS.iter().find(|named| named.1 == self.0), self.0) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::F(number)) => write!(f, "F{number}"),
            (None, code) => write!(f, "{}", code.as_char().unwrap_or('?')),
        }
    }
}

serde_as_string!(Key);

/// What a key can do during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Control),
    Pause,
    Retry,
    Quit,
    Help,
    Undo,
    Redo,
    Hint,
    Gravity,
    Edit,
    PreviousPage,
    NextPage,
}

/// Lists each action once: its field in the file, its title, and its keys in each preset.
macro_rules! bindings {
    ($($field:ident: $action:expr, $title:literal, $presets:expr;)*) => {
        /// The keys of every action.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Bindings {
            $($field: Vec<Key>,)*
        }

        impl Action {
            /// Every action, with its title.
            pub const ALL: &[(Self, &str)] = &[$(($action, $title),)*];
        }

        impl Bindings {
            pub fn preset(preset: Preset) -> Self {
                let keys = |presets: [&str; 3]| presets[preset as usize].split_whitespace().flat_map(str::parse).collect();
                Self { $($field: keys($presets),)* }
            }

            pub fn keys(&self, action: Action) -> &[Key] {
                $(if action == $action { return &self.$field; })*
                &[]
            }

            pub fn set(&mut self, action: Action, keys: &[Key]) {
                $(if action == $action { self.$field = keys.to_vec(); })*
            }
        }
    };
}

bindings! {
    left: Action::Play(Control::Left), "Move left", ["Left", "a", "h"];
    right: Action::Play(Control::Right), "Move right", ["Right", "d", "l"];
    soft: Action::Play(Control::Soft), "Soft drop", ["Down", "s", "j"];
    hard: Action::Play(Control::Hard), "Hard drop", ["Space", "Space", "Space"];
    cw: Action::Play(Control::Cw), "Turn clockwise", ["x Up", "w k", "k x"];
    ccw: Action::Play(Control::Ccw), "Turn anticlockwise", ["z", "j z", "z"];
    half: Action::Play(Control::Half), "Half turn", ["a", "l", "a"];
    hold: Action::Play(Control::Hold), "Hold", ["c", "c", "c"];
    wall_left: Action::Play(Control::WallLeft), "To the left wall", [",", ",", ","];
    wall_right: Action::Play(Control::WallRight), "To the right wall", [".", ".", "."];
    floor: Action::Play(Control::Floor), "To the floor", ["v", "v", "v"];
    pause: Action::Pause, "Pause", ["Esc p", "p Esc", "Esc p"];
    retry: Action::Retry, "Retry", ["r", "r", "r"];
    quit: Action::Quit, "Quit the game", ["", "q", "q"];
    help: Action::Help, "Help", ["?", "?", "?"];
    undo: Action::Undo, "Undo", ["u", "u", "u"];
    redo: Action::Redo, "Redo", ["y", "y", "y"];
    hint: Action::Hint, "Hint", ["i", "i", "i"];
    gravity: Action::Gravity, "Gravity on or off", ["g", "g", "g"];
    edit: Action::Edit, "Edit the board", ["e", "e", "e"];
    previous_page: Action::PreviousPage, "Previous page", ["[", "[", "["];
    next_page: Action::NextPage, "Next page", ["]", "]", "]"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Guideline,
    Wasd,
    Vim,
}

impl Preset {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Guideline, "Guideline"), (Self::Wasd, "WASD"), (Self::Vim, "Vim")];
}

impl Default for Bindings {
    fn default() -> Self {
        Self::preset(Preset::Guideline)
    }
}

impl Bindings {
    pub const MAX_KEYS: usize = 6;

    /// The actions that `key` is bound to, with their titles. More than one is a conflict.
    pub fn actions(&self, key: Key) -> impl Iterator<Item = (Action, &'static str)> {
        Action::ALL.iter().copied().filter(move |(action, _)| self.keys(*action).contains(&key))
    }

    /// What `key` does. In a conflict the first action wins, and a free Esc always pauses.
    pub fn action(&self, key: Key) -> Option<Action> {
        let way_out = (key.code() == KeyCode::Esc).then_some(Action::Pause);
        self.actions(key).next().map(|bound| bound.0).or(way_out)
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        match Action::ALL.iter().find(|(action, _)| self.keys(*action).len() > Self::MAX_KEYS) {
            Some((_, title)) => Err(Invalid::new(
                "keys",
                format_args!("gives \"{title}\" more than {} keys", Self::MAX_KEYS),
            )),
            None => Ok(()),
        }
    }
}
