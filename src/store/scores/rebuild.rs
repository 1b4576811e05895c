//! Making the score tables again from the replays.

use std::collections::HashMap;

use crate::store::parallel::{self, OnProgress};
use crate::store::{FileName, Listing, Problems, Scores, Store, StoreError};

impl Store {
    /// The tables of the replays that verify. `None` if `progress` cancelled it.
    ///
    /// Playing a replay through takes far longer than listing it, so the tables are made from the
    /// list, and only the games that they show or count are played. One that fails makes room for
    /// another, which is then played in turn.
    pub(super) fn rebuild_scores(
        &self,
        problems: &mut Problems,
        progress: OnProgress,
    ) -> Option<Scores> {
        let mut unreadable = Problems::new();
        // The progress of listing and of each pass of playing is reported as one count.
        let mut done_before = 0;
        let listings = self.list_replays_with_progress(&mut unreadable, &mut |done, total| {
            done_before = done;
            progress(done, total)
        })?;
        // Damaged replays are reported by the replay list. Those of a later release are reported here
        // too, because their scores are missing from the tables.
        problems.extend(unreadable.into_iter().filter(StoreError::is_from_newer_version));

        let mut verifies: HashMap<&FileName, bool> = HashMap::new();
        loop {
            let mut scores = Scores::default();
            for listing in listings.iter().rev() {
                if verifies.get(&listing.entry.replay) != Some(&false) {
                    scores.add_new(listing);
                }
            }
            let counted = listings.iter().filter(|listing| is_counted(listing, &scores));
            let unchecked: Vec<_> = counted
                .map(|listing| &listing.entry.replay)
                .filter(|name| !verifies.contains_key(name))
                .collect();
            let (results, flow) = parallel::map(
                &unchecked,
                &mut |done, total| progress(done_before + done, done_before + total),
                |name| self.replay(name).is_ok_and(|game| game.replay.verify().is_ok()),
            );
            flow.continue_value()?;
            if !results.contains(&false) {
                return Some(scores);
            }
            done_before += unchecked.len();
            verifies.extend(unchecked.into_iter().zip(results));
        }
    }
}

/// Whether the game stands in its table, or in that table's count of wins and losses.
fn is_counted(Listing { key, ranking, entry, .. }: &Listing, scores: &Scores) -> bool {
    let is_shown = || {
        scores
            .table(key)
            .is_some_and(|table| table.entries.iter().any(|shown| shown.replay == entry.replay))
    };
    entry.ranks(*ranking) && (entry.details.opponent.is_some() || is_shown())
}
