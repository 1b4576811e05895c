//! What the server knows about a match besides its play: who sat where, and who may see it.

use serde::{Deserialize, Serialize};

use super::code::RoomCode;
use super::identity::{Occupant, PlayerId};
use crate::store::{Seating, SharedMatch};
use crate::text::is_default;
use crate::text::ron::Document;

/// A room's match as the server keeps it.
pub type RoomMatch = SharedMatch<Roster>;

/// The players of a match and its privacy. It is settled as the match begins, and goes with it
/// into the journal and the archive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub visibility: Visibility,
    /// The kept room that it was played in, whose members may see it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept_in: Option<RoomCode>,
    /// By seat.
    pub occupants: Vec<Occupant>,
}

/// Whether a game may be listed, ranked and served to those who were not in its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Public,
    Private,
}

impl Roster {
    /// Whose run in `seat` may enter the server's tables: a person's, in a public match.
    pub fn ranked_player(&self, seat: usize) -> Option<&PlayerId> {
        match (self.visibility, &self.occupants[seat]) {
            (Visibility::Public, Occupant::Person(player)) => Some(player),
            _ => None,
        }
    }

    /// The one player of a match against the server's bots. Such a match is theirs to delete.
    pub fn sole_player(&self) -> Option<&PlayerId> {
        let mut players = self.occupants.iter().filter_map(Occupant::player);
        players.next().filter(|_| players.next().is_none())
    }
}

impl Document for Roster {}

impl Seating for Roster {
    fn fits(&self, seats: usize) -> bool {
        self.occupants.len() == seats
    }
}
