use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Frames, Grade};
use crate::text::is_default;

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Not yet decided.
    #[default]
    Playing,
    /// The goal was reached. A credit roll may still be running.
    Won,
    /// Topped out, or missed a time limit.
    Lost,
    /// Left by the player.
    Quit,
}

/// The figures that a game is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// How the game stands.
    pub status: Status,
    /// The game clock, which stops before a credit roll.
    pub frames: Frames,
    /// Zero in a mode without scoring.
    pub score: u64,
    /// Rows cleared.
    pub lines: u32,
    /// The level reached.
    pub level: u32,
    /// Pieces locked.
    pub pieces: u32,
    /// The grade, in a mode that has grades.
    pub grade: Option<Grade>,
    /// Whether enough rows were cleared in the invisible roll to earn the orange ranking line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orange_line: bool,
    /// The longest combo, in a mode that ranks by it. The second clear in a row is a combo of 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub best_combo: Option<u32>,
}

/// How files read an [`Outcome`]. Unlike JSON, where later releases add keys, they refuse a field
/// that they do not know, since saving them again would lose it.
#[derive(Deserialize)]
#[serde(remote = "Outcome", deny_unknown_fields)]
pub struct StoredOutcome {
    status: Status,
    frames: Frames,
    score: u64,
    lines: u32,
    level: u32,
    pieces: u32,
    grade: Option<Grade>,
    #[serde(default)]
    orange_line: bool,
    #[serde(default)]
    best_combo: Option<u32>,
}

/// An outcome with the game that it belongs to, as the commands print it.
#[derive(Clone, Debug, Serialize)]
pub struct Summary<'a> {
    pub mode: &'a str,
    pub rotation: &'a str,
    pub seed: u64,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Quit => "quit",
        })
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Outcome { status, frames, score, lines, level, pieces, grade, .. } = self.outcome;
        write!(f, "{} ({}, seed {}) {status} at {frames}: ", self.mode, self.rotation, self.seed)?;
        if let Some(grade) = grade {
            write!(f, "grade {grade}, ")?;
        }
        if let Some(combo) = self.outcome.best_combo {
            write!(f, "combo {combo}, ")?;
        }
        write!(f, "score {score}, level {level}, {lines} lines, {pieces} pieces")
    }
}
