//! The server's high-score tables, each with the best game of each player.

use std::collections::BTreeSet;

use super::owners::Ownership;
use crate::engine::Mode;
use crate::online::{PlayerId, Record, RecordTable};
use crate::replay::{Origin, Replay};
use crate::server::names::Register;
use crate::store::{Entry, FileName, Problems, SavedGame, Scores, Store, StoreError, TableKey};
use crate::text::Label;

pub const TABLE_LENGTH: usize = 20;

/// The tables, and the replays of their games.
pub struct Records {
    store: Store,
    /// As they are on disk.
    stored: Scores,
    /// These stay in memory until their players leave, and so push nobody's game out for good.
    guests_games: Vec<SavedGame>,
    /// The stored tables with the guests' games among them.
    shown: Scores,
}

impl Records {
    pub fn open(store: Store, problems: &mut Problems) -> Self {
        let stored = store.scores(problems);
        Self { store, shown: stored.clone(), stored, guests_games: Vec::new() }
    }

    /// Whether a game that a visitor's own program hands in may enter a table. A run from a race
    /// comes from its room instead, which knows whether it is private. And a visitor can make
    /// modes of their own, under any name.
    pub fn takes_solo(game: &SavedGame) -> bool {
        let mode = game.replay.setup().mode();
        let Ok(built_in) = Mode::built_in(mode.name()) else { return false };
        let built_in = built_in.with_rotation(mode.rotation()).unwrap_or(built_in);
        game.replay.details().origin == Origin::Player
            && TableKey::of(&built_in) == TableKey::of(mode)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.shown.tables().iter().flat_map(|table| &table.entries)
    }

    pub fn replay(&self, name: &FileName) -> Option<Replay> {
        let guests = self.guests_games.iter().find(|game| game.name == *name).cloned();
        guests.or_else(|| self.store.replay(name).ok()).map(|game| game.replay)
    }

    /// Enters a game if it is its player's best, and among the best of its table.
    pub fn enter(
        &mut self,
        game: &SavedGame,
        player: &PlayerId,
        ownership: &mut Ownership,
        problems: &mut Problems,
    ) -> Result<(), StoreError> {
        let is_guest = player.key().is_none();
        let rivals = if is_guest { &self.shown } else { &self.stored };
        let Some(mut displaced) = displaced_by(game, player, rivals.clone(), ownership) else {
            return Ok(());
        };
        if game.replay.verify().is_err() {
            return Ok(());
        }
        ownership.set(&game.name, player)?;
        if is_guest {
            displaced.retain(|name| self.stored.place_of(name).is_none());
            self.guests_games.push(game.clone());
        } else {
            self.stored = self.store.save_game(game, problems)?;
        }
        self.remove(&displaced, ownership, problems)
    }

    /// Takes out those of `names` that are here.
    pub fn remove(
        &mut self,
        names: &[FileName],
        ownership: &mut Ownership,
        problems: &mut Problems,
    ) -> Result<(), StoreError> {
        let guests: Vec<_> =
            self.guests_games.extract_if(.., |game| names.contains(&game.name)).collect();
        ownership.forget(&guests.into_iter().map(|game| game.name).collect::<Vec<_>>());
        let is_stored = |name: &&FileName| self.stored.place_of(name).is_some();
        let stored: Vec<_> = names.iter().filter(is_stored).cloned().collect();
        let result = self.delete(&stored, problems);
        if result.is_ok() {
            ownership.forget(&stored);
        }
        result
    }

    /// Moves the games with these seeds to `unlisted`, from which nothing is served.
    pub fn set_aside(
        &mut self,
        seeds: &BTreeSet<u64>,
        unlisted: &Store,
        problems: &mut Problems,
    ) -> Result<(), StoreError> {
        let entries = self.entries().filter(|entry| seeds.contains(&entry.seed));
        let names: Vec<_> = entries.map(|entry| entry.replay.clone()).collect();
        for game in names.iter().filter_map(|name| self.store.replay(name).ok()) {
            unlisted.save_game(&game, problems)?;
        }
        self.delete(&names, problems)
    }

    pub fn tables(&self, ownership: &Ownership, names: &Register) -> Vec<RecordTable> {
        let mut tables = Vec::new();
        for table in self.shown.tables() {
            let title = format!("{} · {}", table.title, table.key.rotation.to_uppercase());
            let entries = table.entries.iter().take(TABLE_LENGTH);
            tables.push(RecordTable {
                title: Label::lossy(&title),
                ranking: table.ranking,
                entries: entries.map(|it| record(it, shown_name(it, ownership, names))).collect(),
            });
        }
        tables.sort_by(|a, b| a.title.cmp(&b.title));
        tables
    }

    /// Deletes stored games, and brings `shown` up to date.
    fn delete(&mut self, names: &[FileName], problems: &mut Problems) -> Result<(), StoreError> {
        let mut result = Ok(());
        if !names.is_empty() {
            result = self.store.delete_replays(names, problems);
            self.stored = self.store.scores(problems);
        }
        self.shown = self.stored.clone();
        for game in &self.guests_games {
            self.shown.add(game);
        }
        result
    }
}

pub fn record(entry: &Entry, name: Label) -> Record {
    Record { replay: entry.replay.clone(), name, date: entry.details.date, result: entry.result }
}

/// The name that a game was played under, marked if that has since passed to another key.
fn shown_name(entry: &Entry, ownership: &Ownership, names: &Register) -> Label {
    let name = &entry.details.name;
    match names.owner_of(name).map(PlayerId::Key) {
        Some(holder) if ownership.owner_of(&entry.replay).as_ref() != Some(&holder) => {
            Label::lossy(&format!("former {name}"))
        }
        _ => name.clone(),
    }
}

/// The games that leave the table if `game` enters `scores`. `None` if it does not enter.
fn displaced_by(
    game: &SavedGame,
    player: &PlayerId,
    mut scores: Scores,
    ownership: &Ownership,
) -> Option<Vec<FileName>> {
    if !Entry::of(game).can_be_best(game.replay.setup().mode().info().ranking) {
        return None;
    }
    scores.add(game);
    let (table, _) = scores.place_of(&game.name)?;
    let mut displaced = Vec::new();
    let mut kept = 0;
    let mut has_kept_own = false;
    for Entry { replay, .. } in &table.entries {
        let is_own = *replay == game.name || ownership.owner_of(replay).as_ref() == Some(player);
        if kept == TABLE_LENGTH || (is_own && has_kept_own) {
            displaced.push(replay.clone());
        } else {
            kept += 1;
            has_kept_own |= is_own;
        }
    }
    (!displaced.contains(&game.name)).then_some(displaced)
}
