//! The server's side, as a value: everyone who is on, and their rooms. Messages and the time go
//! in, and [`Effect`]s come out.
//!
//! `requests` carries out what the members ask for, and `quick_play` finds a game for those who
//! want any. A `room` has its `members` and at times a `room_match`, whose rounds the `referee`
//! decides. Whatever is granted to a player or held against them goes by their `identity`, and
//! `outages` holds their seat for them. A match that is over enters `standings`, some of which are `kept`.

mod code;
mod effect;
mod identity;
mod kept;
mod members;
mod outages;
mod person;
mod quick_play;
mod referee;
mod requests;
mod revision;
mod room;
mod room_match;
mod roster;
mod standings;
mod thinking;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

pub use self::code::RoomCode;
use self::effect::Effects;
pub use self::effect::{Effect, RoomId};
use self::identity::unused_name;
pub use self::identity::{Occupant, PlayerId, without_number};
pub use self::kept::KeptRoom;
use self::person::{Payment, Person};
use self::room::Room;
pub use self::roster::{RoomMatch, Roster, Visibility};
pub use self::standings::Standings;
pub use self::thinking::{Permit, ThinkingBudget};
use super::limits::PING_EVERY;
use super::message::{LobbyView, MemberId, StandingView, ToClient, ToServer};
use crate::engine::{Mode, Random};

const LIST_EVERY: Duration = Duration::from_millis(250);
const MAX_NAMES_LISTED: usize = 60;
const MAX_RATINGS_LISTED: usize = 5;
/// A gap this long between two ticks means that the server itself stood still. The players then get
/// as long again to be heard.
const STALL: Duration = Duration::from_secs(1);

/// Everyone who is on a server, and every room.
pub struct Lobby {
    modes: Vec<Mode>,
    budget: ThinkingBudget,
    seeds: Random,
    people: BTreeMap<MemberId, Person>,
    /// Whose each line is.
    lines: BTreeMap<MemberId, MemberId>,
    rooms: BTreeMap<RoomId, Room>,
    kept: BTreeMap<RoomCode, KeptRoom>,
    ratings: Standings,
    /// The same, sorted.
    rating_table: Vec<StandingView>,
    rooms_opened: u64,
    /// As it was last sent.
    list: LobbyView,
    listed_at: Instant,
    /// The number of the latest ping.
    ping: u32,
    pinged_at: Instant,
    ticked_at: Instant,
    lenient_until: Instant,
    /// What has been done lately. Its messages are still addressed to members.
    effects: Effects,
    /// What was done before that, with each message addressed to the line that its member had then.
    routed: Vec<Effect>,
}

impl Lobby {
    /// How often `tick` is to be called. The wells' inputs are passed on at this pace.
    pub const TICK: Duration = Duration::from_millis(50);

    /// Of `modes`, those that come to an end can be played.
    pub fn new(modes: &[Mode], budget: ThinkingBudget, seed: u64, now: Instant) -> Self {
        let mut modes: Vec<_> =
            modes.iter().filter(|mode| mode.comes_to_an_end()).cloned().collect();
        modes.sort_by_key(|mode| mode.rules().versus.is_none());
        Self {
            modes,
            budget,
            seeds: Random::new(seed),
            people: BTreeMap::new(),
            lines: BTreeMap::new(),
            rooms: BTreeMap::new(),
            kept: BTreeMap::new(),
            ratings: Standings::default(),
            rating_table: Vec::new(),
            rooms_opened: 0,
            list: LobbyView::default(),
            listed_at: now,
            ping: 0,
            pinged_at: now,
            ticked_at: now,
            lenient_until: now,
            effects: Effects::default(),
            routed: Vec::new(),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.route_effects();
        std::mem::take(&mut self.routed)
    }

    /// Whether nobody is listening, so that `tick` has nothing to do.
    pub fn is_at_rest(&self) -> bool {
        !self.people.values().any(|person| person.is_listening)
    }

    pub fn is_on(&self, id: MemberId) -> bool {
        self.people.contains_key(&id)
    }

    /// Someone has logged in. If the name is on already, it gets a number.
    pub fn arrive(&mut self, line: MemberId, player: PlayerId, name: &str, now: Instant) {
        let name = unused_name(name, |name| self.people.values().any(|it| it.name == *name));
        self.people.insert(line, Person::new(line, player, name, now));
        self.lines.insert(line, line);
    }

    pub fn set_ping(&mut self, line: MemberId, ping: Duration) {
        if let Some(person) = self.person_on(line) {
            person.ping = Some(ping);
            person.has_measured_ping = true;
        }
    }

    pub fn receive(&mut self, line: MemberId, message: ToServer, now: Instant) {
        let Some(id) = self.member_on(line) else { return };
        let result = match self.people.get_mut(&id).map(|person| person.hear(&message, now)) {
            Some(Payment::Flooding) => {
                return self.dismiss(line, "Your client sent too many messages.", now);
            }
            Some(Payment::Refused) => Err("That was too much at once. Wait a moment.".into()),
            Some(Payment::Made) | None => self.carry_out(id, line, message, now),
        };
        if let Err(why) = result {
            self.effects.send(id, ToClient::refused(&why));
        }
    }

    /// Ends a line for good, and says why.
    pub fn dismiss(&mut self, line: MemberId, why: &str, now: Instant) {
        let Some(id) = self.member_on(line) else { return };
        self.sign_off(id, "was disconnected", now);
        self.effects.send(id, ToClient::bye(why));
    }

    /// The answer to an [`Effect::SaveMatch`].
    pub fn match_saved(&mut self, room: RoomId) {
        if let Some(game) = self.rooms.get_mut(&room).and_then(|room| room.game.as_mut()) {
            game.match_saved();
        }
    }

    /// Tells everyone in a room something that the server has to say.
    pub fn announce(&mut self, room: RoomId, text: &str) {
        if let Some(room) = self.rooms.get(&room) {
            self.effects.announce(&room.members.ids().collect::<Vec<_>>(), text);
        }
    }

    pub fn tick(&mut self, now: Instant) {
        if now > self.ticked_at + STALL {
            self.lenient_until = now + STALL;
        }
        self.ticked_at = now;
        let is_lenient = now < self.lenient_until;
        if !is_lenient {
            self.watch_lines(now);
        }
        let mut verdicts = Vec::new();
        for room in self.rooms.values_mut() {
            // Like any seed, it is kept short enough to tell a friend.
            let seed = self.seeds.next_u64() >> 32;
            room.tick(now, is_lenient, seed, &mut self.effects);
            verdicts.extend(room.take_result(false).map(|result| (room.id, result)));
        }
        for (room, result) in verdicts {
            self.record(room, &result);
        }
        self.end_long_waits(now);
        if now >= self.listed_at + LIST_EVERY {
            self.send_list(now);
        }
        if now >= self.pinged_at + PING_EVERY {
            self.send_pings(now);
        }
    }

    /// Tells everyone `why`, and keeps the matches as they stand.
    pub fn close(&mut self, why: &str) {
        for room in std::mem::take(&mut self.rooms).into_values() {
            room.close(&mut self.effects);
        }
        self.effects.send_all(self.people.keys().copied(), ToClient::bye(why));
        self.route_effects();
        self.people.clear();
        self.lines.clear();
    }

    /// Call before a member's line changes.
    fn route_effects(&mut self) {
        for effect in self.effects.take() {
            let effect = self.route(effect);
            self.routed.extend(effect);
        }
    }

    /// A visitor stays on, and may come into the lobby again.
    fn sign_off(&mut self, id: MemberId, how: &str, now: Instant) {
        self.leave_room(id, how, now);
        if let Some(person) = self.people.get_mut(&id) {
            person.is_listening = false;
            person.session = None;
            person.team = None;
        }
    }

    fn room_of(&self, id: MemberId) -> Option<RoomId> {
        if let Some(person) = self.people.get(&id) {
            return person.room;
        }
        // The server's own bots are known only to their rooms.
        self.rooms.values().find(|room| room.members.get(id).is_some()).map(|room| room.id)
    }

    fn leave_room(&mut self, id: MemberId, how: &str, now: Instant) {
        let Some(room) = self.room_of(id).and_then(|room| self.rooms.get_mut(&room)) else {
            return;
        };
        room.leave(id, how, now, &mut self.effects);
        if let Some(person) = self.people.get_mut(&id) {
            person.room = None;
            person.waits_since = None;
        }
        let room = room.id;
        self.close_if_empty(room);
    }

    /// A match that everyone has left still counts, against whoever left it first.
    fn close_if_empty(&mut self, id: RoomId) {
        let Some(room) = self.rooms.get_mut(&id).filter(|it| it.members.host().is_none()) else {
            return;
        };
        if let Some(result) = room.take_result(true) {
            self.record(id, &result);
        }
        if let Some(room) = self.rooms.remove(&id) {
            room.close(&mut self.effects);
        }
    }

    /// The rooms that strangers may know of.
    fn public_rooms(&self) -> impl Iterator<Item = &Room> {
        self.rooms.values().filter(|room| room.visibility() == Visibility::Public)
    }

    fn browsing(&self) -> Vec<MemberId> {
        self.people.iter().filter(|(_, person)| person.is_browsing()).map(|(&id, _)| id).collect()
    }

    fn current_list(&self) -> LobbyView {
        let listed = self.people.values().take(MAX_NAMES_LISTED);
        let names: Vec<_> = listed.map(|person| person.name.clone()).collect();
        LobbyView {
            rooms: self.public_rooms().map(Room::summary).collect(),
            ratings: self.ratings_of(MAX_RATINGS_LISTED, &names),
            names,
            people: self.people.len(),
        }
    }

    fn send_list(&mut self, now: Instant) {
        self.listed_at = now;
        let list = self.current_list();
        if list != self.list {
            self.list.clone_from(&list);
            self.effects.send_all(self.browsing(), ToClient::Lobby(list));
        }
    }

    /// Each room is told the pings of its members, and anyone else their own.
    fn send_pings(&mut self, now: Instant) {
        self.ping = self.ping.wrapping_add(1);
        self.pinged_at = now;
        let rooms = self.rooms.values().map(|room| room.members.ids().collect());
        let alone = self.browsing().into_iter().map(|id| vec![id]);
        for group in rooms.chain(alone) {
            let ping_of = |id: &MemberId| Some((*id, self.people.get(id)?.ping?.into()));
            let pings = group.iter().filter_map(ping_of).collect();
            self.effects.send_all(group, ToClient::Ping { number: self.ping, pings });
        }
    }

    fn take_pong(&mut self, id: MemberId, number: u32, received: u64, now: Instant) {
        let Some(person) = self.people.get_mut(&id) else { return };
        if let Some(session) = &mut person.session {
            session.sent.confirm(received);
        }
        if !person.has_measured_ping {
            let missed = PING_EVERY * self.ping.wrapping_sub(number).min(30);
            person.ping = Some(now.saturating_duration_since(self.pinged_at) + missed);
        }
    }
}
