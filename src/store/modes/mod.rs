//! The player's own modes, in `modes/`.

mod catalog;
mod template;

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use self::catalog::BUILT_IN_PREFIX;
pub use self::catalog::Catalog;
pub use self::template::mode_template;
use super::home::entry;
use super::{FileName, Problems, Store, StoreError, file};
use crate::engine::{BUILT_IN_MODES, Group, Invalid, Mode, ModeFile};
use crate::text::ParseError;
use crate::text::ron;
use crate::text::{edit, is_same_name};

const FOLDER: &str = "modes";
const MAX_BYTES: usize = 256 << 10;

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
        let base = file.based_on.as_ref().map(|base| {
            // A file that is based on its own name means the built-in mode of that name.
            let is_own_name = is_same_name(base, &name) && Mode::built_in(base).is_ok();
            let prefix = if is_own_name { BUILT_IN_PREFIX } else { "" };
            format!("{prefix}{}", base.to_lowercase())
        });
        Ok(Self { name, path, text, file, base })
    }

    /// Whether its base, if it has one, is among the modes that have `loaded`.
    fn is_ready(&self, loaded: &HashSet<String>) -> bool {
        self.base.as_ref().is_none_or(|base| loaded.contains(base))
    }

    fn error(&self, invalid: &Invalid) -> StoreError {
        StoreError::content(&self.path, invalid.located_in(&self.text))
    }

    fn resolve(&self, catalog: &Catalog) -> Result<Mode, StoreError> {
        if catalog.find(&self.name).is_ok() {
            let cause = format_args!(
                "\"{}\" is the name of another of your modes; rename the file",
                self.name
            );
            return Err(StoreError::content(&self.path, ParseError::new(None, cause)));
        }
        let mut file = self.file.clone();
        // A replay records a mode's name and group. Where a built-in mode has the same name, only the
        // group tells them apart.
        if Mode::built_in(&self.name).is_ok() {
            file.group = Group::Own;
        }
        let base = self.base.as_ref().and_then(|base| catalog.find(base).ok());
        file.resolve(self.name.label().clone(), base).map_err(|invalid| self.error(&invalid))
    }

    /// Why the base never loaded. `stuck` gives the base of every file that is still waiting for its own.
    fn missing_base(&self, stuck: &HashMap<String, &String>, catalog: &Catalog) -> StoreError {
        let name = self.name.to_lowercase();
        let bases = std::iter::successors(self.base.as_ref(), |&base| stuck.get(base).copied());
        let base = self.file.based_on.clone().unwrap_or_default();
        let problem = if bases.take(stuck.len()).any(|base| *base == name) {
            "leads back to this mode, and a mode cannot be based on itself".to_owned()
        } else {
            let known: Vec<_> = catalog.names().collect();
            format!(
                "names \"{base}\", which is unknown or did not load; choose from {}",
                known.join(", ")
            )
        };
        self.error(&Invalid::new("based_on", problem))
    }
}

impl Store {
    /// The built-in modes and the player's. A file with a mistake in it is reported and left out.
    pub fn catalog(&self, problems: &mut Problems) -> Catalog {
        let files = self.own_files(FOLDER, problems);
        let mut catalog = Catalog::of_built_in_modes(files.iter().map(|(name, _)| &**name));
        let mut pending = Vec::new();
        for file in files {
            match Pending::read(file) {
                Ok(file) => pending.push(file),
                Err(error) => problems.push(error),
            }
        }
        let in_full = BUILT_IN_MODES.iter().map(|(name, _)| format!("{BUILT_IN_PREFIX}{name}"));
        let mut loaded: HashSet<_> = catalog.names().chain(in_full).collect();
        while let Some(ready) = pending.iter().position(|file| file.is_ready(&loaded)) {
            match pending.remove(ready).resolve(&catalog) {
                Ok(mode) => {
                    loaded.insert(mode.name().to_lowercase());
                    catalog.add(mode);
                }
                Err(error) => problems.push(error),
            }
        }
        let mut stuck = HashMap::new();
        for file in &pending {
            if let Some(base) = &file.base {
                stuck.insert(file.name.to_lowercase(), base);
            }
        }
        for file in &pending {
            problems.push(file.missing_base(&stuck, &catalog));
        }
        catalog.sorted()
    }

    /// Whether the player has a file for a mode of this name, whether or not it loads.
    pub fn has_mode_file(&self, name: &str) -> bool {
        self.own_files(FOLDER, &mut Problems::new())
            .iter()
            .any(|(file, _)| is_same_name(file, name))
    }

    /// Writes a new mode. A file that is already there is never replaced.
    pub fn save_mode(&self, name: &FileName, mode: &ModeFile) -> Result<(), StoreError> {
        let (path, _lock) = self.lock_new(FOLDER, name)?;
        if !file::is_absent(&path) {
            let cause = io::Error::other("a mode of that name exists; choose another");
            return Err(StoreError::writing(&path, cause));
        }
        file::write(&path, &ron::write(mode, 2))
    }

    /// Sets the fields that `changes` gives. The rest of the file stays as it is, comments included.
    pub fn change_mode(&self, name: &FileName, changes: &ModeFile) -> Result<(), StoreError> {
        let (own, _lock) = self.lock_own(name)?;
        let mut text = own.text;
        let fields = edit::given_fields(changes, &ModeFile::default());
        edit::apply::<ModeFile>(&fields, &mut text)
            .and_then(|()| ron::parse_typed::<ModeFile>(&text))
            .map_err(|error| StoreError::content(&own.path, error))?;
        file::write(&own.path, &text)
    }

    /// Deletes a mode, unless another is based on it. Its scores and replays stay.
    pub fn delete_mode(&self, name: &FileName) -> Result<(), StoreError> {
        let (own, _lock) = self.lock_own(name)?;
        let others =
            self.own_files(FOLDER, &mut Problems::new()).into_iter().flat_map(Pending::read);
        let mut dependants = others.filter(|other| other.base == Some(name.to_lowercase()));
        let result = match dependants.next() {
            Some(dependant) => Err(io::Error::other(format!("{} is based on it", dependant.name))),
            None => fs::remove_file(&own.path),
        };
        result.map_err(|error| StoreError::deleting(&own.path, error))
    }

    fn lock_own(&self, name: &FileName) -> Result<(Pending, File), StoreError> {
        // Locking the folder checks no quota, so a visitor whose share is full can still delete a mode.
        let (folder, lock) = self.lock(FOLDER)?;
        let usual_path = folder.with_file_name(entry(FOLDER, name));
        let mut files = self.own_files(FOLDER, &mut Problems::new()).into_iter();
        let found = files.find(|(other, _)| other == name).unwrap_or((name.clone(), usual_path));
        Ok((Pending::read(found)?, lock))
    }
}
