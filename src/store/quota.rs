//! The share of a server's disk that each visitor, and all of them, may fill.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::FileName;

const PLAYERS: &str = "players";
const GUESTS: &str = "guests";
/// The least that a file or a folder takes up.
const BLOCK: u64 = 4096;

/// The visitors' folders on a server.
#[derive(Debug)]
pub struct Disk {
    root: PathBuf,
    /// In bytes.
    max_for_each: u64,
    max_in_all: u64,
    /// Each folder's size, as it was last counted.
    sizes: Mutex<HashMap<PathBuf, u64>>,
}

/// One visitor's folder, as a part of the [`Disk`]. A guest's is deleted when this is dropped.
#[derive(Debug)]
pub(super) struct Quota {
    disk: Arc<Disk>,
    pub folder: PathBuf,
    pub is_guest: bool,
}

impl Disk {
    /// Counts the players' folders in `root`, and removes those of guests that a crash has left.
    pub fn open(root: &Path, max_for_each: u64, max_in_all: u64) -> Arc<Self> {
        let _ = fs::remove_dir_all(root.join(GUESTS));
        let players = fs::read_dir(root.join(PLAYERS)).into_iter().flatten().flatten();
        let sizes = players.map(|entry| (entry.path(), size_of(&entry.path()))).collect();
        Arc::new(Self { root: root.to_owned(), max_for_each, max_in_all, sizes: Mutex::new(sizes) })
    }

    /// A player's own folder or, without a name for one, a guest's. Once the disk is full, every
    /// newcomer is a guest.
    pub(super) fn quota_of(self: &Arc<Self>, player: Option<&FileName>) -> Quota {
        let own = player.map(|name| self.root.join(PLAYERS).join(&**name));
        let own = own.filter(|folder| folder.exists() || self.count(folder).1 < self.max_in_all);
        let is_guest = own.is_none();
        let folder = own.unwrap_or_else(|| {
            self.root.join(GUESTS).join(format!("{:016x}", rand::random::<u64>()))
        });
        Quota { disk: Arc::clone(self), folder, is_guest }
    }

    /// Counts `folder` again. Returns its size, and that of them all.
    fn count(&self, folder: &Path) -> (u64, u64) {
        let size = size_of(folder);
        let mut sizes = self.sizes.lock().unwrap_or_else(PoisonError::into_inner);
        if size == 0 {
            sizes.remove(folder);
        } else {
            sizes.insert(folder.to_owned(), size);
        }
        (size, sizes.values().sum())
    }
}

impl Quota {
    /// Fails once a limit has been reached, so the last file may go past it.
    pub fn check(&self) -> io::Result<()> {
        let (own, all) = self.disk.count(&self.folder);
        let cause = if own >= self.disk.max_for_each {
            format!(
                "your {} MB on this server are full; delete some replays",
                self.disk.max_for_each >> 20
            )
        } else if all >= self.disk.max_in_all {
            "this server has no more room for its players' files".into()
        } else {
            return Ok(());
        };
        Err(io::Error::new(ErrorKind::QuotaExceeded, cause))
    }
}

impl Drop for Quota {
    fn drop(&mut self) {
        if self.is_guest {
            let _ = fs::remove_dir_all(&self.folder);
        }
        self.disk.count(&self.folder);
    }
}

/// What a file or a folder takes up, in bytes.
pub(super) fn size_of(path: &Path) -> u64 {
    let Ok(metadata) = fs::symlink_metadata(path) else { return 0 };
    let mut size = metadata.len().max(BLOCK);
    if metadata.is_dir()
        && let Ok(entries) = fs::read_dir(path)
    {
        size += entries.flatten().map(|entry| size_of(&entry.path())).sum::<u64>();
    }
    size
}
