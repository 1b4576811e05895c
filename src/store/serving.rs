//! The files that online play needs: secret keys, a server's folder, and who owns which name on it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::home::open_lock;
use super::{Store, StoreError, file};
use crate::text::Label;
use crate::text::ParseError;
use crate::text::ron::{self, Document, Version};

const NAMES: &str = "names.ron";
const MAX_NAMES_BYTES: usize = 4 << 20;
const MAX_KEY_BYTES: usize = 64 << 10;

/// The names on a server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    version: Version<Self>,
    /// The fingerprint of the key that owns each name.
    pub owners: BTreeMap<Label, Label>,
}

impl Document for Names {}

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
        file::try_lock(&lock)
            .then_some(lock)
            .ok_or_else(|| StoreError::reading(folder, io::Error::other(cause)))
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

    pub fn names(&self) -> Result<Names, StoreError> {
        self.existing(NAMES).map_or(Ok(Names::default()), |path| {
            file::read(&path, MAX_NAMES_BYTES, ron::parse_typed)
        })
    }

    pub fn save_names(&self, names: &Names) -> Result<(), StoreError> {
        file::write(&self.writable(NAMES)?, &ron::write(names, 2))
    }
}

/// A temporary file is made for its owner alone.
fn write_private(path: &Path, text: &str) -> io::Result<()> {
    let mut temporary = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    temporary.write_all(text.as_bytes())?;
    temporary.as_file().sync_all()?;
    Ok(temporary.persist_noclobber(path).map(drop)?)
}
