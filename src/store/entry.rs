//! A game's result, and the table that it belongs in.

use serde::{Deserialize, Serialize};

use super::{FileName, SavedGame};
use crate::engine::{Group, Mode, Outcome, Ranking, StoredOutcome};
use crate::replay::Details;
use crate::text::{Label, is_default};

/// The games that can be compared with each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableKey {
    pub mode: Label,
    pub rotation: Label,
    /// A hash of the rules that shape the result, so that changing them starts a new table.
    pub rules: u32,
}

impl TableKey {
    pub fn of(mode: &Mode) -> Self {
        let key = Self {
            mode: Label::lossy(mode.name()),
            rotation: Label::lossy(mode.rotation()),
            rules: mode.rules_hash(),
        };
        // A player's mode may have both the name and the rules of a built-in one.
        let would_collide = mode.info().group == Group::Own && key.is_built_in();
        if would_collide { Self { rules: !key.rules, ..key } } else { key }
    }

    /// Whether it is a table of a built-in mode, whose rules never change.
    fn is_built_in(&self) -> bool {
        Mode::built_in(&self.mode).is_ok_and(|mode| {
            mode.name() == &*self.mode && self.rules == self.with_its_rotation(&mode).rules_hash()
        })
    }

    /// `mode` as it is played in this table.
    pub(super) fn with_its_rotation(&self, mode: &Mode) -> Mode {
        mode.with_rotation(&self.rotation).unwrap_or_else(|_| mode.clone())
    }
}

/// A game in a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub replay: FileName,
    pub seed: u64,
    pub details: Details,
    #[serde(deserialize_with = "StoredOutcome::deserialize")]
    pub result: Outcome,
    /// Under rules that offer a choice of them. Release 0.2.0 left it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start_level: Option<u32>,
}

impl Entry {
    pub fn of(game: &SavedGame) -> Self {
        let replay = &game.replay;
        let (lowest, highest) = replay.setup().rules().start_levels;
        Self {
            start_level: (lowest < highest).then(|| replay.setup().level()),
            replay: game.name.clone(),
            seed: replay.setup().seed(),
            details: replay.details().clone(),
            result: replay.outcome(),
        }
    }

    pub fn ranks(&self, ranking: Ranking) -> bool {
        self.details.origin.is_listed() && ranking.admits(&self.result)
    }

    /// A result of nothing stands in its table, but is nobody's best.
    pub fn can_be_best(&self, ranking: Ranking) -> bool {
        let has_result = match ranking {
            Ranking::Score => self.result.score > 0,
            Ranking::Combo => self.result.best_combo.is_some_and(|combo| combo > 0),
            Ranking::Grade | Ranking::Level => self.result.level > 0,
            Ranking::Time | Ranking::Survival => true,
            Ranking::Wins | Ranking::Unranked => false,
        };
        has_result && self.ranks(ranking) && self.details.origin.can_set_best()
    }
}
