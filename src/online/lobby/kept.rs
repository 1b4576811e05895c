//! Private rooms that outlast their evening, and the server's ratings: all that the lobby remembers.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Lobby;
use super::code::RoomCode;
use super::effect::{Effect, RoomId};
use super::identity::PlayerId;
use super::room::Refusal;
use super::roster::Visibility;
use super::standings::{MatchResult, Standings};
use crate::online::message::{MemberId, StandingView, ToClient, USUAL_MODE};
use crate::store::Fingerprint;
use crate::text::ron::{Document, Version};
use crate::text::{Label, is_default};

const MAX_KEPT_ROOMS: usize = 200;
const MAX_FOR_A_KEY: usize = 3;
/// How many of the server's best a table of its ratings has.
const MAX_RATINGS_SENT: usize = 100;

/// A room as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeptRoom {
    pub(super) version: Version<Self>,
    pub code: RoomCode,
    pub name: Label,
    /// Whoever has kept it. They are its host whenever they are in it.
    pub keeper: Fingerprint,
    pub mode: Label,
    pub wins: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub winner_stays: bool,
    pub standings: Standings,
    /// Those whom a host has removed, the latest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: Vec<Fingerprint>,
}

impl Document for KeptRoom {}

impl Lobby {
    /// With what an earlier run of the server has stored.
    pub fn remembering(mut self, ratings: Standings, rooms: Vec<KeptRoom>) -> Self {
        self.rating_table = ratings.table(None);
        self.ratings = ratings;
        self.kept = rooms.into_iter().map(|room| (room.code.clone(), room)).collect();
        self
    }

    /// Enters a room's match in the standings that it counts for.
    pub(super) fn record(&mut self, room: RoomId, result: &MatchResult) {
        let Some(room) = self.rooms.get_mut(&room) else { return };
        room.record(result);
        if room.visibility() == Visibility::Public && self.ratings.record_on_server(result) {
            self.rating_table = self.ratings.table(None);
            self.effects.push(Effect::SaveRatings(self.ratings.clone()));
        }
        let room = room.id;
        self.store_room(room);
    }

    /// Has a kept room written, if it has changed.
    pub(super) fn store_room(&mut self, room: RoomId) {
        if let Some(kept) = self.rooms.get(&room).and_then(|room| room.as_kept())
            && self.kept.get(&kept.code) != Some(&kept)
        {
            self.kept.insert(kept.code.clone(), kept.clone());
            self.effects.push(Effect::SaveRoom(Box::new(kept)));
        }
    }

    pub(super) fn keep(
        &mut self,
        room: RoomId,
        player: &PlayerId,
        on: bool,
    ) -> Result<(), Refusal> {
        let Some(room) = self.rooms.get_mut(&room) else { return Ok(()) };
        let code = room.code.clone().ok_or("Only a private room can be kept.")?;
        let key = player.key().ok_or("It takes an SSH key to keep a room.")?;
        let own_rooms = self.kept.values().filter(|kept| kept.keeper == *key).count();
        match (self.kept.get(&code), on) {
            (Some(_), true) | (None, false) => {}
            (Some(kept), false) if kept.keeper != *key => {
                return Err("Only the player who has kept this room can give it up.".into());
            }
            (Some(_), false) => {
                room.set_keeper(None, &mut self.effects);
                self.kept.remove(&code);
                self.effects.push(Effect::DeleteRoom(code));
            }
            (None, true) if own_rooms >= MAX_FOR_A_KEY => {
                return Err(format!("A player keeps at most {MAX_FOR_A_KEY} rooms."));
            }
            (None, true) if self.kept.len() >= MAX_KEPT_ROOMS => {
                return Err(format!(
                    "This server keeps {MAX_KEPT_ROOMS} rooms, which is its limit."
                ));
            }
            (None, true) => room.set_keeper(Some(key.clone()), &mut self.effects),
        }
        Ok(())
    }

    /// Opens the kept room with the code `typed`, which nobody is in.
    pub(super) fn reopen(&mut self, typed: &str, now: Instant) -> Result<Option<RoomId>, Refusal> {
        let Some(kept) = self.kept.values().find(|kept| kept.code.is(typed)).cloned() else {
            return Ok(None);
        };
        // The server may have lost the room's mode since.
        let is_offered = self.modes.iter().any(|mode| mode.name() == &*kept.mode);
        let mode = if is_offered { &*kept.mode } else { USUAL_MODE };
        let room = self.open(kept.name.clone(), mode, now)?;
        room.restore(kept);
        Ok(Some(room.id))
    }

    /// Sends a member the standings of their room, or else the server's.
    pub(super) fn send_standings(&mut self, id: MemberId) {
        let players = match self.room_of(id).and_then(|room| self.rooms.get(&room)) {
            Some(room) => room.standings_for(id),
            None => self.rating_table.iter().take(MAX_RATINGS_SENT).cloned().collect(),
        };
        self.effects.send(id, ToClient::Standings { players });
    }

    /// The `best` few of the ratings, and those of `names`.
    pub(super) fn ratings_of(&self, best: usize, names: &[Label]) -> Vec<StandingView> {
        let ranked = self.rating_table.iter().enumerate();
        let shown =
            ranked.filter(|(rank, standing)| *rank < best || names.contains(&standing.name));
        shown.map(|(_, standing)| standing.clone()).collect()
    }
}
