use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Speed;
use crate::text::{Label, is_default};

/// Who played a game, when and how. None of it changes the play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Details {
    pub name: Label,
    pub date: Timestamp,
    pub origin: Origin,
    /// Whether the game was interrupted and taken up again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resumed: bool,
    /// The bot that played the other well of a match.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opponent: Option<Strength>,
    /// The speed that was chosen for that bot, in place of its strength's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opponent_speed: Option<Speed>,
    /// The people, or the outside program, that played the other wells, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_names: Vec<Label>,
    /// Each seat's place in an online match, from 1, if the server gave the result.
    #[serde(default, skip_serializing_if = "is_default")]
    pub places: Vec<usize>,
}

impl Details {
    /// For a game that begins now.
    pub fn now(name: Label, origin: Origin) -> Self {
        let date =
            Timestamp::from_millisecond(Timestamp::now().as_millisecond()).unwrap_or_default();
        Self { name, date, origin, ..Self::default() }
    }

    /// The bot that played the other well of a match.
    pub fn difficulty(&self) -> Option<Difficulty> {
        Some(Difficulty { strength: self.opponent?, speed: self.opponent_speed })
    }

    pub fn against(self, bot: Option<Difficulty>) -> Self {
        let opponent = bot.map(|it| it.strength);
        let opponent_speed = bot.and_then(|it| it.speed);
        Self { opponent, opponent_speed, ..self }
    }

    /// The people who played, by seat.
    pub fn names(&self) -> impl Iterator<Item = &Label> {
        std::iter::once(&self.name).chain(&self.other_names)
    }

    /// The first seat's place in an online match, and the number of seats.
    pub fn place(&self) -> Option<(usize, usize)> {
        Some((*self.places.first()?, self.places.len()))
    }

    /// Who came first in an online match.
    pub fn winner(&self) -> Option<&Label> {
        self.names().zip(&self.places).find(|&(_, &place)| place == 1).map(|(name, _)| name)
    }

    /// For the same match with its seats turned, so that `first` comes first.
    pub fn starting_from(&self, first: usize) -> Self {
        let mut names = self.names().skip(first).chain(self.names().take(first)).cloned();
        Self {
            name: names.next().unwrap_or_default(),
            other_names: names.collect(),
            places: self
                .places
                .iter()
                .cycle()
                .skip(first)
                .take(self.places.len())
                .copied()
                .collect(),
            ..self.clone()
        }
    }
}

/// A seed is something to tell a friend, so it is kept short.
#[cfg(feature = "app")]
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

/// How a game came about, which decides whether it ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Player,
    /// The player knew the pieces, so the game is listed but sets no personal best.
    ChosenSeed,
    /// Begun above the lowest level, in a mode where that is practice.
    HigherStart,
    /// Played on from a moment of another replay.
    TakeOver,
    Practice,
    /// Played by two people at one keyboard.
    SharedKeyboard,
    /// Played against a Tetris Bot Protocol program.
    AgainstProgram,
    /// Played against the bot with a handicap, or in teams.
    Uneven,
    /// A race against the bot, which ends before the winner's run does.
    AgainstBot,
    /// Played in a room of a server.
    Online,
    /// A run in an online race that was played to its own end. It ranks as a solo game does.
    Race,
    /// Played in another game, and converted.
    Imported,
    Bot,
    /// Made by a program, through `wallkick sim` or the library.
    #[default]
    Sim,
}

impl Origin {
    /// Whether such a game may enter a score table.
    pub fn is_listed(self) -> bool {
        self.can_set_best() || self == Self::ChosenSeed
    }

    /// Whether such a game may be a personal best.
    pub fn can_set_best(self) -> bool {
        matches!(self, Self::Player | Self::Race)
    }
}

/// How well the bot plays a match, from 1 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Strength(pub u8);

/// How well and how fast the bot plays a match. Each has its own count of wins and losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty {
    pub strength: Strength,
    /// `None` for the strength's own.
    pub speed: Option<Speed>,
}

impl From<Strength> for Difficulty {
    fn from(strength: Strength) -> Self {
        Self { strength, speed: None }
    }
}
