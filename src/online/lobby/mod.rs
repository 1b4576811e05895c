//! The server's side, as a value: everyone who is on, and their rooms. Messages and the time go
//! in, and [`Effect`]s come out. `requests` carries out what the members ask for, and
//! `quick_play` finds a game for those who want any.

mod effect;
mod quick_play;
mod referee;
mod requests;
mod room;
mod room_match;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use self::effect::Effects;
pub use self::effect::{Effect, Finished, RoomId};
use self::room::Room;
use super::{Allowance, LobbyView, MemberId, ThinkingBudget, ToClient, ToServer};
use crate::engine::{Goal, Mode, Random};
use crate::text::Label;

const PING_EVERY: Duration = Duration::from_secs(2);
const LIST_EVERY: Duration = Duration::from_millis(250);
const NAMES_LISTED: usize = 60;
/// A gap this long between two ticks means that the server itself stood still. The players then get
/// as long again to be heard.
const STALL: Duration = Duration::from_secs(1);
/// What a member's messages may cost in a second, and at once. One with frames costs 1.
const COST_A_SECOND: u32 = 150;
const COST_AT_ONCE: u32 = 900;
const MOST_DEBT: Duration = Duration::from_secs(5);

pub struct Lobby {
    modes: Vec<Mode>,
    budget: ThinkingBudget,
    seeds: Random,
    people: BTreeMap<MemberId, Person>,
    rooms: BTreeMap<RoomId, Room>,
    rooms_opened: u64,
    /// As it was last sent.
    list: LobbyView,
    listed_at: Instant,
    /// The number and the time of the latest ping.
    ping: (u32, Instant),
    ticked_at: Instant,
    lenient_until: Instant,
    effects: Effects,
}

struct Person {
    name: Label,
    /// A visitor who plays alone is on, but not listening.
    is_listening: bool,
    is_program: bool,
    room: Option<RoomId>,
    /// Since when quick play has kept them waiting for others to be ready.
    waits_since: Option<Instant>,
    ping: Option<Duration>,
    /// A visitor's client runs in the server, so the ping that counts is that of their terminal.
    has_measured_ping: bool,
    allowance: Allowance,
}

enum Payment {
    Made,
    Refused,
    Flooding,
}

impl Person {
    /// Frames and greetings are never refused, as a client could not go on without them.
    fn pay_for(&mut self, message: &ToServer, now: Instant) -> Payment {
        let cost = requests::cost(message);
        let is_vital = cost == 1 || matches!(message, ToServer::Hello { .. });
        if self.allowance.try_spend(cost, now) {
            return Payment::Made;
        }
        match self.allowance.spend(if is_vital { cost } else { requests::USUAL_COST }, now) {
            debt if debt > MOST_DEBT => Payment::Flooding,
            _ if is_vital => Payment::Made,
            _ => Payment::Refused,
        }
    }
}

impl Lobby {
    /// How often `tick` is to be called. The wells' inputs are passed on at this pace.
    pub const TICK: Duration = Duration::from_millis(50);

    /// Of `modes`, those that come to an end can be played.
    pub fn new(modes: &[Mode], budget: ThinkingBudget, seed: u64, now: Instant) -> Self {
        let never_ends = |mode: &Mode| {
            mode.rules().top_out_empties_well && !matches!(mode.rules().goal, Goal::Time(_))
        };
        let mut modes: Vec<_> = modes
            .iter()
            .filter(|mode| !mode.info().sandbox && !never_ends(mode))
            .cloned()
            .collect();
        modes.sort_by_key(|mode| mode.rules().versus.is_none());
        Self {
            modes,
            budget,
            seeds: Random::new(seed),
            people: BTreeMap::new(),
            rooms: BTreeMap::new(),
            rooms_opened: 0,
            list: LobbyView::default(),
            listed_at: now,
            ping: (0, now),
            ticked_at: now,
            lenient_until: now,
            effects: Effects::default(),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects.0)
    }

    /// Whether nobody is listening, so that `tick` has nothing to do.
    pub fn is_at_rest(&self) -> bool {
        !self.people.values().any(|person| person.is_listening)
    }

    /// Someone has logged in. If the name is on already, it gets a number.
    pub fn arrive(&mut self, id: MemberId, name: &str, now: Instant) {
        let person = Person {
            name: unused(name, |name| self.people.values().any(|person| person.name == *name)),
            is_listening: false,
            is_program: false,
            room: None,
            waits_since: None,
            ping: None,
            has_measured_ping: false,
            allowance: Allowance::new(COST_A_SECOND, COST_AT_ONCE, now),
        };
        self.people.insert(id, person);
    }

    /// A connection has ended, or a bot has stopped.
    pub fn depart(&mut self, id: MemberId, now: Instant) {
        self.leave_room(id, "lost the connection", now);
        self.people.remove(&id);
    }

    pub fn set_ping(&mut self, id: MemberId, ping: Duration) {
        if let Some(person) = self.people.get_mut(&id) {
            (person.ping, person.has_measured_ping) = (Some(ping), true);
        }
    }

    pub fn receive(&mut self, id: MemberId, message: ToServer, now: Instant) {
        let result = match self.people.get_mut(&id).map(|it| it.pay_for(&message, now)) {
            Some(Payment::Flooding) => {
                return self.dismiss(id, "Your client sent too many messages.", now);
            }
            Some(Payment::Refused) => Err("That was too much at once. Wait a moment.".into()),
            Some(Payment::Made) | None => self.carry_out(id, message, now),
        };
        result.unwrap_or_else(|why| self.effects.send(id, ToClient::refused(&why)));
    }

    /// Ends a member's line, and tells them why.
    pub fn dismiss(&mut self, id: MemberId, why: &str, now: Instant) {
        self.leave_room(id, "was disconnected", now);
        if let Some(person) = self.people.get_mut(&id) {
            person.is_listening = false;
        }
        self.effects.send(id, ToClient::bye(why));
    }

    /// The answer to an [`Effect::Keep`].
    pub fn kept(&mut self, room: RoomId) {
        self.rooms.get_mut(&room).map(Room::kept);
    }

    pub fn tick(&mut self, now: Instant) {
        if now > std::mem::replace(&mut self.ticked_at, now) + STALL {
            self.lenient_until = now + STALL;
        }
        for room in self.rooms.values_mut() {
            // Like any seed, it is kept short enough to tell a friend.
            let seed = self.seeds.next_u64() >> 32;
            room.tick(now, now < self.lenient_until, seed, &mut self.effects);
        }
        self.end_long_waits(now);
        if now >= self.listed_at + LIST_EVERY {
            self.send_list(now);
        }
        if now >= self.ping.1 + PING_EVERY {
            self.send_pings(now);
        }
    }

    /// Tells everyone `why`, and keeps the matches as they stand.
    pub fn close(&mut self, why: &str) {
        std::mem::take(&mut self.rooms)
            .into_values()
            .for_each(|room| room.close(&mut self.effects));
        self.effects.send_all(std::mem::take(&mut self.people).into_keys(), ToClient::bye(why));
    }

    fn room_of(&self, id: MemberId) -> Option<RoomId> {
        match self.people.get(&id) {
            Some(person) => person.room,
            None => {
                self.rooms.values().find(|room| room.members().any(|it| it == id)).map(|it| it.id)
            }
        }
    }

    fn leave_room(&mut self, id: MemberId, how: &str, now: Instant) {
        let Some(room) = self.room_of(id).and_then(|room| self.rooms.get_mut(&room)) else {
            return;
        };
        room.leave(id, how, now, &mut self.effects);
        if let Some(person) = self.people.get_mut(&id) {
            (person.room, person.waits_since) = (None, None);
        }
        if room.host().is_none() {
            let id = room.id;
            self.rooms.remove(&id).into_iter().for_each(|room| room.close(&mut self.effects));
        }
    }

    fn current_list(&self) -> LobbyView {
        LobbyView {
            rooms: self
                .rooms
                .values()
                .filter(|room| room.code.is_none())
                .map(Room::summary)
                .collect(),
            names: self
                .people
                .values()
                .take(NAMES_LISTED)
                .map(|person| person.name.clone())
                .collect(),
            people: self.people.len(),
        }
    }

    fn send_list(&mut self, now: Instant) {
        self.listed_at = now;
        let list = self.current_list();
        if list != self.list {
            self.list.clone_from(&list);
            let browsing =
                self.people.iter().filter(|(_, it)| it.is_listening && it.room.is_none());
            self.effects.send_all(browsing.map(|(&id, _)| id), ToClient::Lobby(list));
        }
    }

    fn send_pings(&mut self, now: Instant) {
        let number = self.ping.0.wrapping_add(1);
        self.ping = (number, now);
        let rooms = self.rooms.values().map(|room| room.members().collect());
        let browsing = self.people.iter().filter(|(_, it)| it.is_listening && it.room.is_none());
        for group in rooms.chain(browsing.map(|(&id, _)| vec![id])) {
            let pings = group
                .iter()
                .filter_map(|id| Some((*id, self.people.get(id)?.ping?.into())))
                .collect();
            self.effects.send_all(group, ToClient::Ping { number, pings });
        }
    }
}

/// `name`, or the first of `name#2`, `name#3` and so on that is not taken.
fn unused(name: &str, is_taken: impl Fn(&Label) -> bool) -> Label {
    let numbered = (2..).map(|number: u32| format!("{name}#{number}"));
    let mut names =
        std::iter::once(name.to_owned()).chain(numbered).map(|name| Label::lossy(&name));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The name that `unused` was given.
pub fn without_number(name: &str) -> &str {
    name.split('#').next().unwrap_or(name)
}
