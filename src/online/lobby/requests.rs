//! Carrying out what a member asks of the lobby or of their room.

use std::time::Instant;

use super::Lobby;
use super::code::{RoomCode, significant};
use super::effect::{Effect, RoomId};
use super::identity::unused_name;
use super::members::Member;
use super::person::ServerSession;
use super::revision::{UPGRADE, needs_revision};
use super::room::{self, Refusal, Room};
use super::thinking::ThinkingBudget;
use crate::engine::Mode;
use crate::online::limits::{MAX_ROOM_NAME_CHARS, MAX_ROOMS, MAX_TEAM_NAME_CHARS};
use crate::online::message::{
    MemberId, PROTOCOL, REVISION, Session, ToClient, ToServer, USUAL_MODE,
};
use crate::text::{Label, is_same_name};

impl Lobby {
    pub(super) fn carry_out(
        &mut self,
        id: MemberId,
        line: MemberId,
        message: ToServer,
        now: Instant,
    ) -> Result<(), Refusal> {
        let person = self.people.get_mut(&id);
        let is_listening = person.as_ref().map(|person| person.is_listening);
        let has_just_returned = message.is_counted()
            && !matches!(message, ToServer::Team { .. } | ToServer::Ready { .. })
            && person.is_some_and(|person| std::mem::take(&mut person.has_just_returned));
        match message {
            ToServer::Play { round, stretch, check } => {
                let room = self.room_of(id).and_then(|room| self.rooms.get_mut(&room));
                if let Some(game) = room.and_then(|room| room.game.as_mut()) {
                    game.play(id, round, &stretch, check, now, &mut self.effects);
                }
            }
            // The server's own bots only play.
            _ if is_listening.is_none() => {}
            ToServer::Hello { protocol, .. } if protocol != PROTOCOL => {
                self.dismiss(line, &wrong_protocol(protocol), now);
            }
            ToServer::Hello { .. } if is_listening == Some(true) => {}
            ToServer::Hello { session: Some(session), .. } if session.attempt > 0 && id == line => {
                self.resume(line, session, now);
            }
            ToServer::Hello { bot, revision, session, .. } => {
                self.greet(line, bot, revision, session, now);
            }
            ToServer::Bye => self.sign_off(id, "left", now),
            _ if is_listening == Some(false) => {
                self.dismiss(line, "The first message must be hello.", now)
            }
            ToServer::Pong { number, received } => self.take_pong(id, number, received, now),
            ToServer::Records => {
                self.send_standings(id);
                self.effects.push(Effect::SendRecords(line, self.kept_room_of(id)));
            }
            ToServer::Fetch { replay } => {
                self.effects.push(Effect::SendReplay(line, self.kept_room_of(id), replay));
            }
            ToServer::Team { team: Some(team), .. }
                if team.chars().count() > MAX_TEAM_NAME_CHARS =>
            {
                return Err(format!("A team's name has at most {MAX_TEAM_NAME_CHARS} characters."));
            }
            ToServer::Team { team, .. } if self.room_of(id).is_none() => {
                self.people.entry(id).and_modify(|person| person.team = team);
            }
            ToServer::Leave if self.room_of(id).is_none() => {}
            ToServer::Leave => self.return_to_lobby(id, "left", None, now),
            // A client that has been put back in its room still asks for the one that it set out for.
            ToServer::Join { room, mode, watch } if has_just_returned => {
                if self.find_room(room.trim()) != self.room_of(id) {
                    self.return_to_lobby(id, "left", None, now);
                    self.join(id, room.trim(), mode.as_deref(), !watch, now)?;
                }
            }
            ToServer::QuickPlay | ToServer::Open { .. } | ToServer::Join { .. }
                if self.room_of(id).is_some() =>
            {
                return Err("Leave your room first.".into());
            }
            ToServer::QuickPlay => self.quick_play(id, now)?,
            ToServer::Open { private } => {
                let room = self.open_own_room(id, now)?;
                room.code = private.then(RoomCode::fresh);
                let room = room.id;
                self.enter(id, room, true, now)?;
            }
            ToServer::Join { room, mode, watch } => {
                self.join(id, room.trim(), mode.as_deref(), !watch, now)?;
            }
            ToServer::Unknown => {
                return Err("This server is too old for that. Ask its host to upgrade.".into());
            }
            message => self.carry_out_in_room(id, message, now)?,
        }
        Ok(())
    }

    fn carry_out_in_room(
        &mut self,
        id: MemberId,
        message: ToServer,
        now: Instant,
    ) -> Result<(), Refusal> {
        const NO_ROOM: &str = "You are not in a room.";
        let person = self.people.get_mut(&id).ok_or(NO_ROOM)?;
        let room = person.room.and_then(|room| self.rooms.get_mut(&room)).ok_or(NO_ROOM)?;
        let room_id = room.id;
        room.note_activity(id, now);
        if message != (ToServer::Ready { ready: true }) {
            person.waits_since = None;
        }
        match message {
            ToServer::Ready { ready } => room.set_ready(id, ready),
            ToServer::Watch { watch } => room.set_watching(id, watch, &mut self.effects),
            ToServer::Chat { text } => room.chat(id, &text, &mut self.effects),
            ToServer::Team { team, member } if member.is_none_or(|member| member == id) => {
                room.set_team(id, team)?;
            }
            _ if room.members.host() != Some(id) => {
                return Err("Only the room's host can do that.".into());
            }
            ToServer::Configure { mode, wins } => {
                room.members.settle_host();
                room.configure(find_mode(&self.modes, &mode)?, wins)?;
            }
            ToServer::AddBot { strength } => {
                room.members.settle_host();
                let thinking = || {
                    self.budget.take(&person.player, ThinkingBudget::cost_of(strength)).map(Some)
                };
                room.add_bot(strength, thinking, now, &mut self.effects)?;
            }
            ToServer::Remove { member } if member != id => {
                room.members.settle_host();
                for member in room.ban(member)? {
                    let why = "The host has removed you from the room.";
                    self.return_to_lobby(member, "was removed by the host", Some(why), now);
                }
            }
            ToServer::Team { team, member: Some(member) } => room.set_team(member, team)?,
            ToServer::Handicap { member, handicap } => room.set_handicap(member, handicap),
            ToServer::SuggestHandicaps => room.suggest_handicaps(&mut self.effects),
            ToServer::WinnerStays { on } => room.set_winner_stays(on, &mut self.effects),
            ToServer::HandOver { member } => room.hand_over(member, &mut self.effects)?,
            ToServer::Abort => room.abort(id, now, &mut self.effects)?,
            ToServer::Keep { on } => {
                let player = person.player.clone();
                self.keep(room_id, &player, on)?;
            }
            _ => {}
        }
        self.store_room(room_id);
        self.send_away_outdated(room_id, now);
        Ok(())
    }

    fn kept_room_of(&self, id: MemberId) -> Option<RoomCode> {
        self.rooms.get(&self.room_of(id)?)?.kept_code()
    }

    /// Tells those to upgrade whose clients cannot play the room as it now is.
    fn send_away_outdated(&mut self, room: RoomId, now: Instant) {
        let Some(room) = self.rooms.get(&room).filter(|room| room.needs_revision()) else { return };
        let outdated = room.members.iter().filter(|member| member.is_outdated);
        for id in outdated.map(|member| member.id).collect::<Vec<_>>() {
            self.return_to_lobby(id, "needs a later Wallkick for this", Some(UPGRADE), now);
        }
    }

    fn greet(
        &mut self,
        line: MemberId,
        is_program: bool,
        revision: u32,
        session: Option<Session>,
        now: Instant,
    ) {
        let Some((id, person)) = self.member_on(line).zip(self.person_on(line)) else { return };
        person.is_program = is_program;
        let id = if revision > 0 && id == line { self.reclaim(line, now) } else { id };
        let Some(person) = self.people.get_mut(&id) else { return };
        person.is_listening = true;
        person.revision = revision;
        person.session = session.map(ServerSession::new);
        person.has_just_returned = person.room.is_some();
        let name = person.name.clone();
        let room = person.room;
        let playable = self.modes.iter().filter(|mode| revision > 0 || !needs_revision(mode));
        let modes = playable.map(room::offered).collect();
        let welcome =
            ToClient::Welcome { protocol: PROTOCOL, member: id, name, modes, revision: REVISION };
        self.effects.send(id, welcome);
        self.effects.send(id, ToClient::Lobby(self.current_list()));
        if let Some(room) = room.and_then(|room| self.rooms.get_mut(&room)) {
            room.welcome_back(id, now, &mut self.effects);
        }
    }

    /// Takes a member from their room to the lobby.
    pub(super) fn return_to_lobby(
        &mut self,
        id: MemberId,
        how: &str,
        why: Option<&str>,
        now: Instant,
    ) {
        self.leave_room(id, how, now);
        if self.people.contains_key(&id) {
            self.effects.send(id, ToClient::Left { why: why.map(Label::lossy) });
            self.effects.send(id, ToClient::Lobby(self.current_list()));
        }
    }

    /// Enters the room with the name or code `wanted`. With a `mode`, a public room is made if
    /// there is none, but never for what was meant as a code.
    fn join(
        &mut self,
        id: MemberId,
        wanted: &str,
        mode: Option<&str>,
        wants_seat: bool,
        now: Instant,
    ) -> Result<(), Refusal> {
        let found = match self.find_room(wanted) {
            None => self.reopen(wanted, now)?,
            open => open,
        };
        if let Some(room) = found {
            return self.enter(id, room, wants_seat, now);
        }
        if RoomCode::resembles(wanted) {
            let advice =
                "Check the code. Unless its room is kept, it ends when the last person leaves.";
            return Err(format!("No room has that code. {advice}"));
        }
        let mode = mode.ok_or("No room has that name or code.")?;
        if !(1..=MAX_ROOM_NAME_CHARS).contains(&wanted.chars().count()) {
            return Err(format!("A room's name has from 1 to {MAX_ROOM_NAME_CHARS} characters."));
        }
        let room = self.open(Label::lossy(wanted), mode, now)?.id;
        self.enter(id, room, wants_seat, now)?;
        let news = format!("You have made the room {wanted}. It is public, so anyone may come in.");
        self.effects.announce(&[id], &news);
        Ok(())
    }

    /// By its code or its name. A name given in `ssh NAME+ROOM@HOST` cannot hold spaces, so one
    /// with the same letters and digits will do.
    fn find_room(&self, wanted: &str) -> Option<RoomId> {
        let has_code = |room: &&Room| room.code.as_ref().is_some_and(|code| code.is(wanted));
        let by_name = || self.public_rooms().find(|room| is_same_name(&room.name, wanted));
        let letters = Some(significant(wanted)).filter(|letters| !letters.is_empty());
        let by_letters =
            || self.public_rooms().find(|room| Some(significant(&room.name)) == letters);
        self.rooms.values().find(has_code).or_else(by_name).or_else(by_letters).map(|room| room.id)
    }

    pub(super) fn open_own_room(
        &mut self,
        id: MemberId,
        now: Instant,
    ) -> Result<&mut Room, Refusal> {
        // To step around the name of a private room would show that there is one.
        let is_taken = |name: &Label| self.public_rooms().any(|it| is_same_name(&it.name, name));
        let name = unused_name(&format!("{}'s room", self.people[&id].name), is_taken);
        self.open(name, USUAL_MODE, now)
    }

    pub(super) fn open(
        &mut self,
        name: Label,
        mode: &str,
        now: Instant,
    ) -> Result<&mut Room, Refusal> {
        if self.rooms.len() >= MAX_ROOMS {
            return Err(format!(
                "This server has {MAX_ROOMS} rooms, which is its limit. Join one of them."
            ));
        }
        self.rooms_opened += 1;
        let room = Room::new(RoomId(self.rooms_opened), name, find_mode(&self.modes, mode)?, now);
        Ok(self.rooms.entry(room.id).or_insert(room))
    }

    pub(super) fn enter(
        &mut self,
        id: MemberId,
        room: RoomId,
        wants_seat: bool,
        now: Instant,
    ) -> Result<(), Refusal> {
        let Some((person, room)) = self.people.get_mut(&id).zip(self.rooms.get_mut(&room)) else {
            return Ok(());
        };
        let room_id = room.id;
        if let Err(why) = room.check_entry(person) {
            self.close_if_empty(room_id);
            return Err(why);
        }
        person.room = Some(room.id);
        let member = Member::new(id, person.name.clone(), person.occupant(), wants_seat, now);
        room.enter(Member { is_outdated: person.revision == 0, ..member }, now, &mut self.effects);
        room.note_activity(id, now);
        if person.player.key().is_none() {
            let warning = "Without an SSH key, your seat is not held if your line drops";
            self.effects.send(id, ToClient::news(warning));
        }
        if let Some(team) = person.team.clone() {
            room.set_team(id, Some(team))?;
            self.send_away_outdated(room_id, now);
        }
        Ok(())
    }
}

fn wrong_protocol(protocol: u32) -> String {
    let advice = if protocol > PROTOCOL {
        "Ask the host to upgrade the server."
    } else {
        "Upgrade your client."
    };
    format!("Your client speaks protocol {protocol}, and this server speaks {PROTOCOL}. {advice}")
}

fn find_mode(modes: &[Mode], name: &str) -> Result<Mode, Refusal> {
    match modes.iter().find(|mode| is_same_name(mode.name(), name)) {
        Some(mode) => Ok(mode.clone()),
        None => Err(format!("This server has no mode called {name} that comes to an end.")),
    }
}
