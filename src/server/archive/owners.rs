//! Whose each of the archive's games is. That goes by the key, and never by the name.

use std::collections::BTreeMap;

use crate::online::PlayerId;
use crate::store::{FileName, Fingerprint, Owners, Problems, Store, StoreError};

/// The owners of the archive's games. Those of keys are on disk, and those of guests in memory.
pub struct Ownership {
    /// `None` if the file did not load, and so must not be written.
    store: Option<Store>,
    /// `None` until it has been worked out, in a folder that has no such file yet.
    keys: Option<Owners>,
    guests: BTreeMap<FileName, PlayerId>,
}

impl Ownership {
    pub fn open(store: Store, problems: &mut Problems) -> Self {
        match store.owners() {
            Ok(keys) => Self { store: Some(store), keys, guests: BTreeMap::new() },
            Err(error) => {
                problems.push(error.so("Until it is put right, records go by their names."));
                Self { store: None, keys: None, guests: BTreeMap::new() }
            }
        }
    }

    pub fn is_unknown(&self) -> bool {
        self.keys.is_none()
    }

    pub fn stop_writing(&mut self) {
        self.store = None;
    }

    /// Sets the owners of the games that are there already.
    pub fn begin(&mut self, games: BTreeMap<FileName, Fingerprint>) -> Result<(), StoreError> {
        self.keys.get_or_insert_default().games = games;
        self.save()
    }

    pub fn owner_of(&self, game: &FileName) -> Option<PlayerId> {
        let key = self.keys.as_ref().and_then(|keys| keys.games.get(game));
        key.cloned().map(PlayerId::Key).or_else(|| self.guests.get(game).cloned())
    }

    /// Call before the game is written, so that a crash leaves no game without its owner.
    pub fn set(&mut self, game: &FileName, player: &PlayerId) -> Result<(), StoreError> {
        match player {
            PlayerId::Key(key) => {
                self.keys.get_or_insert_default().games.insert(game.clone(), key.clone());
                self.save()
            }
            PlayerId::Guest(_) => {
                self.guests.insert(game.clone(), player.clone());
                Ok(())
            }
        }
    }

    /// For games that are gone. The file catches up at its next change.
    pub fn forget(&mut self, games: &[FileName]) {
        for game in games {
            self.guests.remove(game);
            if let Some(keys) = &mut self.keys {
                keys.games.remove(game);
            }
        }
    }

    fn save(&self) -> Result<(), StoreError> {
        match (&self.store, &self.keys) {
            (Some(store), Some(keys)) => store.save_owners(keys),
            _ => Ok(()),
        }
    }
}
