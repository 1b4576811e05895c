//! Carrying out what a member asks of the lobby or of their room.

use std::time::Instant;

use super::Lobby;
use super::code::RoomCode;
use super::effect::{Effect, RoomId};
use super::identity::unused_name;
use super::members::Member;
use super::room::{self, Refusal, Room};
use super::thinking::ThinkingBudget;
use crate::engine::Mode;
use crate::online::limits::{MAX_ROOM_NAME_CHARS, MAX_ROOMS};
use crate::online::message::{MemberId, PROTOCOL, ToClient, ToServer};
use crate::text::{Label, is_same_name};

const USUAL_MODE: &str = "versus";

impl Lobby {
    pub(super) fn carry_out(
        &mut self,
        id: MemberId,
        message: ToServer,
        now: Instant,
    ) -> Result<(), Refusal> {
        let is_listening = self.people.get(&id).map(|person| person.is_listening);
        match message {
            ToServer::Play { round, stretch, check } => {
                let room = self.room_of(id).and_then(|room| self.rooms.get_mut(&room));
                if let Some(game) = room.and_then(|room| room.game.as_mut()) {
                    game.play(id, round, &stretch, check, now, &mut self.effects);
                }
            }
            // The server's own bots only play.
            _ if is_listening.is_none() => {}
            ToServer::Hello { protocol, bot } => self.greet(id, protocol, bot, now),
            ToServer::Bye => {
                self.leave_room(id, "left", now);
                if let Some(person) = self.people.get_mut(&id) {
                    person.is_listening = false;
                }
            }
            _ if is_listening == Some(false) => {
                self.dismiss(id, "The first message must be hello.", now)
            }
            ToServer::Pong { number } => self.take_pong(id, number, now),
            ToServer::Records => self.effects.push(Effect::SendRecords(id)),
            ToServer::Fetch { replay } => self.effects.push(Effect::SendReplay(id, replay)),
            ToServer::Leave if self.room_of(id).is_none() => {}
            ToServer::Leave => self.return_to_lobby(id, "left", None, now),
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
        room.active_at = now;
        if message != (ToServer::Ready { ready: true }) {
            person.waits_since = None;
        }
        match message {
            ToServer::Ready { ready } => room.set_ready(id, ready),
            ToServer::Watch { watch } => room.set_watching(id, watch, &mut self.effects),
            ToServer::Chat { text } => room.chat(id, &text, &mut self.effects),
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
            _ => {}
        }
        Ok(())
    }

    fn greet(&mut self, id: MemberId, protocol: u32, is_program: bool, now: Instant) {
        if protocol != PROTOCOL {
            let advice = if protocol > PROTOCOL {
                "Ask the host to upgrade the server."
            } else {
                "Upgrade your client."
            };
            let why = format!(
                "Your client speaks protocol {protocol}, and this server speaks {PROTOCOL}. {advice}"
            );
            return self.dismiss(id, &why, now);
        }
        let Some(person) = self.people.get_mut(&id).filter(|person| !person.is_listening) else {
            return;
        };
        person.is_listening = true;
        person.is_program = is_program;
        let name = person.name.clone();
        let modes = self.modes.iter().map(room::offered).collect();
        self.effects.send(id, ToClient::Welcome { protocol, member: id, name, modes });
        self.effects.send(id, ToClient::Lobby(self.current_list()));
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
        let has_code = |room: &&Room| room.code.as_ref().is_some_and(|code| code.is(wanted));
        let by_name = || self.public_rooms().find(|room| is_same_name(&room.name, wanted));
        if let Some(room) = self.rooms.values().find(has_code).or_else(by_name) {
            return self.enter(id, room.id, wants_seat, now);
        }
        if RoomCode::resembles(wanted) {
            let advice = "Check the code. It ends when the last person leaves its room.";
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

    fn open(&mut self, name: Label, mode: &str, now: Instant) -> Result<&mut Room, Refusal> {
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
        room.check_entry(&person.player)?;
        person.room = Some(room.id);
        room.active_at = now;
        let member = Member::new(id, person.name.clone(), person.occupant(), wants_seat);
        room.enter(member, now, &mut self.effects);
        Ok(())
    }
}

fn find_mode(modes: &[Mode], name: &str) -> Result<Mode, Refusal> {
    match modes.iter().find(|mode| is_same_name(mode.name(), name)) {
        Some(mode) => Ok(mode.clone()),
        None => Err(format!("This server has no mode called {name} that comes to an end.")),
    }
}
