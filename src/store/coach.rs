//! Looking over the latest games: their reviews, which are cached, and their finesse faults.
//!
//! The cache holds nothing of its own. Whatever is missing or stale in it is reviewed again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{FileName, Listing, OnProgress, Problems, PuzzleId, Puzzles, Store, file};
use crate::analysis::{self, HabitReport, Lapse, MAX_REVIEWED, ReplayState, Study, Verdict};
use crate::engine::{Frames, Piece};
use crate::replay::Origin;

const FILE: &str = "review-cache.json";
const MAX_BYTES: usize = 16 << 20;
/// The latest games are looked at until there are this many, or this many pieces.
const MAX_GAMES: usize = 100;
const MAX_PIECES: usize = 30_000;
/// The same for the finesse faults, which are not cached.
const MAX_FINESSE_PIECES: usize = 5000;
const PUZZLES_A_GAME: usize = 5;

/// What the coach has found.
pub struct Coaching {
    /// Newest first. A habit's example has its index here.
    pub games: Vec<FileName>,
    pub pieces: u32,
    /// The costliest first.
    pub habits: Vec<HabitReport>,
    pub puzzles: Puzzles,
}

impl Coaching {
    /// The three that cost most. Nobody works on more at once.
    pub fn worst_habits(&self) -> &[HabitReport] {
        &self.habits[..self.habits.len().min(3)]
    }
}

/// The contents of the cache.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Cache {
    /// Another release may judge otherwise.
    release: String,
    games: BTreeMap<FileName, Cached>,
}

/// One game's review. A game that has been resumed since has another length.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Cached {
    seed: u64,
    length: Frames,
    study: Study,
}

fn reviewed_pieces(listing: &Listing) -> usize {
    MAX_REVIEWED.min(listing.entry.result.pieces as usize)
}

/// The newest games in which every piece was the player's own, and meant, up to `max_pieces`.
fn latest(listings: &[Listing], max_pieces: usize) -> Vec<&Listing> {
    use Origin::{Bot, Practice, SharedKeyboard, TakeOver};
    let mut games = Vec::new();
    let mut pieces = 0;
    for listing in listings {
        if games.len() == MAX_GAMES || pieces >= max_pieces {
            break;
        }
        let origin = listing.entry.details.origin;
        if !listing.is_false_start && !matches!(origin, Bot | Practice | SharedKeyboard | TakeOver)
        {
            pieces += reviewed_pieces(listing);
            games.push(listing);
        }
    }
    games
}

impl Store {
    /// Reviews those of the latest games that are new, as far as `max_new_pieces` go, and makes
    /// puzzles of their mistakes. `None` if `progress` cancelled it; what was done stays cached.
    pub fn coach(
        &self,
        listings: &[Listing],
        max_new_pieces: usize,
        progress: OnProgress,
        problems: &mut Problems,
    ) -> Option<Coaching> {
        let games = latest(listings, MAX_PIECES);
        let stored = self.cached_reviews();
        let mut cache = Cache { release: env!("CARGO_PKG_VERSION").into(), ..Cache::default() };
        let mut new = Vec::new();
        let mut new_pieces = 0;
        for &listing in &games {
            let is_current = |it: &&Cached| {
                stored.release == cache.release
                    && (it.seed, it.length) == (listing.entry.seed, listing.length)
            };
            if let Some(cached) = stored.games.get(&listing.entry.replay).filter(is_current) {
                cache.games.insert(listing.entry.replay.clone(), cached.clone());
            } else if new_pieces < max_new_pieces {
                new_pieces += reviewed_pieces(listing);
                new.push(listing);
            }
        }
        let flow = self.review_into(&mut cache, &new, progress, problems);
        if cache != stored {
            self.cache_reviews(&cache);
        }
        flow.continue_value()?;

        let names = games.iter().map(|listing| &listing.entry.replay);
        let (games, studies): (Vec<_>, Vec<_>) =
            names.filter_map(|name| Some((name.clone(), cache.games.remove(name)?.study))).unzip();
        let puzzles = self.renew_puzzles(&games, &studies, problems);
        let pieces = studies.iter().map(|study| study.pieces).sum();
        Some(Coaching { games, pieces, habits: analysis::habits(&studies), puzzles })
    }

    /// The placements of the latest games that took more keys than they need.
    pub fn finesse_faults(&self, listings: &[Listing]) -> Vec<Piece> {
        let mut faults = Vec::new();
        for listing in latest(listings, MAX_FINESSE_PIECES) {
            let Ok(game) = self.replay(&listing.entry.replay) else { continue };
            let mut state = ReplayState::start(&game.replay);
            let mut counted = 0;
            while state.stats()[0].judges_finesse() && state.step() {
                let stats = &state.stats()[0];
                if std::mem::replace(&mut counted, stats.faults) < stats.faults {
                    faults.extend(stats.latest_fault.map(|fault| fault.placed));
                }
            }
        }
        faults
    }

    fn review_into(
        &self,
        cache: &mut Cache,
        games: &[&Listing],
        progress: OnProgress,
        problems: &mut Problems,
    ) -> ControlFlow<()> {
        let total = games.iter().copied().map(reviewed_pieces).sum();
        let mut before = 0;
        for listing in games {
            match self.replay(&listing.entry.replay) {
                Ok(game) => {
                    let report = |done, _| progress(before + done, total);
                    let Some(review) = analysis::review(&game.replay, 0, report) else {
                        return ControlFlow::Break(());
                    };
                    let study = Study::from(&review);
                    let cached = Cached { seed: listing.entry.seed, length: listing.length, study };
                    cache.games.insert(game.name, cached);
                }
                Err(error) => problems.push(error),
            }
            before += reviewed_pieces(listing);
        }
        ControlFlow::Continue(())
    }

    /// Adds each game's worst mistakes, and drops the puzzles of replays that are gone.
    fn renew_puzzles(
        &self,
        games: &[FileName],
        studies: &[Study],
        problems: &mut Problems,
    ) -> Puzzles {
        // A replay that cannot be read just now is not gone.
        let existing: Option<BTreeSet<_>> = self.replay_names().map(Iterator::collect);
        let renew = |puzzles: &mut Puzzles| {
            puzzles.keep_those_of(|replay| existing.as_ref().is_none_or(|it| it.contains(replay)));
            for (replay, study) in games.iter().zip(studies) {
                let mut lapses = study.lapses.clone();
                lapses.retain(|lapse| lapse.verdict >= Verdict::Mistake && !lapse.is_desperate);
                // A mistake often forces the same on the next piece, which then teaches less.
                let is_repeat = |lapse: &Lapse| {
                    study
                        .lapses
                        .iter()
                        .any(|it| it.habit == lapse.habit && it.number + 1 == lapse.number)
                };
                lapses.sort_by_key(|lapse| (is_repeat(lapse), Reverse(lapse.verdict)));
                for lapse in lapses.into_iter().take(PUZZLES_A_GAME) {
                    let id = PuzzleId { replay: replay.clone(), piece: lapse.number };
                    puzzles.add(id, Some(lapse.habit));
                }
            }
        };
        self.change_puzzles(renew).unwrap_or_else(|error| {
            problems.push(error);
            let mut unsaved = Puzzles::default();
            renew(&mut unsaved);
            unsaved
        })
    }

    fn cached_reviews(&self) -> Cache {
        let parse = |text: &str| Ok(serde_json::from_str(text).unwrap_or_default());
        let read = |path: PathBuf| file::read(&path, MAX_BYTES, parse).ok();
        self.existing(FILE).and_then(read).unwrap_or_default()
    }

    /// Errors are ignored, because without the cache the coach is only slower.
    fn cache_reviews(&self, cache: &Cache) {
        if let Ok(path) = self.writable(FILE)
            && let Ok(json) = serde_json::to_string(cache)
        {
            let _ = file::write(&path, &json);
        }
    }
}
