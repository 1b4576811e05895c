//! The list of replays, kept in a cache so that opening it does not read every file.
//!
//! The cache is JSON, which parses several times faster than RON. It holds nothing of its own:
//! whatever is missing or stale in it is read from the replays again.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::replays::FOLDER;
use super::{Entry, FileName, Problems, SavedGame, Store, StoreError, TableKey, file};
use crate::engine::{Ranking, Status};
use crate::text::Label;

const FILE: &str = "replay-index.json";
const MAX_BYTES: usize = 256 << 20;
/// The cache is rewritten once one listing in this many is stale. Until then, reading those replays is quicker.
const STALE_ONE_IN: usize = 500;
/// An abandoned game with fewer pieces than this was a false start.
const FALSE_START_PIECES: u32 = 5;

/// What the replay list and the statistics know of a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub key: TableKey,
    pub title: Label,
    pub ranking: Ranking,
    pub entry: Entry,
    stamp: Stamp,
}

/// A file's size and the time of its last change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Stamp(u64, u64);

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let changed =
            metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Some(Self(metadata.len(), changed.as_nanos() as u64))
    }
}

impl Listing {
    pub fn of(game: &SavedGame) -> Self {
        let mode = game.replay.setup().mode();
        let (title, ranking) = (mode.info().title.clone(), mode.info().ranking);
        Self {
            key: TableKey::of(mode),
            title,
            ranking,
            entry: Entry::of(game),
            stamp: Stamp::default(),
        }
    }

    pub fn is_false_start(&self) -> bool {
        self.entry.result.status == Status::Quit && self.entry.result.pieces < FALSE_START_PIECES
    }
}

impl Store {
    /// Every replay that can be read, newest first.
    pub fn list_replays(&self, problems: &mut Problems) -> Vec<Listing> {
        // Reading the cache and looking at the files take about as long as each other.
        let (mut cached, files) = thread::scope(|scope| {
            let cached = scope.spawn(|| self.cached_listings());
            let stamped =
                |(name, path): (_, PathBuf)| (name, Stamp::of(&path).unwrap_or_default(), path);
            let files: Vec<_> =
                self.files(FOLDER, "ron", problems).into_iter().map(stamped).collect();
            (cached.join().unwrap_or_default(), files)
        });
        let mut stale = 0;
        let mut listings = Vec::with_capacity(files.len());
        for (name, stamp, path) in files {
            let known = cached.remove(&name).filter(|listing| listing.stamp == stamp);
            let listing =
                known.map_or_else(|| read_listing(name, &path, stamp).inspect(|_| stale += 1), Ok);
            listings.extend(listing.map_err(|error| problems.push(error)));
        }
        if stale + cached.len() > listings.len() / STALE_ONE_IN {
            // Without the cache the list is only slower.
            let _ = self.writable(FILE).map(|path| {
                file::write(&path, &serde_json::to_string(&listings).unwrap_or_default())
            });
        }
        listings.sort_by_cached_key(|listing| Reverse(listing.entry.details.date));
        listings
    }

    fn cached_listings(&self) -> HashMap<FileName, Listing> {
        let parse = |text: &str| Ok(serde_json::from_str::<Vec<Listing>>(text).unwrap_or_default());
        let listings =
            self.existing(FILE).and_then(|path| file::read(&path, MAX_BYTES, parse).ok());
        listings
            .into_iter()
            .flatten()
            .map(|listing| (listing.entry.replay.clone(), listing))
            .collect()
    }
}

fn read_listing(name: FileName, path: &Path, stamp: Stamp) -> Result<Listing, StoreError> {
    Ok(Listing { stamp, ..Listing::of(&SavedGame { name, replay: file::read_replay(path)? }) })
}
