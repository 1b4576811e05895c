//! What the program around an `App` lets it do. What a visitor may not do is missing here.

use crate::online::{Address, Link, ThinkingBudget};
use crate::text::Label;

pub struct Host {
    pub network: Option<Network>,
    /// Whether the player is at this machine, and so can name a file to import or fetch an export.
    pub has_local_files: bool,
    /// What bots and reviews draw on, where a machine is shared.
    pub thinking: Option<ThinkingBudget>,
}

/// How the rooms are reached.
pub enum Network {
    /// From the player's own machine, under a name. `login` is for a player who has not set one.
    Outside { connect: Box<dyn Fn(Server, Label) -> Link>, login: Option<String> },
    /// From within the one server that a visitor is on.
    Inside(Box<dyn Fn() -> Link>),
}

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
    AtHome,
    Visiting,
}

impl Default for Host {
    fn default() -> Self {
        Self { network: None, has_local_files: true, thinking: None }
    }
}

impl Host {
    pub fn whereabouts(&self) -> Whereabouts {
        match self.network {
            None => Whereabouts::Offline,
            Some(Network::Outside { .. }) => Whereabouts::AtHome,
            Some(Network::Inside(_)) => Whereabouts::Visiting,
        }
    }
}
