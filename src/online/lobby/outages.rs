//! Lines that fail: holding a seat, and giving it back to its player.
//!
//! A member has one line at a time, and the id of their first. A client that has played on through
//! the outage resumes its [`Session`] on a new line, and loses nothing. A player whose client is
//! gone is known by their key: they get their seat back, and lose only the round in play.

use std::time::Instant;

use super::Lobby;
use super::effect::Effect;
use super::identity::without_number;
use super::person::Person;
use crate::online::limits::HOLD;
use crate::online::message::{MemberId, Session, ToClient};

impl Lobby {
    /// A connection has ended, or a bot has stopped.
    pub fn depart(&mut self, line: MemberId, now: Instant) {
        let Some(id) = self.member_on(line) else { return };
        self.lines.remove(&line);
        match self.people.get_mut(&id).filter(|person| person.can_be_held()) {
            Some(person) => {
                person.line = None;
                // Without a session, nobody is playing the round on.
                if person.session.is_none()
                    && let Some(room) = person.room.and_then(|room| self.rooms.get_mut(&room))
                {
                    room.lose_round(id, now, &mut self.effects);
                }
            }
            None => {
                self.leave_room(id, "lost the connection", now);
                self.people.remove(&id);
            }
        }
    }

    /// Says whether a visitor's terminal has stopped answering. Their client runs in the server, and
    /// so never falls silent.
    pub fn set_frozen(&mut self, line: MemberId, is_frozen: bool) {
        if let Some(person) = self.person_on(line) {
            person.is_frozen = is_frozen;
        }
    }

    /// Whether a seat is waiting for the person who has come on `line`.
    pub fn has_seat_for(&self, line: MemberId) -> bool {
        self.held_for(line).is_some()
    }

    /// The server's own bots have no line but themselves.
    pub(super) fn member_on(&self, line: MemberId) -> Option<MemberId> {
        self.lines.get(&line).copied().or((!self.people.contains_key(&line)).then_some(line))
    }

    pub(super) fn person_on(&mut self, line: MemberId) -> Option<&mut Person> {
        self.people.get_mut(self.lines.get(&line)?)
    }

    /// Sends an effect's message down the line that its member has by now, if any.
    pub(super) fn route(&mut self, effect: Effect) -> Option<Effect> {
        let Effect::Send(id, message) = effect else { return Some(effect) };
        let Some(person) = self.people.get_mut(&id) else { return Some(Effect::Send(id, message)) };
        if let Some(session) = person.session.as_mut().filter(|_| message.is_counted()) {
            session.sent.add(message.clone());
        }
        Some(Effect::Send(person.line?, message))
    }

    /// Tells each room whose lines are in trouble, and frees the seats that have been held for long enough.
    pub(super) fn watch_lines(&mut self, now: Instant) {
        let mut overdue = Vec::new();
        for (&id, person) in &mut self.people {
            let room = person.room.and_then(|room| self.rooms.get_mut(&room));
            let is_cut_off = person.is_cut_off(now);
            person.cut_off_at = is_cut_off.then(|| person.cut_off_at.unwrap_or(now));
            let is_overdue = person.cut_off_at.is_some_and(|at| now >= at + HOLD);
            match room {
                Some(room) if !is_overdue => room.set_cut_off(id, is_cut_off),
                None if person.line.is_some() => {}
                _ => overdue.push((id, person.line.is_some())),
            }
        }
        for (id, has_line) in overdue {
            if has_line {
                let why = "Your line was silent for a minute, so your seat has been freed.";
                self.return_to_lobby(id, "lost the connection", Some(why), now);
            } else {
                self.leave_room(id, "lost the connection", now);
                self.people.remove(&id);
            }
        }
    }

    /// The newcomer `line` goes on with a session that began on another.
    pub(super) fn resume(&mut self, line: MemberId, asked: Session, now: Instant) {
        self.route_effects();
        let player = self.people[&line].player.clone();
        let resumed = self.people.iter_mut().find_map(|(&id, person)| {
            let session = person.session.as_mut().filter(|_| person.player == player)?;
            Some((id, session.resume(asked)?, session.received))
        });
        let Some((id, missed, received)) = resumed else {
            return self.dismiss(
                line,
                "The connection was lost, and the server no longer has your seat.",
                now,
            );
        };
        self.move_line(line, id, now);
        self.routed.push(Effect::Send(line, ToClient::Resumed { received }.into()));
        self.routed.extend(missed.into_iter().map(|message| Effect::Send(line, message)));
    }

    /// Gives the newcomer `line` the place that is held for them, if one is. Returns who they are then.
    pub(super) fn reclaim(&mut self, line: MemberId, now: Instant) -> MemberId {
        let Some(id) = self.held_for(line) else { return line };
        self.route_effects();
        self.move_line(line, id, now);
        id
    }

    /// All the bots of one key may have one name, and each is likelier to be late than gone. So a
    /// program's seat is not handed on while it has a line.
    fn held_for(&self, line: MemberId) -> Option<MemberId> {
        let newcomer = self.people.get(&line).filter(|_| self.lines.get(&line) == Some(&line))?;
        let has_name = |it: &Person| without_number(&it.name) == without_number(&newcomer.name);
        let is_theirs = |&(&id, person): &(&MemberId, &Person)| {
            let is_free = match person.is_program {
                true => person.line.is_none() && has_name(person),
                false => person.line.is_none() || person.cut_off_at.is_some(),
            };
            id != line
                && is_free
                && person.can_be_held()
                && person.occupant() == newcomer.occupant()
        };
        self.people.iter().filter(is_theirs).max_by_key(|(_, it)| has_name(it)).map(|(&id, _)| id)
    }

    /// The newcomer `line` turns out to be the member `id`, whose old line is closed.
    fn move_line(&mut self, line: MemberId, id: MemberId, now: Instant) {
        self.people.remove(&line);
        self.lines.insert(line, id);
        let Some(person) = self.people.get_mut(&id) else { return };
        person.heard_at = now;
        person.is_frozen = false;
        if let Some(old) = person.line.replace(line) {
            self.lines.remove(&old);
            let bye = ToClient::bye("You have come back on another connection.");
            self.routed.push(Effect::Send(old, bye.into()));
        }
    }
}
