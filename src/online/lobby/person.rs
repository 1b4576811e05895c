//! Someone who is on the server, and the limit on how fast they may ask for things.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::effect::RoomId;
use super::identity::{Occupant, PlayerId};
use crate::online::limits::{Allowance, SILENCE};
use crate::online::message::{Backlog, MemberId, Session, ToClient, ToServer};
use crate::text::Label;

/// What a member's messages may cost in a second, and at once.
const COST_A_SECOND: u32 = 150;
const COST_AT_ONCE: u32 = 900;
const COST_OF_FRAMES: usize = 1;
const USUAL_COST: usize = 5;
/// A client that has overspent by more than this is flooding.
const MAX_DEBT: Duration = Duration::from_secs(5);

/// One client of the server, over whichever line.
pub(super) struct Person {
    pub player: PlayerId,
    pub name: Label,
    /// A visitor who plays alone is on, but not listening.
    pub is_listening: bool,
    pub is_program: bool,
    /// Of the protocol, as their client speaks it.
    pub revision: u32,
    /// `None` while their seat is held.
    pub line: Option<MemberId>,
    pub session: Option<ServerSession>,
    pub heard_at: Instant,
    pub is_frozen: bool,
    /// Since when their line has been in trouble.
    pub cut_off_at: Option<Instant>,
    /// Whether they have been put back in their room, and have asked for nothing since.
    pub has_just_returned: bool,
    /// The one that they have asked for in the lobby.
    pub team: Option<Label>,
    pub room: Option<RoomId>,
    /// Since when quick play has kept them waiting for others to be ready.
    pub waits_since: Option<Instant>,
    pub ping: Option<Duration>,
    /// A visitor's client runs in the server, so the ping that counts is that of their terminal.
    pub has_measured_ping: bool,
    allowance: Allowance,
}

/// The server's side of a [`Session`].
pub(super) struct ServerSession {
    latest: Session,
    pub received: u64,
    pub sent: Backlog<Arc<ToClient>>,
}

impl ServerSession {
    pub fn new(first: Session) -> Self {
        Self { latest: first, received: 0, sent: Backlog::default() }
    }

    /// Returns what the client has missed, if it asks for this session. A try that the client has
    /// given up may still get through, after a later one.
    pub fn resume(&mut self, asked: Session) -> Option<Vec<Arc<ToClient>>> {
        if asked.token != self.latest.token || asked.attempt <= self.latest.attempt {
            return None;
        }
        self.latest = asked;
        self.sent.after(asked.received)
    }
}

/// Whether a message was within its sender's allowance.
pub(super) enum Payment {
    Made,
    Refused,
    Flooding,
}

impl Person {
    pub fn new(line: MemberId, player: PlayerId, name: Label, now: Instant) -> Self {
        Self {
            player,
            name,
            is_listening: false,
            is_program: false,
            revision: 0,
            line: Some(line),
            session: None,
            heard_at: now,
            is_frozen: false,
            cut_off_at: None,
            has_just_returned: false,
            team: None,
            room: None,
            waits_since: None,
            ping: None,
            has_measured_ping: false,
            allowance: Allowance::new(COST_A_SECOND, COST_AT_ONCE, now),
        }
    }

    pub fn occupant(&self) -> Occupant {
        if self.is_program {
            Occupant::Program(self.player.clone())
        } else {
            Occupant::Person(self.player.clone())
        }
    }

    /// A guest could not be recognised, and a client of revision 0 could not take its seat again.
    pub fn can_be_held(&self) -> bool {
        self.room.is_some() && self.player.key().is_some() && self.revision > 0
    }

    /// Revision 0 did not have to answer pings.
    pub fn is_cut_off(&self, now: Instant) -> bool {
        let is_silent = self.revision > 0 && self.is_listening && now > self.heard_at + SILENCE;
        self.line.is_none() || self.is_frozen || is_silent
    }

    /// Whether they are looking at the list of rooms.
    pub fn is_browsing(&self) -> bool {
        self.is_listening && self.room.is_none()
    }

    /// Takes note of a message. Frames and greetings are never refused, as a client could not go on
    /// without them.
    pub fn hear(&mut self, message: &ToServer, now: Instant) -> Payment {
        self.heard_at = now;
        if let Some(session) = &mut self.session {
            session.received += u64::from(message.is_counted());
        }
        let cost = cost_of(message);
        if self.allowance.try_spend(cost, now) {
            return Payment::Made;
        }
        let is_vital = cost == COST_OF_FRAMES || matches!(message, ToServer::Hello { .. });
        let debt = self.allowance.spend(if is_vital { cost } else { USUAL_COST }, now);
        if debt > MAX_DEBT {
            Payment::Flooding
        } else if is_vital {
            Payment::Made
        } else {
            Payment::Refused
        }
    }
}

fn cost_of(message: &ToServer) -> usize {
    match message {
        ToServer::Play { .. } | ToServer::Pong { .. } | ToServer::Leave | ToServer::Bye => {
            COST_OF_FRAMES
        }
        ToServer::QuickPlay | ToServer::Open { .. } | ToServer::Join { .. } => 150,
        ToServer::Fetch { .. } => 250,
        ToServer::Hello { .. } | ToServer::Records | ToServer::Chat { .. } => 100,
        _ => USUAL_COST,
    }
}
