//! What the program around an `App` lets it do. What a visitor may not do is missing here.

use std::any::Any;
use std::time::Duration;

use crate::online::{Address, Link, Naming};
use crate::replay::Difficulty;

/// The abilities that an `App` gets from the local terminal, the server or a test.
pub struct Host {
    pub network: Option<Network>,
    /// Of the server that a visitor is on.
    pub address: Option<Address>,
    /// Whether the player is at this machine, and so can name a file to import or fetch an export.
    pub has_local_files: bool,
    /// Where the machine is shared. Without one, bots and reviews may think all that they like.
    pub thinking: Option<Box<dyn ThinkingPolicy>>,
}

/// How the rooms are reached.
pub enum Network {
    /// From the player's own machine, under a name. `login` is for a player who has not set one.
    Outside { connect: Box<dyn Fn(Server, Naming) -> Link>, login: Option<String> },
    /// From within the one server that a visitor is on.
    Inside(Box<dyn Fn() -> Link>),
}

/// A server to connect to.
#[derive(Clone, Debug)]
pub enum Server {
    At(Address),
    /// Started here. Only if it `is_open` can other machines reach it.
    Own {
        is_open: bool,
    },
}

/// Where a player stands to the rooms, for the screens to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    Offline,
    Local,
    Visiting,
}

/// Decides whether a screen may have the processor time that it needs, and for how long.
pub trait ThinkingPolicy {
    /// Fails with what to tell the player.
    fn grant(&self, thinking: Thinking) -> Result<Grant, &'static str>;
}

/// Work that keeps a processor busy.
#[derive(Clone, Copy)]
pub enum Thinking {
    Opponent(Difficulty),
    WatchedBot,
    Review,
}

/// A host's leave for some [`Thinking`].
pub struct Grant {
    /// The `App` holds this for the term, and then drops it.
    pub permit: Box<dyn Any>,
    pub term: Term,
}

/// How long a [`Grant`] lasts. None outlasts its screen.
#[derive(Clone, Copy)]
pub enum Term {
    WhileOpen,
    /// The work is done by then, and the screen stays.
    Lapses(Duration),
    /// The screen is closed then, with these words.
    Closes(Duration, &'static str),
}

impl Default for Host {
    fn default() -> Self {
        Self { network: None, address: None, has_local_files: true, thinking: None }
    }
}

impl Host {
    pub fn whereabouts(&self) -> Whereabouts {
        match self.network {
            None => Whereabouts::Offline,
            Some(Network::Outside { .. }) => Whereabouts::Local,
            Some(Network::Inside(_)) => Whereabouts::Visiting,
        }
    }
}
