//! Where the files are, and the lock that lets two windows share them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::quota::{self, Disk, Quota};
use super::{FileName, Problems, StoreError, file};
use crate::text::printable;

const LOCK: &str = ".lock";
/// A save holds the lock for milliseconds, so a longer wait means that its process is stopped.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);
/// The most modes, themes or positions that are read.
const MAX_OWN_FILES: usize = 500;

/// The player's config directory.
#[derive(Clone, Debug)]
pub struct Store {
    /// `None` on a system that cannot name a home. The game then plays without saving.
    root: Option<PathBuf>,
    /// The room that the files may take, if they are those of a server's visitor.
    quota: Option<Arc<Quota>>,
}

impl Store {
    /// `$WALLKICK_HOME`, or the system's place for configuration.
    pub fn locate() -> Self {
        let root = match std::env::var_os("WALLKICK_HOME") {
            Some(home) if !home.is_empty() => Some(home.into()),
            _ => directories::ProjectDirs::from("", "", "wallkick")
                .map(|folders| folders.config_dir().to_owned()),
        };
        Self { root, quota: None }
    }

    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: Some(root.into()), quota: None }
    }

    /// A visitor's files on a server. A guest's, who has no `player` folder, are deleted with the last
    /// clone of the store.
    pub fn of_visitor(disk: &Arc<Disk>, player: Option<&FileName>) -> Self {
        let quota = disk.quota_of(player);
        Self { root: Some(quota.folder.clone()), quota: Some(Arc::new(quota)) }
    }

    /// Whether it is a guest's.
    pub fn is_for_one_visit(&self) -> bool {
        self.quota.as_ref().is_some_and(|quota| quota.is_guest)
    }

    /// What its files take up, in bytes.
    pub fn size(&self) -> u64 {
        self.root().map_or(0, quota::size_of)
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// `problem` as its owner may read it. A visitor is not told where the server keeps their files.
    pub fn describe(&self, problem: &StoreError) -> String {
        let text = problem.to_string();
        match self.root() {
            Some(root) if self.quota.is_some() => {
                text.replace(&printable(&root.display().to_string()), "your files")
            }
            _ => text,
        }
    }

    /// The path of `entry` in the directory, if something is there.
    pub(super) fn existing(&self, entry: impl AsRef<Path>) -> Option<PathBuf> {
        Some(self.root()?.join(entry)).filter(|path| !file::is_absent(path))
    }

    /// The path of `entry`, with the folders above it made.
    pub(super) fn writable(&self, entry: impl AsRef<Path>) -> Result<PathBuf, StoreError> {
        let no_home = || io::Error::other("there is no home directory; set WALLKICK_HOME");
        let entry = entry.as_ref();
        let path = self.root().ok_or_else(|| StoreError::writing(entry, no_home()))?.join(entry);
        // The quota holds only for the folders, which grow without end. The files beside them, such as
        // the scores, must be written even to delete a replay.
        let is_in_folder = entry.components().count() > 1;
        if is_in_folder && let Some(quota) = &self.quota {
            quota.check().map_err(|error| StoreError::writing(&path, error))?;
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| StoreError::writing(&path, error))?;
        }
        Ok(path)
    }

    /// Finds out early whether saving will fail.
    pub fn check_writable(&self) -> Result<(), StoreError> {
        let path = self.writable(LOCK)?;
        let root = path.parent().unwrap_or(&path);
        tempfile::tempfile_in(root).map_err(|error| StoreError::writing(root, error))?;
        if let Some(lock) = self.existing(LOCK) {
            open_lock(&lock)?;
        }
        Ok(())
    }

    /// Keeps other windows from reading, changing and writing `entry` until the result is dropped.
    ///
    /// The lock has a file of its own, because one on a file that is replaced stays with the old file.
    pub(super) fn lock(&self, entry: impl AsRef<Path>) -> Result<(PathBuf, File), StoreError> {
        let path = self.writable(entry)?;
        let lock = open_lock(&self.writable(LOCK)?)?;
        let deadline = Instant::now() + LOCK_TIMEOUT;
        while !file::try_lock(&lock) {
            if Instant::now() > deadline {
                let cause = io::Error::other("another window holds the lock");
                return Err(StoreError::writing(&path, cause));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok((path, lock))
    }

    /// The path for a new file called `name` in `folder`, and the lock.
    pub(super) fn lock_new(
        &self,
        folder: &str,
        name: &FileName,
    ) -> Result<(PathBuf, File), StoreError> {
        if name.is_reserved() {
            let cause = io::Error::other("Windows reserves that name; choose another");
            return Err(StoreError::writing(&entry(folder, name), cause));
        }
        self.lock(entry(folder, name))
    }

    /// The files in `folder` that end in `extension`, by name.
    pub(super) fn files(
        &self,
        folder: &str,
        extension: &str,
        problems: &mut Problems,
    ) -> Vec<(FileName, PathBuf)> {
        let Some(folder) = self.existing(folder) else { return Vec::new() };
        let entries = match fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(error) => {
                problems.push(StoreError::reading(&folder, error));
                return Vec::new();
            }
        };
        let mut files = Vec::new();
        for path in entries.flatten().map(|entry| entry.path()) {
            if !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) {
                continue;
            }
            match FileName::of(&path) {
                Some(Ok(name)) => files.push((name, path)),
                Some(Err(cause)) => {
                    problems.push(StoreError::reading(&path, io::Error::other(cause)))
                }
                None => {}
            }
        }
        files.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        files
    }

    /// The files that the player has put in `folder`.
    pub(super) fn own_files(
        &self,
        folder: &str,
        problems: &mut Problems,
    ) -> Vec<(FileName, PathBuf)> {
        let mut files = self.files(folder, "ron", problems);
        if let Some((_, path)) = files.get(MAX_OWN_FILES) {
            let error = io::Error::other(format!(
                "only the first {MAX_OWN_FILES} files in {folder} are read"
            ));
            problems.push(StoreError::reading(path, error));
        }
        files.truncate(MAX_OWN_FILES);
        files
    }
}

pub(super) fn open_lock(path: &Path) -> Result<File, StoreError> {
    let lock = File::options().create(true).write(true).truncate(false).open(path);
    lock.map_err(|error| StoreError::writing(path, error))
}

/// The place of the file called `name` within the config directory.
pub(super) fn entry(folder: &str, name: &FileName) -> PathBuf {
    Path::new(folder).join(format!("{name}.ron"))
}
