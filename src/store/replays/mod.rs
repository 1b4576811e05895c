//! A file for each game, in `replays/`.

mod index;

use std::io;
use std::path::PathBuf;

pub use self::index::{Faults, Listing};
use super::home::entry;
use super::{FileName, Problems, SavedGame, Store, StoreError, file};
use crate::replay::Replay;

pub(super) const FOLDER: &str = "replays";
/// A folder of unreadable files must not hold up the start.
const MAX_TRIED: usize = 3;

impl Store {
    /// Where a game's replay is, within the config directory.
    pub fn replay_file(name: &FileName) -> PathBuf {
        entry(FOLDER, name)
    }

    /// Of every file among the replays, whether or not it can be read. `None` if the folder cannot be.
    pub(super) fn replay_names(&self) -> Option<impl Iterator<Item = FileName>> {
        self.existing(FOLDER)?.read_dir().ok()?;
        Some(self.files(FOLDER, "ron", &mut Problems::new()).into_iter().map(|(name, _)| name))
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
        contents: &[u8],
    ) -> Result<PathBuf, StoreError> {
        let path = self.writable(format!("exports/{name}.{extension}"))?;
        file::write(&path, contents).map(|()| path)
    }

    pub fn replay(&self, name: &FileName) -> Result<SavedGame, StoreError> {
        Ok(SavedGame { name: name.clone(), replay: file::read_replay(&self.replay_path(name)?)? })
    }

    pub(super) fn replay_path(&self, name: &FileName) -> Result<PathBuf, StoreError> {
        let entry = entry(FOLDER, name);
        let in_another_case = || {
            self.files(FOLDER, "ron", &mut Problems::new()).into_iter().find(|file| file.0 == *name)
        };
        let missing =
            || StoreError::reading(&entry, io::Error::other("the replay is no longer there"));
        self.existing(&entry).or_else(|| Some(in_another_case()?.1)).ok_or_else(missing)
    }
}
