use super::{Effects, Keys};
use crate::analysis::Stats;
use crate::bot::BotPlayer;
use crate::engine::{Event, Game};
use crate::text::Label;

/// One well of a live game: who plays it, and what has happened in it.
pub struct Seat {
    pub(super) name: Label,
    pub(super) source: Source,
    pub(super) stats: Stats,
    pub(super) effects: Effects,
    /// Of the frame just played.
    pub(super) events: Vec<Event>,
}

/// Where a seat's inputs come from.
pub enum Source {
    Keys(Keys),
    Bot(Box<BotPlayer>),
    /// The replay that is being played. In a game without one, the seat gives no input.
    Replay,
}

impl Seat {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            name: Label::default(),
            source: Source::Replay,
            stats: Stats::new(game),
            effects: Effects::default(),
            events: Vec::new(),
        }
    }

    pub fn name(&self) -> &Label {
        &self.name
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

    /// Whether someone at this keyboard plays it.
    pub fn has_keys(&self) -> bool {
        matches!(self.source, Source::Keys(_))
    }

    pub(super) fn keys(&mut self) -> Option<&mut Keys> {
        if let Source::Keys(keys) = &mut self.source { Some(keys) } else { None }
    }

    pub(super) fn is_thinking(&self) -> bool {
        matches!(&self.source, Source::Bot(bot) if bot.is_thinking())
    }
}

impl From<BotPlayer> for Source {
    fn from(bot: BotPlayer) -> Self {
        Self::Bot(Box::new(bot))
    }
}
