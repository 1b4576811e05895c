//! The list of replays, kept in a cache so that opening it does not read every file.
//!
//! The cache is JSON, which parses several times faster than RON. It holds nothing of its own:
//! whatever is missing or stale in it is read from the replays again.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::FOLDER;
use crate::analysis::{ReplayState, Stats};
use crate::engine::{Frames, Ranking};
use crate::store::parallel::{self, OnProgress, ignore_progress};
use crate::store::{Entry, FileName, Problems, SavedGame, Store, StoreError, TableKey, file};
use crate::text::Label;

const FILE: &str = "replay-index.json";
const MAX_BYTES: usize = 256 << 20;
/// The cache is rewritten once one listing in this many is stale. Until then, reading those replays is quicker.
const STALE_ONE_IN: usize = 500;

/// What the replay list and the statistics know of a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub key: TableKey,
    pub title: Label,
    pub ranking: Ranking,
    pub entry: Entry,
    /// How long its player played. The result's clock leaves out a credit roll, whose pieces count.
    #[serde(rename = "played")]
    pub length: Frames,
    /// Whether it was left after a few pieces, on a board that was not the player's own.
    pub is_false_start: bool,
    /// Counting them takes playing the game again, so it is put off until the statistics ask.
    pub faults: Faults,
    stamp: Stamp,
}

/// A game's finesse faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Faults {
    NotCounted,
    /// Finesse is not judged under the game's rules.
    NotJudged,
    Counted {
        faults: u32,
        judged: u32,
    },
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
        Self {
            key: TableKey::of(mode),
            title: mode.info().title.clone(),
            ranking: mode.info().ranking,
            entry: Entry::of(game),
            length: game.replay.time_played(),
            is_false_start: game.is_false_start(),
            faults: Faults::NotCounted,
            stamp: Stamp::default(),
        }
    }
}

impl Store {
    /// Every replay that can be read, newest first.
    pub fn list_replays(&self, problems: &mut Problems) -> Vec<Listing> {
        self.list_replays_with_progress(problems, &mut ignore_progress).unwrap_or_default()
    }

    /// As [`Store::list_replays`]. `None` if `progress` cancelled it; what was read by then stays cached.
    pub fn list_replays_with_progress(
        &self,
        problems: &mut Problems,
        progress: OnProgress,
    ) -> Option<Vec<Listing>> {
        // Reading the cache and looking at the files take about as long as each other.
        let (mut cached, files) = thread::scope(|scope| {
            let cached = scope.spawn(|| self.cached_listings());
            let stamped =
                |(name, path): (_, PathBuf)| (name, Stamp::of(&path).unwrap_or_default(), path);
            let files: Vec<_> =
                self.files(FOLDER, "ron", problems).into_iter().map(stamped).collect();
            (cached.join().unwrap_or_default(), files)
        });
        let mut listings = Vec::with_capacity(files.len());
        let mut unread = Vec::new();
        for (name, stamp, path) in files {
            match cached.remove(&name).filter(|listing| listing.stamp == stamp) {
                Some(listing) => listings.push(listing),
                None => unread.push((name, stamp, path)),
            }
        }
        let (read, flow) = parallel::map(&unread, progress, |(name, stamp, path)| {
            read_listing(name, *stamp, path)
        });
        let known = listings.len();
        let mut errors = Problems::new();
        listings.extend(
            read.into_iter().filter_map(|listing| listing.map_err(|error| errors.push(error)).ok()),
        );
        let stale = listings.len() - known + cached.len();
        listings.sort_by(|a, b| a.entry.replay.cmp(&b.entry.replay));
        if stale > listings.len() / STALE_ONE_IN {
            self.cache(&listings);
        }
        flow.continue_value()?;
        report(errors, problems);
        listings.sort_by_cached_key(|listing| Reverse(listing.entry.details.date));
        Some(listings)
    }

    /// Counts the faults of the games that lack them, and caches them. What a cancelled run has counted stays.
    pub fn count_faults(&self, listings: &mut [Listing], progress: OnProgress) -> ControlFlow<()> {
        let uncounted = |index: &usize| listings[*index].faults == Faults::NotCounted;
        let indices: Vec<_> = (0..listings.len()).filter(uncounted).collect();
        let (counted, flow) = parallel::map(&indices, progress, |&index| {
            let stats = self.replay(&listings[index].entry.replay).ok().map(|game| {
                ReplayState::start(&game.replay).advanced_to(game.replay.length()).stats()[0]
                    .clone()
            });
            (
                index,
                stats.filter(Stats::judges_finesse).map_or(Faults::NotJudged, |it| {
                    Faults::Counted { faults: it.faults, judged: it.judged }
                }),
            )
        });
        for &(index, faults) in &counted {
            listings[index].faults = faults;
        }
        if counted.len() > listings.len() / STALE_ONE_IN {
            self.cache(listings);
        }
        flow
    }

    fn cached_listings(&self) -> HashMap<FileName, Listing> {
        let Some(path) = self.existing(FILE) else { return HashMap::new() };
        let parse = |text: &str| Ok(serde_json::from_str::<Vec<Listing>>(text).unwrap_or_default());
        let listings = file::read(&path, MAX_BYTES, parse).unwrap_or_default();
        listings.into_iter().map(|listing| (listing.entry.replay.clone(), listing)).collect()
    }

    /// Errors are ignored, because without the cache the list is only slower.
    fn cache(&self, listings: &[Listing]) {
        if let Ok(path) = self.writable(FILE)
            && let Ok(json) = serde_json::to_string(listings)
        {
            let _ = file::write(&path, &json);
        }
    }
}

fn read_listing(name: &FileName, stamp: Stamp, path: &Path) -> Result<Listing, StoreError> {
    let game = SavedGame { name: name.clone(), replay: file::read_replay(path)? };
    Ok(Listing { stamp, ..Listing::of(&game) })
}

/// A later release may have left thousands of replays, and one message serves for them all.
fn report(errors: Problems, problems: &mut Problems) {
    let (newer, others): (Vec<_>, _) =
        errors.into_iter().partition(StoreError::is_from_newer_version);
    problems.extend(others);
    let more = newer.len().saturating_sub(1);
    problems.extend(newer.into_iter().next().map(|first| match more {
        0 => first,
        _ => first.so(format!("The same goes for {more} more of the replays.")),
    }));
}
