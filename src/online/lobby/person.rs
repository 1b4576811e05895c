//! Someone who is on the server, and the limit on how fast they may ask for things.

use std::time::{Duration, Instant};

use super::effect::RoomId;
use super::identity::{Occupant, PlayerId};
use crate::online::limits::Allowance;
use crate::online::message::ToServer;
use crate::text::Label;

/// What a member's messages may cost in a second, and at once.
const COST_A_SECOND: u32 = 150;
const COST_AT_ONCE: u32 = 900;
const COST_OF_FRAMES: usize = 1;
const USUAL_COST: usize = 5;
/// A client that has overspent by more than this is flooding.
const MAX_DEBT: Duration = Duration::from_secs(5);

/// One connection to the server.
pub(super) struct Person {
    pub player: PlayerId,
    pub name: Label,
    /// A visitor who plays alone is on, but not listening.
    pub is_listening: bool,
    pub is_program: bool,
    pub room: Option<RoomId>,
    /// Since when quick play has kept them waiting for others to be ready.
    pub waits_since: Option<Instant>,
    pub ping: Option<Duration>,
    /// A visitor's client runs in the server, so the ping that counts is that of their terminal.
    pub has_measured_ping: bool,
    allowance: Allowance,
}

/// Whether a message was within its sender's allowance.
pub(super) enum Payment {
    Made,
    Refused,
    Flooding,
}

impl Person {
    pub fn new(player: PlayerId, name: Label, now: Instant) -> Self {
        Self {
            player,
            name,
            is_listening: false,
            is_program: false,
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

    /// Whether they are looking at the list of rooms.
    pub fn is_browsing(&self) -> bool {
        self.is_listening && self.room.is_none()
    }

    /// Frames and greetings are never refused, as a client could not go on without them.
    pub fn pay_for(&mut self, message: &ToServer, now: Instant) -> Payment {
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
