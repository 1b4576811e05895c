//! A well, and whoever plays it.

use std::time::Duration;

use super::{Effects, Keys};
use crate::analysis::Stats;
use crate::bot::BotPlayer;
use crate::bot::tbp::{Failure, Guest};
use crate::engine::{Aim, Event, Game, Ruling};
use crate::replay::{Feed, FrameInputs};
use crate::store::Side;
use crate::text::Label;

/// One well of a live game: who plays it, and what has happened in it.
pub struct Seat {
    pub(super) name: Label,
    pub(super) source: Source,
    /// Whose keys play it, if they are not those of a player alone.
    pub(super) side: Option<Side>,
    pub(super) stats: Stats,
    pub(super) effects: Effects,
    /// Of the frame just played.
    pub(super) events: Vec<Event>,
    /// Online: what the referee has sent for the next frame, and the round trip to the server.
    pub(super) rulings: Vec<Ruling>,
    pub(super) ping: Option<Duration>,
    pub(super) is_cut_off: bool,
    /// As its person has chosen it. Their game is told whenever that differs.
    pub(super) aim: Aim,
}

/// Where a seat's inputs come from.
pub enum Source {
    Keys(Keys),
    Bot(Box<BotPlayer>),
    Program(Box<Guest>),
    /// A player on another machine, whose frames come through the referee.
    Remote(Feed),
    /// The replay that is being played. In a game without one, the seat gives no input.
    Replay,
}

impl Seat {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            name: Label::default(),
            source: Source::Replay,
            side: None,
            stats: Stats::new(game),
            effects: Effects::default(),
            events: Vec::new(),
            rulings: Vec::new(),
            ping: None,
            is_cut_off: false,
            aim: game.aim(),
        }
    }

    pub fn name(&self) -> &Label {
        if let Source::Program(guest) = &self.source { guest.name() } else { &self.name }
    }

    /// Why the outside program that sits here has forfeited the match.
    pub fn failure(&self) -> Option<&Failure> {
        if let Source::Program(guest) = &self.source { guest.failure() } else { None }
    }

    pub fn side(&self) -> Option<Side> {
        self.side
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    /// What happened on the frame just played.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn ping(&self) -> Option<Duration> {
        self.ping
    }

    /// Whether its line to the server is in trouble.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// Whether someone at this keyboard plays it.
    pub fn has_keys(&self) -> bool {
        matches!(self.source, Source::Keys(_))
    }

    /// Takes in the frame that `game` has just played, whose events are in `self.events`.
    pub(super) fn observe(&mut self, inputs: &FrameInputs, game: &Game) {
        self.stats.observe(inputs, &self.events, game);
        self.effects.observe(inputs, &self.events, game);
    }

    pub(super) fn keys(&mut self) -> Option<&mut Keys> {
        if let Source::Keys(keys) = &mut self.source { Some(keys) } else { None }
    }

    pub(super) fn is_thinking(&self) -> bool {
        match &self.source {
            Source::Bot(bot) => bot.is_thinking(),
            Source::Program(guest) => guest.is_thinking(),
            _ => false,
        }
    }
}

impl From<BotPlayer> for Source {
    fn from(bot: BotPlayer) -> Self {
        Self::Bot(Box::new(bot))
    }
}
