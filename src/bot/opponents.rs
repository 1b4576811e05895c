//! How well and how fast the bot plays: at full strength, and as each opponent of a match.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::{BotStyle, Frames};
use crate::replay::{Difficulty, Speed, Strength};
use crate::text::{Label, ron};

/// A strength of the bot that a player can choose to meet.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub strength: Strength,
    pub title: Label,
    pub description: Label,
    pub skill: Skill,
}

/// A step of the ladder: a strength at a speed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: Label,
    pub strength: Strength,
    /// `None` for the strength's own, so that the step and the plain strength share a record.
    #[serde(default)]
    pub speed: Option<Speed>,
    /// As measured in matches against the steps next to it.
    pub attack_per_minute: u16,
}

impl Step {
    pub fn difficulty(&self) -> Difficulty {
        Difficulty { strength: self.strength, speed: self.speed }
    }
}

/// How well and how fast the bot plays.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// Takes the place of the mode's own style.
    #[serde(default)]
    pub style: Option<BotStyle>,
    /// The positions that it looks at for each piece.
    pub nodes: usize,
    /// The mean time from one lock to the next.
    pub pace: Frames,
    /// Whether that time varies as a person's does.
    #[serde(default)]
    pub is_uneven: bool,
    /// Of a hundred pieces, how many go to a place a little down the bot's list.
    #[serde(default)]
    pub slips: u8,
}

/// The contents of `config/bot/strengths.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Strengths {
    full: Skill,
    watched_pace: Frames,
    opponents: Vec<Opponent>,
    ladder: Vec<Step>,
}

impl ron::Document for Strengths {}

static STRENGTHS: LazyLock<Strengths> = LazyLock::new(|| {
    ron::parse(include_str!("../../config/bot/strengths.ron")).expect("built-in strengths parse")
});

/// Weakest first.
pub fn opponents() -> &'static [Opponent] {
    &STRENGTHS.opponents
}

/// Opponents of which each is a fair challenge for someone who beats the one before.
pub fn ladder() -> &'static [Step] {
    &STRENGTHS.ladder
}

/// `strength` at `speed`. Choosing a strength's own speed is the same as choosing none.
pub fn at_speed(strength: Strength, speed: Option<Speed>) -> Difficulty {
    Difficulty { strength, speed: speed.filter(|speed| speed.pace() != Skill::of(strength).pace) }
}

pub fn strongest() -> Strength {
    opponents()[opponents().len() - 1].strength
}

impl Skill {
    /// The best play, as fast as the buttons allow.
    pub fn full() -> Self {
        STRENGTHS.full
    }

    /// The best play, at a pace that the eye can follow.
    pub fn watched() -> Self {
        Self { pace: STRENGTHS.watched_pace, ..Self::full() }
    }

    /// A replay may name a strength that no longer exists, and gets the nearest.
    pub fn of(difficulty: impl Into<Difficulty>) -> Self {
        let Difficulty { strength, speed } = difficulty.into();
        let nearest = opponents().iter().min_by_key(|other| other.strength.0.abs_diff(strength.0));
        nearest.map_or_else(Self::full, |opponent| opponent.skill).at(speed)
    }

    /// The same play at `speed`, if one was chosen.
    pub fn at(self, speed: Option<Speed>) -> Self {
        Self { pace: speed.map_or(self.pace, Speed::pace), ..self }
    }

    pub fn speed(self) -> Speed {
        Speed::of_pace(self.pace)
    }
}
