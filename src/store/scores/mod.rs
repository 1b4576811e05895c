//! The high-score tables.

mod format;
mod rebuild;
mod storage;
mod unknown;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use self::unknown::Unknown;
use super::{Entry, FileName, Listing, SavedGame, TableKey};
use crate::engine::{Ranking, Status, Summary};
use crate::replay::Difficulty;
use crate::text::Label;

/// Games with a chosen seed are counted apart, so that they cannot push a personal best out.
const KEPT_ENTRIES: usize = 100;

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

/// The best games of one mode under one set of rules, in order.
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

    pub fn best_from(&self, start_level: u32) -> Option<&Entry> {
        let mut from_there = self.entries.iter().filter(|it| it.start_level == Some(start_level));
        from_there.find(|entry| entry.can_be_best(self.ranking))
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
        let mut start_levels = BTreeSet::new();
        self.entries.retain(|entry| {
            let can_set_best = entry.details.origin.can_set_best();
            let is_best_from_level =
                can_set_best && entry.start_level.is_some_and(|it| start_levels.insert(it));
            let kept = &mut kept[usize::from(can_set_best)];
            *kept += 1;
            *kept <= KEPT_ENTRIES || is_best_from_level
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

/// Every high-score table: what `scores.ron` holds.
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

    /// The games of the NES whose start level is not known, which release 0.2.0 left out.
    fn without_start_level(&self) -> Vec<FileName> {
        let tables = self.tables().iter().filter(|table| &*table.key.mode == "nes");
        let unknown = tables.flat_map(|table| &table.entries).filter(|it| it.start_level.is_none());
        unknown.map(|entry| entry.replay.clone()).collect()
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
        for table in &mut self.tables {
            table.remove(replay);
        }
        self.hide_empty_tables();
    }

    /// A table without entries is dropped, unless it holds something from a later release.
    fn hide_empty_tables(&mut self) {
        self.tables.retain(|table| !table.entries.is_empty() || !table.unknown.is_empty());
        self.tables.sort_by_key(|table| table.entries.is_empty());
    }
}
