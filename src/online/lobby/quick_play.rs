//! Quick play: a game with whoever is there, or else with a bot.

use std::time::{Duration, Instant};

use super::Lobby;
use super::effect::RoomId;
use super::members::Member;
use super::room::{Refusal, Room};
use crate::online::message::{MemberId, ToClient};

/// The people of a room are taken to be there if they did something this recently.
const RECENTLY: Duration = Duration::from_secs(60);
/// How long they then have to get ready.
const MAX_WAIT: Duration = Duration::from_secs(15);

impl Lobby {
    /// Joins people who are waiting, or else a quick game in play, or else plays a bot.
    pub(super) fn quick_play(&mut self, id: MemberId, now: Instant) -> Result<(), Refusal> {
        let person = &self.people[&id];
        let is_open =
            |room: &&Room| room.members.has_free_seat() && room.check_entry(person).is_ok();
        let is_promising = |room: &&Room| {
            if room.is_playing() {
                room.is_quick
            } else {
                room.is_waiting() || now < room.active_at + RECENTLY
            }
        };
        let candidates = self.public_rooms().filter(is_open).filter(is_promising);
        let best = candidates.min_by_key(|room| (room.is_playing(), !room.is_waiting()));
        let Some(room) = best.map(|room| room.id) else { return self.play_stand_in(id, now) };
        self.enter_ready(id, room, now)?;
        if let Some(person) = self.people.get_mut(&id) {
            person.waits_since = Some(now);
        }
        Ok(())
    }

    /// Gives a bot to each player whose room has not begun in time. Whoever has done anything in
    /// the room, such as to chat, has chosen to stay.
    pub(super) fn end_long_waits(&mut self, now: Instant) {
        let mut overdue = Vec::new();
        for (&id, person) in &mut self.people {
            let room = person.room.and_then(|room| self.rooms.get(&room));
            let Some((since, room)) = person.waits_since.zip(room) else { continue };
            if room.is_playing() {
                // Being ready ends as a match begins, so whoever is still ready waits for the next.
                let is_ready = room.members.get(id).is_some_and(Member::is_ready);
                person.waits_since = is_ready.then_some(now);
            } else if now > since + MAX_WAIT {
                overdue.push(id);
            }
        }
        for id in overdue {
            self.return_to_lobby(id, "went to play a bot", None, now);
            let message = match self.play_stand_in(id, now) {
                Ok(()) => ToClient::news("The others were not ready, so a bot stands in"),
                Err(why) => ToClient::refused(&why),
            };
            self.effects.send(id, message);
        }
    }

    fn play_stand_in(&mut self, id: MemberId, now: Instant) -> Result<(), Refusal> {
        let room = self.open_own_room(id, now)?;
        room.make_quick();
        let room = room.id;
        self.enter_ready(id, room, now)
    }

    fn enter_ready(&mut self, id: MemberId, room: RoomId, now: Instant) -> Result<(), Refusal> {
        self.enter(id, room, true, now)?;
        if let Some(room) = self.rooms.get_mut(&room) {
            room.set_ready(id, true);
        }
        Ok(())
    }
}
