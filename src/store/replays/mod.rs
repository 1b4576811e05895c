//! A file for each game, in `replays/`.

mod index;

use std::fs;
use std::io;
use std::path::PathBuf;

pub use self::index::{Faults, Listing};
use super::home::entry;
use super::{FileName, Problems, Scores, Store, StoreError, file};
use crate::engine::{Input, Position, Status};
use crate::replay::Replay;

pub(super) const FOLDER: &str = "replays";
/// An abandoned game with fewer pieces than this was a false start.
const FALSE_START_PIECES: u32 = 5;
/// A folder of unreadable files must not hold up the start.
const MAX_TRIED: usize = 3;

/// A replay, and the name that its file has or will have.
#[derive(Clone, Debug)]
pub struct SavedGame {
    pub name: FileName,
    pub replay: Replay,
}

impl SavedGame {
    /// Names a new game by its date and mode. The random part keeps two windows apart.
    pub fn new(replay: Replay) -> Self {
        Self::tagged(replay, &format!("{:06x}", rand::random::<u32>() >> 8))
    }

    /// Names a game by its date, its mode and `tag`.
    pub(super) fn tagged(replay: Replay, tag: &str) -> Self {
        let date = replay.details().date.strftime("%Y%m%d-%H%M%S");
        let mode: String = replay.setup().mode().name().chars().take(24).collect();
        let name = FileName::plain(&format!("{date}-{mode}-{tag}"));
        Self { name: name.expect("a date makes a name"), replay }
    }

    /// Whether nothing much is lost with it: a few pieces, on a board that is not the player's own.
    pub fn is_false_start(&self) -> bool {
        let outcome = self.replay.outcome();
        outcome.status == Status::Quit
            && outcome.pieces < FALSE_START_PIECES
            && !self.has_own_position()
    }

    /// Whether it began from a fumen or an edited board, or was given one on the way.
    fn has_own_position(&self) -> bool {
        let mut playback = self.replay.playback();
        let mut is_set = *self.replay.setup().position() != Position::default();
        while !is_set && playback.step(|_| {}) {
            is_set = playback.inputs()[0].iter().any(Input::sets_position);
        }
        is_set
    }
}

impl Store {
    /// Where a game's replay is, within the config directory.
    pub fn replay_file(name: &FileName) -> PathBuf {
        entry(FOLDER, name)
    }

    /// The newest replay that can be read, going by the date in its name.
    pub fn latest_replay(&self) -> Option<Replay> {
        let files = self.files(FOLDER, "ron", &mut Problems::new());
        let dated =
            files.iter().rev().filter(|(name, _)| name.starts_with(|c: char| c.is_ascii_digit()));
        dated.take(MAX_TRIED).find_map(|(_, path)| file::read_replay(path).ok())
    }

    /// Writes a game in another program's format to `exports/`. Returns the file's path.
    pub fn export(
        &self,
        name: &FileName,
        extension: &str,
        text: &str,
    ) -> Result<PathBuf, StoreError> {
        let path = self.writable(format!("exports/{name}.{extension}"))?;
        file::write(&path, text).map(|()| path)
    }

    pub fn replay(&self, name: &FileName) -> Result<SavedGame, StoreError> {
        Ok(SavedGame { name: name.clone(), replay: file::read_replay(&self.replay_path(name)?)? })
    }

    /// Writes the replay and then its score, so that a crash between the two loses nothing.
    /// Returns the tables as they then stand.
    pub fn save_game(
        &self,
        game: &SavedGame,
        problems: &mut Problems,
    ) -> Result<Scores, StoreError> {
        file::write(&self.writable(entry(FOLDER, &game.name))?, &game.replay.to_string())?;
        self.change_scores(problems, &|scores| scores.add(game))
    }

    /// Saves a game from elsewhere, unless it is there already. Returns its name, and whether it is new.
    pub fn add_replay_once(
        &self,
        replay: &Replay,
        problems: &mut Problems,
    ) -> Result<(FileName, bool), StoreError> {
        let is_same = |Listing { entry, .. }: &Listing| {
            entry.details == *replay.details()
                && entry.seed == replay.setup().seed()
                && entry.result == replay.outcome()
        };
        if let Some(listing) = self.list_replays(problems).into_iter().find(is_same) {
            return Ok((listing.entry.replay, false));
        }
        let game = SavedGame::new(replay.clone());
        self.save_game(&game, problems)?;
        Ok((game.name, true))
    }

    /// Deletes replays, and their scores with them.
    pub fn delete_replays(
        &self,
        names: &[FileName],
        problems: &mut Problems,
    ) -> Result<(), StoreError> {
        let remove_scores = |scores: &mut Scores| names.iter().for_each(|name| scores.remove(name));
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
        Ok(())
    }

    fn replay_path(&self, name: &FileName) -> Result<PathBuf, StoreError> {
        let entry = entry(FOLDER, name);
        let in_another_case = || {
            self.files(FOLDER, "ron", &mut Problems::new()).into_iter().find(|file| file.0 == *name)
        };
        let missing =
            || StoreError::reading(&entry, io::Error::other("the replay is no longer there"));
        self.existing(&entry).or_else(|| Some(in_another_case()?.1)).ok_or_else(missing)
    }
}
