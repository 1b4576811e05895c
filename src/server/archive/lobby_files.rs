//! The files of the server's ratings and of its kept rooms. The lobby has their contents.

use std::collections::{BTreeMap, BTreeSet};

use crate::online::{KeptRoom, RoomCode, Standings};
use crate::store::{FileName, Problems, Store, StoreError};

const RATINGS: &str = "ratings.ron";
const ROOMS: &str = "rooms";

/// Writes the latest state of each, until that has worked.
pub struct LobbyFiles {
    store: Store,
    /// False if the file did not load, and so must not be written.
    can_write_ratings: bool,
    unsaved_ratings: Option<Standings>,
    /// `None` for a room that is to be deleted.
    unsaved_rooms: BTreeMap<RoomCode, Option<Box<KeptRoom>>>,
    kept: BTreeSet<RoomCode>,
}

/// The ratings of the server whose folder is `server`.
pub fn read_ratings(server: &Store) -> Result<Standings, StoreError> {
    Ok(server.document(RATINGS)?.unwrap_or_default())
}

impl LobbyFiles {
    pub fn open(store: Store, problems: &mut Problems) -> (Self, Standings, Vec<KeptRoom>) {
        let ratings = read_ratings(&store).map_err(|error| {
            problems.push(error.so("Until it is put right, ratings are not saved."));
        });
        let rooms: Vec<KeptRoom> = store.documents(ROOMS, problems);
        let memory = Self {
            store,
            can_write_ratings: ratings.is_ok(),
            unsaved_ratings: None,
            unsaved_rooms: BTreeMap::new(),
            kept: rooms.iter().map(|room| room.code.clone()).collect(),
        };
        (memory, ratings.unwrap_or_default(), rooms)
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved_ratings.is_none() && self.unsaved_rooms.is_empty()
    }

    pub fn set_ratings(&mut self, ratings: Standings) {
        self.unsaved_ratings = Some(ratings).filter(|_| self.can_write_ratings);
    }

    pub fn set_room(&mut self, code: RoomCode, room: Option<Box<KeptRoom>>) {
        match room {
            Some(_) => self.kept.insert(code.clone()),
            None => self.kept.remove(&code),
        };
        self.unsaved_rooms.insert(code, room);
    }

    /// Where a room's matches are, if it is still kept.
    pub fn folder_of(&self, code: &RoomCode) -> Result<Option<Store>, StoreError> {
        let is_kept = self.kept.contains(code);
        is_kept.then(|| self.store.folder(&format!("{ROOMS}/{}", file_name(code)))).transpose()
    }

    pub fn save(&mut self, problems: &mut Problems) {
        let mut has_failed = |result: Result<(), StoreError>| {
            result.map_err(|error| problems.push(error.so("It will be tried again."))).is_err()
        };
        let store = &self.store;
        self.unsaved_ratings.take_if(|ratings| !has_failed(store.save_document(RATINGS, ratings)));
        self.unsaved_rooms.retain(|code, room| {
            let folder = format!("{ROOMS}/{}", file_name(code));
            let file = format!("{folder}.ron");
            has_failed(match room {
                Some(room) => store.save_document(&file, room),
                None => store.remove_all(&file).and_then(|()| store.remove_all(&folder)),
            })
        });
    }
}

fn file_name(code: &RoomCode) -> FileName {
    code.label().to_lowercase().parse().expect("a code has only letters, digits and a hyphen")
}
