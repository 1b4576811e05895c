use std::time::Instant;

use super::canvas::Area;
use super::{Capabilities, Look, format};
use crate::engine::Mode;
use crate::store::{
    Catalog, Entry, Listing, Progress, SavedGame, Scores, Settings, TableKey, Theme,
};

/// What every screen may read. Only the app changes it.
pub struct Context {
    pub now: Instant,
    pub screen: Area,
    pub capabilities: Capabilities,
    pub has_releases: bool,
    pub settings: Settings,
    pub look: Look,
    pub themes: Vec<Theme>,
    pub catalog: Catalog,
    pub scores: Scores,
    pub progress: Progress,
    /// Every replay, newest first. It is read when a screen that shows it is opened.
    pub listings: Vec<Listing>,
    /// The game that the menu offers to resume.
    pub interrupted: Option<SavedGame>,
    /// Games that could not be written. They are tried again with each save.
    pub unsaved: Vec<SavedGame>,
}

impl Context {
    /// `mode` with the rotation system that a game of it would now use.
    pub fn as_set(&self, mode: &Mode) -> Mode {
        self.settings.rotation.apply(mode)
    }

    /// For sorting. Modes that are gone come last.
    pub fn place_in_menu(&self, key: &TableKey) -> usize {
        self.catalog.modes().iter().position(|mode| mode.name() == &*key.mode).unwrap_or(usize::MAX)
    }

    /// Names a table, and says so if its mode has other rules by now.
    pub fn table_title(&self, key: &TableKey, title: &str) -> String {
        let remark = if self.catalog.has_changed(key) { " (earlier rules)" } else { "" };
        format!("{title} · {}{remark}", format::system(&key.rotation))
    }

    pub fn personal_best(&self, mode: &Mode) -> Option<&Entry> {
        self.scores.table(&TableKey::of(mode))?.personal_best()
    }
}
