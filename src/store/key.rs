//! Keys by name.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, ModifierKeyCode};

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
            _ => NAMED_KEYS.iter().any(|&(_, named)| named == code).then_some(Self(code)),
        }
    }

    pub fn code(self) -> KeyCode {
        self.0
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        code_named(text).and_then(Self::new).ok_or_else(|| {
            let names = NAMED_KEYS.map(|(name, _)| name).join(", ");
            format!("{text:?} is not a key; write one character, F1 to F24, or one of {names}")
        })
    }
}

fn code_named(text: &str) -> Option<KeyCode> {
    if let Some(&(_, code)) = NAMED_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Some(code);
    }
    if let Ok(character) = text.parse() {
        return Some(KeyCode::Char(character));
    }
    text.strip_prefix(['F', 'f'])?.parse().ok().map(KeyCode::F)
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((name, _)) = NAMED_KEYS.iter().find(|(_, code)| *code == self.0) {
            return f.write_str(name);
        }
        match self.0 {
            KeyCode::F(number) => write!(f, "F{number}"),
            code => write!(f, "{}", code.as_char().unwrap_or('?')),
        }
    }
}

serde_as_string!(Key);
