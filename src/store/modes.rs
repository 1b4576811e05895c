//! The built-in modes together with the player's own, from `modes/`.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;

use super::home::entry;
use super::{FileName, Problems, Store, StoreError, TableKey, file};
use crate::engine::{BUILT_IN_MODES, Invalid, Mode, ModeFile};
use crate::text::is_same_name;
use crate::text::ron::{self, ParseError};

const FOLDER: &str = "modes";
const MAX_BYTES: usize = 256 << 10;

/// Every mode that can be played, in the order of the menu.
#[derive(Clone, Debug)]
pub struct Catalog(Vec<Mode>);

impl Catalog {
    pub fn modes(&self) -> &[Mode] {
        &self.0
    }

    /// Whether the mode of this table has other rules by now.
    pub fn has_changed(&self, key: &TableKey) -> bool {
        self.find(&key.mode).is_ok_and(|mode| {
            let played = mode.with_rotation(&key.rotation);
            TableKey::of(played.as_ref().unwrap_or(mode)) != *key
        })
    }

    pub fn find(&self, name: &str) -> Result<&Mode, Invalid> {
        let found = self.0.iter().find(|mode| is_same_name(mode.name(), name));
        found.ok_or_else(|| Invalid::unknown("mode", name, self.0.iter().map(Mode::name)))
    }
}

/// A file that has been read, and may be waiting for the mode that it is based on.
struct Pending {
    name: FileName,
    path: PathBuf,
    text: String,
    file: ModeFile,
    /// The name of its base, in lower case.
    base: Option<String>,
}

impl Pending {
    fn read((name, path): (FileName, PathBuf)) -> Result<Self, StoreError> {
        let (text, file): (_, ModeFile) =
            file::read(&path, MAX_BYTES, |text| Ok((text.to_owned(), ron::parse_typed(text)?)))?;
        Ok(Self {
            name,
            path,
            text,
            base: file.based_on.as_ref().map(|base| base.to_lowercase()),
            file,
        })
    }

    fn error(&self, invalid: &Invalid) -> StoreError {
        StoreError::content(&self.path, invalid.located_in(&self.text))
    }

    fn resolve(&self, catalog: &Catalog) -> Result<Mode, StoreError> {
        if catalog.find(&self.name).is_ok() {
            let owner = if Mode::built_in(&self.name).is_ok() {
                "a built-in mode"
            } else {
                "another of your modes"
            };
            let cause = format_args!("\"{}\" is the name of {owner}; rename the file", self.name);
            return Err(StoreError::content(&self.path, ParseError::new(None, cause)));
        }
        let base = self.file.based_on.as_ref().and_then(|base| catalog.find(base).ok());
        self.file
            .clone()
            .resolve(self.name.label().clone(), base)
            .map_err(|invalid| self.error(&invalid))
    }

    /// Why the base never loaded. `stuck` gives the base of every file in that plight.
    fn missing_base(&self, stuck: &HashMap<String, &String>, catalog: &Catalog) -> StoreError {
        let name = self.name.to_lowercase();
        let bases = std::iter::successors(self.base.as_ref(), |&base| stuck.get(base).copied());
        let base = self.file.based_on.clone().unwrap_or_default();
        let problem = if bases.take(stuck.len()).any(|base| *base == name) {
            "leads back to this mode, and a mode cannot be based on itself".to_owned()
        } else {
            let known: Vec<_> = catalog.0.iter().map(Mode::name).collect();
            format!(
                "names \"{base}\", which is unknown or did not load; choose from {}",
                known.join(", ")
            )
        };
        self.error(&Invalid::new("based_on", problem))
    }
}

impl Store {
    /// A file with a mistake in it is reported and left out.
    pub fn catalog(&self, problems: &mut Problems) -> Catalog {
        let mut catalog =
            Catalog(BUILT_IN_MODES.iter().flat_map(|(name, _)| Mode::built_in(name)).collect());
        let files = self.own_files(FOLDER, problems).into_iter().map(Pending::read);
        let mut pending: Vec<_> =
            files.filter_map(|file| file.map_err(|error| problems.push(error)).ok()).collect();
        let mut loaded: HashSet<_> = catalog.0.iter().map(|mode| mode.name().to_owned()).collect();
        while let Some(ready) = pending
            .iter()
            .position(|file| file.base.as_ref().is_none_or(|base| loaded.contains(base)))
        {
            match pending.remove(ready).resolve(&catalog) {
                Ok(mode) => {
                    loaded.insert(mode.name().to_lowercase());
                    catalog.0.push(mode);
                }
                Err(error) => problems.push(error),
            }
        }
        let stuck =
            pending.iter().filter_map(|file| Some((file.name.to_lowercase(), file.base.as_ref()?)));
        let stuck = stuck.collect();
        problems.extend(pending.iter().map(|file| file.missing_base(&stuck, &catalog)));
        catalog.0[BUILT_IN_MODES.len()..].sort_by_key(|mode| mode.name().to_lowercase());
        catalog.0.sort_by_key(|mode| mode.info().group);
        catalog
    }

    /// Whether the player has a file for a mode of this name, whether or not it loads.
    pub fn has_mode_file(&self, name: &str) -> bool {
        self.own_files(FOLDER, &mut Problems::new())
            .iter()
            .any(|(file, _)| is_same_name(file, name))
    }

    /// Writes a new mode. A file that is already there is never replaced.
    pub fn save_mode(&self, name: &FileName, mode: &ModeFile) -> Result<(), StoreError> {
        let (path, _lock) = self.lock(entry(FOLDER, name))?;
        if !file::is_absent(&path) {
            return Err(StoreError::writing(
                &path,
                io::Error::other("a mode of that name exists; choose another"),
            ));
        }
        file::write(&path, &ron::write(mode, 2))
    }
}
