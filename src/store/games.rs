//! Saving and deleting a game, which is a replay and a line in the score tables.

use std::fs;

use super::{FileName, Listing, Problems, SavedGame, Scores, Store, StoreError, file};
use crate::replay::Replay;

impl Store {
    /// Writes the replay and then its score, so that a crash between the two loses nothing.
    /// Returns the tables as they then stand.
    pub fn save_game(
        &self,
        game: &SavedGame,
        problems: &mut Problems,
    ) -> Result<Scores, StoreError> {
        file::write(&self.writable(Self::replay_file(&game.name))?, &game.replay.to_string())?;
        self.change_scores(problems, &|scores| scores.add(game))
    }

    /// Saves a game from elsewhere, unless it is there already. Returns its name, and whether it is new.
    pub fn add_replay_once(
        &self,
        replay: &Replay,
        problems: &mut Problems,
    ) -> Result<(FileName, bool), StoreError> {
        if let Some(name) = self.name_of(replay, problems) {
            return Ok((name, false));
        }
        let game = SavedGame::new(replay.clone());
        self.save_game(&game, problems)?;
        Ok((game.name, true))
    }

    /// The name under which this game is among the replays, if it is.
    pub fn name_of(&self, replay: &Replay, problems: &mut Problems) -> Option<FileName> {
        let is_same = |Listing { entry, .. }: &Listing| {
            entry.details == *replay.details()
                && entry.seed == replay.setup().seed()
                && entry.result == replay.outcome()
        };
        Some(self.list_replays(problems).into_iter().find(is_same)?.entry.replay)
    }

    /// Deletes replays, and their scores and puzzles with them.
    pub fn delete_replays(
        &self,
        names: &[FileName],
        problems: &mut Problems,
    ) -> Result<(), StoreError> {
        let remove_scores = |scores: &mut Scores| {
            for name in names {
                scores.remove(name);
            }
        };
        let is_disk_full = match self.change_scores(problems, &remove_scores) {
            Ok(_) => false,
            Err(error) if error.is_lack_of_space() => true,
            Err(error) => return Err(error),
        };
        for name in names {
            if let Ok(path) = self.replay_path(name) {
                fs::remove_file(&path).map_err(|error| StoreError::deleting(&path, error))?;
            }
            if is_disk_full {
                self.mark_as_deleted(name)?;
            }
        }
        if is_disk_full {
            // There may be room by now. If not, the marks serve until there is.
            let _ = self.change_scores(problems, &remove_scores);
        }
        // If this fails, the coach drops them the next time that it runs.
        let _ = self.change_puzzles(|puzzles| puzzles.keep_those_of(|name| !names.contains(name)));
        Ok(())
    }
}
