//! Positions saved from the board editor, in `positions/`.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::home::entry;
use super::{FileName, Problems, Store, StoreError, file};
use crate::engine::Position;
use crate::text::ron::{self, Document, Version};

const FOLDER: &str = "positions";
const MAX_BYTES: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PositionFile {
    #[serde(default)]
    version: Version<Self>,
    position: Position,
}

impl Document for PositionFile {}

impl Store {
    pub fn positions(&self, problems: &mut Problems) -> Vec<(FileName, Position)> {
        let read = |(name, path): (_, PathBuf)| {
            Ok((name, file::read(&path, MAX_BYTES, ron::parse_typed::<PositionFile>)?.position))
        };
        let files = self.own_files(FOLDER, problems).into_iter().map(read);
        files.filter_map(|file| file.map_err(|error| problems.push(error)).ok()).collect()
    }

    pub fn delete_position(&self, name: &FileName) -> Result<(), StoreError> {
        let files = self.own_files(FOLDER, &mut Problems::new());
        let mut named = files.into_iter().filter(|(other, _)| other == name);
        named.try_for_each(|(_, path)| {
            fs::remove_file(&path).map_err(|error| StoreError::deleting(&path, error))
        })
    }

    /// Saves under `name`, or under `name-2` and so on if that is taken. Returns the name used.
    pub fn save_position(
        &self,
        name: &FileName,
        position: Position,
    ) -> Result<FileName, StoreError> {
        let _lock = self.lock_new(FOLDER, name)?;
        let numbered = (2..).filter_map(|number| format!("{name}-{number}").parse().ok());
        let is_free = |name: &FileName| self.existing(entry(FOLDER, name)).is_none();
        let name = [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_else(|| name.clone());
        file::write(
            &self.writable(entry(FOLDER, &name))?,
            &ron::write(&PositionFile { version: Version::default(), position }, 3),
        )?;
        Ok(name)
    }
}
