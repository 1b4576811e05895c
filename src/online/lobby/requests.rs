//! Carrying out what a member asks of the lobby or of their room.

use std::time::Instant;

use rand::seq::IndexedRandom;

use super::room::{self, Kind, Member, Refusal, Room};
use super::{Effect, Lobby, RoomId, unused};
use crate::engine::Mode;
use crate::online::{LONGEST_ROOM_NAME, MOST_ROOMS, MemberId, PROTOCOL, ToClient, ToServer};
use crate::text::{Label, is_same_name};

const USUAL_MODE: &str = "versus";
/// None of these is easily taken for another.
const CODE_LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 6;

pub const USUAL_COST: usize = 5;

/// What a message takes from its sender's allowance.
pub fn cost(message: &ToServer) -> usize {
    match message {
        ToServer::Play { .. } | ToServer::Pong { .. } | ToServer::Leave | ToServer::Bye => 1,
        ToServer::QuickPlay | ToServer::Open { .. } | ToServer::Join { .. } => 150,
        ToServer::Fetch { .. } => 250,
        ToServer::Hello { .. } | ToServer::Records | ToServer::Chat { .. } => 100,
        _ => USUAL_COST,
    }
}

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
                if let Some(room) = self.room_of(id).and_then(|room| self.rooms.get_mut(&room)) {
                    room.play(id, round, &stretch, check, now, &mut self.effects);
                }
            }
            // The server's own bots only play.
            _ if is_listening.is_none() => {}
            ToServer::Hello { protocol, bot } => self.greet(id, protocol, bot, now),
            ToServer::Bye => {
                self.leave_room(id, "left", now);
                self.people.entry(id).and_modify(|person| person.is_listening = false);
            }
            _ if is_listening == Some(false) => {
                self.dismiss(id, "The first message must be hello.", now)
            }
            ToServer::Pong { number } => {
                if let Some(person) = self.people.get_mut(&id).filter(|it| !it.has_measured_ping) {
                    let missed = super::PING_EVERY * self.ping.0.wrapping_sub(number).min(30);
                    person.ping = Some(now.saturating_duration_since(self.ping.1) + missed);
                }
            }
            ToServer::Records => self.effects.0.push(Effect::SendRecords(id)),
            ToServer::Fetch { replay } => self.effects.0.push(Effect::SendReplay(id, replay)),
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
                room.code = private.then(fresh_code);
                let room = room.id;
                self.enter(id, room, true, now)?;
            }
            ToServer::Join { room, mode, watch } => {
                let room = self.find_or_open(room.trim(), mode.as_deref(), now)?;
                self.enter(id, room, !watch, now)?;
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
        let room = self.room_of(id).and_then(|room| self.rooms.get_mut(&room));
        let room = room.ok_or("You are not in a room.")?;
        room.active_at = now;
        if message != (ToServer::Ready { ready: true }) {
            self.people.entry(id).and_modify(|person| person.waits_since = None);
        }
        match message {
            ToServer::Ready { ready } => room.set_ready(id, ready),
            ToServer::Watch { watch } => room.set_watching(id, watch),
            ToServer::Chat { text } => room.chat(id, &text, &mut self.effects),
            _ if room.host() != Some(id) => return Err("Only the room's host can do that.".into()),
            ToServer::Configure { mode, wins } => {
                room.configure(find_mode(&self.modes, &mode)?, wins)?
            }
            ToServer::AddBot { strength } => {
                room.add_bot(strength, &self.budget, now, &mut self.effects)?
            }
            ToServer::Remove { member } if member != id => {
                room.ban(member)?;
                self.return_to_lobby(
                    member,
                    "was removed by the host",
                    Some("The host has removed you from the room."),
                    now,
                );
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
        (person.is_listening, person.is_program) = (true, is_program);
        let (name, modes) = (person.name.clone(), self.modes.iter().map(room::offered).collect());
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

    fn find_or_open(
        &mut self,
        wanted: &str,
        mode: Option<&str>,
        now: Instant,
    ) -> Result<RoomId, Refusal> {
        let is_it = |room: &&Room| is_same_name(room.code.as_ref().unwrap_or(&room.name), wanted);
        // A code comes first, so that nobody can take it for the name of another room.
        if let Some(room) = self.rooms.values().filter(is_it).min_by_key(|room| room.code.is_none())
        {
            return Ok(room.id);
        }
        let mode = mode.ok_or("No room has that name or code.")?;
        if !(1..=LONGEST_ROOM_NAME).contains(&wanted.chars().count()) {
            return Err(format!("A room's name has from 1 to {LONGEST_ROOM_NAME} characters."));
        }
        Ok(self.open(Label::lossy(wanted), mode, now)?.id)
    }

    pub(super) fn open_own_room(
        &mut self,
        id: MemberId,
        now: Instant,
    ) -> Result<&mut Room, Refusal> {
        let is_taken =
            |name: &Label| self.rooms.values().any(|room| is_same_name(&room.name, name));
        let name = unused(&format!("{}'s room", self.people[&id].name), is_taken);
        self.open(name, USUAL_MODE, now)
    }

    fn open(&mut self, name: Label, mode: &str, now: Instant) -> Result<&mut Room, Refusal> {
        if self.rooms.len() >= MOST_ROOMS {
            return Err(format!(
                "This server has {MOST_ROOMS} rooms, which is its limit. Join one of them."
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
        room.check_entry(&person.name)?;
        (person.room, room.active_at) = (Some(room.id), now);
        let kind = if person.is_program { Kind::Program } else { Kind::Person };
        room.enter(Member::new(id, person.name.clone(), kind, wants_seat), now, &mut self.effects);
        Ok(())
    }
}

fn find_mode(modes: &[Mode], name: &str) -> Result<Mode, Refusal> {
    let mode = modes.iter().find(|mode| is_same_name(mode.name(), name));
    mode.cloned()
        .ok_or_else(|| format!("This server has no mode called {name} that comes to an end."))
}

fn fresh_code() -> Label {
    let letters = (0..CODE_LENGTH).filter_map(|_| CODE_LETTERS.choose(&mut rand::rng()));
    Label::lossy(&letters.map(|&letter| char::from(letter)).collect::<String>())
}
