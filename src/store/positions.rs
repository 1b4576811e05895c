//! Positions saved from the board editor, in `positions/`.

use std::fs;

use serde::{Deserialize, Serialize};

use super::home::entry;
use super::{FileName, Problems, Store, StoreError, file};
use crate::engine::Position;
use crate::text::ron::{self, Document, Version};

const FOLDER: &str = "positions";
const MAX_BYTES: usize = 256 << 10;

/// A saved position, as it is written.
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
        let mut positions = Vec::new();
        for (name, path) in self.own_files(FOLDER, problems) {
            match file::read(&path, MAX_BYTES, ron::parse_typed::<PositionFile>) {
                Ok(file) => positions.push((name, file.position)),
                Err(error) => problems.push(error),
            }
        }
        positions
    }

    pub fn delete_position(&self, name: &FileName) -> Result<(), StoreError> {
        for (other, path) in self.own_files(FOLDER, &mut Problems::new()) {
            if other == *name {
                fs::remove_file(&path).map_err(|error| StoreError::deleting(&path, error))?;
            }
        }
        Ok(())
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
        let mut candidates = std::iter::once(name.clone()).chain(numbered);
        let name = candidates.find(is_free).unwrap_or_else(|| name.clone());
        let text = ron::write(&PositionFile { version: Version::default(), position }, 3);
        file::write(&self.writable(entry(FOLDER, &name))?, &text)?;
        Ok(name)
    }
}
