use std::fmt;

use serde::{Deserialize, Serialize};

/// How good a placement was, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// A loss of 1 is what the median placement would lose.
    pub(super) fn for_loss(loss: f64) -> Self {
        match loss {
            ..0.08 => Self::Best,
            ..0.3 => Self::Good,
            ..0.5 => Self::Inaccuracy,
            ..1.0 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    pub(super) fn milder(self) -> Self {
        Self::ALL[(self as usize).saturating_sub(1)]
    }

    /// What it counts towards the accuracy.
    pub(super) fn points(self) -> usize {
        [100, 85, 55, 20, 0][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}
