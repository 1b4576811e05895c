//! What a mode says about itself besides its rules: how it is shown, ranked and played by the bot.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Hue, Outcome, Status};
use crate::text::{Label, Rgb, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModeInfo {
    pub title: Label,
    pub description: Label,
    pub group: Group,
    pub ranking: Ranking,
    /// Whether a game begun above the lowest level is practice, and so unranked.
    #[serde(skip_serializing_if = "is_default")]
    pub higher_start_is_practice: bool,
    /// Whether the player may undo, edit the board and switch gravity off. Such games never rank.
    #[serde(skip_serializing_if = "is_default")]
    pub sandbox: bool,
    pub panel: Vec<Figure>,
    /// Colours that replace the theme's, by level, over and over.
    #[serde(skip_serializing_if = "is_default")]
    pub level_colours: Vec<BTreeMap<Hue, Rgb>>,
    pub bot: BotStyle,
}

/// A heading of the menu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Group {
    Modern,
    Arcade,
    Classic,
    #[default]
    Own,
}

/// The order of a score table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    #[default]
    Score,
    /// Only a finished run ranks.
    Time,
    /// Then by level, then by time.
    Grade,
    /// Then by time.
    Level,
    /// Matches, counted as wins and losses.
    Wins,
    /// The longest time.
    Survival,
    /// The longest combo, then the most rows.
    Combo,
    Unranked,
}

impl Ranking {
    /// Whether a game that ended so belongs in the table.
    pub fn admits(self, outcome: &Outcome) -> bool {
        match self {
            Self::Unranked => false,
            Self::Time => outcome.status == Status::Won,
            _ => matches!(outcome.status, Status::Won | Status::Lost),
        }
    }

    /// `Less` means that `a` stands above `b`.
    pub fn compare(self, a: &Outcome, b: &Outcome) -> Ordering {
        let key = |outcome: &Outcome| match self {
            Self::Score => (Reverse((outcome.score, 0)), None),
            Self::Time => (Reverse((0, 0)), Some(outcome.frames)),
            Self::Grade => {
                let grade = outcome.grade.map_or(0, |grade| u64::from(grade.rank()) + 1);
                (Reverse((grade, outcome.level)), Some(outcome.frames))
            }
            Self::Level => (Reverse((0, outcome.level)), Some(outcome.frames)),
            Self::Survival => (Reverse((outcome.frames.0.into(), outcome.lines)), None),
            Self::Combo => (Reverse((outcome.best_combo.unwrap_or(0).into(), outcome.lines)), None),
            Self::Wins | Self::Unranked => (Reverse((0, 0)), None),
        };
        key(a).cmp(&key(b))
    }
}

/// A line of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    Score,
    Level,
    Lines,
    Time,
    /// Seconds ahead of or behind the personal best.
    Pace,
    Pieces,
    PiecesPerSecond,
    KeysPerPiece,
    Faults,
    Grade,
    /// The score that brings the next grade.
    NextGrade,
    /// The time spent in this section of a hundred levels.
    Section,
    /// Garbage rows dug.
    Garbage,
    /// The share of rows cleared by tetrises.
    TetrisRate,
    /// Pieces since the last I.
    Drought,
    /// Rows of garbage earned.
    Attack,
    BestCombo,
    AttackPerMinute,
    AttackPerPiece,
    /// TETR.IO's VS: rows of attack and of garbage cleared, for each hundred seconds.
    VersusScore,
    /// The length of the back-to-back chain.
    BackToBack,
    /// Rows of garbage that opponents have sent.
    Received,
    /// Rows of waiting garbage that clears have cancelled.
    Cancelled,
}

/// What the bot, and so the hints and the review, should aim for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BotStyle {
    /// T-spins, tetrises and back-to-back.
    Attack,
    /// A low, clean stack, and digging.
    #[default]
    Survival,
    /// Tetrises, from a stack that stays playable at high gravity.
    Tetris,
    /// A clear with every piece.
    Combo,
}
