//! How the player has done at an opener or at a kind of perfect clear.

use serde::{Deserialize, Serialize};

use crate::engine::Frames;

/// The successes that take the guidance down a step. A failure undoes two of them.
const SUCCESSES_A_STEP: u8 = 3;

/// How much of an opener is drawn in the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guidance {
    /// Every piece's place, and which to play now.
    NextPiece,
    Pieces,
    /// The shape of the whole, in grey.
    Outline,
    Nothing,
}

impl Guidance {
    const ALL: [Self; 4] = [Self::NextPiece, Self::Pieces, Self::Outline, Self::Nothing];
}

/// The tries at one opener, or at one kind of perfect clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrainingRecord {
    pub tries: u32,
    pub successes: u32,
    pub best: Option<Frames>,
    /// The total time of all the successes.
    time: Frames,
    /// Rises with each success and falls with each failure. It decides the guidance.
    skill: u8,
}

impl TrainingRecord {
    /// Notes a try: the time of a success, or `None` for a failure.
    pub fn add(&mut self, time: Option<Frames>) {
        self.tries = self.tries.saturating_add(1);
        let Some(time) = time else {
            self.skill = self.skill.saturating_sub(2);
            return;
        };
        self.successes = self.successes.saturating_add(1);
        self.best = Some(self.best.map_or(time, |best| best.min(time)));
        self.time = Frames(self.time.0.saturating_add(time.0));
        self.skill = self.skill.saturating_add(1).min(SUCCESSES_A_STEP * 4 - 1);
    }

    pub fn percent(&self) -> Option<u64> {
        (u64::from(self.successes) * 100).checked_div(self.tries.into())
    }

    pub fn mean_time(&self) -> Option<Frames> {
        self.time.0.checked_div(self.successes).map(Frames)
    }

    pub fn guidance(&self) -> Guidance {
        let step = usize::from(self.skill / SUCCESSES_A_STEP);
        Guidance::ALL.get(step).copied().unwrap_or(Guidance::Nothing)
    }
}
