//! What a mode says about itself besides its rules: how it is shown, ranked and played by the bot.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Hue, Outcome, Status};
use crate::text::{Label, Rgb, is_default};

/// How a mode is shown, ranked and played by the bot. A replay stores it as its `card`.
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
    /// The shortest time. Only a finished run ranks.
    Time,
    /// The highest grade, then the highest level, then the shortest time.
    Grade,
    /// The highest level, then the shortest time.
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
        let by_time = a.frames.cmp(&b.frames);
        let by_level = b.level.cmp(&a.level);
        let by_lines = b.lines.cmp(&a.lines);
        let combo = |outcome: &Outcome| outcome.best_combo.unwrap_or(0);
        match self {
            Self::Score => b.score.cmp(&a.score),
            Self::Time => by_time,
            Self::Grade => b.grade.cmp(&a.grade).then(by_level).then(by_time),
            Self::Level => by_level.then(by_time),
            Self::Survival => by_time.reverse().then(by_lines),
            Self::Combo => combo(b).cmp(&combo(a)).then(by_lines),
            Self::Wins | Self::Unranked => Ordering::Equal,
        }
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
    /// Rows cleared since the last tetris.
    Burn,
    /// The score just after the first rise in level.
    Transition,
    /// How far DAS is charged.
    Das,
    /// Taps a second, in the latest burst.
    TapRate,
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
