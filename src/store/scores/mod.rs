//! The high-score tables.

mod format;
mod rebuild;
mod storage;
mod unknown;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use self::unknown::Unknown;
use super::{FileName, Listing, SavedGame};
use crate::engine::{Group, Mode, Outcome, Ranking, Status, StoredOutcome, Summary};
use crate::replay::{Details, Difficulty};
use crate::text::Label;

/// Games with a chosen seed are counted apart, so that they cannot push a personal best out.
const KEPT_ENTRIES: usize = 100;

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
}

impl Entry {
    pub fn of(game: &SavedGame) -> Self {
        let replay = &game.replay;
        Self {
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

/// Matches against the bot at one strength and speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} won, {} lost", self.wins, self.losses)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub key: TableKey,
    pub title: Label,
    pub ranking: Ranking,
    /// Counts the matches that have left `entries` too.
    pub matches: BTreeMap<Difficulty, Tally>,
    /// Best first, or for matches the latest first.
    pub entries: Vec<Entry>,
    unknown: Unknown,
}

impl Table {
    pub fn personal_best(&self) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.can_be_best(self.ranking))
    }

    /// The place of a replay's game, counted from 1.
    fn rank_of(&self, replay: &FileName) -> Option<usize> {
        self.entries.iter().position(|entry| entry.replay == *replay).map(|index| index + 1)
    }

    pub fn summary(&self, entry: &Entry) -> Summary<'_> {
        Summary {
            mode: &self.key.mode,
            rotation: &self.key.rotation,
            seed: entry.seed,
            outcome: entry.result,
        }
    }

    fn add(&mut self, entry: Entry) {
        if let Some(count) = self.count_of(&entry) {
            *count = count.saturating_add(1);
        }
        self.entries.push(entry);
        match self.ranking {
            Ranking::Wins => self.entries.sort_by_key(|entry| Reverse(entry.details.date)),
            ranking => self.entries.sort_by(|a, b| {
                ranking.compare(&a.result, &b.result).then(a.details.date.cmp(&b.details.date))
            }),
        }
        let mut kept = [0; 2];
        self.entries.retain(|entry| {
            let kept = &mut kept[usize::from(entry.details.origin.can_set_best())];
            *kept += 1;
            *kept <= KEPT_ENTRIES
        });
    }

    fn remove(&mut self, replay: &FileName) {
        let Some(rank) = self.rank_of(replay) else { return };
        let entry = self.entries.remove(rank - 1);
        if let Some(count) = self.count_of(&entry) {
            *count = count.saturating_sub(1);
        }
    }

    fn count_of(&mut self, entry: &Entry) -> Option<&mut u32> {
        let tally = self.matches.entry(entry.details.difficulty()?).or_default();
        Some(if entry.result.status == Status::Won { &mut tally.wins } else { &mut tally.losses })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores {
    /// Those that hold only entries from a later release come last.
    tables: Vec<Table>,
    unknown: Unknown,
}

impl Scores {
    /// The tables that have an entry to show.
    pub fn tables(&self) -> &[Table] {
        &self.tables[..self.tables.partition_point(|table| !table.entries.is_empty())]
    }

    pub fn table(&self, key: &TableKey) -> Option<&Table> {
        self.tables().iter().find(|table| table.key == *key)
    }

    /// Whether there are entries or tables from a later release, which are kept but not shown.
    pub fn has_hidden_entries(&self) -> bool {
        let within = self.tables.iter().map(|table| &table.unknown);
        within.chain([&self.unknown]).any(|unknown| !unknown.items.is_empty())
    }

    /// The table that a replay's game stands in, and its place in it, counted from 1.
    pub fn place_of(&self, replay: &FileName) -> Option<(&Table, usize)> {
        self.tables.iter().find_map(|table| Some((table, table.rank_of(replay)?)))
    }

    pub fn newest(&self) -> Option<&Entry> {
        self.tables.iter().flat_map(|table| &table.entries).max_by_key(|entry| entry.details.date)
    }

    /// Enters a game if it ranks, in place of any earlier entry for its replay.
    pub fn add(&mut self, game: &SavedGame) {
        self.remove(&game.name);
        self.add_new(&Listing::of(game));
    }

    /// Enters a game that has no entry yet, if it ranks.
    fn add_new(&mut self, Listing { key, title, ranking, entry, .. }: &Listing) {
        if !entry.ranks(*ranking) {
            return;
        }
        let index = self.tables.iter().position(|table| table.key == *key).unwrap_or_else(|| {
            self.tables.push(Table {
                key: key.clone(),
                title: Label::default(),
                ranking: *ranking,
                matches: BTreeMap::new(),
                entries: Vec::new(),
                unknown: Unknown::default(),
            });
            self.tables.len() - 1
        });
        self.tables[index].title = title.clone();
        self.tables[index].add(entry.clone());
        self.hide_empty_tables();
    }

    pub fn remove(&mut self, replay: &FileName) {
        self.tables.iter_mut().for_each(|table| table.remove(replay));
        self.hide_empty_tables();
    }

    /// A table without entries is dropped, unless it holds something from a later release.
    fn hide_empty_tables(&mut self) {
        self.tables.retain(|table| !table.entries.is_empty() || !table.unknown.is_empty());
        self.tables.sort_by_key(|table| table.entries.is_empty());
    }
}
