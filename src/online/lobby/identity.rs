//! Who a player is. Names are only for display.

use serde::{Deserialize, Serialize};

use crate::online::message::MemberId;
use crate::store::Fingerprint;
use crate::text::Label;

/// A player, whatever they are called and however many connections they have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PlayerId {
    Key(Fingerprint),
    /// Someone without a key is known for as long as this one connection lasts.
    Guest(MemberId),
}

impl PlayerId {
    /// `None` for a guest.
    pub fn key(&self) -> Option<&Fingerprint> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

/// Who is behind a member of a room, or a seat of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    Person(PlayerId),
    /// A client that says that a program plays it, with whoever runs that.
    Program(PlayerId),
    /// One of the server's own bots.
    Bot,
}

impl Occupant {
    /// `None` for one of the server's own bots.
    pub fn player(&self) -> Option<&PlayerId> {
        match self {
            Self::Person(player) | Self::Program(player) => Some(player),
            Self::Bot => None,
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    pub fn is_bot(&self) -> bool {
        *self == Self::Bot
    }
}

/// `name`, or the first of `name#2`, `name#3` and so on that is not taken.
pub(super) fn unused_name(name: &str, is_taken: impl Fn(&Label) -> bool) -> Label {
    let mut choice = Label::lossy(name);
    let mut number = 1;
    while is_taken(&choice) {
        number += 1;
        choice = Label::lossy(&format!("{name}#{number}"));
    }
    choice
}

/// A name without the number that tells it from another connection's.
pub fn without_number(name: &str) -> &str {
    name.split('#').next().unwrap_or(name)
}
