use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use crate::text::{Label, serde_as_string};

/// A name that fits the score table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName(Label);

impl PlayerName {
    pub const MAX_CHARS: usize = 16;
}

impl Default for PlayerName {
    fn default() -> Self {
        Self(Label::lossy("Player"))
    }
}

impl FromStr for PlayerName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !(1..=Self::MAX_CHARS).contains(&text.trim().chars().count()) {
            return Err(format!("`name` has 1 to {} characters", Self::MAX_CHARS));
        }
        text.trim().parse().map(Self)
    }
}

impl Deref for PlayerName {
    type Target = Label;

    fn deref(&self) -> &Label {
        &self.0
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_string!(PlayerName);
