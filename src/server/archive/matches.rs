//! The latest matches of a server's rooms. The public ones have a folder, the private ones
//! another, and each kept room its own.

use std::collections::BTreeSet;

use super::owners::Ownership;
use super::records::record;
use crate::engine::Ranking;
use crate::online::{PlayerId, RecordTable};
use crate::replay::Replay;
use crate::store::{Entry, FileName, Listing, Problems, SavedGame, Store, StoreError};
use crate::text::Label;

/// How many matches a folder holds, and how many bytes.
#[derive(Clone, Copy)]
pub struct Capacity(usize, u64);

pub const OF_THE_SERVER: Capacity = Capacity(200, 100 << 20);
pub const OF_A_ROOM: Capacity = Capacity(50, 5 << 20);

/// A folder of matches, from which the oldest are deleted as new ones come.
pub struct Matches {
    store: Store,
    capacity: Capacity,
    /// Newest first.
    listings: Vec<Listing>,
}

impl Matches {
    pub fn open(store: Store, capacity: Capacity, problems: &mut Problems) -> Self {
        Self { listings: store.list_replays(problems), store, capacity }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.listings.iter().map(|listing| &listing.entry)
    }

    pub fn replay(&self, name: &FileName) -> Option<Replay> {
        self.store.replay(name).ok().map(|game| game.replay)
    }

    pub fn add(
        &mut self,
        game: &SavedGame,
        owner: Option<&PlayerId>,
        ownership: &mut Ownership,
        problems: &mut Problems,
    ) -> Result<(), StoreError> {
        if let Some(owner) = owner {
            ownership.set(&game.name, owner)?;
        }
        self.store.save_game(game, problems)?;
        self.listings.retain(|listing| listing.entry.replay != game.name);
        self.listings.insert(0, Listing::of(game));
        let Capacity(max_matches, max_bytes) = self.capacity;
        while let [_, .., oldest] = &self.listings[..]
            && (self.listings.len() > max_matches || self.store.size() > max_bytes)
        {
            let oldest = [oldest.entry.replay.clone()];
            if let Err(error) = self.remove(&oldest, ownership, problems) {
                problems.push(error);
                break;
            }
        }
        Ok(())
    }

    /// Takes out those of `names` that are here.
    pub fn remove(
        &mut self,
        names: &[FileName],
        ownership: &mut Ownership,
        problems: &mut Problems,
    ) -> Result<(), StoreError> {
        let listed = self.entries().map(|entry| &entry.replay);
        let here: Vec<_> = listed.filter(|name| names.contains(name)).cloned().collect();
        if !here.is_empty() {
            self.store.delete_replays(&here, problems)?;
            self.listings.retain(|listing| !here.contains(&listing.entry.replay));
            ownership.forget(&here);
        }
        Ok(())
    }

    pub fn table(&self, length: usize) -> RecordTable {
        let mut entries = Vec::new();
        for Listing { title, entry, .. } in self.listings.iter().take(length) {
            let names: Vec<_> = entry.details.names().map(|name| &**name).collect();
            entries.push(record(entry, Label::lossy(&format!("{title}: {}", names.join(", ")))));
        }
        RecordTable { title: Label::lossy("Latest matches"), ranking: Ranking::Wins, entries }
    }

    /// The seeds that the rounds of its races had.
    pub fn race_seeds(&self) -> BTreeSet<u64> {
        let mut seeds = BTreeSet::new();
        for replay in self.entries().filter_map(|entry| self.replay(&entry.replay)) {
            if replay.setup().rules().versus.is_none() {
                seeds.extend(
                    (0..replay.round_count()).map(|round| replay.setup().round_seed(round)),
                );
            }
        }
        seeds
    }
}
