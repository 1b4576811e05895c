//! Quick play: a game with whoever is there, or else with a bot.

use std::time::{Duration, Instant};

use super::Lobby;
use super::room::{Refusal, Room};
use crate::online::{ChatLine, MemberId, ToClient};
use crate::text::Label;

/// The people of a room are taken to be there if they did something this recently.
const RECENTLY: Duration = Duration::from_secs(60);
/// How long they then have to get ready.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

impl Lobby {
    /// Joins people who are waiting, or else a quick game in play, or else plays a bot.
    pub(super) fn quick_play(&mut self, id: MemberId, now: Instant) -> Result<(), Refusal> {
        let name = &self.people[&id].name;
        let is_promising = |room: &&Room| match room.is_playing() {
            true => room.is_quick,
            false => room.is_waiting() || now < room.active_at + RECENTLY,
        };
        let open =
            self.rooms.values().filter(|room| room.code.is_none() && room.has_seat_for(name));
        let best = open.filter(is_promising).min_by_key(|it| (it.is_playing(), !it.is_waiting()));
        let Some(room) = best.map(|room| room.id) else { return self.play_stand_in(id, now) };
        self.enter(id, room, true, now)?;
        self.rooms.entry(room).and_modify(|room| room.set_ready(id, true));
        self.people.entry(id).and_modify(|person| person.waits_since = Some(now));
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
                // Being ready ends as a match begins, so this one is without them.
                person.waits_since = room.is_ready(id).then_some(now);
            } else if now > since + LONGEST_WAIT {
                overdue.push(id);
            }
        }
        for id in overdue {
            self.return_to_lobby(id, "went to play a bot", None, now);
            let text = Label::lossy("The others were not ready, so a bot stands in");
            let word = match self.play_stand_in(id, now) {
                Ok(()) => ToClient::Chat(ChatLine { from: None, text }),
                Err(why) => ToClient::refused(&why),
            };
            self.effects.send(id, word);
        }
    }

    fn play_stand_in(&mut self, id: MemberId, now: Instant) -> Result<(), Refusal> {
        let room = self.open_own_room(id, now)?;
        room.make_quick();
        let room = room.id;
        self.enter(id, room, true, now)?;
        self.rooms.entry(room).and_modify(|room| room.set_ready(id, true));
        Ok(())
    }
}
