//! The files that online play needs: secret keys, a server's folder, and which key owns what on it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::home::open_lock;
use super::{FileName, Problems, Store, StoreError, file};
use crate::text::ron::{self, Document, Version};
use crate::text::{Label, ParseError, is_default};

const NAMES: &str = "names.ron";
const OWNERS: &str = "owners.ron";
const MAX_LIST_BYTES: usize = 4 << 20;
const MAX_KEY_BYTES: usize = 64 << 10;

/// What identifies an SSH key. It is written as `ssh` prints it: `SHA256:` and 43 characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(pub Label);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The names on a server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    version: Version<Self>,
    /// The key that owns each name.
    pub owners: BTreeMap<Label, Fingerprint>,
    /// The names that a key has taken for its programs, which do not count as its player's.
    #[serde(skip_serializing_if = "is_default")]
    pub programs: BTreeSet<Label>,
}

impl Document for Names {}

/// Whose the games are that a server lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Owners {
    version: Version<Self>,
    /// The key that played each replay. A match between several people has no one owner.
    pub games: BTreeMap<FileName, Fingerprint>,
}

impl Document for Owners {}

impl Store {
    /// A folder of this one, as a store of its own.
    pub fn folder(&self, name: &str) -> Result<Self, StoreError> {
        self.writable(name).map(Self::at)
    }

    /// Keeps a second server out of this folder until the result is dropped.
    pub fn lock_for_serving(&self) -> Result<File, StoreError> {
        let path = self.writable(".serving")?;
        let lock = open_lock(&path)?;
        let cause =
            "a server is running from this folder already; set WALLKICK_HOME to run another";
        let folder = path.parent().unwrap_or(&path);
        if file::try_lock(&lock) {
            Ok(lock)
        } else {
            Err(StoreError::reading(folder, io::Error::other(cause)))
        }
    }

    /// The secret in the file `name`, which only its owner can read. If there is none yet, `make`
    /// gives its text.
    pub fn secret<T>(
        &self,
        name: &str,
        make: impl FnOnce() -> String,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T, StoreError> {
        let (path, _lock) = self.lock(name)?;
        if file::is_absent(&path) {
            write_private(&path, &make()).map_err(|error| StoreError::writing(&path, error))?;
        }
        file::read(&path, MAX_KEY_BYTES, parse)
    }

    /// One of a server's lists. `None` if there is no such file yet.
    pub fn document<T: Document>(&self, entry: &str) -> Result<Option<T>, StoreError> {
        self.existing(entry).map(|path| read_document(&path)).transpose()
    }

    /// Those of a folder that load.
    pub fn documents<T: Document>(&self, folder: &str, problems: &mut Problems) -> Vec<T> {
        let files = self.files(folder, "ron", problems);
        let read = files.iter().map(|(_, path)| read_document(path));
        read.filter_map(|result| result.map_err(|error| problems.push(error)).ok()).collect()
    }

    pub fn save_document(&self, entry: &str, value: &impl Serialize) -> Result<(), StoreError> {
        file::write(&self.writable(entry)?, &ron::write(value, 2))
    }

    /// Deletes a file, or a folder with all that is in it.
    pub fn remove_all(&self, entry: &str) -> Result<(), StoreError> {
        let Some(path) = self.existing(entry) else { return Ok(()) };
        let result = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
        result.map_err(|error| StoreError::writing(&path, error))
    }

    pub fn names(&self) -> Result<Names, StoreError> {
        Ok(self.document(NAMES)?.unwrap_or_default())
    }

    pub fn save_names(&self, names: &Names) -> Result<(), StoreError> {
        self.save_document(NAMES, names)
    }

    /// `None` in the folder of a new server, or of one from release 0.2.0.
    pub fn owners(&self) -> Result<Option<Owners>, StoreError> {
        self.document(OWNERS)
    }

    pub fn save_owners(&self, owners: &Owners) -> Result<(), StoreError> {
        self.save_document(OWNERS, owners)
    }
}

fn read_document<T: Document>(path: &Path) -> Result<T, StoreError> {
    file::read(path, MAX_LIST_BYTES, ron::parse_typed)
}

/// Reads a list of keys in the form of `authorized_keys`. Keys are ASCII, so whatever is not UTF-8
/// is in a comment and does no harm.
pub fn read_key_list<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, StoreError> {
    let opened = File::open(path).map_err(|error| StoreError::reading(path, error))?;
    let bytes = file::read_bytes(&opened, path, MAX_LIST_BYTES)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    parse(&text).map_err(|error| StoreError::content(path, error))
}

/// A temporary file is made for its owner alone.
fn write_private(path: &Path, text: &str) -> io::Result<()> {
    let mut temporary = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    temporary.write_all(text.as_bytes())?;
    temporary.as_file().sync_all()?;
    Ok(temporary.persist_noclobber(path).map(drop)?)
}
